package node

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func cloudUninitialized() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "node/cloud-uninitialized",
		Title: "The cloud controller manager has not initialized a node",
		Explanation: "A new node has the taint " + cluster.UninitializedTaint + " until the cloud controller manager has found its machine " +
			"and set its addresses and provider ID. Until then, ordinary pods are not scheduled on it.",
		Remedy: "Check that the cloud controller manager runs, and read its log for errors about the node. " +
			"It needs working credentials and a correct cloud provider configuration to find the node's machine.",
		Severity: finding.Critical,
		Needs:    needNodes(),
		Reads:    []graph.Kind{graph.Deployment},
		Run: func(pass *analyzers.Pass) {
			if nodes := nodesWhere(isUninitialized)(pass); len(nodes) > 0 {
				pass.Report(describeUninitialized(pass.Graph, nodes))
			}
		},
	}
}

func isUninitialized(_ *analyzers.Pass, node cluster.Node) bool {
	return slices.ContainsFunc(node.Taints(), func(taint corev1.Taint) bool { return taint.Key == cluster.UninitializedTaint }) &&
		node.Condition("Ready").Status != "Unknown" && cluster.Elapsed(node, node.Created(), 2*cluster.JoinGrace) == cluster.Yes
}

func describeUninitialized(g *graph.Graph, nodes []cluster.Node) analyzers.Diagnosis {
	const namespace = "openshift-cloud-controller-manager"
	d := analyzers.Diagnosis{
		Key:       "nodes",
		Title:     "The cloud controller manager has not initialized " + prose.Choose(len(nodes), "node "+nodes[0].Name, prose.Count(len(nodes), "node")),
		Caution:   "Do not only remove the taint, because the node then still lacks what the cloud provider has to set.",
		DependsOn: cluster.Refs(g.ListIn(graph.Deployment, namespace)),
	}
	if cluster.IsOpenShift(g) {
		d.Commands = []string{"oc get pods -n " + namespace}
	}
	for _, node := range nodes {
		d.Subjects, d.Since = append(d.Subjects, node.Ref), graph.Earliest(d.Since, node.Created())
		d.Evidence = append(d.Evidence, node.Quote(cluster.UninitializedTaint, "spec", "taints", "key="+cluster.UninitializedTaint, "key").Noting(node.String()))
	}
	return d
}

func controlPlaneUntainted() analyzers.Analyzer {
	const remedy = "Add the taint again, and move the pods that do not belong on the control plane to other nodes."
	return analyzers.Analyzer{
		ID:    "node/control-plane-untainted",
		Title: "A control-plane node accepts ordinary pods",
		Explanation: "The cluster is configured to keep workloads off the control plane, but this node has no NoSchedule taint. " +
			"Pods that are scheduled there compete with etcd and the API server.",
		Remedy:   remedy,
		Severity: finding.Warning,
		Needs:    needNodes(analyzers.Kind(cluster.SchedulerConfig).IfPresent()),
		Role:     analyzers.Risk,
		Run: analyzers.ForEach(nodesWhere(lacksControlPlaneTaint), func(pass *analyzers.Pass, node cluster.Node) analyzers.Diagnosis {
			config := cluster.Config(pass.Graph, cluster.SchedulerConfig)
			return analyzers.Diagnosis{
				Title: displayName(node) + " has no taint that keeps workloads off it",
				Actions: []analyzers.Action{{
					Text: remedy, Commands: []string{shell.Command("oc adm taint node %s node-role.kubernetes.io/master:NoSchedule", node.Name)},
					Risks:     analyzers.ChangesPlatform | analyzers.NeedsOtherNodes,
					Otherwise: "Make sure that worker nodes can run the workloads before you add the taint.",
				}},
				Subjects: []graph.Ref{node.Ref},
				Evidence: []graph.Evidence{
					node.Evidence("spec", "taints").Noting(node.String() + " has no NoSchedule taint"),
					config.Evidence("spec", "mastersSchedulable").Noting(config.String()),
				},
			}
		}),
	}
}

func lacksControlPlaneTaint(pass *analyzers.Pass, node cluster.Node) bool {
	config := cluster.Config(pass.Graph, cluster.SchedulerConfig)
	if config == nil || !node.IsControlPlane() {
		return false
	}
	schedulable, _ := graph.Field[bool](config, "spec", "mastersSchedulable")
	return !schedulable && !slices.Contains(node.Roles(), "worker") && len(node.UntoleratedTaints(nil)) == 0
}
