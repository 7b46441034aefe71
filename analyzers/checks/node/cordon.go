package node

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/scheduling"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const uncordon = "If the maintenance of the node is finished, uncordon it."

func cordoned() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "node/cordoned",
		Title:       "A node is cordoned",
		Explanation: "The node is marked as unschedulable, and no update is in progress on it. Its pool counts it as unavailable, which can block the next update.",
		Remedy:      uncordon,
		Severity:    finding.Warning,
		Needs:       needNodes(),
		Reads:       []graph.Kind{graph.Job, graph.PDB, graph.Plan, graph.Pod},
		Run:         analyzers.ForEach(nodesWhere(isLeftCordoned), describeCordon),
	}
}

func isLeftCordoned(pass *analyzers.Pass, node cluster.Node) bool {
	if node.Cordoned() && node.Down() {
		pass.Superseded()
		return false
	}
	return node.Cordoned() && !node.Updating() && !cluster.NodeBeingUpgraded(pass.Graph, node.Object)
}

func describeCordon(pass *analyzers.Pass, node cluster.Node) analyzers.Diagnosis {
	command := strings.Replace(cluster.Client(pass.Graph), "oc", "oc adm", 1) + shell.Command(" uncordon %s", node.Name)
	d := analyzers.Diagnosis{
		Title:    displayName(node) + " is cordoned",
		Summary:  "No new pods are scheduled on the node.",
		Actions:  []analyzers.Action{{Text: uncordon, Commands: []string{command}, Risks: analyzers.ChangesPlatform}},
		Subjects: []graph.Ref{node.Ref},
		Evidence: []graph.Evidence{node.Evidence("spec", "unschedulable").Noting(node.String())},
	}
	for _, taint := range node.Taints() {
		if taint.Key == corev1.TaintNodeUnschedulable && taint.TimeAdded != nil {
			d.Since = taint.TimeAdded.Time
			d.Summary += " It was cordoned at " + prose.Time(d.Since) + "."
		}
	}
	if cluster.IsOpenShift(pass.Graph) {
		d.Summary += " Its pool counts it as unavailable, which can block an update."
	}
	if drains := cluster.BlockedDrains(pass.Graph, node.Ref); len(drains) > 0 {
		pod, pdb := drains[0].Pod, drains[0].PDB
		d.Title += ", and " + pdb.String() + " blocks its drain"
		d.Summary += " " + pod.String() + " is still on the node and cannot be evicted."
		d.Remedy = "Make the PodDisruptionBudget allow an eviction, so that the drain can finish. Keep the node cordoned until its maintenance is done."
		d.Actions = nil
		d.Evidence = append(d.Evidence, pdb.AllowanceEvidence())
		d.DependsOn = list.Map(drains, func(drain cluster.BlockedDrain) graph.Ref { return drain.PDB.Ref })
	}
	if mayBeDraining(pass.Graph, node, d.Since) {
		d.Severity = finding.Info
	}
	return d
}

type anyUpdatingKey struct{}

// mayBeDraining reports whether a tool that drains nodes in turn might be working on the node, and no pod suffers from that.
func mayBeDraining(g *graph.Graph, node cluster.Node, since time.Time) bool {
	const drainGrace, podGrace = 15 * time.Minute, 5 * time.Minute
	updating := graph.Memo(g, anyUpdatingKey{}, func() bool { return slices.ContainsFunc(cluster.Nodes(g), cluster.Node.Updating) })
	if since.IsZero() {
		return updating
	}
	_, upgrading := cluster.UpdateUnderWay(g)
	return cluster.Elapsed(node, since, drainGrace) != cluster.Yes && (updating || upgrading || !scheduling.Awaited(g, node, podGrace))
}
