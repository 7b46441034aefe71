package node

import (
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func networkUnavailable() analyzers.Analyzer {
	const condition = "NetworkUnavailable"
	lacksNetwork := func(pass *analyzers.Pass, node cluster.Node) bool {
		return node.Condition(condition).True() && !node.InTransition(pass.Graph) &&
			cluster.Elapsed(node, node.Condition(condition).Since(), 5*time.Minute).Possibly()
	}
	return analyzers.Analyzer{
		ID:          "node/network-unavailable",
		Title:       "A node has no pod network",
		Explanation: "The network plugin or the cloud's route controller has set NetworkUnavailable on the node, so ordinary pods are not scheduled there.",
		Remedy:      "Check the network plugin's pod on the node. If the cloud routes the pod traffic, also read the log of the cloud controller manager.",
		Severity:    finding.Critical,
		Needs:       needNodes(),
		Role:        analyzers.Symptom,
		Run: analyzers.ForEach(nodesWhere(lacksNetwork), func(_ *analyzers.Pass, node cluster.Node) analyzers.Diagnosis {
			return analyzers.Diagnosis{
				Title:    displayName(node) + " has no pod network",
				Subjects: []graph.Ref{node.Ref},
				Evidence: []graph.Evidence{node.ConditionEvidence(condition)},
				Since:    node.Condition(condition).Since(),
			}
		}),
	}
}

// hostProblems goes by the names that node-problem-detector uses, because other conditions, such as EtcdIsVoter, are true on a healthy node.
func hostProblems(node cluster.Node) []graph.Condition {
	return list.Filter(node.Conditions(), func(condition graph.Condition) bool {
		return condition.True() && prose.ContainsAny(condition.Type,
			"Deadlock", "Readonly", "ReadOnly", "Frequent", "Corrupt", "Problem", "Unhealthy", "XfsShutdown", "HardwareErrorFatal", "DiskBadBlock")
	})
}

func problemDetected() analyzers.Analyzer {
	const remedy = "Read the node's kernel log and journal from the time when the condition was set."
	hasFault := func(_ *analyzers.Pass, node cluster.Node) bool { return len(hostProblems(node)) > 0 }
	return analyzers.Analyzer{
		ID:          "node/problem-detected",
		Title:       "A node condition reports a fault on the host",
		Explanation: "An agent such as node-problem-detector has found a fault in the kernel, a file system, the hardware or a system daemon.",
		Remedy:      remedy,
		Severity:    finding.Warning,
		Needs:       needNodes(),
		Run: analyzers.ForEach(nodesWhere(hasFault), func(_ *analyzers.Pass, node cluster.Node) analyzers.Diagnosis {
			faults := hostProblems(node)
			return analyzers.Diagnosis{
				Title:    displayName(node) + " reports " + prose.List(list.Map(faults, func(c graph.Condition) string { return c.Type }), 2),
				Remedy:   remedy,
				Actions:  []analyzers.Action{{Text: "Drain the node until the fault is repaired.", Risks: analyzers.RebootsNode | analyzers.NeedsOtherNodes}},
				Subjects: []graph.Ref{node.Ref},
				Evidence: list.Map(faults, func(c graph.Condition) graph.Evidence { return node.ConditionEvidence(c.Type) }),
			}
		}),
	}
}
