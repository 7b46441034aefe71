package cause

import (
	"cmp"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/parallel"
)

// declaration is how firmly two checks say that one can cause the other.
type declaration int

const (
	undeclared declaration = iota
	byWildcard
	byID
)

type declarationKey struct {
	cause, symptom *analyzers.Analyzer
	relation       relation
}

type candidate struct {
	symptom, cause *report
	relation       relation
}

// linker finds the causes that a finding may have.
type linker struct {
	*reportIndex
	rules        Rules
	declarations map[declarationKey]declaration
}

func newLinker(g *graph.Graph, reports []*report, rules Rules) linker {
	l := linker{rules: rules, declarations: map[declarationKey]declaration{}}
	for _, same := range list.GroupBy(reports, func(r *report) *analyzers.Analyzer { return r.Check }) {
		own := list.Filter(rules, func(rule Rule) bool { return rule.Cause.names(same[0].Check.ID) })
		for _, r := range same {
			r.explainsAnything = slices.ContainsFunc(own, func(rule Rule) bool { return slices.Contains(rule.Effect, anyCheck) })
			r.clusterWide = slices.ContainsFunc(own, func(rule Rule) bool { return rule.Via == ViaCluster })
		}
	}
	l.reportIndex = newReportIndex(g, slices.SortedFunc(slices.Values(reports), compareAsCauses))
	return l
}

// linkByObjects gives each finding the best-proven cause that is both declared possible and related to it.
// Timing can rule a link out, and never makes one.
func linkByObjects(g *graph.Graph, reports []*report, rules Rules) {
	l := newLinker(g, reports, rules)
	var candidates []candidate
	for i, related := range parallel.Map(reports, l.relatedTo) {
		candidates = append(candidates, l.candidates(reports[i], related)...)
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.relation, a.relation), compareAsCauses(a.cause, b.cause), cmp.Compare(a.symptom.Fingerprint, b.symptom.Fingerprint))
	})
	for _, c := range candidates {
		if c.symptom.cause == nil && !c.cause.descendsFrom(c.symptom) {
			c.symptom.cause, c.symptom.via = c.cause, c.relation.link()
		}
	}
}

func (l linker) candidates(symptom *report, all map[relatedCause]bool) []candidate {
	var candidates []candidate
	for related := range all {
		if !l.allowed(related, symptom) {
			continue
		}
		// A specific finding about a node that is down may be what took it down, so named links come first.
		if symptom.Check.Role.IsSpecific() && l.declared(related.cause.Check, symptom.Check, related.relation) == byWildcard {
			related.relation = min(related.relation, byName)
		}
		candidates = append(candidates, candidate{symptom, related.cause, related.relation})
	}
	return candidates
}

func (l linker) declared(cause, symptom *analyzers.Analyzer, relation relation) declaration {
	key := declarationKey{cause, symptom, relation}
	declared, known := l.declarations[key]
	if known {
		return declared
	}
	for _, rule := range l.rules {
		switch {
		case !rule.Via.accepts(relation) || !rule.Cause.Match(cause.ID) || !rule.Effect.Match(symptom.ID):
		case rule.Cause.names(cause.ID) && rule.Effect.names(symptom.ID):
			declared = byID
		case rule.Cause.names(cause.ID) || cause.Role.BreaksSomething():
			declared = max(declared, byWildcard)
		}
	}
	l.declarations[key] = declared
	return declared
}

func (via Via) accepts(relation relation) bool {
	switch via {
	case ViaCluster:
		return relation == anywhere
	case ViaSameObject, ViaDependsOn:
		return string(relation.link()) == string(via)
	}
	return relation != anywhere
}

func (r relation) link() finding.Link {
	switch r {
	case sameObject:
		return finding.SameObject
	case anywhere:
		return finding.ByRule
	case sameNamespace:
		return finding.ByComponent
	}
	return finding.DependsOn
}

// allowed reports whether a related finding may be the cause of a symptom. The first case that applies decides.
func (l linker) allowed(related relatedCause, symptom *report) bool {
	cause, relation := related.cause, related.relation
	forward, backward := l.declared(cause.Check, symptom.Check, relation), l.declared(symptom.Check, cause.Check, relation)
	switch {
	case cause == symptom, cause.isLastResort(), cause.Recovered && !symptom.Recovered, cause.Check == symptom.Check && relation != byDependency:
		return false
	case cause.Severity == finding.Info && symptom.Severity != finding.Info:
		return false
	// A bug can be mere noise beside the fault that a symptom's own error names. If that error is the bug's message, linkBugs links the two.
	case cause.isBug() && forward == undeclared && relation == sameObject && symptom.hasOwnCause(cause):
		return false
	case symptom.beganBefore(cause) && (relation <= byEdge || relation == sameObject && forward == byWildcard && symptom.Check.Role.IsSpecific()):
		return false
	// The ClusterVersion stands for the whole cluster, so two findings about it need not have anything to do with each other.
	case relation == sameObject && forward == undeclared && symptom.Subjects[0].Kind == graph.ClusterVersion:
		return !symptom.Check.Role.IsSpecific() && cause.Check.Role.IsSpecific() && symptom.quotesFirstEvidenceOf(cause)
	case relation == byTarget:
		return cause.canExplain() && !symptom.beganBefore(cause) && symptom.Check.Role != analyzers.Risk
	case relation <= byEdge && forward != byWildcard && symptom.failsElsewhere(cause):
		return false
	case relation == anywhere:
		return forward != undeclared
	case forward == byID:
		return true
	// One dead node among seven that cannot drain does not explain the seven.
	case forward == byWildcard && related.partial && cause.explainsAnything:
		return false
	case forward == byWildcard:
		return relation != sameNamespace && (symptom.Check.Role.BreaksSomething() || relation == byDependency)
	}
	return !symptom.Check.Role.IsSpecific() && cause.Check.Role.BreaksSomething() &&
		(relation == byDependency || relation == sameObject && cause.Check.Role.IsSpecific() && backward == undeclared)
}

// failsElsewhere reports whether a symptom's own error names a cause with which another finding has nothing to do.
func (r *report) failsElsewhere(cause *report) bool {
	return r.Error != "" && r.Failure.Class != nil && !r.Failure.Class.Unreachable && !r.callsItself() &&
		cause.Failure.Class != r.Failure.Class && !cause.Check.Role.IsSpecific()
}
