package machine

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
)

const clusterAutoscaler graph.Kind = "ClusterAutoscaler.autoscaling.openshift.io"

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
