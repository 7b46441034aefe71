package node

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// maxHeartbeatAge is four of the five-minute periods at which a kubelet posts an unchanged status.
const maxHeartbeatAge = 20 * time.Minute

func statusStale() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "node/status-stale",
		Title: "A node shows as Ready, but its heartbeat is old",
		Explanation: "A healthy kubelet posts its status every five minutes and renews its Lease more often. " +
			"If it stops, kube-controller-manager marks the node as Unknown. Neither has happened, so the Ready status cannot be trusted.",
		Remedy: "Check that the kubelets and kube-controller-manager are running and can write to the API server. " +
			"Also compare the clocks of the nodes with the clock of the computer that collected the data.",
		Severity: finding.Warning,
		Needs:    needNodes(),
		Reads:    []graph.Kind{graph.Lease},
		Run:      reportStaleNodes,
	}
}

func heartbeatOf(node cluster.Node) time.Time { return node.Condition("Ready").LastHeartbeatTime.Time }

func hasStaleHeartbeat(pass *analyzers.Pass, node cluster.Node) bool {
	// A collection time that is inferred from other objects says nothing about when this one was read.
	if node.Ready() != cluster.Yes || node.Clock().Inferred || node.Age(heartbeatOf(node)) < maxHeartbeatAge {
		return false
	}
	// A kubelet can be configured to post its status less often, and then only its Lease is current.
	lease := pass.Get(graph.Ref{Kind: graph.Lease, Namespace: corev1.NamespaceNodeLease, Name: node.Name})
	return lease == nil || node.Age(lease.Time("spec", "renewTime")) >= maxHeartbeatAge
}

func reportStaleNodes(pass *analyzers.Pass) {
	nodes := nodesWhere(hasStaleHeartbeat)(pass)
	names := prose.List(list.Map(nodes, func(node cluster.Node) string { return node.Name }), 3)
	for _, node := range nodes {
		pass.Report(analyzers.Diagnosis{
			Key: "cluster", Suspected: true, Since: heartbeatOf(node),
			Title: prose.Choose(len(nodes), "Node "+names+" shows as Ready, but its heartbeat is old", "Nodes "+names+" show as Ready, but their heartbeats are old"),
			Summary: "When the data was collected, the kubelet on " + node.Name + " had not posted its status" + cluster.For(node, heartbeatOf(node)) +
				". A healthy kubelet does so every five minutes. The node has not been marked as Unknown either, so its Ready status cannot be trusted.",
			Confirm:  cluster.Client(pass.Graph) + " get leases -n kube-node-lease -o yaml",
			Subjects: []graph.Ref{node.Ref},
			Evidence: []graph.Evidence{node.Evidence("status", "conditions", "type=Ready", "lastHeartbeatTime").Noting(node.String())},
		})
	}
}

func statusMissing() analyzers.Analyzer {
	// A Node without a creation time is a manifest or an excerpt, and not what the API server returned.
	lacksStatus := func(_ *analyzers.Pass, node cluster.Node) bool {
		return node.Ready() == cluster.Unknown && !node.Created().IsZero() && cluster.Elapsed(node, node.Created(), cluster.JoinGrace).Possibly()
	}
	return analyzers.Analyzer{
		ID:          "node/status-missing",
		Title:       "A node has no Ready condition",
		Explanation: "The Node object has no Ready condition, so its health is unknown. No kubelet has posted a status for it, or the collected file is incomplete.",
		Remedy:      "Describe the node on the cluster. If it has no conditions there either, check that its kubelet and kube-controller-manager are running.",
		Severity:    finding.Warning,
		Needs:       needNodes(),
		Run: analyzers.ForEach(nodesWhere(lacksStatus), func(_ *analyzers.Pass, node cluster.Node) analyzers.Diagnosis {
			return analyzers.Diagnosis{
				Title:    displayName(node) + " has no Ready condition",
				Subjects: []graph.Ref{node.Ref},
				Evidence: []graph.Evidence{node.Evidence("status", "conditions").Noting(node.String() + " has no Ready condition")},
			}
		}),
	}
}
