package detail

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

// runError is one error of a Backup or a Restore.
type runError struct {
	message  string
	evidence graph.Evidence
}

// veleroErrors finds why a Backup or a Restore has failed. Its status only counts the errors of single items.
func veleroErrors() detail {
	runField := lazy.Regexp(`\b(backup|restore)(?:request)?="?([\w.-]+/[\w.-]+)`)
	pattern := &graph.LogPattern{
		Scopes:   []graph.LogScope{{Container: "velero"}, {Unit: "velero-*"}},
		Literals: []string{"level=error msg="},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			if found := runField().FindSubmatch(line); found != nil {
				return graph.LogDetail{Key: string(found[1]) + " " + string(found[2])}, true
			}
			return graph.LogDetail{}, false
		},
	}
	return detail{checks: []string{"resource/failing"}, pattern: pattern, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		run := d.Subjects[0]
		if run.Kind != graph.VeleroBackup && run.Kind != graph.VeleroRestore || hasKnownCause(d.Error) {
			return
		}
		errors := slices.Concat(describedErrors(pass, run), loggedRunErrors(pass.Matches(pattern), run))
		if len(errors) == 0 {
			return
		}
		best := errors[max(0, slices.IndexFunc(errors, func(e runError) bool { return hasKnownCause(e.message) }))]
		if hasKnownCause(best.message) || d.Error == "" {
			d.Error = best.message
		}
		addSentence(d, analyzers.QuoteError("Velero reports", best.message), best.evidence)
	}}
}

var logField = lazy.Regexp(` (?:msg|error)="((?:[^"\\]|\\.)*)`)

func loggedRunErrors(matches []*graph.LogMatch, run graph.Ref) []runError {
	var errors []runError
	for _, match := range matches {
		if match.Key != strings.ToLower(run.Kind.Name())+" "+run.Path() {
			continue
		}
		for _, line := range match.Samples {
			var parts []string
			for _, field := range logField().FindAllStringSubmatch(line.Text, 2) {
				parts = append(parts, strings.ReplaceAll(field[1], `\"`, `"`))
			}
			errors = append(errors, runError{cmp.Or(strings.Join(parts, ": "), line.Text), line.Evidence()})
		}
	}
	return errors
}

// describedErrors reads the indented lines under "Errors:" in the output of velero describe.
func describedErrors(pass *analyzers.Pass, run graph.Ref) []runError {
	var errors []runError
	for _, document := range pass.Documents(graph.VeleroDescription) {
		if document.About != run {
			continue
		}
		inErrors := false
		for line := range document.Lines() {
			text := strings.TrimSpace(line.Excerpt)
			label, message, _ := strings.Cut(text, ":")
			switch message = strings.TrimSpace(message); {
			case text == "Errors:":
				inErrors = true
			// The next section starts with a label that is capitalized and is none of those that group the errors.
			case label != strings.ToLower(label) && !strings.Contains(label, " ") && !slices.Contains([]string{"Velero", "Cluster", "Namespaces"}, label):
				inErrors = false
			case inErrors && message != "" && message != "<none>":
				errors = append(errors, runError{text, line})
			}
		}
	}
	return errors
}
