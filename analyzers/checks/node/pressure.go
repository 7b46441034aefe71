package node

import (
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/kernel"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func needNodesOrEvents() []analyzers.Need {
	return []analyzers.Need{analyzers.AnyOfKinds(graph.Node, graph.Event)}
}

func diskPressure() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "node/disk-pressure",
		Title:       "A node is low on disk space",
		Explanation: "Images, logs or the temporary data of pods have filled the node's disk. The kubelet deletes images, evicts pods and rejects new pods.",
		Remedy:      "Find out what fills /var on the node, and free that space or enlarge the disk. If a pod fills it, set an ephemeral storage limit for the pod.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.KCS("6738851"), finding.Runbook("cluster-monitoring-operator/NodeFilesystemSpaceFillingUp")},
		Needs:       needNodesOrEvents(),
		Reads:       []graph.Kind{graph.Pod},
		Run: pressure{
			condition: "DiskPressure", noun: "disk space",
			resources: []string{"ephemeral-storage", "inodes"}, reasons: []string{"FreeDiskSpaceFailed", "ImageGCFailed"},
		}.run,
	}
}

func memoryExhausted() analyzers.Analyzer {
	const remedy = "Set the memory requests of the node's pods to what they really use."
	const reserve = "If system daemons use more memory than is reserved for them, raise the kubelet's systemReserved." + kubeletConfigReboots
	kills := kernel.OOMKills()
	return analyzers.Analyzer{
		ID:          "node/memory-exhausted",
		Title:       "A node is low on memory",
		Explanation: "Pods and system daemons together use more memory than the node has, so the kubelet evicts pods or the kernel kills processes.",
		Remedy:      remedy + " " + reserve,
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.Runbook("machine-config-operator/SystemMemoryExceedsReservation"), finding.KCS("5843241")},
		Needs:       append(needNodesOrEvents(), analyzers.Log(kills).Optional()),
		Reads:       []graph.Kind{graph.Pod},
		Run: pressure{
			kills:     kills,
			condition: "MemoryPressure", noun: "memory", resources: []string{"memory"}, reasons: []string{"SystemOOM"},
			actions: []analyzers.Action{{Text: remedy}, {Text: reserve, Risks: analyzers.RebootsNode}},
		}.run,
	}
}

const kubeletConfigReboots = " On OpenShift, this change reboots the nodes of the pool."

func pidPressure() analyzers.Analyzer {
	const restart = "Find the pod that leaks processes or threads, and restart it."
	const limit = "To prevent this, set the kubelet's podPidsLimit." + kubeletConfigReboots
	return analyzers.Analyzer{
		ID:          "node/pid-pressure",
		Title:       "A node is low on process IDs",
		Explanation: "So many processes or threads run on the node that new ones can fail to start, and the kubelet evicts pods.",
		Remedy:      restart + " " + limit,
		Severity:    finding.Critical,
		Needs:       needNodesOrEvents(),
		Reads:       []graph.Kind{graph.Pod},
		Run: pressure{
			condition: "PIDPressure", noun: "process IDs", resources: []string{"pids"},
			actions: []analyzers.Action{{Text: restart, Risks: analyzers.RestartsPod}, {Text: limit, Risks: analyzers.RebootsNode}},
		}.run,
	}
}

// pressure describes a resource for which a kubelet evicts pods.
type pressure struct {
	condition, noun string
	// resources are the kubelet's names for it.
	resources []string
	// reasons are those of the events that are only about this resource.
	reasons []string
	actions []analyzers.Action
	// kills, if set, finds the processes that the kernel killed for lack of the resource.
	kills *graph.LogPattern
}

func (p pressure) run(pass *analyzers.Pass) {
	reasons := append(slices.Clip(p.reasons), "EvictionThresholdMet")
	for _, node := range knownNodes(pass, reasons...) {
		d := p.recentSigns(pass, node, reasons)
		d.Subjects, d.Actions = []graph.Ref{node.Ref}, p.actions
		kills := recentFaultsOn(pass, p.kills, node.Ref)
		switch condition := node.Condition(p.condition); {
		case condition.True():
			d.Title, d.Since, d.LastSeen = displayName(node)+" is low on "+p.noun, condition.Since(), time.Time{}
			d.Summary = "The kubelet reports " + p.condition + ", so it evicts pods and rejects new ones."
			d.Evidence = slices.Insert(d.Evidence, 0, node.ConditionEvidence(p.condition))
		case len(d.Evidence) > 0:
			d.Severity, d.Title = finding.Warning, displayName(node)+" ran low on "+p.noun
			d.Summary = "The kubelet last recorded a lack of " + p.noun + " at " + prose.Time(d.LastSeen) + "."
			if condition.False() {
				d.Summary += " It does not report " + p.condition + " now."
			}
			d.PastTitle, d.PastSummary, d.Recovered = d.Title, d.Summary, condition.False() && node.Age(d.LastSeen) > quietPeriod
		case len(kills) > 0:
			d.Severity, d.Title, d.Summary = finding.Warning, displayName(node)+" ran out of "+p.noun, "The input has no record of this from the kubelet."
			d.Suspected, d.PastTitle, d.LastSeen = kills[0].Last.IsZero(), d.Title, kills[0].Last
		default:
			continue
		}
		if len(kills) > 0 {
			d.Summary += " The kernel killed " + faultNames(kills) + " because the whole node was out of " + p.noun + "."
			d.Evidence = append(d.Evidence, kernelEvidence(kills)...)
		}
		p.addEvictedWorkload(pass, node, &d)
		pass.Report(d)
	}
}

// recentSigns fills in the evidence and the times from recent events, or else from the pods that were evicted for the resource.
func (p pressure) recentSigns(pass *analyzers.Pass, node cluster.Node, reasons []string) (d analyzers.Diagnosis) {
	add := func(evidence graph.Evidence, first, last time.Time) {
		d.Evidence, d.Since = append(d.Evidence, evidence), graph.Earliest(d.Since, first)
		d.LastSeen = graph.Latest(d.LastSeen, last)
	}
	window := pass.Window(3 * time.Hour)
	for _, event := range list.Filter(cluster.Events(pass.Graph).About(node.Ref).Reason(reasons...).In(window).NewestFirst(), p.isShownBy) {
		add(event.MessageEvidence(""), event.First(), event.Last())
	}
	if len(d.Evidence) > 0 {
		return d
	}
	for _, pod := range evictedFrom(pass.Graph, node.Name) {
		_, resource, _ := strings.Cut(pod.Text("status", "message"), "low on resource: ")
		if resource, _, _ = strings.Cut(resource, "."); slices.Contains(p.resources, resource) && window.Contains(cluster.LastChange(pod)) {
			add(pod.Evidence("status", "message").Noting(pod.String()+" was evicted"), cluster.LastChange(pod), cluster.LastChange(pod))
		}
	}
	return d
}

func (p pressure) isShownBy(event cluster.Event) bool {
	switch message := strings.ToLower(event.Message()); event.Reason {
	case "EvictionThresholdMet":
		return prose.ContainsAny(message, p.resources...)
	case "ImageGCFailed":
		// This event is also recorded when the container runtime does not respond.
		return prose.ContainsAny(message, "free", "required amount")
	}
	return true
}
