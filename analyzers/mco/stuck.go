package mco

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/kube"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

// obstacle is why a node cannot take up its machine config.
type obstacle int

const (
	unexplained obstacle = iota
	undrained
	drifted
	wrongOSImage
	configMissing
	osNotUpdated
	irreconcilable
)

// stuckNode is a node that its daemon reports as degraded. It need not have been collected.
type stuckNode struct {
	graph.Ref
	// pool is "" if the bundle does not tell.
	pool     string
	reason   string
	obstacle obstacle
	evidence graph.Evidence
}

// stuckGroup is the nodes of one pool that have one obstacle.
type stuckGroup []stuckNode

func obstacleOf(reason string) obstacle {
	reason = strings.ToLower(reason)
	for _, known := range []struct {
		obstacle  obstacle
		fragments []string
	}{
		{undrained, []string{"failed to drain node", "drain exceeded timeout", "error when evicting pod", "cannot evict pod"}},
		{wrongOSImage, []string{"expected target osimageurl"}},
		{drifted, []string{"content mismatch for file", "mode mismatch for file"}},
		{osNotUpdated, []string{"failed to update os"}},
		{irreconcilable, []string{"can't reconcile config", "section contains changes", "contains unsupported changes", "refusing to modify fips"}},
		{configMissing, []string{"missing machineconfig", "bootstrap generated mc"}},
	} {
		if slices.ContainsFunc(known.fragments, func(fragment string) bool { return strings.Contains(reason, fragment) }) {
			return known.obstacle
		}
	}
	if strings.Contains(reason, `"rendered-`) && strings.Contains(reason, "not found") {
		return configMissing
	}
	return unexplained
}

type stuckKey struct{}

// stuckNodes joins what the Nodes, their pools and their daemons' logs say, by name.
func stuckNodes(g *graph.Graph) []stuckNode {
	return graph.Memo(g, stuckKey{}, func() []stuckNode {
		found := map[string]stuckNode{}
		for _, pool := range g.List(graph.MachineConfigPool) {
			for _, node := range reportedBy(pool) {
				found[node.Name] = node
			}
		}
		for _, node := range g.List(graph.Node) {
			if stuck, is := readNode(g, node); is && (stuck.obstacle != unexplained || found[node.Name].reason == "") {
				stuck.pool = cmp.Or(found[node.Name].pool, poolName(g, node))
				found[node.Name] = stuck
			}
		}
		var nodes []stuckNode
		for _, name := range slices.Sorted(maps.Keys(found)) {
			nodes = append(nodes, explainByLog(g, found[name]))
		}
		return nodes
	})
}

// reportedBy reads a pool's list of `Node NAME is reporting: "REASON"`.
func reportedBy(pool *graph.Object) []stuckNode {
	condition := pool.Condition("NodeDegraded")
	if !condition.True() {
		return nil
	}
	evidence := pool.ConditionEvidence("NodeDegraded")
	var nodes []stuckNode
	parts := strings.Split(condition.Message, " is reporting: ")
	for i, reason := range parts[1:] {
		name := parts[i][strings.LastIndexByte(parts[i], ' ')+1:]
		if quoted, err := strconv.QuotedPrefix(reason); err == nil {
			reason, _ = strconv.Unquote(quoted)
		}
		nodes = append(nodes, stuckNode{graph.Ref{Kind: graph.Node, Name: name}, pool.Name, reason, obstacleOf(reason), evidence})
	}
	return nodes
}

func readNode(g *graph.Graph, node *graph.Object) (stuckNode, bool) {
	stuck := stuckNode{Ref: node.Ref}
	if state := node.Annotation(stateAnnotation); state == "Degraded" || state == "Unreconcilable" {
		stuck.reason = node.Annotation(reasonAnnotation)
		stuck.obstacle, stuck.evidence = obstacleOf(stuck.reason), annotationEvidence(node, reasonAnnotation)
		if stuck.reason == "" {
			stuck.evidence = annotationEvidence(node, stateAnnotation)
		}
		if state == "Unreconcilable" {
			stuck.obstacle = irreconcilable
		}
		if stuck.obstacle != unexplained {
			return stuck, true
		}
	}
	for _, key := range []string{currentAnnotation, desiredAnnotation} {
		config := graph.Ref{Kind: graph.MachineConfig, Name: node.Annotation(key)}
		if config.Name != "" && g.Get(config) == nil && hasEveryConfig(g, node) {
			return stuckNode{Ref: node.Ref, reason: stuck.reason, obstacle: configMissing, evidence: annotationEvidence(node, key).Noting(config.String() + " does not exist")}, true
		}
	}
	return stuck, stuck.evidence.File != ""
}

// hasEveryConfig reports whether a MachineConfig that the bundle lacks does not exist.
// A whole gather that has the config of the node's pool has them all.
func hasEveryConfig(g *graph.Graph, node *graph.Object) bool {
	pool := g.PoolOf(node)
	return pool != nil && g.Get(graph.Ref{Kind: graph.MachineConfig, Name: pool.Text("spec", "configuration", "name")}) != nil &&
		(g.Complete(graph.MachineConfig, "") || g.Collector == graph.MustGather && len(g.Gaps) == 0)
}

