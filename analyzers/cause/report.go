package cause

import (
	"cmp"
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/product"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/order"
)

// onsetSlack is how much earlier than its cause a symptom may be stamped,
// since a cause is often reported only once it has lasted a while.
const onsetSlack = 15 * time.Minute

// report is a check's report with its place in a tree of causes.
type report struct {
	*analyzers.Report
	cause *report
	via   finding.Link

	component *component
	// product is the layered product of the first subject, if it belongs to one.
	product *product.Product
	// nodes are those among the subjects, and those on which the pods among them run.
	nodes []string
	// explainsAnything is set if a rule lets the report explain any related finding, and clusterWide if a rule needs no relation.
	explainsAnything, clusterWide bool
	// stallsPhase marks the earliest step at which an installation has stalled.
	stallsPhase bool
	// followsSuspect is set if the title gives a probable cause, from an error that the subject reports elsewhere.
	followsSuspect bool
	// reach is the sentence that says what the symptoms of a first cause affect.
	reach string
	// suspectedBugs are the known bugs that the finding mentions as leads.
	suspectedBugs []*report
}

func newReport(g *graph.Graph, checked *analyzers.Report) *report {
	r := &report{Report: checked}
	r.component = componentOf(r)
	if len(r.Subjects) > 0 {
		r.product = product.Of(r.Subjects[0])
	}
	for _, subject := range r.Subjects {
		if subject.Kind == graph.Node {
			r.nodes = append(r.nodes, subject.Name)
		} else if pod := g.Get(subject); subject.Kind == graph.Pod && pod != nil && cluster.NodeOf(pod).Name != "" {
			r.nodes = append(r.nodes, cluster.NodeOf(pod).Name)
		}
	}
	r.nodes = list.Distinct(r.nodes)
	return r
}

// canExplain reports whether something is broken now that could break something else.
func (r *report) canExplain() bool {
	return r.Check.Role.BreaksSomething() && r.Severity != finding.Info && !r.Recovered
}

func (r *report) root() *report {
	for r.cause != nil {
		r = r.cause
	}
	return r
}

func (r *report) isCommonFactor() bool { return r.Check.Area() == "common" }

// isLastResort reports whether a finding is worth showing only while no specific fault explains it.
func (r *report) isLastResort() bool { return r.Check.Role == analyzers.Hint && r.Suspected }

func (r *report) beganBefore(other *report) bool {
	return !r.Since.IsZero() && !other.Since.IsZero() && r.Since.Before(other.Since.Add(-onsetSlack))
}

// descendsFrom reports whether other is the report itself or one of its causes. Each pass asks this to avoid a cycle.
func (r *report) descendsFrom(other *report) bool {
	for ; r != nil; r = r.cause {
		if r == other {
			return true
		}
	}
	return false
}

// operator names the ClusterOperator that a finding is mainly about, or is "".
func (r *report) operator() string {
	if len(r.Subjects) == 0 || r.Subjects[0].Kind != graph.ClusterOperator {
		return ""
	}
	return r.Subjects[0].Name
}

func (r *report) onOtherNodes(other *report) bool {
	return len(r.nodes) > 0 && len(other.nodes) > 0 && !slices.ContainsFunc(r.nodes, func(node string) bool { return slices.Contains(other.nodes, node) })
}

// callsItself reports whether a report's error is about its own pod, as that of a failed probe is. Such an error names no cause.
func (r *report) callsItself() bool {
	// The caller of a webhook is the API server, whichever object the report is about.
	if r.Failure.Webhook != "" {
		return false
	}
	target := r.Failure.Target
	return target.Place == failure.Local || len(target.Objects) > 0 && target.Place != failure.Ingress && slices.Contains(r.Subjects, target.Objects[0]) ||
		target.Place == failure.Node && slices.Contains(r.nodes, target.Objects[len(target.Objects)-1].Name)
}

// contradicts reports whether two reports quote errors of which the first cannot lead to the second.
func (r *report) contradicts(symptom *report) bool {
	own, other := r.Failure.Class, symptom.Failure.Class
	if own == nil || own == other || r.Failure.Target.Place != symptom.Failure.Target.Place {
		return false
	}
	return !own.Unreachable || !other.Unreachable
}

// compareAsCauses puts first the finding that makes the better explanation.
func compareAsCauses(a, b *report) int {
	return cmp.Or(
		order.TrueFirst(a.Check.Role.IsSpecific(), b.Check.Role.IsSpecific()),
		cmp.Compare(b.Severity.Rank(), a.Severity.Rank()),
		order.FalseFirst(a.Suspected, b.Suspected),
		order.TrueFirst(a.explainsAnything, b.explainsAnything),
		cmp.Compare(len(b.Subjects), len(a.Subjects)),
		cmp.Compare(a.Fingerprint, b.Fingerprint))
}

func (r *report) quotesFirstEvidenceOf(other *report) bool {
	return len(other.Evidence) > 0 && slices.ContainsFunc(r.Evidence, func(e graph.Evidence) bool { return e.Excerpt == other.Evidence[0].Excerpt })
}
