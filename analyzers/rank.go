package analyzers

import (
	"cmp"
	"slices"

	"mgtriage/analyzers/finding"
	"mgtriage/graph"
)

// weight is what a finding amounts to together with everything that it explains.
type weight struct {
	worst     int
	explained int
	inFocus   bool
}

// rank orders findings by the weight of their stories, with each cause directly before its symptoms.
func rank(g *graph.Graph, reports []*report, focus []Focus) []finding.Finding {
	bearsOnFocus := focusOn(g, focus)
	weights := make(map[*report]weight, len(reports))
	for _, r := range reports {
		inFocus := slices.ContainsFunc(slices.Concat(r.Subjects, r.Affects), bearsOnFocus)
		for cause := r; cause != nil; cause = cause.cause {
			w := weights[cause]
			weights[cause] = weight{max(w.worst, r.Severity.Rank()), w.explained + 1, w.inFocus || inFocus}
		}
	}
	slices.SortFunc(reports, func(a, b *report) int {
		wa, wb := weights[a], weights[b]
		return cmp.Or(
			compareBool(wb.inFocus, wa.inFocus),
			cmp.Compare(wb.worst, wa.worst),
			cmp.Compare(wb.explained, wa.explained),
			cmp.Compare(b.Severity.Rank(), a.Severity.Rank()),
			compareBool(a.Suspected, b.Suspected),
			compareBool(a.check.Generic, b.check.Generic),
			cmp.Compare(len(b.Subjects), len(a.Subjects)),
			cmp.Compare(a.check.ID, b.check.ID),
			cmp.Compare(a.Key, b.Key))
	})
	findings := make([]finding.Finding, len(reports))
	for i, r := range reports {
		findings[i] = r.finding(g)
	}
	ranked := make([]finding.Finding, 0, len(findings))
	for _, story := range finding.Stories(findings) {
		ranked = append(ranked, story.Flatten()...)
	}
	return ranked
}
