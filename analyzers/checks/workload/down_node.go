package workload

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func podsOnDownNode(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "workload/pods-on-down-node",
		Title: "Pods are unavailable because their node is down",
		Explanation: "Pods on a node that is not ready receive no traffic and cannot finish terminating. Deployments replace their pods on other nodes " +
			"if they can. Static pods and the pods of DaemonSets and StatefulSets wait for the node.",
		Remedy:   "Return the node to service. Do not force-delete the pod of a StatefulSet unless you have confirmed that its node is powered off.",
		Severity: finding.Warning,
		Needs:    needPods(),
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) [][]podProblem {
			return list.GroupBy(pods.problems(pass), podProblem.node)
		}, describePodsOnDownNode),
	}
}

func describePodsOnDownNode(pass *analyzers.Pass, pods []podProblem) analyzers.Diagnosis {
	node := pass.Get(cluster.NodeOf(pods[0].pod.Object))
	return analyzers.Diagnosis{
		Key:     node.Name,
		Title:   fmt.Sprintf("%s on %s %s unavailable because the node is down", prose.Count(len(pods), "pod"), node.Name, prose.Choose(len(pods), "is", "are")),
		Confirm: cluster.Client(pass.Graph) + shell.Command(" get pods -A --field-selector %s", "spec.nodeName="+node.Name),
		Subjects: append(list.Map(pods, func(p podProblem) graph.Ref { return p.pod.Ref }),
			list.Map(pods, func(p podProblem) graph.Ref { return p.owner })...),
		DependsOn: []graph.Ref{node.Ref},
		Evidence:  list.Map(pods, podProblem.readinessEvidence),
		Since:     node.Condition("Ready").Since(),
	}
}
