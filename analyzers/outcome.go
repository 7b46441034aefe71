package analyzers

import (
	"cmp"
	"slices"

	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Outcome is what the other checks found.
type Outcome struct {
	// Unhealthy holds the subjects of their warnings and critical findings, sorted.
	Unhealthy []graph.Ref
	// Errors holds the messages that those findings rest on, by their first subject.
	Errors map[graph.Ref][]string
	// Reported holds the IDs of those that made a finding.
	Reported []string

	quoted []graph.Evidence
}

// IsUnhealthy reports whether an object is among the Unhealthy ones.
func (o Outcome) IsUnhealthy(ref graph.Ref) bool {
	_, found := slices.BinarySearchFunc(o.Unhealthy, ref, graph.Ref.Compare)
	return found
}

// Quotes reports whether the finding of another check has a line of pasted text as evidence.
func (o Outcome) Quotes(line graph.Evidence) bool {
	return slices.ContainsFunc(o.quoted, func(e graph.Evidence) bool { return e.Line == line.Line && e.File == line.File })
}

func outcomeOf(passes []*Pass) Outcome {
	outcome := Outcome{Errors: map[graph.Ref][]string{}}
	for _, pass := range passes {
		if len(pass.diagnoses) > 0 {
			outcome.Reported = append(outcome.Reported, pass.check.ID)
		}
		for _, diagnosis := range pass.diagnoses {
			outcome.quoted = append(outcome.quoted, list.Filter(diagnosis.Evidence, pass.InExcerpt)...)
			if cmp.Or(diagnosis.Severity, pass.check.Severity) != finding.Info && len(diagnosis.Subjects) > 0 {
				outcome.Unhealthy = append(outcome.Unhealthy, diagnosis.Subjects...)
				outcome.Errors[diagnosis.Subjects[0]] = append(outcome.Errors[diagnosis.Subjects[0]], diagnosis.quotedErrors()...)
			}
		}
	}
	slices.SortFunc(outcome.Unhealthy, graph.Ref.Compare)
	outcome.Unhealthy = slices.Compact(outcome.Unhealthy)
	return outcome
}
