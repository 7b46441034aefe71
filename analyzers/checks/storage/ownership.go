package storage

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
)

func slowOwnershipChange() analyzers.Analyzer {
	// Older kubelets only warn that the change could be slow. Newer ones also log their progress every minute.
	changing := &graph.LogPattern{
		Scopes: []graph.LogScope{{Unit: "kubelet"}}, Literals: []string{"Setting volume ownership for "},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			if bytes.Contains(line, []byte(", processed ")) {
				return graph.LogDetail{Key: progressKey}, true
			}
			return graph.LogDetail{}, bytes.Contains(line, []byte("could be slow"))
		},
	}
	return analyzers.Analyzer{
		ID:    "storage/volume-slow-ownership-change",
		Title: "Changing the ownership of a volume delays pods",
		Explanation: "Before a pod starts, every file on its volume gets the pod's group and SELinux label. " +
			"If the volume has very many files, this takes longer than the timeouts allow.",
		Remedy:     "Set fsGroupChangePolicy to OnRootMismatch in the pod's securityContext. The linked article also shows how to avoid the SELinux relabeling.",
		Severity:   finding.Warning,
		References: []finding.Reference{finding.KCS("6221251")},
		Needs:      []analyzers.Need{analyzers.AnyOf(analyzers.Log(changing), analyzers.Kind(graph.Event))},
		Reads:      []graph.Kind{graph.Node, graph.Pod, graph.Secret},
		Run: func(pass *analyzers.Pass) {
			for _, event := range cluster.Events(pass.Graph).Reason("VolumePermissionChangeInProgress").List() {
				if isRelevant(pass, event) {
					d := describeOwnershipChange(nodeOf(pass.Graph, event), event.MessageEvidence(""), event.First(), event.Last())
					d.Subjects, d.Recovered = []graph.Ref{cluster.StableOwner(pass.Graph, event.About()), event.About()}, !stillWaits(pass.Graph, event)
					pass.Report(d)
				}
			}
			for _, match := range pass.Matches(changing) {
				reportOwnershipJournal(pass, match)
			}
		},
	}
}

const progressKey = "progress"

func reportOwnershipJournal(pass *analyzers.Pass, match *graph.LogMatch) {
	const minMinutes = 5
	tally, node := pass.Window(time.Hour).Tally(match), pass.NodeOfHost(match.Host)
	if tally.Count == 0 {
		return
	}
	if pods := podsDelayedOn(pass, node); len(pods) > 0 || match.Key == progressKey && tally.Minutes() >= minMinutes {
		d := describeOwnershipChange(node.Name, tally.Latest.Evidence(), tally.First, tally.Last)
		d.Suspected, d.Subjects, d.Recovered = true, pods, len(pods) == 0 && !pass.Window(volume.Grace).Contains(tally.Last)
		pass.Report(d)
	}
}

func describeOwnershipChange(node string, evidence graph.Evidence, first, last time.Time) analyzers.Diagnosis {
	return analyzers.Diagnosis{
		Key: "node/" + node, Since: first, LastSeen: last, Evidence: []graph.Evidence{evidence},
		Title:     "Changing the ownership of a volume delays pods on " + cmp.Or(node, "a node"),
		PastTitle: "Changing the ownership of a volume delayed pods on " + cmp.Or(node, "a node"),
	}
}

// podsDelayedOn returns the pods that might be on a node, cannot create their containers, and have no other volume error.
func podsDelayedOn(pass *analyzers.Pass, node graph.Ref) []graph.Ref {
	candidates := pass.List(graph.Pod)
	if pass.Get(node) != nil {
		candidates = cluster.PodsOn(pass.Graph, node.Name)
	}
	var pods []graph.Ref
	for _, object := range candidates {
		pod := cluster.AsPod(object)
		if pod.Phase() == corev1.PodPending && cluster.Elapsed(pod, pod.Created(), volume.Grace).Possibly() &&
			(pod.Mentions("CreateContainerError") || pod.Mentions("ContainerCreating", "PodInitializing") && awaitsVolumes(pod)) &&
			!slices.ContainsFunc(mountFailures(pass), func(f mountFailure) bool { return f.pod == pod.Ref && f.reason > timedOut }) {
			pods = append(pods, pod.Ref)
		}
	}
	return pods
}
