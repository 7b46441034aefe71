package storage

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// mountReason is why a pod does not get its volume. A greater value is more specific.
type mountReason int

const (
	harmless mountReason = iota
	// timedOut is the kubelet's summary, which accompanies all the other reasons.
	timedOut
	attachError
	mountError
	attachedElsewhere
	driverAbsent
	sourceMissing
)

// mountFailure is a pod that waits for a volume, or that did in the user's window.
type mountFailure struct {
	pod, owner graph.Ref
	reason     mountReason
	event      cluster.Event
}

var missingSource = lazy.Regexp(`MountVolume\.SetUp failed for volume "[^"]*" : \[?(secret|configmap)s? "([^"]+)" not found`)

// sourceIn returns the Secret or ConfigMap that an event reports as missing.
func sourceIn(event cluster.Event) (graph.Ref, bool) {
	parts := missingSource().FindStringSubmatch(event.Message())
	if parts == nil {
		return graph.Ref{}, false
	}
	ref := graph.Ref{Kind: graph.Secret, Namespace: event.About().Namespace, Name: parts[2]}
	if parts[1] == "configmap" {
		ref.Kind = graph.ConfigMap
	}
	return ref, true
}

func reasonIn(g *graph.Graph, event cluster.Event) mountReason {
	says := func(fragments ...string) bool { return prose.ContainsAny(event.Message(), fragments...) }
	switch source, missing := sourceIn(event); {
	case missing && g.Get(source) != nil:
		return harmless
	case missing:
		return sourceMissing
	case says("not found in the list of registered CSI drivers", "timed out waiting for external-attacher"):
		return driverAbsent
	case volume.IsMultiAttach(event.Message()):
		return attachedElsewhere
	case says("Unable to attach or mount volumes"):
		return timedOut
	// The kubelet reports these once after each start.
	case says("failed to sync secret cache", "failed to sync configmap cache", `" not registered`):
		return harmless
	case event.Reason == "FailedAttachVolume":
		return attachError
	}
	return mountError
}

type mountFailuresKey struct{ window graph.Window }

// mountFailures returns one failure for each pod. An installation leaves hundreds of events, so only pods that still wait count.
func mountFailures(pass *analyzers.Pass) []mountFailure {
	return graph.Memo(pass.Graph, mountFailuresKey{pass.Window(0)}, func() []mountFailure {
		var failures []mountFailure
		events := list.Filter(volume.MountFailures(pass.Graph).List(),
			func(event cluster.Event) bool { return isRelevant(pass, event) })
		for _, group := range list.GroupBy(events, cluster.Event.About) {
			best := mountFailure{pod: group[0].About(), owner: cluster.StableOwner(pass.Graph, group[0].About()), event: group[0]}
			for _, event := range group {
				if next := (mountFailure{best.pod, best.owner, reasonIn(pass.Graph, event), event}); next.outweighs(best) {
					best = next
				}
			}
			failures = append(failures, best)
		}
		return failures
	})
}

func mountsFailingWith(reasons ...mountReason) func(*analyzers.Pass) []mountFailure {
	return func(pass *analyzers.Pass) []mountFailure {
		return list.Filter(mountFailures(pass), func(f mountFailure) bool { return slices.Contains(reasons, f.reason) })
	}
}

// outweighs prefers the more specific reason, unless another specific one replaced it long ago.
func (f mountFailure) outweighs(other mountFailure) bool {
	gap := f.event.Last().Sub(other.event.Last())
	if f.reason == other.reason || min(f.reason, other.reason) > timedOut && gap.Abs() > 2*volume.Grace {
		return gap > 0
	}
	return f.reason > other.reason
}

// isRelevant reports whether an event about a pod's volume is in the user's window or, without one, whether the pod has waited too long.
func isRelevant(pass *analyzers.Pass, event cluster.Event) bool {
	if pass.HasUserWindow() {
		return pass.Window(time.Hour).Overlaps(event.First(), event.Last())
	}
	if !stillWaits(pass.Graph, event) {
		return false
	}
	if pod := pass.Get(event.About()); pod != nil {
		return cluster.Elapsed(pod, pod.Created(), volume.Grace).Possibly() || sourceStaysMissing(pass.Graph, event)
	}
	return cluster.Elapsed(event, event.First(), volume.Grace).Possibly()
}

