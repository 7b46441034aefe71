package cluster

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

// Transition is a change of an operator's condition, as an OperatorStatusChanged event records it. The operator itself shows only the last one.
type Transition struct {
	Operator graph.Ref
	// Condition has the type, the new status and the message.
	Condition graph.Condition
	Time      time.Time
	Event     Event
}

var statusChange = lazy.Regexp(`(?:changed: |,)(\w+) changed from (?:True|False|Unknown) to (True|False|Unknown) \(`)

type transitionsKey struct{}

// OperatorTransitions returns the changes of the operators' conditions that the events still show, oldest first.
func OperatorTransitions(g *graph.Graph) []Transition {
	return graph.Memo(g, transitionsKey{}, func() (all []Transition) {
		for _, event := range Events(g).Reason("OperatorStatusChanged").List() {
			all = append(all, transitionsIn(event)...)
		}
		slices.SortStableFunc(all, func(a, b Transition) int { return a.Time.Compare(b.Time) })
		return all
	})
}

func transitionsIn(event Event) (transitions []Transition) {
	if !event.Mentions("True", "False") {
		return nil
	}
	prefix, message, _ := strings.Cut(event.Message(), "Status for clusteroperator/")
	name, _, _ := strings.Cut(message, " ")
	for _, at := range statusChange().FindAllStringSubmatchIndex(message, -1) {
		quoted, _ := strconv.QuotedPrefix(message[at[1]:])
		text, _ := strconv.Unquote(quoted)
		condition := graph.Condition{Type: message[at[2]:at[3]], Status: message[at[4]:at[5]], Message: text}
		transitions = append(transitions, Transition{OperatorRef(name), condition, event.Last(), event})
		// The first time of an event that was combined from similar ones belongs to another message.
		if prefix == "" && event.First().Before(event.Last()) {
			transitions = append(transitions, Transition{OperatorRef(name), condition, event.First(), event})
		}
	}
	return transitions
}
