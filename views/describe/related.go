package describe

import (
	"fmt"
	"slices"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/views/health"
)

// maxRelated limits the healthy objects that are listed for one relation.
const maxRelated = 50

// Relative is an object that is related to another one, with the name of the relation as seen from the other one.
type Relative struct {
	graph.Ref
	Relation string
}

// Relatives lists the objects that are related to an object in either direction, grouped by relation.
// It leaves out events, because there are too many of them and they have their own views.
func Relatives(g *graph.Graph, ref graph.Ref) [][]Relative {
	var all []Relative
	if object := g.Get(ref); object != nil {
		all = list.Map(g.Edges(object), func(edge graph.Edge) Relative { return Relative{edge.To, string(edge.Relation)} })
	}
	if sources := slices.DeleteFunc(g.Kinds(), cluster.IsEvent); len(sources) > 0 {
		for _, edge := range g.EdgesInto(ref, sources...) {
			all = append(all, Relative{edge.From, Inverse(edge.Relation)})
		}
	}
	return list.GroupBy(all, func(relative Relative) string { return relative.Relation })
}

func (w *writer) related() {
	if rows := slices.Concat(list.Map(Relatives(w.graph, w.object.Ref), w.relatedRows)...); len(rows) > 0 {
		w.WriteString("\nRelated:\n")
		w.rows("  ", rows)
	}
}

func (w *writer) relatedRows(targets []Relative) [][]string {
	relation := targets[0].Relation
	var rows [][]string
	for _, target := range targets {
		var state health.Health
		switch object, presence := w.graph.Lookup(target.Ref); presence {
		case graph.Present:
			state = w.marks.Of(object)
		case graph.Absent:
			state = health.Health{State: health.Unhealthy, Summary: "<missing>"}
		default:
			state.Summary = "<not collected>"
		}
		if len(rows) < maxRelated || state.State == health.Unhealthy {
			rows = append(rows, []string{relation, target.String(), state.Summary})
		}
	}
	if left := len(targets) - len(rows); left > 0 {
		rows = append(rows, []string{relation, fmt.Sprintf("... and %d more", left)})
	}
	return rows
}

// Inverse returns the name of a relation as seen from the target of its edge.
func Inverse(relation graph.Relation) string {
	switch relation {
	case graph.OwnedBy:
		return "owns"
	case graph.RunsOn:
		return "runs"
	case graph.Uses, graph.MayUse:
		return "used by"
	case graph.Selects:
		return "selected by"
	case graph.SendsTo:
		return "receives from"
	case graph.BackedBy:
		return "backs"
	case graph.MemberOf:
		return "has member"
	case graph.Installs:
		return "installed by"
	case graph.Creates:
		return "created by"
	}
	return string(relation)
}
