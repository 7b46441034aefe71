package machine

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const (
	controlPlaneSet   graph.Kind = "ControlPlaneMachineSet.machine.openshift.io"
	clusterAutoscaler graph.Kind = "ClusterAutoscaler.autoscaling.openshift.io"
)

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

const raiseLimit = "If the cluster should grow further, raise the limit in the ClusterAutoscaler."

func autoscalerAtLimit() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "machine/autoscaler-at-limit",
		Title:       "The cluster autoscaler has reached a limit",
		Explanation: "The cluster has as many nodes or cores, or as much memory, as the ClusterAutoscaler allows. No node is added for pods that do not fit.",
		Remedy:      raiseLimit,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(clusterAutoscaler).IfPresent(), analyzers.Kind(graph.Node)},
		Role:        analyzers.Risk,
		Run:         reportAutoscalerLimits,
	}
}

func reportAutoscalerLimits(pass *analyzers.Pass) {
	var cores, memory resource.Quantity
	for _, node := range pass.List(graph.Node) {
		capacity, _ := graph.Field[corev1.ResourceList](node, "status", "capacity")
		cores.Add(*capacity.Cpu())
		memory.Add(*capacity.Memory())
	}
	for _, autoscaler := range pass.List(clusterAutoscaler) {
		for _, limit := range []struct {
			unit string
			used int64
			path []string
		}{
			{"nodes", int64(len(pass.List(graph.Node))), []string{"spec", "resourceLimits", "maxNodesTotal"}},
			{"cores", cores.Value(), []string{"spec", "resourceLimits", "cores", "max"}},
			{"GiB of memory", memory.Value() >> 30, []string{"spec", "resourceLimits", "memory", "max"}},
		} {
			if maximum, _ := graph.Field[int64](autoscaler, limit.path...); maximum > 0 && limit.used >= maximum {
				edit := cluster.Command(pass.Graph, "edit", autoscaler.Ref)
				pass.Report(analyzers.Diagnosis{
					Title:    fmt.Sprintf("The cluster autoscaler is at its limit of %d %s", maximum, limit.unit),
					Summary:  fmt.Sprintf("The cluster has %d %s, including the control plane, so no node is added for pods that do not fit.", limit.used, limit.unit),
					Actions:  []analyzers.Action{{Text: raiseLimit, Commands: []string{edit}, Risks: analyzers.ChangesPlatform}},
					Subjects: []graph.Ref{autoscaler.Ref},
					Evidence: []graph.Evidence{autoscaler.Evidence(limit.path...).Noting(autoscaler.String())},
				})
			}
		}
	}
}