// poolName falls back on the name of the node's config, "rendered-POOL-HASH".
func poolName(g *graph.Graph, node *graph.Object) string {
	if pool := g.PoolOf(node); pool != nil {
		return pool.Name
	}
	config := strings.TrimPrefix(node.Annotation(desiredAnnotation), "rendered-")
	return config[:max(0, strings.LastIndexByte(config, '-'))]
}

// explainByLog looks at the end of the daemon's log, where older releases put what the reason leaves out.
func explainByLog(g *graph.Graph, node stuckNode) stuckNode {
	daemon := daemonOn(g, node.Name)
	if node.obstacle != unexplained || daemon == nil {
		return node
	}
	for _, log := range g.PodLogs(daemon.Ref) {
		if log.Instance != graph.Current {
			continue
		}
		for _, line := range slices.Backward(log.Tail()) {
			if found := obstacleOf(line.Text); found != unexplained && !strings.Contains(line.Text, "(will retry)") {
				node.obstacle, node.reason, node.evidence = found, line.Text, line.Evidence()
				return node
			}
		}
	}
	return node
}

func daemonOn(g *graph.Graph, node string) *graph.Object {
	for _, pod := range kube.PodsOn(g, node) {
		if pod.Namespace == namespace && strings.HasPrefix(pod.Name, "machine-config-daemon-") {
			return pod
		}
	}
	return nil
}

func byPool(nodes []stuckNode, with obstacle) []stuckGroup {
	groups := map[string]stuckGroup{}
	for _, node := range nodes {
		if node.obstacle == with {
			groups[node.pool] = append(groups[node.pool], node)
		}
	}
	return slices.SortedFunc(maps.Values(groups), func(a, b stuckGroup) int { return strings.Compare(a[0].pool, b[0].pool) })
}

// needNodesOrPools is met by either, since each repeats what the other says.
func needNodesOrPools() analyzers.Need {
	return analyzers.AnyOf(analyzers.Kind(graph.MachineConfigPool), analyzers.Kind(graph.Node))
}

// obstacleCheck completes a check that reports each pool whose nodes have an obstacle.
func obstacleCheck(with obstacle, check analyzers.Analyzer, describe func(*graph.Graph, stuckGroup) analyzers.Diagnosis) analyzers.Analyzer {
	check.Needs = []analyzers.Need{needNodesOrPools()}
	check.Run = func(pass *analyzers.Pass) {
		for _, group := range byPool(stuckNodes(pass.Graph), with) {
			pass.Report(group.complete(pass.Graph, describe(pass.Graph, group)))
		}
	}
	return check
}

// complete puts the nodes first among a diagnosis's subjects, and their reasons first in its evidence.
func (group stuckGroup) complete(g *graph.Graph, diagnosis analyzers.Diagnosis) analyzers.Diagnosis {
	const mostQuoted, mostNamed = 3, 8
	pool := graph.Ref{Kind: graph.MachineConfigPool, Name: group[0].pool}
	diagnosis.Key, diagnosis.Affects = pool.Name, append(diagnosis.Affects, pool)
	var subjects []graph.Ref
	var evidence []graph.Evidence
	for i, node := range group {
		subjects = append(subjects, node.Ref)
		if i < mostQuoted {
			evidence = append(evidence, node.evidence)
		}
	}
	if len(group) > 1 {
		diagnosis.Summary += " The nodes are " + prose.List(paths(subjects), mostNamed) + "."
	}
	diagnosis.Subjects, diagnosis.Evidence = append(subjects, diagnosis.Subjects...), append(evidence, diagnosis.Evidence...)
	if diagnosis.Since.IsZero() {
		diagnosis.Since = degradedSince(g.Get(pool))
	}
	return diagnosis
}

func degradedSince(pool *graph.Object) time.Time {
	if pool == nil || !pool.Condition("NodeDegraded").True() {
		return time.Time{}
	}
	return pool.Condition("NodeDegraded").Since()
}

// String is "Node a" or "3 nodes of pool worker".
func (group stuckGroup) String() string {
	switch {
	case len(group) == 0:
		return "A node"
	case len(group) == 1:
		return group[0].String()
	case group[0].pool == "":
		return prose.Count(len(group), "node")
	}
	return fmt.Sprintf("%d nodes of pool %s", len(group), group[0].pool)
}

// daemonLogCommand prints the log of the daemon on the group's first node.
func (group stuckGroup) daemonLogCommand(g *graph.Graph) string {
	if daemon := daemonOn(g, group[0].Name); daemon != nil {
		return shell.Command("oc logs %s -n %s -c machine-config-daemon", daemon.Name, namespace)
	}
	return shell.Command("oc get pods -n %s -l k8s-app=machine-config-daemon --field-selector %s", namespace, "spec.nodeName="+group[0].Name)
}

// forceCommand makes the daemon skip its validation once, write the config again and reboot.
func (group stuckGroup) forceCommand() string {
	return shell.Command("oc debug %s -- touch /host/run/machine-config-daemon-force", "node/"+group[0].Name)
}
