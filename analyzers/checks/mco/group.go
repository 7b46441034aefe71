package mco

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const poolBlocked = " The MachineConfigPool cannot finish an update until this is resolved."

// nodeGroup is the degraded nodes of one pool that have the same reason.
type nodeGroup []degradedNode

func degradedWith(wanted reason) func(*analyzers.Pass) []nodeGroup {
	return func(pass *analyzers.Pass) []nodeGroup { return groupByPool(degradedNodes(pass), wanted) }
}

func groupByPool(nodes []degradedNode, wanted reason) []nodeGroup {
	nodes = list.Filter(nodes, func(node degradedNode) bool { return node.reason == wanted })
	return list.Map(list.GroupBy(nodes, func(node degradedNode) string { return node.pool }), func(group []degradedNode) nodeGroup { return group })
}

// needNodeStates is met by the pools, the Nodes or the logs, because each repeats what the others report.
func needNodeStates() analyzers.Need {
	return analyzers.AnyOf(analyzers.Kind(graph.MachineConfigPool), analyzers.Kind(graph.Node), analyzers.Log(daemonErrors()))
}

// diagnosis makes the group's nodes the first subjects of a diagnosis, and their messages its first evidence.
func (group nodeGroup) diagnosis(g *graph.Graph, d analyzers.Diagnosis) analyzers.Diagnosis {
	d.Key, d.Affects = group[0].pool, append(d.Affects, group.pool())
	d.PastTitle = group.String() + " could not apply a machine config"
	var subjects []graph.Ref
	for _, node := range group {
		if node.Name != "" {
			subjects = append(subjects, node.Ref)
		} else if node.pool != "" {
			subjects = append(subjects, group.pool())
		}
	}
	d.Summary += poolBlocked
	if len(group) > 1 {
		d.Summary += " The nodes are " + prose.List(cluster.Paths(subjects), 8) + "."
	}
	d.Subjects = append(subjects, d.Subjects...)
	// The messages of the nodes are alike, so the rest of the evidence follows the first one.
	messages := list.Map(group, func(node degradedNode) graph.Evidence { return node.evidence })
	d.Evidence = slices.Concat(messages[:1], d.Evidence, messages[1:])
	if pool := g.Get(group.pool()); pool != nil && pool.Condition("NodeDegraded").True() {
		d.Since = cmp.Or(d.Since, pool.Condition("NodeDegraded").Since())
	}
	d.Since, d.LastSeen = cmp.Or(d.Since, group[0].first), cmp.Or(d.LastSeen, group[0].last)
	return d
}

// String is "Node a" or "3 nodes of pool worker".
func (group nodeGroup) String() string {
	switch {
	case len(group) == 0, group[0].Name == "" && group[0].pool == "":
		return "A node"
	case group[0].Name == "":
		return "Pool " + group[0].pool
	case len(group) == 1:
		return group[0].String()
	case group[0].pool == "":
		return prose.Count(len(group), "node")
	}
	return fmt.Sprintf("%d nodes of pool %s", len(group), group[0].pool)
}

func (group nodeGroup) pool() graph.Ref {
	return graph.Ref{Kind: graph.MachineConfigPool, Name: group[0].pool}
}

// first names the group's first node in a sentence.
func (group nodeGroup) first() string { return cmp.Or(group.knownName(), "the node") }

// knownName is the name of the group's first node, or "" if the input does not give it.
func (group nodeGroup) knownName() string {
	return strings.TrimPrefix(group[0].Name, graph.UnknownName)
}

// nodeArgument names the group's first node in a command.
func (group nodeGroup) nodeArgument() string { return cmp.Or(group.knownName(), "NODE") }

// daemonLogCommand prints the log of the daemon on the group's first node, or else finds that daemon.
func (group nodeGroup) daemonLogCommand(g *graph.Graph) string {
	for _, pod := range cluster.PodsOn(g, group[0].Name) {
		if pod.Namespace == namespace && strings.HasPrefix(pod.Name, "machine-config-daemon-") {
			return shell.Command("oc logs %s -n %s -c machine-config-daemon", pod.Name, namespace)
		}
	}
	return shell.Command("oc get pods -n %s -l k8s-app=machine-config-daemon --field-selector %s", namespace, "spec.nodeName="+group.nodeArgument())
}

// forceAction is the step that creates the force file, which makes the daemon skip its validation, write the config and reboot the node.
func (group nodeGroup) forceAction(text string) analyzers.Action {
	return analyzers.Action{
		Text:     text + " The daemon then applies the config and reboots " + group.first() + ".",
		Commands: []string{shell.Command("oc debug %s -- touch /host/run/machine-config-daemon-force", "node/"+group.nodeArgument())},
		Risks:    analyzers.RebootsNode,
		On:       group[0].Ref,
	}
}
