package cluster

import (
	"bytes"

	"mgtriage/graph"
)

// NotablePods holds the pods whose status may show some trouble, by namespace and name. Most pods have none,
// and one search of their undecoded statuses spares each reader the decoding of them.
type NotablePods struct {
	// Waiting holds those that may have a waiting container.
	Waiting []Pod
	// Exited holds those that may have a container whose current or last exit code is not 0.
	Exited []Pod
	// Evicted holds those that may have been evicted because their node was low on a resource.
	Evicted []Pod
}

type notablePodsKey struct{}

// NotablePodsOf searches the statuses of the collected pods.
func NotablePodsOf(g *graph.Graph) NotablePods {
	pods := g.List(graph.Pod)
	return graph.Memo(g, notablePodsKey{}, func() (notable NotablePods) {
		for _, pod := range pods {
			pod.Scan("status", func(status []byte) {
				if bytes.Contains(status, []byte("waiting")) {
					notable.Waiting = append(notable.Waiting, AsPod(pod))
				}
				// The search leaves out the first letter of exitCode, because it is faster from a rare one.
				if bytes.Count(status, []byte("xitCode")) > bytes.Count(status, []byte("xitCode: 0\n")) {
					notable.Exited = append(notable.Exited, AsPod(pod))
				}
				// The message says "low on resource", and YAML can fold it at any space.
				if bytes.Contains(status, []byte("low")) {
					notable.Evicted = append(notable.Evicted, AsPod(pod))
				}
			})
		}
		return notable
	})
}
