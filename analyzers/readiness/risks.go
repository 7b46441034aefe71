package readiness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers/readiness/exposure"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const declaredRisksGate = "Declared risks"

// declaredRisks judges the update by the user's copy of the graph data, or else by the built-in one.
func (u update) declaredRisks() []finding.Gate {
	if u.from == "" {
		return []finding.Gate{lacking(declaredRisksGate, "the cluster's version", mustGather)}
	}
	if len(u.Documents(graph.UpdateRisk)) > 0 {
		if gates := u.riskGates(u.givenDeclarations()); len(gates) > 0 {
			return gates
		}
		detail := fmt.Sprintf("This copy of the graph data declares no risk for an update from %s to %s.", u.from, u.to.name)
		return []finding.Gate{gate(declaredRisksGate, finding.Go, detail)}
	}
	gates := u.riskGates(u.builtInDeclarations())
	return append(gates, u.builtInCoverage(len(gates) > 0))
}

// builtInCoverage says how old the built-in data is, and whether it covers the target.
func (u update) builtInCoverage(declared bool) finding.Gate {
	const refresh = "pass a current copy of github.com/openshift/cincinnati-graph-data as another PATH."
	data, newest := "the built-in data of "+builtInRisks().Date, builtInRisks().newestOf(u.to.minor)
	var gap string
	switch {
	case newest == "":
		gap = fmt.Sprintf("%s is newer than %s.", u.to.name, data)
	case u.to.exact && release.Compare(u.to.name, newest) > 0:
		gap = fmt.Sprintf("%s is newer than %s, which ends at %s.", u.to.name, data, newest)
	case !u.to.exact && release.Compare(u.from, newest) >= 0:
		gap = fmt.Sprintf("The releases after %s are newer than %s.", u.from, data)
	case strings.Contains(u.to.name, "-"):
		gap = fmt.Sprintf("%s is a pre-release, which %s does not cover.", u.to.name, data)
	case declared:
		return gate(declaredRisksGate, finding.Go, fmt.Sprintf("The risks come from %s, which ends at %s. For those declared since, %s", data, newest, refresh))
	default:
		return gate(declaredRisksGate, finding.Go, fmt.Sprintf("%s declares no risk for an update from %s to %s.", prose.Capitalize(data), u.from, u.to.name))
	}
	if _, listed := u.conditional(); listed || slices.ContainsFunc(release.Recommended(u.Graph), u.to.covers) {
		return gate(declaredRisksGate, finding.Go, gap+" The cluster has evaluated the risks of this update itself.")
	}
	return gate(declaredRisksGate, finding.Unknown, gap+" To evaluate the risks of this update, "+refresh)
}

// riskGates gives a gate to each risk that applies or cannot be ruled out, and one to all the others.
func (u update) riskGates(declarations []declaration) []finding.Gate {
	slices.SortStableFunc(declarations, func(a, b declaration) int { return cmp.Or(cmp.Compare(a.Name, b.Name), release.Compare(a.to, b.to)) })
	var gates []finding.Gate
	var ruledOut []string
	for _, same := range list.GroupBy(declarations, func(d declaration) string { return d.Name }) {
		if judged := u.riskGate(same); judged.Verdict == finding.Go {
			ruledOut = append(ruledOut, same[0].Name)
		} else {
			gates = append(gates, judged)
		}
	}
	slices.SortStableFunc(gates, worstFirst)
	if len(ruledOut) > 0 {
		gates = append(gates, gate("Risks ruled out", finding.Go, fmt.Sprintf("The cluster is not exposed to %s.", prose.List(ruledOut, len(ruledOut)))))
	}
	return gates
}

// riskGate takes the declarations of one risk, with the newest release last. It prefers the cluster's own evaluation.
func (u update) riskGate(declarations []declaration) finding.Gate {
	newest := declarations[len(declarations)-1]
	answer, evaluated := u.evaluatedByCluster(newest)
	if !evaluated {
		answer = newest.evaluate()
	}
	evidence := slices.Concat(newest.evidence, answer.Evidence)
	if len(evidence) == 0 {
		evidence = append(evidence, u.startEvidence())
	}
	judged := gate("Risk "+newest.Name, finding.NoGo, answer.Reason+" "+u.extent(declarations)+" "+newest.Message, evidence...)
	judged.References = release.RiskReferences(newest.Risk)
	if newest.Name == "" {
		judged.Name = "Removed edge"
	}
	switch {
	case answer.Verdict == exposure.NotExposed:
		judged.Verdict = finding.Go
	case answer.Verdict == exposure.Undecided:
		judged.Verdict = finding.Unknown
	case !u.to.exact:
		// Another release of the minor version may be free of it.
		judged.Verdict = finding.Caution
	case newest.builtIn && slices.Contains(release.Recommended(u.Graph), newest.to):
		// The risk may have been declared after the data was collected, or withdrawn after the built-in copy was made.
		judged.Verdict = finding.Caution
		judged.Detail += " The cluster recommended this release when the data was collected, so check whether it still does."
	}
	return judged
}

// extent says which releases a risk is declared for, and which has the fix.
func (u update) extent(declarations []declaration) string {
	var sentence string
	first, last := declarations[0], declarations[len(declarations)-1]
	if first.to != last.to {
		sentence = fmt.Sprintf("It is declared for %s between %s and %s.", prose.Count(len(declarations), "release"), first.to, last.to)
	} else if !u.to.exact {
		sentence = "It is declared for " + first.to + "."
	}
	fixes := list.Filter(last.fixedIn, func(fix string) bool { return release.MinorOf(fix) == u.to.minor && release.Compare(fix, last.to) > 0 })
	if len(fixes) > 0 {
		sentence += " It is fixed in " + slices.MinFunc(fixes, release.Compare) + "."
	}
	return sentence
}

func (u update) evaluatedByCluster(d declaration) (exposure.Answer, bool) {
	for _, conditional := range release.Conditionals(u.Graph) {
		if conditional.Version != d.to || !slices.Contains(release.RiskNames(conditional.Risks), d.Name) {
			continue
		}
		// A risk that the administrator has accepted still applies.
		if conditional.Recommended.True() && !strings.Contains(conditional.Recommended.Reason, "Accepted") {
			return exposure.Answer{Verdict: exposure.NotExposed}, true
		}
		if conditional.Recommended.False() && slices.Contains(release.RiskNames(conditional.Exposures()), d.Name) {
			const reason = "The risk applies, according to the cluster's own evaluation."
			return exposure.Answer{Verdict: exposure.Exposed, Reason: reason, Evidence: []graph.Evidence{conditional.Evidence()}}, true
		}
	}
	return exposure.Answer{}, false
}
