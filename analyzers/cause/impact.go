package cause

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// addImpact makes each cause at least as severe as its symptoms, and has each first cause say what they affect.
func addImpact(reports []*report) {
	affected := map[*report][]graph.Ref{}
	for _, r := range reports {
		if r.cause == nil || r.Severity == finding.Info || r.isLastResort() {
			continue
		}
		for cause := r.cause; cause != nil; cause = cause.cause {
			if r.Severity.Rank() > cause.Severity.Rank() {
				cause.Severity = r.Severity
			}
		}
		affected[r.root()] = append(affected[r.root()], r.Subjects...)
	}
	for root, refs := range affected {
		own := map[graph.Ref]bool{}
		for _, subject := range root.Subjects {
			own[subject] = true
		}
		// Workloads stand for their pods, and the ClusterVersion only repeats what the operators say.
		refs = list.Filter(refs, func(ref graph.Ref) bool {
			return !own[ref] && ref.Kind != graph.Pod && ref.Kind != graph.ClusterVersion
		})
		if len(refs) > 0 {
			root.reach = "The problem also affects " + describeObjects(refs) + "."
			root.Summary += " " + root.reach
		}
	}
}

// describeImpact gives a finding its component, and what the problem means for the cluster's users.
func (r *report) describeImpact(g *graph.Graph, f *finding.Finding) {
	f.Reach, f.Unexplained = r.reach, strings.Contains(r.Summary, noKnownCause)
	if r.component == nil || r.component.Unrelated {
		return
	}
	if f.Component = cmp.Or(f.Component, r.component.Owner, r.component.Name); f.IsPresentFault() && r.showsOutage(g) {
		f.Outage = r.component.Impact
	}
}

// describeObjects names the objects of each kind, or counts them if there are many: "ClusterOperators dns and ingress, and 12 Deployments".
func describeObjects(refs []graph.Ref) string {
	const maxNamed, maxKinds = 5, 5
	slices.SortFunc(refs, graph.Ref.Compare)
	kinds := list.GroupBy(slices.Compact(refs), func(ref graph.Ref) graph.Kind { return ref.Kind })
	parts := list.Map(kinds, func(same []graph.Ref) string {
		switch kind := same[0].Kind.Name(); {
		case len(same) == 1:
			return same[0].String()
		case len(same) <= maxNamed && same[0].Kind == graph.ClusterOperator:
			return "the ClusterOperators " + prose.List(list.Map(same, graph.Ref.Path), maxNamed)
		default:
			return prose.Count(len(same), kind+" object")
		}
	})
	return prose.List(parts, maxKinds)
}
