package prometheus

import (
	"slices"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Outage is a node whose targets do not answer, or whose Prometheus gets no answer from any other node.
type Outage struct {
	Node string
	// HostNetwork says whether the targets are on the nodes' own addresses or on the pod network.
	HostNetwork bool
	// Outbound is set if the node is that of a replica that reaches no other node.
	Outbound bool
	// Witnesses counts the replicas that show the outage.
	Witnesses int
	Targets   []Target
}

// Outages returns the faults of the network that the scrapes show, although the nodes and their pods are ready.
func Outages(g *graph.Graph) []Outage {
	var outages []Outage
	serving := list.Filter(TargetsIfAnyDown(g), func(t Target) bool { return t.Serving && t.Node != "" })
	for _, network := range list.GroupBy(serving, func(t Target) bool { return t.HostNetwork }) {
		var witnessed []Target
		for _, scraped := range list.GroupBy(network, func(t Target) graph.Ref { return t.Replica }) {
			home := nodeOf(g, scraped[0].Replica)
			remote := list.Filter(scraped, func(t Target) bool { return t.Node != home })
			if nodes := byNode(remote); home != "" && len(nodes) > 1 && isUnreachable(remote) {
				outages = append(outages, Outage{Node: home, HostNetwork: remote[0].HostNetwork, Outbound: true, Witnesses: 1, Targets: remote})
			} else {
				witnessed = append(witnessed, remote...)
			}
		}
		outages = withInbound(outages, witnessed)
	}
	return outages
}

// withInbound adds the nodes that no replica reaches. A node that also reaches no other stays one outage.
func withInbound(outages []Outage, witnessed []Target) []Outage {
	for _, targets := range byNode(witnessed) {
		if !isUnreachable(targets) {
			continue
		}
		found := Outage{Node: targets[0].Node, HostNetwork: targets[0].HostNetwork, Targets: targets}
		found.Witnesses = len(list.GroupBy(targets, func(t Target) graph.Ref { return t.Replica }))
		if at := slices.IndexFunc(outages, func(o Outage) bool { return o.Node == found.Node && o.HostNetwork == found.HostNetwork }); at >= 0 {
			outages[at].Witnesses += found.Witnesses
			outages[at].Targets = slices.Concat(outages[at].Targets, targets)
		} else {
			outages = append(outages, found)
		}
	}
	return outages
}

func byNode(targets []Target) [][]Target {
	return list.GroupBy(targets, func(t Target) string { return t.Node })
}

// isUnreachable reports whether the pods of several Services do not answer, and no other pod does. A firewall
// that blocks the ports of the exporters can still allow the kubelet's, so a kubelet that answers does not count.
func isUnreachable(targets []Target) bool {
	pods := list.Filter(targets, func(t Target) bool { return t.Pod.Name != "" })
	return !slices.ContainsFunc(pods, func(t Target) bool { return !t.Unreachable }) && len(list.GroupBy(pods, func(t Target) graph.Ref { return t.Service })) > 1
}

func nodeOf(g *graph.Graph, pod graph.Ref) string {
	if object := g.Get(pod); object != nil {
		return cluster.NodeOf(object).Name
	}
	return ""
}
