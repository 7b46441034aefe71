package cluster

import (
	"slices"

	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/parallel"
)

// EventQuery selects events. Each method narrows a copy, and List or Newest gives the result:
//
//	cluster.Events(g).About(pod).Reason("FailedMount").In(window).Newest()
type EventQuery struct {
	graph    *graph.Graph
	about    *graph.Ref
	reasons  []string
	warnings bool
	window   graph.Window
}

// Events selects every event, from the core API and from events.k8s.io.
func Events(g *graph.Graph) EventQuery { return EventQuery{graph: g} }

// About keeps the events about one object.
func (q EventQuery) About(ref graph.Ref) EventQuery {
	q.about = &ref
	return q
}

// Reason keeps the events that have one of the reasons. Without arguments it keeps all.
func (q EventQuery) Reason(reasons ...string) EventQuery {
	q.reasons = reasons
	return q
}

// Warnings keeps the events of type Warning.
func (q EventQuery) Warnings() EventQuery {
	q.warnings = true
	return q
}

// In keeps the events that happened at some time in the window.
func (q EventQuery) In(window graph.Window) EventQuery {
	q.window = window
	return q
}

// List returns the selected events in a new slice, in an order that is the same in every run.
func (q EventQuery) List() []Event {
	var events []Event
	for _, group := range q.groups() {
		for _, event := range q.eventsOf(group) {
			if q.warnings && event.Type != "Warning" {
				continue
			}
			if q.window == (graph.Window{}) || q.window.At(event.Clock()).Overlaps(event.First(), event.Last()) {
				events = append(events, event)
			}
		}
	}
	return events
}

// NewestFirst is List ordered by the time at which each event last happened.
func (q EventQuery) NewestFirst() []Event {
	events := q.List()
	slices.SortStableFunc(events, func(a, b Event) int { return b.Last().Compare(a.Last()) })
	return events
}

// Newest returns the selected event that happened last.
func (q EventQuery) Newest() (Event, bool) {
	if events := q.NewestFirst(); len(events) > 0 {
		return events[0], true
	}
	return Event{}, false
}

// eventGroup is a set of events that is indexed as one. Reading an event's object is costly,
// so only the groups that a query needs are indexed by object.
type eventGroup struct {
	reason   string
	warnings bool
}

func (q EventQuery) groups() []eventGroup {
	if len(q.reasons) == 0 {
		return []eventGroup{{warnings: q.warnings}}
	}
	groups := make([]eventGroup, len(q.reasons))
	for i, reason := range q.reasons {
		groups[i].reason = reason
	}
	return groups
}

type (
	eventGroupsKey    struct{}
	eventsByObjectKey eventGroup
)

func (q EventQuery) eventsOf(group eventGroup) []Event {
	events := graph.Memo(q.graph, eventGroupsKey{}, func() map[eventGroup][]Event { return groupEvents(q.graph) })[group]
	if q.about == nil || len(events) == 0 {
		return events
	}
	return graph.Memo(q.graph, eventsByObjectKey(group), func() map[graph.Ref][]Event {
		index := map[graph.Ref][]Event{}
		subjects := parallel.Map(events, func(event Event) [2]graph.Ref {
			about := event.About()
			return [2]graph.Ref{about, event.corrected(q.graph, about)}
		})
		for i, event := range events {
			for _, subject := range slices.Compact(subjects[i][:]) {
				index[subject] = append(index[subject], event)
			}
		}
		return index
	})[*q.about]
}

func groupEvents(g *graph.Graph) map[eventGroup][]Event {
	// Both APIs serve the same events under the same names.
	onlyInV1 := list.Filter(g.List(graph.EventV1), func(event *graph.Object) bool {
		return g.Get(graph.Ref{Kind: graph.Event, Namespace: event.Namespace, Name: event.Name}) == nil
	})
	all := parallel.Map(append(g.List(graph.Event), onlyInV1...), func(object *graph.Object) Event {
		event := AsEvent(object)
		// Many queries ask for the times of warnings, and reading them is cheapest while their text is at hand.
		if event.Type == "Warning" {
			event.period = &graph.Window{From: event.First(), To: event.Last()}
		}
		return event
	})
	groups := map[eventGroup][]Event{{warnings: true}: list.Filter(all, func(event Event) bool { return event.Type == "Warning" })}
	for _, events := range list.GroupBy(all, func(event Event) string { return event.Reason }) {
		groups[eventGroup{reason: events[0].Reason}] = events
	}
	groups[eventGroup{}] = all
	return groups
}
