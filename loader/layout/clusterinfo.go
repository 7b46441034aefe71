package layout

import (
	"strings"

	"mgtriage/graph"
)

// clusterInfo reads the paths of `kubectl cluster-info dump --output-directory`. People name their own
// files "pods.yaml" too, so only two of its names prove it. Its single stream is known by content.
func clusterInfo(parts []string) (Meaning, bool) {
	last := len(parts) - 1
	if last >= 2 && parts[last] == "logs.txt" {
		return Meaning{Content: FramedLogs, Collector: graph.ClusterInfoDump, Root: joined(parts[:last-2]), Namespace: parts[last-2]}, true
	}
	if !isStructured(parts[last]) {
		return Meaning{}, false
	}
	name, _, _ := strings.Cut(parts[last], ".")
	meaning := Meaning{Exhaustive: true, Kind: KindCalled(strings.ReplaceAll(name, "-", ""))}
	switch name {
	case "nodes":
		meaning.Root = joined(parts[:last])
		return meaning, true
	case "replication-controllers":
		meaning.Collector = graph.ClusterInfoDump
		fallthrough
	case "events", "services", "daemonsets", "deployments", "replicasets", "pods":
		if last >= 1 {
			meaning.Root, meaning.Namespace = joined(parts[:last-1]), parts[last-1]
			return meaning, true
		}
	}
	return Meaning{}, false
}
