// Package cause links each finding to the one that explains it, and ranks the resulting trees.
// Start at Explain, which lists the steps. docs/causes.md describes them for users.
package cause

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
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

	// A suspected bug that another finding explains better must not become a cause.
	reports = foldSuspectedBugs(g, reports, rules)
	reports = linkAll(g, reports, rules, &explained.Passed)

	// These two change severities, links and confidence, on which the ranking depends.
	arrangeByPhase(g, reports)
	markUnexplained(g, reports)
	explained.Notes = append(explained.Notes, focusNotes(g, options.Focus, reports)...)
	reports = rank(g, reports, options.Focus)

	// The trees and their order are now final, and the remaining steps complete each finding.
	addImpact(reports)
	addLeads(g, reports)
	mentionSuspectedBugs(g, reports)
	addOnsets(g, reports)
	explained.Findings = findingsOf(g, reports)
	return explained
}

// Prepare does the work of Explain that does not depend on the findings, so that it can run beside the checks.
func Prepare(g *graph.Graph) {
	cluster.IndexOccurrences(g)
	builtIn()
	phases()
	states()
	components()
}

// linkAll runs the linking passes, from the strongest proof to the weakest. A pass links only the findings that
// have no cause yet, except for linkBugs. It returns the reports together with those that it adds for common factors.
func linkAll(g *graph.Graph, reports []*report, rules Rules, passed *[]string) []*report {
	checked := len(reports)
	if checked < 2 {
		return reports
	}

	// The objects of two findings are related, or a rule says that a cause affects the whole cluster.
	linkByObjects(g, reports, rules)
	// The later passes compare errors, so a probe that gives none first takes that of a client below it.
	adoptErrors(reports)
	// One platform component needs another.
	linkComponents(g, reports)

	// Findings have something in common. An existing finding is a better cause than a new one about the common factor.
	linkBySharedError(reports)
	linkBySharedMessage(reports)
	reports = addCommonFactors(g, reports, passed)
	if len(reports) > checked {
		// A common factor, such as the pod network, can be a component that explains further findings.
		linkComponents(g, reports)
	}

	// Findings only need the same way out of the cluster, or belong to the same layered product.
	linkByEgress(reports)
	linkWithinProducts(g, reports)

	// Known bugs come last, because a bug can take the place of a cause in a tree that the other passes have built.
	linkBugs(g, reports, rules)
	return reports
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
