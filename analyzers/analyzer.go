// Package analyzers defines a check, runs checks on a graph, and makes their remedies safe for the cluster.
package analyzers

import (
	"slices"
	"strings"
	"time"

	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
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

// Diagnosis is a finding as a check reports it. All of its text is plain, never markup.
type Diagnosis struct {
	// Key tells the check's findings apart, and must be the same in the next gather.
	// It defaults to the stable owner of the first subject. Diagnoses with one key are merged.
	Key string
	// Severity defaults to the check's.
	Severity  finding.Severity
	Suspected bool
	// Title is one short sentence that names the object, and the cause where that is known.
	// Summary says what is wrong and what follows from it.
	Title, Summary string
	// Error is the upstream message that says why the subject fails, where the check does not know why by itself. If the
	// classifier knows its class, the title gains a clause that starts with "because", and the class's remedy replaces Remedy.
	// If not, a finding that has no other cause is suspected, and quotes the end of the message.
	Error string
	// Suspect quotes an error that the subject reports elsewhere, and that may have nothing to do with the problem.
	// It is used only if nothing else explains the finding, and never for linking.
	Suspect graph.Evidence
	// Remedy is the advice that is safe on any cluster, and Commands, built with package shell, carry it out.
	Remedy   string
	Commands []string
	// Actions are the further steps, which can do harm. The guard decides whether and how each is offered.
	Actions []Action
	// Caution says what must not be done while the problem lasts. The finding's cause repeats it.
	Caution string
	// Confirm shows the same on the live cluster. It defaults to describing the first subject.
	Confirm string
	// Subjects are the unhealthy objects, the main one first. They need not have been collected.
	Subjects []graph.Ref
	// DependsOn lists the objects whose problems would explain this one. Affects lists those whose problems this one explains.
	DependsOn, Affects []graph.Ref
	// Evidence has the best proof first. The runner keeps the first entries, so a check needs no limit of its own.
	Evidence []graph.Evidence
	// References replace the check's, if set.
	References []finding.Reference
	Table      *finding.Table
	// Since is when the problem began. LastSeen is the time of its latest event or log line, if it rests on those.
	Since, LastSeen time.Time
	// Recovered is set by a check that knows that the problem has ended. The runner also
	// sets it for a diagnosis that is made only because the user moved the window into the past.
	Recovered bool
	// PastTitle and PastSummary replace Title and Summary once the problem has ended, and are in the past tense.
	// A diagnosis that sets LastSeen or Recovered needs the title. The summary defaults to the check's explanation.
	PastTitle, PastSummary string
}

// Patterns returns the log patterns that the loader has to count for the checks.
func Patterns(checks []Analyzer) []*graph.LogPattern {
	var patterns []*graph.LogPattern
	for _, check := range checks {
		for _, need := range check.Needs {
			patterns = append(patterns, need.patterns...)
		}
	}
	return list.Distinct(patterns)
}
