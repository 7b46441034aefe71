package workload

import (
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// warnings holds an object's newest Warning event of each reason, the newest first.
type warnings []cluster.Event

// latestWarnings keeps only the given reasons, if there are any.
func latestWarnings(g *graph.Graph, about graph.Ref, reasons ...string) warnings {
	events := slices.DeleteFunc(cluster.Events(g).About(about).Reason(reasons...).Warnings().NewestFirst(), func(event cluster.Event) bool {
		// An event such as "Error: ErrImagePull" only repeats the waiting reason, and would hide the event that has the error.
		return event.Reason == "Failed" && strings.HasPrefix(event.Message(), "Error: ") && strings.Count(event.Message(), " ") == 1
	})
	byReason := list.GroupBy(events, func(event cluster.Event) string { return event.Reason })
	return list.Map(byReason, func(group []cluster.Event) cluster.Event { return group[0] })
}

func (w warnings) evidence() []graph.Evidence {
	return list.Map(w, func(event cluster.Event) graph.Evidence { return event.MessageEvidence("") })
}

// message is that of the newest warning, or "".
func (w warnings) message() string {
	if len(w) == 0 {
		return ""
	}
	return w[0].Message()
}

func (w warnings) quoting(introduction string) string {
	return prose.Quoting(introduction, w.message())
}

// setupError returns the error with which the kubelet last failed to set up the pod's sandbox. The storage checks read the errors of volumes.
func (p podProblem) setupError(g *graph.Graph) string {
	events := latestWarnings(g, p.pod.Ref, "FailedCreatePodSandBox", "FailedCreatePodContainer", "FailedPodSandBoxStatus", "Failed", "FailedMount")
	if len(events) == 0 || events[0].Reason == "FailedMount" || events[0].Last().Before(p.pod.Created()) {
		return ""
	}
	return events.message()
}
