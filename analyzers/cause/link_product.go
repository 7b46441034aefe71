package cause

import (
	"cmp"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/status"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/order"
)

// linkWithinProducts puts what only points at a layered product, such as its alerts, under the best account of that product's problem.
func linkWithinProducts(g *graph.Graph, reports []*report) {
	causes := list.Filter(reports, func(r *report) bool { return r.product != nil && r.canExplain() })
	slices.SortFunc(causes, func(a, b *report) int {
		return cmp.Or(order.TrueFirst(a.NamesCause(), b.NamesCause()), compareAsCauses(a, b))
	})
	for _, symptom := range reports {
		if symptom.product == nil || symptom.cause != nil || symptom.Recovered {
			continue
		}
		at := slices.IndexFunc(causes, func(r *report) bool {
			return r.product == symptom.product && symptom.reflects(g, r) && !symptom.beganBefore(r) && !r.descendsFrom(symptom)
		})
		if at >= 0 {
			symptom.cause, symptom.via = causes[at], finding.ByComponent
		}
	}
}

// reflects reports whether a finding only shows the effect of another one of its product, although no object connects the two.
func (r *report) reflects(g *graph.Graph, cause *report) bool {
	if r.Check.Role == analyzers.Hint {
		return true
	}
	own, part := r.Subjects[0], cause.Subjects[0]
	if r.Check.Role != analyzers.Symptom || !cause.Check.Role.IsSpecific() || own.Namespace != part.Namespace ||
		part.Kind != graph.Pod && !cluster.IsWorkload(part.Kind) {
		return false
	}
	// A client cannot reach a Service that was not collected, and another workload beside it is down.
	if err := r.Failure; r.NamesCause() {
		return err.Class.Unreachable && err.Target.Place == failure.Service && len(err.Target.Objects) == 0 && cluster.Down(g, part) == cluster.Yes
	}
	return status.DescribesInstallation(g, own)
}
