package sriov

import (
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func drainBlocked() analyzers.Analyzer {
	// Evictions are refused for some minutes in every drain, while replacement pods start.
	const lasting = 15 * time.Minute
	refusals := &graph.LogPattern{Scopes: []graph.LogScope{{Namespace: "*sriov*"}}, Literals: []string{"error when evicting pod"}}
	return analyzers.Analyzer{
		ID:    "sriov/drain-blocked",
		Title: "A PodDisruptionBudget blocks a drain by the SR-IOV operator",
		Explanation: "The operator drains a node before it changes the virtual functions. " +
			"Until that succeeds, the node stays cordoned and the policy is not applied.",
		Remedy:   "Make the PodDisruptionBudget allow one disruption, for example by adding a replica to its workload.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Log(refusals).IfPresent()},
		Reads:    []graph.Kind{stateKind, graph.PDB, graph.Pod, graph.Node},
		Run: func(pass *analyzers.Pass) {
			matches := pass.Matches(refusals)
			tally := pass.Window(time.Hour).Tally(matches...)
			pods := cluster.PodsInDrainError(tally.Latest.Text)
			waiting := list.Filter(pass.List(stateKind), func(state *graph.Object) bool { return !synced(state) })
			if len(pods) == 0 || tally.Last.Sub(tally.First) < lasting || pass.Window(lasting).Tally(matches...).Count == 0 ||
				len(waiting) == 0 && pass.Collected(stateKind) {
				return
			}
			pass.Report(describeBlocked(pass.Graph, tally, pods[0], waiting))
		},
	}
}

func describeBlocked(g *graph.Graph, tally graph.Tally, pod graph.Ref, waiting []*graph.Object) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Key: "drain", Since: tally.First, Evidence: []graph.Evidence{tally.Latest.Evidence()},
		Subjects: append(cluster.Refs(waiting), pod),
	}
	budget := "a PodDisruptionBudget"
	for _, pdb := range cluster.BlockingPDBs(g, nil, []graph.Ref{pod}) {
		budget, d.Subjects, d.Evidence = pdb.String(), append(d.Subjects, pdb.Ref), append(d.Evidence, pdb.AllowanceEvidence())
	}
	d.Title = "The SR-IOV operator cannot drain a node because " + budget + " does not allow the eviction of " + pod.String()
	if len(waiting) > 0 {
		d.Summary = "The operator drains a node before it changes the virtual functions. Its policies have not been applied on " +
			prose.List(cluster.Names(waiting), maxNamed) + "."
	}
	for _, state := range waiting {
		d.Affects = append(d.Affects, graph.Ref{Kind: graph.Node, Name: state.Name})
		for _, c := range cards(state, "spec") {
			for _, group := range c.Groups {
				d.Affects = slices.Concat(d.Affects, cluster.PodsWaitingForDevice(g, group.Resource))
			}
		}
	}
	if len(cluster.Nodes(g)) == 1 && cluster.NodeLabelsKnown(g) {
		d.Remedy = "On a single node, the pods have nowhere else to go. Set spec.disableDrain of the SriovOperatorConfig to true. " +
			"The operator's webhook refuses that while a node is being updated, so remove the new policy first, and create it again afterwards."
	}
	return d
}
