package describe

import (
	"cmp"
	"fmt"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
	"mgtriage/views/query"
	"mgtriage/views/table"
)

// listEvents returns the events about the object, oldest first. It returns nil if events were not collected.
func (w *writer) listEvents() []Event {
	objects := table.OldestFirst(cluster.Events(w.graph).About(w.object.Ref).List())
	// The events of a cluster-scoped object are kept in "default".
	namespace := cmp.Or(w.object.Namespace, "default")
	collected := func(kind graph.Kind) bool {
		return w.graph.Complete(kind, namespace) || len(w.graph.ListIn(kind, namespace)) > 0
	}
	if len(objects) == 0 && !collected(graph.Event) && !collected(graph.EventV1) {
		return nil
	}
	return list.Map(objects, func(object *graph.Object) Event {
		event := cluster.AsEvent(object)
		return Event{
			Type: event.Type, Reason: w.mask(event.Reason), Count: event.Count(), First: event.First(), Last: event.Last(),
			From: w.mask(table.EventSource(object)), Message: w.mask(event.Message()), clock: object.Clock(),
		}
	})
}

func (w *writer) events() {
	switch events := w.listEvents(); {
	case events == nil:
		w.WriteString("\nEvents: <not collected>\n")
	case len(events) == 0:
		w.WriteString("\nEvents: <none>\n")
	default:
		rows := [][]string{{"TYPE", "REASON", "AGE", "FROM", "MESSAGE"}}
		for _, event := range events {
			age := table.Age(event.clock, event.Last).Text
			if event.Count > 1 {
				age += fmt.Sprintf(" (x%d over %s)", event.Count, table.Age(event.clock, event.First).Text)
			}
			rows = append(rows, []string{event.Type, event.Reason, age, event.From, prose.OneLine(event.Message)})
		}
		w.WriteString("\nEvents:\n")
		w.rows("  ", rows)
	}
	if w.object.Kind != graph.ClusterOperator {
		return
	}
	if count := len(query.EventsOf(w.graph, w.object.Ref)); count > 0 {
		command := shell.Command("mgtriage events --for %s", "co/"+w.object.Name)
		w.WriteString("  The operator's namespaces have " + prose.Count(count, "event") + ". To list them, run: " + command + "\n")
	}
}
