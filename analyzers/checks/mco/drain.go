package mco

import (
	"fmt"
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const (
	relaxPDB       = "change the PodDisruptionBudget so that one pod can be unavailable. The drain then continues automatically."
	allowEvictions = "Add or repair replicas of the protected application, or " + relaxPDB
)

func drainBlocked() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "mco/drain-blocked-by-pdb",
		Title: "A node cannot be drained for its update",
		Explanation: "A node is drained before it applies a new machine config. A PodDisruptionBudget that allows no disruption " +
			"prevents the eviction of a pod, and the pool waits indefinitely. Evictions that are refused for only a few minutes are normal.",
		Remedy:   allowEvictions,
		Severity: finding.Critical,
		References: []finding.Reference{
			finding.Runbook("machine-config-operator/MachineConfigControllerDrainError"),
			finding.Runbook("cluster-kube-controller-manager-operator/PodDisruptionBudgetAtLimit"),
		},
		Needs: []analyzers.Need{analyzers.AnyOf(needNodeStates(), analyzers.Log(cluster.EvictionErrors()))},
		Reads: []graph.Kind{graph.Event, graph.MachineConfig, graph.PDB, graph.Pod},
		Run:   reportBlockedDrains,
	}
}

func reportBlockedDrains(pass *analyzers.Pass) {
	evictions := cluster.RefusedEvictions(pass.Graph, pass.Window)
	groups := groupByPool(undrainedNodes(pass, evictions), drainFailed)
	for _, group := range groups {
		pass.Report(group.diagnosis(pass.Graph, describeDrain(pass.Graph, group, list.Filter(evictions, group.mayRunPodOf))))
	}
	// The log alone counts if no Node shows its state, or if the user asks about a time in the past.
	statesKnown := slices.ContainsFunc(pass.List(graph.Node), func(node *graph.Object) bool { return node.Annotation(stateAnnotation) != "" })
	if at := slices.IndexFunc(evictions, isLasting); len(groups) == 0 && at >= 0 && (pass.HasUserWindow() || !statesKnown) {
		d, pod := describeDrain(pass.Graph, nil, evictions), evictions[at].Pod
		d.Key, d.Subjects, d.Summary = "log", append(d.Subjects, pod), d.Summary+poolBlocked
		d.PastTitle = "A PodDisruptionBudget blocked the eviction of pod " + pod.Path()
		d.PastSummary = "A node could not be drained for its update during that time."
		pass.Report(d)
	}
}

// isLasting distinguishes a long series of refusals from the brief refusals of two updates on one day.
func isLasting(e cluster.Eviction) bool {
	// Evictions are refused for some minutes in every update, while replacement pods start.
	const grace = 20 * time.Minute
	return e.Last.Sub(e.First) >= grace && e.Minutes() >= 5
}

func (group nodeGroup) mayRunPodOf(e cluster.Eviction) bool {
	return e.Node == "" || slices.ContainsFunc(group, func(node degradedNode) bool { return node.Name == e.Node || node.Name == "" })
}

// undrainedNodes adds to the degraded nodes those that are still draining and whose evictions have been refused for a long time.
func undrainedNodes(pass *analyzers.Pass, evictions []cluster.Eviction) []degradedNode {
	nodes := slices.Clone(degradedNodes(pass))
	timedOut := slices.ContainsFunc(nodes, func(node degradedNode) bool { return node.reason == drainFailed })
	for _, node := range cluster.Nodes(pass.Graph) {
		// An eviction whose node is unknown is attributed to the nodes whose drain has timed out, if there are any.
		refused := slices.ContainsFunc(evictions, func(e cluster.Eviction) bool {
			return isLasting(e) && (e.Node == node.Name || e.Node == "" && !timedOut)
		})
		if !refused || slices.ContainsFunc(nodes, func(known degradedNode) bool { return known.Ref == node.Ref }) {
			continue
		}
		if draining, key := node.Draining(); draining {
			evidence := annotationEvidence(node.Object, key)
			nodes = append(nodes, degradedNode{Ref: node.Ref, pool: cluster.PoolName(pass.Graph, node.Object), reason: drainFailed, evidence: evidence})
		}
	}
	return nodes
}

