// Package analyzers defines a check, runs checks on a graph, and makes their remedies safe for the cluster.
package analyzers

import (
	"slices"
	"strings"

	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
)

// Analyzer is one check.
type Analyzer struct {
	// ID is "area/name", and permanent.
	ID string
	// Title and Explanation describe the check in general, for the catalogue.
	Title       string
	Explanation string
	// Remedy says in general what to do. It is for the catalogue, and for a diagnosis that has no remedy of its own.
	Remedy string
	// Severity is that of its findings, unless they give their own.
	Severity   finding.Severity
	References []finding.Reference
	// Describe, if set, completes the title, the explanation, the remedy and the references, which only a finding or a listing needs. See Described.
	Describe func(*Analyzer)
	// Bug is set for a check that finds a known bug. Its findings name the bug and say how to get the fix.
	Bug *release.Bug
	// Recognize must be set with Bug. It returns the part of a message that shows the bug, or "".
	Recognize func(message string) string
	// Ambiguous is set with Bug if an ordinary fault can leave the same trace.
	Ambiguous bool
	// Needs must all be met, or the check is listed as not checked.
	Needs []Need
	// Reads lists the further kinds that the check reads if they were collected.
	Reads []graph.Kind
	// Role says what part the check's findings can play in a tree of causes.
	Role Role
	// RunsLast makes the check wait for the others, so that Pass.Unhealthy is known.
	RunsLast bool

	Run func(*Pass)
	// RunOnExcerpts, if set, is called for pasted text if Run has found nothing, even if the needs are not met.
	RunOnExcerpts func(*Pass)
}

// Described returns the check with its text filled in.
func (a Analyzer) Described() Analyzer {
	if describe := a.Describe; describe != nil {
		a.Describe = nil
		describe(&a)
	}
	return a
}

// Role says what a finding can explain, and what can explain it.
type Role int

// The roles.
const (
	// Fault names something specific that is wrong. It explains the symptoms of the same object.
	Fault Role = iota
	// Symptom says that something is unhealthy, but not why. A fault of the same
	// object explains it, and so does any finding about an object that it depends on.
	Symptom
	// Risk is a fault that breaks nothing yet, such as a blocker of the next update. It explains only what a rule says.
	Risk
	// Hint only points towards a problem, as an alert does. It is explained as a symptom is, and explains only what a rule says.
	// A suspected hint is left out of the report once a fault explains it.
	Hint
)

// IsSpecific reports whether findings with the role say what is wrong.
func (r Role) IsSpecific() bool { return r == Fault || r == Risk }

// BreaksSomething reports whether findings with the role can explain others without a rule.
func (r Role) BreaksSomething() bool { return r == Fault || r == Symptom }

// AnyKind in Reads is for a check that follows references to objects of whatever kind.
const AnyKind graph.Kind = "*"

// MayRead reports whether the check declares a kind. The kinds that say what cluster this is need no declaration.
func (a Analyzer) MayRead(kind graph.Kind) bool {
	if kind == graph.EventV1 {
		kind = graph.Event
	}
	return kind == "" || kind == graph.ClusterVersion || kind == graph.Infrastructure || slices.Contains(a.Reads, kind) || slices.Contains(a.Reads, AnyKind) ||
		slices.ContainsFunc(a.Needs, func(need Need) bool { return slices.Contains(need.kinds, kind) })
}

// Area is the part of the ID before the slash.
func (a Analyzer) Area() string {
	area, _, _ := strings.Cut(a.ID, "/")
	return area
}
