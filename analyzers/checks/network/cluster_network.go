package network

import (
	"fmt"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func clusterNetworkTooSmall() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "network/cluster-network-too-small",
		Title:       "The cluster network has fewer subnets than there are nodes",
		Explanation: "Each node gets one subnet of the size hostPrefix from the cluster network. A node that gets none cannot start its pod network.",
		Remedy:      "Remove nodes, or enlarge the cluster network.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.Runbook("cluster-network-operator/V4SubnetAllocationThresholdExceeded")},
		Needs:       []analyzers.Need{analyzers.Kind(graph.NetworkConfig), analyzers.Kind(graph.Node)},
		Reads:       []graph.Kind{graph.Pod},
		Run:         reportNodesWithoutSubnet,
	}
}

func reportNodesWithoutSubnet(pass *analyzers.Pass) {
	ranges, capacity := cluster.NodeCapacity(pass.Graph)
	if len(ranges) == 0 || len(pass.List(graph.Node)) <= capacity {
		return
	}
	// Windows nodes take their subnets from the hybrid overlay.
	nodes := list.Filter(cluster.Nodes(pass.Graph), func(node cluster.Node) bool { return node.Label("kubernetes.io/os") != "windows" })
	withoutSubnet := list.Filter(nodes, func(node cluster.Node) bool { return node.Down() && node.Annotation("k8s.ovn.org/node-subnets") == "" })
	if len(nodes) <= capacity || len(withoutSubnet) == 0 {
		return
	}
	// OpenShift SDN does not annotate its nodes, so the newest nodes are taken to be those without a subnet.
	slices.SortStableFunc(withoutSubnet, func(a, b cluster.Node) int { return b.Created().Compare(a.Created()) })
	withoutSubnet = withoutSubnet[:min(len(withoutSubnet), len(nodes)-capacity)]
	config := cluster.Config(pass.Graph, graph.NetworkConfig)
	sizes := list.Map(ranges, func(r cluster.PodRange) string { return fmt.Sprintf("%s with the hostPrefix %d", r.CIDR, r.HostPrefix) })
	d := analyzers.Diagnosis{
		Title: fmt.Sprintf("The cluster network is too small: it has subnets for %s, and the cluster has %d", prose.Count(capacity, "node"), len(nodes)),
		Summary: fmt.Sprintf("The cluster network is %s. No subnet is left for %s, so the pod network cannot start there.",
			prose.List(sizes, maxNamed), prose.List(list.Map(withoutSubnet, func(node cluster.Node) string { return node.Name }), maxNamed)),
		Remedy: "Do not add more nodes until the cluster network is larger. Its hostPrefix cannot be changed after the installation.",
		Actions: []analyzers.Action{{
			Text:  fmt.Sprintf("Reduce the cluster to %s, starting with the Node objects of machines that no longer exist.", prose.Count(capacity, "node")),
			Risks: analyzers.ChangesPlatform,
		}},
		Subjects: []graph.Ref{config.Ref}, Evidence: []graph.Evidence{config.Evidence("spec", "clusterNetwork").Noting(config.String())},
		Affects: []graph.Ref{
			{Kind: graph.Deployment, Namespace: ovnNamespace, Name: "ovnkube-control-plane"}, {Kind: graph.DaemonSet, Namespace: ovnNamespace, Name: "ovnkube-master"},
		},
	}
	if config.Text("spec", "networkType") == "OVNKubernetes" {
		d.Actions = append(d.Actions, analyzers.Action{
			Text:  "To make room for more nodes, shorten the mask of the cidr in spec.clusterNetwork, if the larger range overlaps no other network.",
			Risks: analyzers.ChangesPlatform | analyzers.RestartsPod,
		})
	}
	for _, node := range withoutSubnet {
		d.Since, d.Affects = graph.Earliest(d.Since, node.Created()), append(d.Affects, node.Ref)
		d.Evidence = append(d.Evidence, node.ConditionEvidence("Ready"))
		for _, pod := range cluster.PodsOn(pass.Graph, node.Name) {
			d.Affects = append(d.Affects, pod.Ref)
		}
	}
	pass.Report(d)
}
