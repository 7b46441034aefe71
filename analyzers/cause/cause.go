// Package cause links each finding to the one that explains it, and ranks the resulting trees.
package cause

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/parallel"
)

// Options adjust linking and ranking.
type Options struct {
	// Rules are added to the built-in table.
	Rules Rules
	// Focus puts first the findings that concern these objects.
	Focus []Focus
}

// Explain completes the result of running the checks: its findings are linked, ranked, and given safe remedies.
func Explain(g *graph.Graph, result analyzers.Result, options Options) finding.Cluster {
	explained := result.Cluster
	reports := parallel.Map(result.Reports, func(r *analyzers.Report) *report { return newReport(g, r) })
	rules := slices.Concat(BuiltIn(), options.Rules)
	reports = foldSuspectedBugs(g, reports, rules)
	if checked := len(reports); checked > 1 {
		link(g, reports, rules)
		adoptErrors(reports)
		linkComponents(g, reports)
		linkBySharedError(reports)
		linkBySharedMessage(reports)
		reports = addCommonFactors(g, reports, &explained.Passed)
		// A common factor, such as the pod network, can be a component that explains further findings.
		if len(reports) > checked {
			linkComponents(g, reports)
		}
		linkByEgress(reports)
		linkWithinProducts(g, reports)
		linkBugs(g, reports, rules)
	}
	arrangeByPhase(g, reports)
	admitUnknown(g, reports)
	explained.Notes = append(explained.Notes, focusNotes(g, options.Focus, reports)...)
	reports = rank(g, reports, options.Focus)
	stateImpact(reports)
	addLeads(g, reports)
	mentionSuspectedBugs(g, reports)
	addOnsets(g, reports)
	explained.Findings = findingsOf(g, reports)
	return explained
}

// findingsOf takes reports with each cause before its symptoms. A cause carries the
// cautions of its symptoms, because a short report shows only the cause's remedy.
func findingsOf(g *graph.Graph, reports []*report) []finding.Finding {
	findings := parallel.Map(reports, func(r *report) finding.Finding { return r.Finding(g) })
	position := make(map[*report]int, len(reports))
	for i, r := range reports {
		position[r] = i
		r.describeImpact(g, &findings[i])
		if r.cause == nil {
			continue
		}
		findings[i].CausedBy, findings[i].CausedVia = r.cause.Fingerprint, r.via
		cautions := r.StandingCautions(g)
		for cause := r.cause; cause != nil; cause = cause.cause {
			remedy := &findings[position[cause]].Remedy
			for _, caution := range cautions {
				if !slices.Contains(remedy.Cautions, caution) {
					remedy.Cautions = append(remedy.Cautions, caution)
				}
			}
		}
	}
	return findings
}
