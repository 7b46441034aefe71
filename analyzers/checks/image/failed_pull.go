package image

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// failedPull is a container that cannot get or run its image now.
type failedPull struct {
	failure.Pull
	pod   graph.Ref
	image string
	// source is the pod or the event that shows the failure. last is set only for an event.
	source      cluster.Dated
	since, last time.Time
	evidence    func() graph.Evidence
}

// registry is the host whose response explains the failure.
func (f failedPull) registry() string {
	return cmp.Or(f.Mirror, failure.RegistryOf(f.image), "the default registry")
}

type failuresKey struct{ window graph.Window }

func failures(pass *analyzers.Pass) []failedPull {
	return graph.Memo(pass.Graph, failuresKey{pass.Window(0)}, func() []failedPull {
		var found []failedPull
		for _, pod := range cluster.NotablePodsOf(pass.Graph).Waiting {
			// Decoding statuses is slow, and most crash loops have nothing to do with the image.
			mayFail := pod.Mentions(cluster.PullFailureReasons()...) || pod.Mentions("CrashLoopBackOff") && slices.ContainsFunc(pass.PodLogs(pod.Ref), endsInExecError)
			if mayFail && pod.Deleted().IsZero() {
				found = append(found, list.Map(pod.Containers(), func(c cluster.Container) failedPull { return failureOf(pass.Graph, c) })...)
			}
		}
		return list.Filter(append(found, failuresOfUncollectedPods(pass)...), func(f failedPull) bool { return f.Reason != failure.PullUnexplained })
	})
}

func failureOf(g *graph.Graph, c cluster.Container) failedPull {
	f, waiting := failedPull{pod: c.Pod.Ref, source: c.Pod, image: c.Image, since: c.Pod.Created()}, c.Waiting()
	switch {
	case waiting.Reason == "CrashLoopBackOff":
		f.readCrash(g, c.Name)
	case c.CannotPull():
		f.Pull = failure.ReadPull(c.Image, waiting.Message)
		f.evidence = func() graph.Evidence {
			return c.Pod.Quote("mirrors also failed", c.Path("state", "waiting", "message")...).Noting(c.String() + " of " + c.Pod.String() + ": " + waiting.Reason)
		}
		if f.Reason == failure.PullUnexplained && waiting.Reason == "SignatureValidationFailed" {
			f.Reason = failure.PullBlocked
		} else if f.Reason == failure.PullUnexplained {
			f.readEvents(g)
		}
	}
	// A table of pods does not show their images.
	f.image = cmp.Or(f.image, "the image of "+c.Pod.Name)
	return f
}

// readEvents finds the latest error for the image. During a back-off, older kubelets keep it only in an event.
func (f *failedPull) readEvents(g *graph.Graph) {
	events := cluster.Events(g).About(f.pod).Warnings().NewestFirst()
	for _, event := range events {
		if image, named := pulledImage(event); named && sameImage(image, f.image) {
			f.image, f.Pull, f.evidence = cmp.Or(f.image, image), failure.ReadPull(image, event.Message()), quoting(event)
			break
		}
	}
	missingSecret := slices.IndexFunc(events, func(event cluster.Event) bool {
		return strings.HasPrefix(event.Message(), "Unable to retrieve some image pull secrets")
	})
	if f.Reason == failure.PullUnexplained && missingSecret >= 0 {
		f.Pull, f.evidence = failure.Pull{Reason: failure.PullUnauthorized, Text: events[missingSecret].Message()}, quoting(events[missingSecret])
	}
}

// sameImage allows for the default registry and tag, which a status may add to a name.
func sameImage(pulled, inStatus string) bool {
	return inStatus == "" || strings.HasSuffix(inStatus, pulled) || strings.HasSuffix(inStatus, pulled+":latest")
}

func (f *failedPull) readCrash(g *graph.Graph, container string) {
	for _, log := range g.PodLogs(f.pod) {
		if (log.Container == container || log.Container == "") && endsInExecError(log) {
			tail := log.Tail()
			f.Pull, f.evidence = failure.Pull{Reason: failure.PullWrongArchitecture, Text: execError}, tail[len(tail)-1].Evidence
			return
		}
	}
}

const execError = "exec format error"

// endsInExecError reads only the last line: nothing ran, so the runtime's error is the whole log.
func endsInExecError(log *graph.Log) bool {
	tail := log.Tail()
	return len(tail) > 0 && strings.Contains(strings.ToLower(tail[len(tail)-1].Text), execError)
}

// failuresOfUncollectedPods reads the recent events of pods that were not collected.
func failuresOfUncollectedPods(pass *analyzers.Pass) []failedPull {
	var found []failedPull
	for _, event := range cluster.Events(pass.Graph).Reason("Failed", "InspectFailed").In(pass.Window(15 * time.Minute)).List() {
		_, presence := pass.Lookup(event.About())
		if image, named := pulledImage(event); named && presence == graph.NotCollected {
			found = append(found, failedPull{failure.ReadPull(image, event.Message()), event.About(), image, event, event.First(), event.Last(), quoting(event)})
		}
	}
	return found
}

// pulledImage reads the name in an event such as `Failed to pull image "name": ...`.
func pulledImage(event cluster.Event) (string, bool) {
	before, rest, _ := strings.Cut(event.Message(), ` image "`)
	image, _, _ := strings.Cut(rest, `"`)
	return image, image != "" && strings.HasPrefix(before, "Failed to ")
}

func quoting(event cluster.Event) func() graph.Evidence {
	return func() graph.Evidence { return event.MessageEvidence("mirrors also failed") }
}
