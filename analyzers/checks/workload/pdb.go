package workload

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func pdbs(g *graph.Graph) []cluster.PDB { return list.Map(g.List(graph.PDB), cluster.AsPDB) }

const relaxPDB = "Run another replica, or change the PodDisruptionBudget so that one pod can be unavailable."

func pdbBlocksEviction() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "workload/pdb-blocks-eviction",
		Title: "A PodDisruptionBudget never allows an eviction",
		Explanation: "The PDB requires all of its pods to be available, so a drain of their nodes never finishes. Single-node clusters " +
			"are not reported, and neither are the PDBs that KubeVirt, Rook, Longhorn and CloudNativePG remove during a drain.",
		Remedy:     relaxPDB,
		Severity:   finding.Warning,
		References: []finding.Reference{finding.Runbook("cluster-kube-controller-manager-operator/PodDisruptionBudgetAtLimit")},
		Needs:      []analyzers.Need{analyzers.Kind(graph.PDB)},
		Reads:      []graph.Kind{graph.Node, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, pdb := range pdbs(pass.Graph) {
				if pdb.BlocksDrain(pass.Graph) {
					pass.Report(describeStrictPDB(pass.Graph, pdb))
				}
			}
		},
	}
}

func describeStrictPDB(g *graph.Graph, pdb cluster.PDB) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:    pdb.String() + " allows no eviction",
		Summary:  fmt.Sprintf("It requires %d of %s to be available.", pdb.Required, prose.Count(pdb.Expected, "pod")),
		Actions:  changeAction(pdb.Ref, 0, relaxPDB, cluster.Command(g, "edit", pdb.Ref)),
		Subjects: []graph.Ref{pdb.Ref},
		Evidence: []graph.Evidence{pdb.AllowanceEvidence()},
	}
	drains := cluster.BlockedDrains(g, pdb.Ref)
	if len(drains) == 0 {
		d.Summary += " A node that runs one of these pods cannot be drained or updated."
		return d
	}
	node, pod := drains[0].Node, drains[0].Pod
	d.Title += ", which blocks the drain of node " + node.Name
	d.Summary += " Node " + node.Name + " is cordoned, and pod " + pod.Name + " cannot be evicted from it."
	d.Evidence = append(d.Evidence, node.Evidence("spec", "unschedulable").Noting(node.String()), pod.Evidence("spec", "nodeName").Noting(pod.String()))
	return d
}

func pdbViolated() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/pdb-violated",
		Title:       "A PodDisruptionBudget has fewer healthy pods than it requires",
		Explanation: "The application has fewer healthy pods than its PDB requires, so none of them can be evicted until it recovers.",
		Remedy:      "Repair the pods that the PDB selects before you drain any of their nodes.",
		Severity:    finding.Warning,
		References:  []finding.Reference{finding.Runbook("cluster-kube-controller-manager-operator/PodDisruptionBudgetLimit")},
		Needs:       []analyzers.Need{analyzers.Kind(graph.PDB)},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.Node, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, pdb := range pdbs(pass.Graph) {
				if pdb.Healthy >= min(pdb.Required, pdb.Expected) {
					continue
				}
				owners := list.Map(pdb.Pods(pass.Graph), func(pod *graph.Object) graph.Ref { return cluster.StableOwner(pass.Graph, pod.Ref) })
				failing := list.Filter(list.Distinct(owners), func(owner graph.Ref) bool { return indexPods(pass).outOfService[owner] })
				// If the pods were collected, their own grace period decides.
				since := pdb.Condition("DisruptionAllowed").Since()
				if len(failing) > 0 || len(owners) == 0 && (since.IsZero() || cluster.Elapsed(pdb, since, rolloutGrace(pass.Graph)) == cluster.Yes) {
					pass.Report(analyzers.Diagnosis{
						Title:     fmt.Sprintf("%s has %d of the %s that it requires", pdb.Ref, pdb.Healthy, prose.Count(pdb.Required, "healthy pod")),
						Subjects:  []graph.Ref{pdb.Ref},
						DependsOn: failing,
						Evidence:  []graph.Evidence{pdb.Evidence("status", "currentHealthy").Noting(pdb.AllowanceEvidence().Note)},
						Since:     since,
					})
				}
			}
		},
	}
}

func pdbsOverlap() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/pdb-overlap",
		Title:       "More than one PodDisruptionBudget selects a pod",
		Explanation: "The eviction API refuses to evict a pod that several PDBs select, even if they all allow it, so the pod's node cannot be drained.",
		Remedy:      "Delete one of the PDBs, or narrow its selector.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.PDB), analyzers.Kind(graph.Pod)},
		Run: func(pass *analyzers.Pass) {
			first, reported := map[graph.Ref]*graph.Object{}, map[[2]graph.Ref]bool{}
			for _, pdb := range pdbs(pass.Graph) {
				if len(pass.ListIn(graph.PDB, pdb.Namespace)) < 2 || pdb.LiftedForDrains() {
					continue
				}
				for _, pod := range pdb.Pods(pass.Graph) {
					other := first[pod.Ref]
					if other == nil {
						first[pod.Ref] = pdb.Object
					} else if pair := [2]graph.Ref{other.Ref, pdb.Ref}; !reported[pair] && cluster.AsPod(pod).Phase() == corev1.PodRunning {
						reported[pair] = true
						pass.Report(analyzers.Diagnosis{
							Title:    fmt.Sprintf("PodDisruptionBudgets %s and %s both select %s", other.Name, pdb.Name, cluster.StableOwner(pass.Graph, pod.Ref)),
							Subjects: pair[:],
							Evidence: []graph.Evidence{
								other.Evidence("spec", "selector").Noting(other.String() + " selects pod " + pod.Name),
								pdb.Evidence("spec", "selector").Noting(pdb.String() + " selects pod " + pod.Name),
							},
						})
					}
				}
			}
		},
	}
}
