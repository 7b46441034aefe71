package cluster

import (
	"cmp"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Event is a view of an Event of either API group. Events are most of a gather's objects, so each method
// decodes only its own field: filter by Reason and Type before reading more.
type Event struct {
	*graph.Object
	Reason, Type string
	// period is set if the times have been read ahead.
	period *graph.Window
}

// IsEvent reports whether a kind is the Event of either API group.
func IsEvent(kind graph.Kind) bool { return kind == graph.Event || kind == graph.EventV1 }

// AsEvent returns the view of an Event.
func AsEvent(object *graph.Object) Event {
	return Event{Object: object, Reason: object.Text("reason"), Type: object.Text("type")}
}

// About is the object that the event names.
func (e Event) About() graph.Ref { return graph.InvolvedObject(e.Object) }

// Message is the event's text.
func (e Event) Message() string { return e.Text(e.messageField()) }

func (e Event) messageField() string {
	if e.Kind == graph.EventV1 {
		return "note"
	}
	return "message"
}

// Count is how often it happened, at least 1.
func (e Event) Count() int {
	count, _ := graph.Field[int](e, "count")
	series, _ := graph.Field[int](e, "series", "count")
	deprecated, _ := graph.Field[int](e, "deprecatedCount")
	return max(count, series, deprecated, 1)
}

// First is when it first happened.
func (e Event) First() time.Time {
	if e.period != nil {
		return e.period.From
	}
	return e.firstSet("firstTimestamp", "deprecatedFirstTimestamp", "eventTime", "lastTimestamp")
}

// Last is when it last happened.
func (e Event) Last() time.Time {
	if e.period != nil {
		return e.period.To
	}
	if last := e.Time("series", "lastObservedTime"); !last.IsZero() {
		return last
	}
	return e.firstSet("lastTimestamp", "deprecatedLastTimestamp", "eventTime")
}

func (e Event) firstSet(fields ...string) time.Time {
	for _, field := range fields {
		if when := e.Time(field); !when.IsZero() {
			return when
		}
	}
	return e.Created()
}

// MessageEvidence points at the event's message, or at its line that holds fragment.
func (e Event) MessageEvidence(fragment string) graph.Evidence {
	note := "Event " + e.Reason
	if about := e.About(); about.Name != "" {
		note += " on " + about.String()
	}
	return e.Quote(fragment, e.messageField()).Noting(note)
}

// Reporter is the component that recorded the event.
func (e Event) Reporter() string {
	return cmp.Or(e.Text("source", "component"), e.Text("reportingComponent"), e.Text("deprecatedSource", "component"), e.Text("reportingController"))
}

// Host is the node whose kubelet recorded the event, or "".
func (e Event) Host() string {
	return cmp.Or(e.Text("source", "host"), e.Text("deprecatedSource", "host"))
}

// Subject is About, corrected to match a collected object, because some controllers
// leave out the API version or give a cluster-scoped object a namespace.
func (e Event) Subject(g *graph.Graph) graph.Ref { return e.corrected(g, e.About()) }

func (e Event) corrected(g *graph.Graph, about graph.Ref) graph.Ref {
	if g.Get(about) != nil {
		return about
	}
	kinds := []graph.Kind{about.Kind}
	if about.Kind != graph.Pod && !e.Has("involvedObject", "apiVersion") && !e.Has("regarding", "apiVersion") {
		kinds = append(kinds, list.Filter(g.Kinds(), func(kind graph.Kind) bool { return kind.Name() == about.Kind.Name() })...)
	}
	for _, kind := range kinds {
		for _, namespace := range []string{about.Namespace, ""} {
			if ref := (graph.Ref{Kind: kind, Namespace: namespace, Name: about.Name}); g.Get(ref) != nil {
				return ref
			}
		}
	}
	return about
}
