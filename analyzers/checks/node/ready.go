package node

import (
	"fmt"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/host"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	transitionNote = " A node that is joining the cluster or rebooting for an update has a grace period."
	runtimeUnits   = "-u kubelet -u crio"
)

func notReady() analyzers.Analyzer {
	// A table of nodes shows only that a node is not ready, and not whether its kubelet still reports.
	reportsNotReady := func(_ *analyzers.Pass, node cluster.Node) bool {
		return node.Down() && node.Condition("Ready").Status != "Unknown"
	}
	const remedy = "Repair the component that the kubelet's message names. The journals of the kubelet and the container runtime have more detail."
	return analyzers.Analyzer{
		ID:          "node/not-ready",
		Title:       "A node reports that it is not ready",
		Explanation: "The kubelet is running, but it reports that the node cannot run pods. Its message names the component that fails." + transitionNote,
		Remedy:      remedy,
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.Runbook("cluster-monitoring-operator/KubeNodeNotReady")},
		Needs:       needNodes(),
		Reads:       []graph.Kind{graph.Plan},
		Run: analyzers.ForEach(nodesWhere(reportsNotReady), func(pass *analyzers.Pass, node cluster.Node) analyzers.Diagnosis {
			message, advice := node.Condition("Ready").Message, remedy
			if message == "" {
				advice = "Describe the node, because its Ready condition says why it is not ready. Then read the journals of the kubelet and the container runtime."
			}
			d := describeDown(pass.Graph, node, analyzers.Diagnosis{
				Title:    displayName(node) + " is not ready",
				Summary:  "The node has not been ready" + sinceLastChange(node) + prose.Quoting("The kubelet reports", message),
				Remedy:   advice,
				Commands: journalCommand(pass.Graph, node, runtimeUnits),
			})
			if d.Severity != finding.Info && failure.Classify(message).Class != nil {
				d.Error = message
			}
			return d
		}),
	}
}

func statusUnknown() analyzers.Analyzer {
	isSilent := func(_ *analyzers.Pass, node cluster.Node) bool {
		return node.Condition("Ready").Status == "Unknown"
	}
	const remedy = "Use the machine's console or its provider to check that it is running and can reach the API server. " +
		"If it is, log in to it and read the kubelet's journal, and look for a pending certificate signing request from the node."
	return analyzers.Analyzer{
		ID:    "node/status-unknown",
		Title: "A node has stopped reporting",
		Explanation: "The API server receives no status from the kubelet. The machine is off or unresponsive, " +
			"the kubelet has stopped, its network is down, or its certificate has expired." + transitionNote,
		Remedy:     remedy,
		Severity:   finding.Critical,
		References: []finding.Reference{finding.Runbook("cluster-monitoring-operator/KubeNodeNotReady")},
		Needs:      needNodes(),
		Reads:      []graph.Kind{graph.Job, graph.Lease, graph.Plan},
		Run: analyzers.ForEach(nodesWhere(isSilent), func(pass *analyzers.Pass, node cluster.Node) analyzers.Diagnosis {
			return describeDown(pass.Graph, node, analyzers.Diagnosis{
				Title:    displayName(node) + " has stopped reporting",
				Summary:  "The kubelet has not posted the node's status" + sinceLastChange(node),
				Remedy:   remedy,
				Commands: []string{cluster.Client(pass.Graph) + " get csr"},
			})
		}),
	}
}

func sinceLastChange(node cluster.Node) string {
	if since := node.Condition("Ready").Since(); !since.IsZero() {
		return " since " + prose.Time(since) + "."
	}
	return " for an unknown time."
}

// describeDown adds what does not depend on why the node is down.
func describeDown(g *graph.Graph, node cluster.Node, d analyzers.Diagnosis) analyzers.Diagnosis {
	const state = cluster.MachineConfigAnnotation + "state"
	d.Subjects, d.Since, d.Evidence = []graph.Ref{node.Ref}, node.Condition("Ready").Since(), []graph.Evidence{node.ConditionEvidence("Ready")}
	switch {
	case node.InTransition(g):
		d.Severity, d.Remedy, d.Commands = finding.Info, "Check the node again in 15 minutes.", nil
		d.Summary += " This is expected for a few minutes, because the node is new or is rebooting for an update."
	case node.Annotation(state) == "Working":
		d.Summary += " The node went down while applying a machine config, and its pool is waiting for it."
		d.Evidence = append(d.Evidence, node.Evidence("metadata", "annotations", state))
	case !node.IsControlPlane():
		d.Summary += " No new pods are scheduled on the node, and its pods receive no traffic."
	}
	hasSosreport := slices.ContainsFunc(host.All(g), func(h *host.Host) bool { return h.Node == node.Ref })
	if !hasSosreport && !node.InTransition(g) {
		d.Remedy += " If the cause is still not clear, collect a sosreport on the node, and run mgtriage on it together with this input."
	}
	if node.IsControlPlane() && g.Complete(graph.Node, "") {
		members := list.Filter(cluster.Nodes(g), cluster.Node.IsControlPlane)
		ready := len(members) - len(list.Filter(members, cluster.Node.Down))
		d.Summary += fmt.Sprintf(" %d of %s %s ready.", ready, prose.Count(len(members), "control-plane node"), prose.Choose(ready, "is", "are"))
	}
	return d
}