func describeDrain(g *graph.Graph, group nodeGroup, evictions []cluster.Eviction) analyzers.Diagnosis {
	if slices.ContainsFunc(evictions, isLasting) {
		evictions = list.Filter(evictions, isLasting)
	}
	d := analyzers.Diagnosis{Title: group.String() + " cannot be drained", Confirm: "oc get poddisruptionbudget -A"}
	var pods []graph.Ref
	for _, node := range group {
		pods = append(pods, cluster.PodsInDrainError(node.message)...)
	}
	if len(evictions) > 0 {
		pods, d.Since, d.LastSeen = list.Map(evictions, func(e cluster.Eviction) graph.Ref { return e.Pod }), evictions[0].First, evictions[0].Last
	}
	nodes := list.Map(group, func(node degradedNode) graph.Ref { return node.Ref })
	switch pdbs, terminating := cluster.BlockingPDBs(g, nodes, pods), group.terminatingPods(g); {
	case len(pdbs) > 0:
		d = describePDBs(g, d, pdbs)
	case len(pods) > 0:
		d.Title += " because a PodDisruptionBudget protects " + pods[0].Path()
		d.Summary = "A PodDisruptionBudget that was not collected prevents the eviction of " + prose.List(cluster.Paths(pods), 3) + "."
		d.Remedy = "Find the PodDisruptionBudget that selects the pod. " + allowEvictions
		if podNamespace := pods[0].Namespace; podNamespace != "" {
			d.Commands = []string{shell.Command("oc get poddisruptionbudget -n %s", podNamespace), shell.Command("oc adm inspect %s", "ns/"+podNamespace)}
		}
	case len(terminating) > 0:
		d.Summary = "The drain has timed out, and " + prose.List(cluster.Paths(terminating), 3) +
			prose.Choose(len(terminating), " has", " have") + " not finished terminating."
		d.Remedy, d.DependsOn = "Find out why the pod does not terminate. The drain continues automatically when the pod is gone.", terminating
	default:
		d.Summary = "The drain has timed out. The cause is nearly always a PodDisruptionBudget that allows no disruption, " +
			"but the input does not show which pod cannot be evicted."
		d.Remedy = "Find the pod in the log of the Machine Config Controller, and then the PodDisruptionBudget that selects it. " + allowEvictions
		d.Commands = []string{controllerLogCommand}
	}
	for _, e := range evictions {
		d.Evidence = append(d.Evidence, e.Latest.Evidence().Noting("The eviction of "+e.Pod.Path()+" was refused "+prose.Count(e.Count, "time")))
	}
	return d
}

func describePDBs(g *graph.Graph, d analyzers.Diagnosis, pdbs []cluster.PDB) analyzers.Diagnosis {
	first := pdbs[0]
	d.Title += " because " + first.String() + " allows no disruption"
	d.Summary = fmt.Sprintf("%s requires %s and has %d, so none of its pods can be evicted.", first.Ref, prose.Count(first.Required, "healthy pod"), first.Healthy)
	d.Remedy = "Add a replica to the application that " + first.Path() + " protects, or " + relaxPDB
	d.Commands, d.Confirm = []string{cluster.Command(g, "edit", first.Ref)}, cluster.Command(g, "get", first.Ref)
	if first.Healthy < first.Expected {
		d.Remedy = "Repair the unhealthy pods that " + first.Path() + " selects, or " + relaxPDB
	}
	// Such a PDB protects a quorum or data, and its operator would revert a change.
	if cluster.IsPlatformNamespace(first.Namespace) || first.LiftedForDrains() {
		d.Remedy = "An operator manages " + first.Path() + ", so do not change or delete it. Find out why the pods that it protects " +
			"are not healthy or cannot move to another node. The drain continues automatically when they can."
		d.Commands = []string{shell.Command("oc get pods -n %s -o wide", first.Namespace)}
	}
	for _, pdb := range pdbs {
		d.Subjects, d.Evidence = append(d.Subjects, pdb.Ref), append(d.Evidence, pdb.AllowanceEvidence())
		for _, pod := range pdb.Pods(g) {
			if cluster.AsPod(pod).Ready() != cluster.Yes {
				d.DependsOn = append(d.DependsOn, pod.Ref)
			}
		}
	}
	if len(pdbs) > 1 {
		d.Summary += " The drain is also blocked by " + prose.List(cluster.Paths(d.Subjects[1:]), 3) + "."
	}
	return d
}

func (group nodeGroup) terminatingPods(g *graph.Graph) []graph.Ref {
	var pods []graph.Ref
	for _, node := range group {
		for _, pod := range cluster.PodsOn(g, node.Name) {
			if cluster.Elapsed(pod, pod.Deleted(), cluster.DrainRetryInterval) == cluster.Yes {
				pods = append(pods, pod.Ref)
			}
		}
	}
	return pods
}
