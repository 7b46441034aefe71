package analyzers

import (
	"time"

	"mgtriage/finding"
	"mgtriage/graph"
)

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
	// Outage, if set, says what the cluster's users cannot do. The customer's version of a report gives it as the impact.
	Outage string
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