// stillWaits reports whether the pod was still waiting for the event's volume when the data was collected.
func stillWaits(g *graph.Graph, event cluster.Event) bool {
	switch object, presence := g.Lookup(event.About()); presence {
	case graph.Absent:
		return false
	case graph.NotCollected:
		return event.Age(event.Last()) <= volume.Grace && !attachedSince(g, event)
	default:
		// A StatefulSet's pod inherits the events of the earlier pod with its name.
		pod := cluster.AsPod(object)
		return (awaitsVolumes(pod) || awaitsVolumesAgain(pod, event)) && !event.Last().Before(object.Created()) && !attachedSince(g, event)
	}
}

// awaitsVolumes reports whether a Pending pod shows none of the steps that follow mounting: a sandbox, a pull or an init container.
func awaitsVolumes(pod cluster.Pod) bool {
	return pod.Phase() == corev1.PodPending && pod.Deleted().IsZero() && !pod.Condition("PodReadyToStartContainers").True() &&
		pod.Text("status", "podIP") == "" && !pod.Mentions("ErrImagePull", "BackOff", "containerID")
}

// awaitsVolumesAgain reports whether a pod that has run before, as it has after a reboot of its node, cannot restart while its mount keeps failing.
func awaitsVolumesAgain(pod cluster.Pod, event cluster.Event) bool {
	return pod.Deleted().IsZero() && pod.Mentions("ContainerCreating") &&
		event.Age(event.Last()) <= volume.Grace && event.Last().Sub(event.First()) >= volume.Grace
}

func attachedSince(g *graph.Graph, failure cluster.Event) bool {
	return failure.Reason == "FailedAttachVolume" &&
		slices.ContainsFunc(cluster.Events(g).About(failure.About()).Reason("SuccessfulAttachVolume").List(), func(success cluster.Event) bool {
			return volumeIn(success) == volumeIn(failure) && success.Last().After(failure.Last())
		})
}

func volumeIn(event cluster.Event) string { return between(event.Message(), `for volume "`, `"`) }

// nodeOf returns the node of the pod that an event is about, or "".
func nodeOf(g *graph.Graph, event cluster.Event) string {
	if pod := g.Get(event.About()); pod != nil && cluster.NodeOf(pod).Name != "" {
		return cluster.NodeOf(pod).Name
	}
	return event.Host()
}

// diagnosis adds the pod, the event and its times, and says whether the problem has ended.
func (f mountFailure) diagnosis(g *graph.Graph, d analyzers.Diagnosis) analyzers.Diagnosis {
	cause := innermostError(f.event.Message())
	d.Subjects, d.Confirm = []graph.Ref{f.owner, f.pod}, cluster.Command(g, "describe", f.pod)
	d.Since, d.LastSeen, d.Recovered = f.event.First(), f.event.Last(), !stillWaits(g, f.event)
	d.Evidence = slices.Insert(d.Evidence, 0, f.event.MessageEvidence(cause))
	d.PastSummary = "Pod " + f.pod.Name + " had to wait for the volume." + prose.Quoting("The error was", cause)
	d.Summary = "Pod " + f.pod.Name + " cannot start without the volume. " + d.Summary + prose.Quoting("The error is", cause)
	pod := g.Get(f.pod)
	if d.Suspected = !d.Recovered && (pod == nil || !pod.Created().IsZero() && cluster.Elapsed(pod, pod.Created(), volume.Grace) != cluster.Yes); pod != nil {
		d.DependsOn = append(d.DependsOn, volume.ClaimsOf(g, cluster.AsPod(pod))...)
		if cluster.Down(g, f.pod).Possibly() {
			d.Severity = finding.Critical
		}
	}
	return d
}
