package analyzers

import (
	"fmt"
	"slices"

	"mgtriage/analyzers/finding"
)

const (
	// crowd is the number of findings of one check, with one cause, past which a reader needs no more of them.
	crowd = 15
	// keptOfCrowd stay findings of their own.
	keptOfCrowd = 5
	// listedOfCrowd of the others are listed in the finding that stands for them.
	listedOfCrowd = 20
)

// foldCrowds returns the symptoms of a cause, in order, with all but the first few of each crowd
// made into one finding. That finding takes over their subjects and their own symptoms.
func foldCrowds(cause *report, symptoms map[*report][]*report) []*report {
	byCheck := map[*Analyzer][]*report{}
	for _, r := range symptoms[cause] {
		byCheck[r.check] = append(byCheck[r.check], r)
	}
	var told []*report
	seen := map[*Analyzer]int{}
	for _, r := range symptoms[cause] {
		alike := byCheck[r.check]
		switch position := seen[r.check]; {
		case len(alike) <= crowd || position < keptOfCrowd:
			told = append(told, r)
		case position == keptOfCrowd:
			folded := fold(cause, alike[keptOfCrowd:])
			for _, member := range alike[keptOfCrowd:] {
				symptoms[folded] = append(symptoms[folded], symptoms[member]...)
			}
			told = append(told, folded)
		}
		seen[r.check]++
	}
	return told
}

func fold(cause *report, members []*report) *report {
	first := members[0]
	folded := &report{check: first.check, Diagnosis: Diagnosis{
		Key:       "\x00crowd",
		Suspected: !slices.ContainsFunc(members, func(r *report) bool { return !r.Suspected }),
		Title:     fmt.Sprintf("%s (%d more)", first.check.Title, len(members)),
		Summary:   "These are too many to show one by one. All of them are among this finding's subjects.",
		Remedy:    "Look for what they have in common with those shown in full. To see one of them in full, name it with --focus.",
		Table:     &finding.Table{Columns: []string{fmt.Sprintf("The first %d", min(len(members), listedOfCrowd))}},
	}}
	if cause != nil {
		folded.Key += cause.fingerprint
	}
	folded.fingerprint = fingerprint(first.check, folded.Key)
	for i, member := range members {
		folded.Subjects = append(folded.Subjects, member.Subjects...)
		if member.Severity.Rank() > folded.Severity.Rank() {
			folded.Severity = member.Severity
		}
		if i < listedOfCrowd {
			folded.Table.Rows = append(folded.Table.Rows, []string{member.Title})
		}
		if i < keptOfCrowd {
			folded.Evidence = append(folded.Evidence, member.Evidence[:min(len(member.Evidence), 1)]...)
		}
	}
	folded.Subjects = distinct(folded.Subjects)
	return folded
}
