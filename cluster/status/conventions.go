package status

import (
	_ "embed"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/embedded"
)

//go:embed conventions.yaml
var conventionsYAML []byte

// table is conventions.yaml, which describes the fields.
type table struct {
	Words struct {
		Failure, Harmless, Inactive, Progress, Summary, Verdict, Negation, Ignored, Current, Wish, Working wordList

		ErrorMessage wordList `yaml:"errorMessage"`
		FailedPhase  wordList `yaml:"failedPhase"`
		PartList     wordList `yaml:"partList"`
		PhaseField   wordList `yaml:"phaseField"`
	}
	ErrorFields    []string `yaml:"errorFields"`
	MessageFields  []string `yaml:"messageFields"`
	FinishedFields []string `yaml:"finishedFields"`
	SeriesLabels   []string `yaml:"seriesLabels"`
	Referrals      []string
	Kinds          []exception
}

type exception struct {
	Match            []string
	SplitLines       bool       `yaml:"splitLines"`
	WatchedBy        graph.Kind `yaml:"watchedBy"`
	Covered          bool
	SummedUpBy       graph.Kind `yaml:"summedUpBy"`
	Ignore           []string
	IgnoreMessages   []string `yaml:"ignoreMessages"`
	Failing, Unready []string
	Working          map[string]string
	Fields           []healthField
	Parts            []partList
	Workloads        string
	Needs            []need
	Schedule         graph.Kind
}

type healthField struct {
	Path, Since, Details                string
	Failing, Outage, Transient, Unready []string
}

var conventions = embedded.Table[*table](conventionsYAML)

func exceptionFor(kind graph.Kind) exception {
	for _, row := range conventions().Kinds {
		if slices.ContainsFunc(row.Match, func(pattern string) bool { return matches(pattern, string(kind)) }) {
			return row
		}
	}
	return exception{Covered: kind.Group() == ""}
}

// matches takes a pattern with at most one *. Unlike in package glob, the * also matches a slash, because some patterns are for messages.
func matches(pattern, name string) bool {
	prefix, suffix, wild := strings.Cut(pattern, "*")
	return pattern == name || wild && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
}

// Applies reports whether a kind is one that has no checks of its own, so that only the conventions say whether it fails.
func Applies(kind graph.Kind) bool { return !exceptionFor(kind).Covered }

// SummedUp reports whether the input has other objects that repeat the status of this kind.
func SummedUp(g *graph.Graph, kind graph.Kind) bool {
	by := exceptionFor(kind).SummedUpBy
	return by != "" && len(g.List(by)) > 0
}

// WatchedBy returns the kind that stands for a controller which handles only some namespaces, or "".
func WatchedBy(kind graph.Kind) graph.Kind { return exceptionFor(kind).WatchedBy }

// Runs reports whether a workload or a pod belongs to a resource that is not its owner.
func Runs(resource, workload graph.Ref) bool {
	return resource.Namespace == workload.Namespace && matches(exceptionFor(resource.Kind).Workloads, workload.Name)
}
