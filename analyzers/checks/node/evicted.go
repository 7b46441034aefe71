package node

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// addEvictedWorkload adds the workload whose pod the kubelet evicted first. The kubelet
// starts with the pod that exceeds its request the most, so that is the likely consumer.
func (p pressure) addEvictedWorkload(pass *analyzers.Pass, node cluster.Node, d *analyzers.Diagnosis) {
	// An event that does not name its host is from this node if no other node is under the same pressure.
	alone := !slices.ContainsFunc(cluster.Nodes(pass.Graph), func(other cluster.Node) bool {
		return other.Condition(p.condition).True() != (other.Ref == node.Ref)
	})
	evictions := list.Filter(cluster.Events(pass.Graph).Reason("Evicted").In(pass.Window(3*time.Hour)).List(), func(event cluster.Event) bool {
		_, resource, _ := strings.Cut(event.Message(), "low on resource: ")
		pod := pass.Get(event.About())
		onNode := event.Host() == node.Name || event.Host() == "" && (alone || pod != nil && cluster.NodeOf(pod) == node.Ref)
		return onNode && prose.ContainsAny(resource, p.resources...) && strings.Contains(resource, " was using ")
	})
	if len(evictions) == 0 {
		return
	}
	first := slices.MinFunc(evictions, func(a, b cluster.Event) int { return a.First().Compare(b.First()) })
	owner := cluster.StableOwner(pass.Graph, first.About())
	d.Summary += " The first pod that the kubelet evicted belongs to " + owner.String() + ". The kubelet starts with the pod " +
		"that exceeds its request the most, so this workload is the most likely one to use up the " + p.noun + "."
	d.Evidence = append(d.Evidence, first.MessageEvidence(""))
	if names := emptyDirsOnDisk(pass.Get(first.About())); p.condition == "DiskPressure" && len(names) > 0 {
		d.Summary += " It keeps data on the node's disk, in the emptyDir " + prose.Choose(len(names), "volume ", "volumes ") + prose.List(names, 3) + "."
		d.Remedy = "Give " + owner.String() + " persistent storage for its data, or limit how much it keeps. Then free the space in /var on the node."
	}
}

func emptyDirsOnDisk(pod *graph.Object) []string {
	if pod == nil {
		return nil
	}
	volumes, _ := graph.Field[[]corev1.Volume](pod, "spec", "volumes")
	onDisk := list.Filter(volumes, func(volume corev1.Volume) bool { return volume.EmptyDir != nil && volume.EmptyDir.Medium == "" })
	return list.Map(onDisk, func(volume corev1.Volume) string { return volume.Name })
}

type evictedKey struct{}

func evictedFrom(g *graph.Graph, node string) []*graph.Object {
	evicted := cluster.NotablePodsOf(g).Evicted
	return graph.Memo(g, evictedKey{}, func() map[string][]*graph.Object {
		byNode := map[string][]*graph.Object{}
		for _, pod := range evicted {
			name := cluster.NodeOf(pod.Object).Name
			byNode[name] = append(byNode[name], pod.Object)
		}
		return byNode
	})[node]
}
