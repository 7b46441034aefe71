package cause

import (
	"slices"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// maxSuspectedBugs is how many known bugs one finding mentions.
const maxSuspectedBugs = 2

// foldSuspectedBugs removes each suspected bug whose evidence another finding explains in its own way, and leaves it to that finding as a lead.
func foldSuspectedBugs(g *graph.Graph, reports []*report, rules Rules) []*report {
	suspects := list.Filter(reports, func(r *report) bool { return r.isBug() && r.Suspected })
	if len(suspects) == 0 {
		return reports
	}
	l, folded := newLinker(g, reports, rules), map[*report]bool{}
	for _, r := range slices.SortedFunc(slices.Values(reports), compareAsCauses) {
		for _, bug := range suspects {
			if folded[bug] || !r.outweighs(bug) {
				continue
			}
			folded[bug] = bug.sharesEvidenceWith(r) || l.isDeclaredCause(bug, r)
			// A trace that has other explanations, on a release that may not even have the bug, is not worth a mention.
			if folded[bug] && (!bug.Check.Ambiguous || bug.Check.Bug.On(g).Affected == cluster.Yes) {
				r.addSuspectedBug(bug)
			}
		}
	}
	return list.Filter(reports, func(bug *report) bool {
		return !folded[bug] && (!bug.Check.Ambiguous || !slices.ContainsFunc(reports, func(r *report) bool {
			return r.outweighs(bug) && !r.isGeneric() && r.canExplain() && bug.sharesSubjectWith(r)
		}))
	})
}

// outweighs reports whether a finding is a better explanation than a suspected bug. A bug that is
// suspected only for want of a version has a trace of its own, so it yields only to a specific fault.
func (r *report) outweighs(bug *report) bool {
	switch {
	case r.isBug(), r.Recovered && !bug.Recovered, r.Severity == finding.Info && bug.Severity != finding.Info:
		return false
	case bug.Check.Ambiguous:
		// A crash or a flood in a log is reported as a fault, but explains nothing unless its error is known.
		return r.NamesCause() && (r.Failure.Class != nil || r.Check.Area() != "logs")
	}
	return !r.isGeneric()
}

func (r *report) sharesEvidenceWith(other *report) bool {
	return r.sharesMessageWith(other, r.sharesSubjectWith(other)) || len(r.Evidence) > 0 && r.Evidence[0].Excerpt != "" && other.quotesFirstEvidenceOf(r)
}

// isDeclaredCause reports whether a rule that names both checks would put a bug above a finding.
func (l linker) isDeclaredCause(bug, r *report) bool {
	for related := range l.relatedTo(r) {
		if related.cause == bug && l.declared(bug.Check, r.Check, related.relation) == byID {
			return true
		}
	}
	return false
}

func (r *report) addSuspectedBug(bug *report) {
	if len(r.suspectedBugs) < maxSuspectedBugs && !slices.ContainsFunc(r.suspectedBugs, func(known *report) bool { return known.Check == bug.Check }) {
		r.suspectedBugs = append(r.suspectedBugs, bug)
	}
}

func mentionSuspectedBugs(g *graph.Graph, reports []*report) {
	for _, r := range reports {
		for _, bug := range r.suspectedBugs {
			r.MentionBug(g, bug.Check)
		}
	}
}
