package node

import (
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/analyzers/finding"
	"mgtriage/graph"
	"mgtriage/internal/kube"
	"mgtriage/internal/prose"
)

// shortage describes a resource that a kubelet evicts pods for.
type shortage struct {
	condition, noun, remedy string
	// resources are the kubelet's names for it.
	resources []string
	// reasons are those of the events that tell of this shortage and no other.
	reasons []string
}

func diskPressure() analyzers.Analyzer {
	return shortageCheck(analyzers.Analyzer{
		ID:          "node/disk-pressure",
		Title:       "A node is short of disk space",
		Explanation: "Images, logs or the scratch data of pods have filled the node's disk. The kubelet deletes images, then evicts pods, and admits no new ones meanwhile.",
		References:  []finding.Reference{finding.KCS("6738851"), finding.Runbook("cluster-monitoring-operator/NodeFilesystemSpaceFillingUp")},
	}, shortage{
		condition: "DiskPressure", noun: "disk space",
		resources: []string{"ephemeral-storage", "inodes"}, reasons: []string{"FreeDiskSpaceFailed", "ImageGCFailed"},
		remedy: "Find what fills /var on the node, and remove it or grow the disk. If it is a pod, give that pod a limit on ephemeral storage.",
	})
}

func memoryExhausted() analyzers.Analyzer {
	return shortageCheck(analyzers.Analyzer{
		ID:          "node/memory-exhausted",
		Title:       "A node is short of memory",
		Explanation: "Pods and system daemons together use more memory than the node has, so the kubelet evicts pods or the kernel kills processes.",
		References:  []finding.Reference{finding.Runbook("machine-config-operator/SystemMemoryExceedsReservation"), finding.KCS("5843241")},
	}, shortage{
		condition: "MemoryPressure", noun: "memory", resources: []string{"memory"}, reasons: []string{"SystemOOM"},
		remedy: "Make the memory requests of the node's pods match what they use, and reserve enough for the system with systemReserved.",
	})
}

func pidPressure() analyzers.Analyzer {
	return shortageCheck(analyzers.Analyzer{
		ID:          "node/pid-pressure",
		Title:       "A node is short of process IDs",
		Explanation: "So many processes or threads run on the node that new ones may fail to start, and the kubelet evicts pods.",
	}, shortage{
		condition: "PIDPressure", noun: "process IDs", resources: []string{"pids"},
		remedy: "Find the pod that leaks processes or threads, restart it, and set podPidsLimit for the kubelet.",
	})
}

func shortageCheck(check analyzers.Analyzer, of shortage) analyzers.Analyzer {
	check.Severity, check.Causes = finding.Critical, []string{"workload/pod-evicted", "workload/pod-pending", "workload/container-start-failed"}
	return eachNode(check, func(pass *analyzers.Pass, node *graph.Object) *analyzers.Diagnosis {
		condition, events := node.Condition(of.condition), of.events(pass, node)
		diagnosis := analyzers.Diagnosis{Remedy: of.remedy}
		switch {
		case condition.True():
			diagnosis.Title, diagnosis.Since = label(node)+" is short of "+of.noun, condition.Since()
			diagnosis.Summary = "Its kubelet reports " + of.condition + ", evicts pods and turns new ones away."
			diagnosis.Evidence = []graph.Evidence{node.ConditionEvidence(of.condition)}
		case len(events) > 0:
			diagnosis.Severity, diagnosis.Title = finding.Warning, label(node)+" ran short of "+of.noun
			diagnosis.Summary = "It does not report " + of.condition + " now, but its events show a shortage as late as " + prose.Time(events[0].Last()) + "."
		default:
			return nil
		}
		for _, event := range events[:min(len(events), 3)] {
			diagnosis.Evidence = append(diagnosis.Evidence, event.MessageEvidence(""))
		}
		return &diagnosis
	})
}

func (s shortage) events(pass *analyzers.Pass, node *graph.Object) []kube.Event {
	events := eventsOn(pass.Graph, node, pass.Window(3*time.Hour), append(slices.Clip(s.reasons), "EvictionThresholdMet")...)
	return slices.DeleteFunc(events, func(event kube.Event) bool {
		message := strings.ToLower(event.Message())
		switch event.Reason {
		case "EvictionThresholdMet":
			return !slices.ContainsFunc(s.resources, func(resource string) bool { return strings.Contains(message, resource) })
		case "ImageGCFailed":
			// It is also recorded when the runtime does not answer.
			return !strings.Contains(message, "free") && !strings.Contains(message, "required amount")
		}
		return false
	})
}

func networkUnavailable() analyzers.Analyzer {
	return eachNode(analyzers.Analyzer{
		ID:          "node/network-unavailable",
		Title:       "A node's network is not set up",
		Explanation: "The network plugin or the cloud's route controller has marked the node NetworkUnavailable, so ordinary pods are kept off it.",
		Severity:    finding.Critical,
		Generic:     true,
	}, func(pass *analyzers.Pass, node *graph.Object) *analyzers.Diagnosis {
		condition := node.Condition("NetworkUnavailable")
		if !condition.True() || kube.NodeInTransit(pass.Graph, node) || !pass.TimeInferred && !pass.Outlasted(condition.Since(), 5*time.Minute) {
			return nil
		}
		return &analyzers.Diagnosis{
			Title:    label(node) + " has no pod network",
			Remedy:   "Check the network plugin's pod on this node and, where the cloud routes pod traffic, the cloud controller's log.",
			Evidence: []graph.Evidence{node.ConditionEvidence(condition.Type)},
			Since:    condition.Since(),
		}
	})
}

func problemDetected() analyzers.Analyzer {
	return eachNode(analyzers.Analyzer{
		ID:          "node/problem-detected",
		Title:       "A node carries a condition that reports a fault of the host",
		Explanation: "An agent such as the node problem detector has seen a kernel deadlock, a read-only file system or a daemon that keeps restarting.",
		Severity:    finding.Warning,
		Causes:      []string{"node/not-ready", "workload/container-start-failed", "workload/pod-stuck-terminating"},
	}, func(_ *analyzers.Pass, node *graph.Object) *analyzers.Diagnosis {
		diagnosis := analyzers.Diagnosis{Remedy: "Drain the node, and read its kernel log and journal from the time at which the condition was set."}
		var problems []string
		for _, condition := range node.Conditions() {
			// Other conditions, such as EtcdIsVoter, are true on a healthy node.
			isFault := slices.ContainsFunc([]string{"Deadlock", "Readonly", "ReadOnly", "Frequent", "Corrupt", "Problem", "Unhealthy"},
				func(word string) bool { return strings.Contains(condition.Type, word) })
			if isFault && condition.True() {
				problems = append(problems, condition.Type)
				diagnosis.Evidence = append(diagnosis.Evidence, node.ConditionEvidence(condition.Type))
			}
		}
		if len(problems) == 0 {
			return nil
		}
		diagnosis.Title = label(node) + " reports " + prose.List(problems, 2)
		return &diagnosis
	})
}
