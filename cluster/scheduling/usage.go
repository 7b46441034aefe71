package scheduling

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelpers "k8s.io/component-helpers/resource"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/parallel"
)

// Usage is what the collected pods on a node ask for. It is a lower bound, because other pods may run there too.
type Usage struct {
	// Requests also counts the pods, as the resource "pods".
	Allocatable, Requests, Limits corev1.ResourceList
}

// UsageOf adds up the requests and the limits of the pods that take up room on a node.
func UsageOf(g *graph.Graph, node cluster.Node) Usage {
	usage := Usage{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
	usage.Allocatable, _ = graph.Field[corev1.ResourceList](node, "status", "allocatable")
	pods := list.Filter(cluster.PodsOn(g, node.Name), func(pod *graph.Object) bool { return usesResources(pod, node.Down()) })
	// Decoding a whole spec is slow.
	for _, spec := range parallel.Map(pods, specOf) {
		addTo(usage.Requests, withPodSlot(requestsOf(spec)))
		addTo(usage.Limits, resourcehelpers.PodLimits(&corev1.Pod{Spec: spec}, resourcehelpers.PodResourcesOptions{}))
	}
	return usage
}

// usesResources reports whether a pod takes up room on its node. A deleted pod on a node that is down goes away when the node returns.
func usesResources(pod *graph.Object, nodeDown bool) bool {
	return !cluster.AsPod(pod).Finished() && (!nodeDown || pod.Deleted().IsZero())
}

func addTo(sums, amounts corev1.ResourceList) {
	for name, amount := range amounts {
		sum := sums[name]
		sum.Add(amount)
		sums[name] = sum
	}
}

func (u Usage) free() corev1.ResourceList {
	free := u.Allocatable.DeepCopy()
	for name, left := range free {
		left.Sub(u.Requests[name])
		if left.Sign() < 0 {
			left = resource.Quantity{}
		}
		free[name] = left
	}
	return free
}
