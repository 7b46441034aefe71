package network

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster/prometheus"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	checkOverlay = "Check that firewalls allow the overlay traffic between all nodes (UDP port 6081 for OVN-Kubernetes, 4789 for OpenShift SDN), " +
		"and that the MTU is the same along the path. Then read the logs of the network plugin's pod on the affected nodes."
	checkHostPorts = "Check that firewalls and security groups allow TCP ports 9000 to 9999 and 10250 between all nodes."
)

func nodeUnreachable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "network/node-unreachable",
		Title: "A ready node cannot be reached from the other nodes",
		Explanation: "Prometheus gets no answer from any pod on one node, or the replica on one node gets no answer from any other node, " +
			"although the nodes and the pods are ready. This points to the network between the nodes, and not to the pods.",
		Remedy:   checkOverlay,
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Document(graph.ScrapeTargets).IfPresent()},
		Reads:    []graph.Kind{graph.Node, graph.Pod},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) [][]prometheus.Outage {
			return list.GroupBy(prometheus.Outages(pass.Graph), func(outage prometheus.Outage) bool { return outage.HostNetwork })
		}, describeUnreachableNodes),
	}
}

func describeUnreachableNodes(pass *analyzers.Pass, outages []prometheus.Outage) analyzers.Diagnosis {
	d := analyzers.Diagnosis{Key: "pod network", Suspected: true}
	var failed []prometheus.Target
	for _, outage := range outages {
		d.Subjects, d.Suspected = append(d.Subjects, graph.Ref{Kind: graph.Node, Name: outage.Node}), d.Suspected && outage.Witnesses < 2
		failed = append(failed, list.Filter(outage.Targets, func(t prometheus.Target) bool { return t.Unreachable })...)
	}
	for _, target := range failed {
		d.Evidence, d.Affects = append(d.Evidence, target.Evidence), append(d.Affects, target.Service)
	}
	d.Affects = list.Distinct(d.Affects)
	nodes := prose.Choose(len(outages), "node ", "nodes ") + prose.List(list.Map(outages, func(o prometheus.Outage) string { return o.Node }), maxNamed)
	// If no replica reaches another node, the nodes on which they run are not special.
	everywhere := len(outages) == len(pass.Documents(graph.ScrapeTargets)) && !slices.ContainsFunc(outages, func(o prometheus.Outage) bool { return !o.Outbound })
	switch {
	case outages[0].HostNetwork && everywhere:
		d.Title = "The metrics ports of the nodes cannot be reached from other nodes"
	case outages[0].HostNetwork:
		d.Title = "Connections to the metrics ports are dropped between " + nodes + " and the other nodes"
	case everywhere:
		d.Title = "Pods cannot reach the pods on other nodes"
	default:
		d.Title = "The pod network does not work between " + nodes + " and the other nodes"
	}
	if outages[0].HostNetwork {
		d.Key, d.Remedy = "host network", checkHostPorts
	}
	d.Summary = "Prometheus got no answer in " + prose.Count(len(failed), "scrape") + " of " + prose.Count(len(d.Affects), "Service") +
		", although their pods and nodes are ready. Each of these scrapes went from one node to another."
	return d
}
