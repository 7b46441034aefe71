package virt

import (
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

type componentKey string

func podsOf(g *graph.Graph, component string) []cluster.Pod {
	return graph.Memo(g, componentKey(component), func() []cluster.Pod {
		return list.Filter(cluster.Pods(g), func(pod cluster.Pod) bool { return strings.HasPrefix(pod.Name, component+"-") })
	})
}

// brokenPods returns the pods of some components that are not ready.
func brokenPods(g *graph.Graph, holds func(cluster.Pod) bool, components ...string) []graph.Ref {
	var refs []graph.Ref
	for _, component := range components {
		for _, pod := range podsOf(g, component) {
			if pod.Ready() == cluster.No && holds(pod) {
				refs = append(refs, pod.Ref)
			}
		}
	}
	return refs
}

func anywhere(cluster.Pod) bool { return true }
