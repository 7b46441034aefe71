package cause

import (
	_ "embed"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
	"mgtriage/internal/list"
)

//go:embed states.yaml
var statesYAML []byte

var states = embedded.Table[Patterns](statesYAML)

// tie is how a known bug is connected to another finding. A greater one is better proof.
type tie int

const (
	untied tie = iota
	// sameComponent connects a ClusterOperator to what runs in its namespaces, and the parts of a component on one node.
	sameComponent
	sameSubject
	sameMessage
)

// minDistinctiveText is the length from which a message that the classifier does not know is unlikely to occur for two reasons.
const minDistinctiveText = 30

func (r *report) isBug() bool { return r.Check.Bug != nil }

func (r *report) isProvenBug() bool { return r.isBug() && !r.Suspected }

// isGeneric reports whether a finding leaves the underlying fault open.
func (r *report) isGeneric() bool {
	return !r.isBug() && (!r.Check.Role.IsSpecific() || r.Suspected || r.Error != "" || r.isCommonFactor() || states().Match(r.Check.ID))
}

// linkBugs puts each known bug above the findings that show the same problem in general terms.
// The author of a signature cannot list them all, so this needs no rule.
func linkBugs(g *graph.Graph, reports []*report, rules Rules) {
	bugs := list.Filter(reports, (*report).isBug)
	slices.SortFunc(bugs, compareAsCauses)
	var best shortlist
	for _, bug := range bugs {
		best = best.with(bug)
	}
	for _, bug := range best {
		ties := bug.tiesTo(g, reports, rules)
		// The bug takes the place of the highest finding that it explains and that was taken for its cause.
		for above := bug.cause; above != nil; above = above.cause {
			if ties[above] >= sameSubject {
				bug.cause, bug.via = above.cause, above.via
				above.cause, above.via = bug, ties[above].link()
				break
			}
		}
		for _, r := range reports {
			if ties[r] != untied && r.prefersBug(ties) && !bug.descendsFrom(r) && !r.descendsFrom(bug) {
				r.cause, r.via = bug, ties[r].link()
			}
		}
	}
}

func (t tie) link() finding.Link {
	if t == sameComponent {
		return finding.ByComponent
	}
	return finding.SameObject
}

// prefersBug reports whether a finding has no better cause than the bug. If its cause is tied to the bug too, the two move together.
func (r *report) prefersBug(ties map[*report]tie) bool {
	return r.cause == nil || ties[r] == sameMessage && ties[r.cause] == untied && r.cause.isGeneric()
}

// tiesTo returns how a bug is connected to each finding that it can explain.
func (r *report) tiesTo(g *graph.Graph, reports []*report, rules Rules) map[*report]tie {
	ties := map[*report]tie{}
	asEffect := list.Filter(rules, func(rule Rule) bool { return rule.Effect.names(r.Check.ID) })
	for _, other := range reports {
		declaredCause := slices.ContainsFunc(asEffect, func(rule Rule) bool { return rule.Cause.Match(other.Check.ID) })
		if !other.isBug() && !declaredCause && (other.Recovered || !r.Recovered) && !other.isCommonFactor() {
			ties[other] = r.tieTo(g, other)
		}
	}
	// A common factor only sums up its members, so the bug explains it if it explains most of them.
	members := list.Filter(reports, func(member *report) bool { return member.cause != nil && member.cause.isCommonFactor() })
	for _, same := range list.GroupBy(members, func(member *report) *report { return member.cause }) {
		if tied := list.Filter(same, func(member *report) bool { return ties[member] >= sameSubject }); 2*len(tied) > len(same) {
			ties[same[0].cause] = sameSubject
		}
	}
	return ties
}

