// Package report writes a result, or the difference between two, for a ticket or for a program.
// Everything that it writes has been masked first.
package report

import (
	"bytes"
	"encoding/json"

	"mgtriage/analyzers/finding"
	"mgtriage/internal/redact"
)

// Options say what a report holds and how it is written. The zero value is Markdown of any length.
type Options struct {
	Format Format
	// MaxBytes bounds every format but JSON; 0 is no bound.
	MaxBytes int
	// MinSeverity hides lesser findings. The verdict still counts them.
	MinSeverity finding.Severity
	// Only, unless nil, hides the findings whose fingerprints it lacks.
	Only []string
	// Pinned is evidence that a reader adds to the report. JSON has no place for it.
	Pinned []finding.Evidence
	// Verbose shows every finding in full, and the checks that passed.
	Verbose bool
	// Anonymize replaces what tells whose cluster it is.
	Anonymize bool
}

// Render writes a result. It fails only if MaxBytes leaves no room for the verdict.
func Render(result finding.Result, options Options) ([]byte, error) {
	result, options.Pinned = redact.Result(result), redact.Value(options.Pinned)
	if options.Format == JSON {
		return encode(selectForJSON(result, options))
	}
	return fit(newTriage(result, options), options)
}

func encode[T any](value T) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return encoded.Bytes(), err
}
