// Package logerror finds the errors in logs that no signature knows: those that repeat, and those with which a program gave up.
package logerror

import (
	_ "embed"
	"strings"
	"sync"

	"mgtriage/graph"
	"mgtriage/internal/embedded"
	"mgtriage/internal/logline"
	"mgtriage/internal/prose"
)

//go:embed lines.yaml
var linesYAML []byte

// table is lines.yaml, which describes the fields.
type table struct {
	Noise        []string
	PlannedExits []string   `yaml:"plannedExits"`
	HostFailures []hostPart `yaml:"hostFailures"`
}

type hostPart struct {
	Part            string
	Units, Literals []string

	pattern *graph.LogPattern
}

var known = sync.OnceValue(func() *table {
	t := embedded.Decode[table](linesYAML)
	for i := range t.HostFailures {
		part := &t.HostFailures[i]
		part.pattern = &graph.LogPattern{Literals: part.Literals}
		for _, unit := range part.Units {
			part.pattern.Scopes = append(part.pattern.Scopes, graph.LogScope{Unit: unit})
		}
	}
	return &t
})

// Level is how severe a line is.
type Level int

// The levels, lowest first.
const (
	Routine Level = iota
	// Mentioned is a line that reports an error in its words, but has the level of information or of a warning.
	Mentioned
	Error
	Fatal
)

// LevelOf reads a line's own level, or its words if it has none.
func LevelOf(line string) Level {
	message, level := logline.Message(line), logline.Level([]byte(line))
	switch lower := strings.ToLower(message); {
	case level == logline.Error && isFatal(message, lower), strings.HasPrefix(message, "Exception in thread"):
		return Fatal
	case level == logline.Error:
		return Error
	// An indented line is a frame of a stack trace.
	case strings.TrimLeft(message, " \t") != message || !prose.ContainsAny(lower, "error", "exception", "failed", "cannot ", "unable to", "denied", "refused"):
		return Routine
	case level == logline.Unstated:
		return Error
	}
	return Mentioned
}

func isFatal(message, lower string) bool {
	return strings.HasPrefix(message, "F") || prose.ContainsAny(lower, "panic", "fatal", " c | ", `"command failed" err=`)
}

// IsNoise reports whether a line is an error that healthy clusters log all the time.
func IsNoise(line string) bool { return prose.ContainsAny(strings.ToLower(line), known().Noise...) }