func (r *report) tieTo(g *graph.Graph, other *report) tie {
	place, oneComponent := untied, r.component != nil && r.component == other.component
	switch {
	case r.sharesSubjectWith(other):
		place = sameSubject
	case r.isUnderOperatorOf(g, other), other.isUnderOperatorOf(g, r),
		oneComponent && !r.component.Unrelated && len(r.nodes) > 0 && len(other.nodes) > 0 && !r.onOtherNodes(other):
		place = sameComponent
	}
	switch {
	case r.Suspected && !other.isGeneric():
		return untied
	case r.sharesMessageWith(other, place != untied || oneComponent):
		return sameMessage
	case !other.isGeneric(), other.Check.Role == analyzers.Risk && !other.Suspected, !r.canExplain(), other.hasOwnCause(r):
		return untied
	// Logs and events are read within a window, so a bug that only they show may be older than it looks.
	case other.beganBefore(r) && r.LastSeen.IsZero(), place == sameComponent && r.Suspected:
		return untied
	}
	return place
}

// hasOwnCause reports whether a finding's error names a cause that is not the bug's.
func (r *report) hasOwnCause(bug *report) bool {
	class := r.Failure.Class
	if !r.NamesCause() || class == nil || class == bug.Failure.Class {
		return false
	}
	toBug := slices.ContainsFunc(r.Failure.Target.Objects, func(target graph.Ref) bool { return slices.Contains(bug.Subjects, target) })
	return !class.Unreachable || !r.callsItself() && !toBug
}

// sharesSubjectWith leaves out the objects that stand for so much that two findings about them need not be related.
func (r *report) sharesSubjectWith(other *report) bool {
	return slices.ContainsFunc(other.Subjects, func(subject graph.Ref) bool {
		switch subject.Kind {
		case graph.ClusterVersion, graph.Namespace:
			return false
		case graph.Node:
			return subject == other.Subjects[0] && len(r.Subjects) > 0 && r.Subjects[0].Kind == graph.Node && slices.Contains(r.Subjects, subject)
		}
		// One pod of a DaemonSet says nothing about those on other nodes.
		return slices.Contains(r.Subjects, subject) && (subject.Kind != graph.DaemonSet || !r.onOtherNodes(other))
	})
}

// isUnderOperatorOf reports whether a finding is about something in the namespaces of the ClusterOperator that another is about.
func (r *report) isUnderOperatorOf(g *graph.Graph, other *report) bool {
	operator := g.Get(cluster.OperatorRef(other.operator()))
	if operator == nil || len(r.Subjects) == 0 || !cluster.IsPlatformNamespace(r.Subjects[0].Namespace) {
		return false
	}
	// An operator also relates to namespaces that it only reads, so the component table decides where it has an entry.
	if r.component != nil && other.component != nil && (r.component != other.component || !r.component.Unrelated) {
		return r.component == other.component
	}
	return slices.ContainsFunc(g.Edges(operator), func(edge graph.Edge) bool {
		return edge.To == graph.Ref{Kind: graph.Namespace, Name: r.Subjects[0].Namespace}
	})
}

// sharesMessageWith reports whether another finding rests on the bug's message. Far from the bug's
// own objects, a common error such as a timeout must also have the same target.
func (r *report) sharesMessageWith(other *report, nearby bool) bool {
	if len(other.Evidence) == 0 {
		return false
	}
	// Several faults can show in one condition, so the text has to agree as well as the place.
	first := other.Evidence[0].Noting("")
	if other.isGeneric() && slices.ContainsFunc(r.Evidence, func(e graph.Evidence) bool { return e.Noting("") == first }) && !other.hasOwnCause(r) {
		return true
	}
	// A specific finding may quote the message only as further proof of something else.
	messages := []string{other.Error, first.Excerpt}
	if !other.NamesCause() {
		messages = append(messages, list.Map(other.Evidence[1:min(len(other.Evidence), maxExcerptsRead)], func(e graph.Evidence) string { return e.Excerpt })...)
	}
	return slices.ContainsFunc(messages, func(message string) bool {
		matched := r.Check.Recognize(message)
		switch {
		case matched == "":
			return false
		case nearby:
			return true
		case other.Failure.Class == nil:
			return len(matched) >= minDistinctiveText
		}
		return other.Failure.Class == r.Failure.Class && other.Failure.Target.Name == r.Failure.Target.Name && r.Failure.Target.Name != ""
	})
}
