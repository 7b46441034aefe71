package status

import (
	"cmp"
	"fmt"
	"slices"

	"mgtriage/cluster"
	"mgtriage/cluster/scheduling"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// Load is what the collected pods on a node ask for. CPU is in millicores, and memory in bytes.
type Load struct {
	Pods    int64 `json:"pods"`
	MaxPods int64 `json:"maxPods"`
	CPU     Share `json:"cpu"`
	Memory  Share `json:"memory"`
}

// Share compares the sums of requests and limits with what a node can allocate.
type Share struct {
	Allocatable     int64 `json:"allocatable"`
	Requests        int64 `json:"requests"`
	Limits          int64 `json:"limits"`
	RequestsPercent int   `json:"requestsPercent"`
	LimitsPercent   int   `json:"limitsPercent"`
}

// LoadNote qualifies every Load.
const LoadNote = "The sums cover only the pods of the collected namespaces, so the real figures can be higher."

type loadKey struct{ node string }

// LoadOf adds up the pods on a node. It returns nil if the input does not show their resources, or the node's.
func LoadOf(g *graph.Graph, node cluster.Node) *Load {
	// Decoding the specs of the pods is slow, and both status and describe need the sums.
	return graph.Memo(g, loadKey{node.Name}, func() *Load { return sumLoad(g, node) })
}

func sumLoad(g *graph.Graph, node cluster.Node) *Load {
	showsResources := func(pod *graph.Object) bool { return pod.Shows("spec", "containers") }
	if !node.Has("status", "allocatable") || !slices.ContainsFunc(cluster.PodsOn(g, node.Name), showsResources) {
		return nil
	}
	u := scheduling.UsageOf(g, node)
	share := func(allocatable, requests, limits int64) Share {
		return Share{allocatable, requests, limits, percent(requests, allocatable), percent(limits, allocatable)}
	}
	return &Load{
		Pods: u.Requests.Pods().Value(), MaxPods: u.Allocatable.Pods().Value(),
		CPU:    share(u.Allocatable.Cpu().MilliValue(), u.Requests.Cpu().MilliValue(), u.Limits.Cpu().MilliValue()),
		Memory: share(u.Allocatable.Memory().Value(), u.Requests.Memory().Value(), u.Limits.Memory().Value()),
	}
}

// Cells is the load as text: the pods, the CPU requests and limits, and the memory requests and limits.
func (l Load) Cells() [5]string {
	cpu := func(millicores int64, share int) string { return fmt.Sprintf("%dm (%d%%)", millicores, share) }
	memory := func(size int64, share int) string {
		return fmt.Sprintf("%s (%d%%)", cmp.Or(only(size > 0, prose.Bytes(size)), "0"), share)
	}
	return [5]string{
		fmt.Sprintf("%d/%d", l.Pods, l.MaxPods), cpu(l.CPU.Requests, l.CPU.RequestsPercent), cpu(l.CPU.Limits, l.CPU.LimitsPercent),
		memory(l.Memory.Requests, l.Memory.RequestsPercent), memory(l.Memory.Limits, l.Memory.LimitsPercent),
	}
}
