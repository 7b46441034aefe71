package machine

import (
	"fmt"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const controlPlaneSet graph.Kind = "ControlPlaneMachineSet.machine.openshift.io"

func machineSetShort() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "machine/set-replicas-unavailable",
		Title:       "A machine set has fewer ready Machines than it specifies",
		Explanation: "A MachineSet or an active ControlPlaneMachineSet has too few ready nodes, and no new Machine is being provisioned for them.",
		Remedy:      "Check the set's Machines and their nodes. If Machines are missing, the set's events show why they cannot be created.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.AnyOfKinds(graph.MachineSet, controlPlaneSet).IfPresent()},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.Machine, graph.Node},
		Run:         reportShortSets,
	}
}

func reportShortSets(pass *analyzers.Pass) {
	for _, set := range slices.Concat(pass.List(graph.MachineSet), pass.List(controlPlaneSet)) {
		wanted, _ := graph.Field[int](set, "spec", "replicas")
		ready, _ := graph.Field[int](set, "status", "readyReplicas")
		if ready >= wanted || !set.Has("status") || set.Text("spec", "state") == "Inactive" || cluster.Elapsed(set, set.Created(), provisionGrace) == cluster.No {
			continue
		}
		down, starting := unreadyMachines(pass.Graph, set)
		if ready+starting >= wanted {
			continue
		}
		d := analyzers.Diagnosis{
			Title:     fmt.Sprintf("%s %s has %d of %s ready", set.Kind.Name(), set.Name, ready, prose.Count(wanted, "Machine")),
			Summary:   "The cluster has fewer working nodes than this set specifies." + prose.Quoting("The error is", set.Text("status", "errorMessage")),
			Subjects:  []graph.Ref{set.Ref},
			DependsOn: down,
			Evidence:  []graph.Evidence{set.Evidence("status", "readyReplicas").Noting(fmt.Sprintf("%s: %d ready", set, ready))},
		}
		if set.Text("status", "errorMessage") != "" {
			d.Evidence = slices.Insert(d.Evidence, 0, set.Evidence("status", "errorMessage").Noting(set.String()))
		}
		pass.Report(d)
	}
}

// unreadyMachines returns a set's nodes that are down, and counts its Machines that are still within a grace period.
func unreadyMachines(g *graph.Graph, set *graph.Object) (down []graph.Ref, starting int) {
	for _, edge := range g.EdgesInto(set.Ref, graph.Machine) {
		machine := g.Get(edge.From)
		switch node := g.Get(nodeOf(machine)); {
		case problemOf(g, machine) != none, nodeReady(g, nodeOf(machine)):
		case node != nil && !cluster.AsNode(node).InTransition(g):
			down = append(down, node.Ref)
		case node != nil || phaseOf(machine) != "Running":
			starting++
		}
	}
	return down, starting
}
