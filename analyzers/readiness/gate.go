package readiness

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func gate(name string, verdict finding.Verdict, detail string, evidence ...graph.Evidence) finding.Gate {
	made := finding.Gate{Name: name, Verdict: verdict, Detail: prose.OneLine(detail)}
	for _, place := range evidence {
		made.Evidence = append(made.Evidence, finding.Evidence(place))
	}
	return made
}

// lacking is the gate for which the input has no data.
func lacking(name, data, collect string) finding.Gate {
	return finding.Gate{Name: name, Verdict: finding.Unknown, Detail: "The input lacks " + data + ".", Collect: collect}
}

const mustGather = finding.MustGatherCommand

// rank puts what is known to be wrong above what is not known.
func rank(verdict finding.Verdict) int {
	return slices.Index([]finding.Verdict{finding.Go, finding.Unknown, finding.Caution, finding.NoGo}, verdict)
}

func worstFirst(a, b finding.Gate) int { return rank(b.Verdict) - rank(a.Verdict) }

// maxObjections is how many objections one gate shows, since a cluster can have hundreds.
const maxObjections = 6

// objections collects the reasons of one gate against the update.
type objections []finding.Gate

func (o *objections) add(verdict finding.Verdict, sentence string, evidence ...graph.Evidence) {
	*o = append(*o, gate("", verdict, sentence, evidence...))
}

// gate sums up the objections, the worst first, and ends with the advice.
func (o objections) gate(name, advice string) finding.Gate {
	slices.SortStableFunc(o, worstFirst)
	var sentences []string
	summed := finding.Gate{Name: name, Verdict: o[0].Verdict}
	for _, objection := range o[:min(len(o), maxObjections)] {
		sentences = append(sentences, objection.Detail)
		summed.Evidence = append(summed.Evidence, objection.Evidence...)
	}
	if len(o) > maxObjections {
		sentences = append(sentences, fmt.Sprintf("This list leaves out %s.", prose.Count(len(o)-maxObjections, "more problem")))
	}
	summed.Detail = prose.OneLine(strings.Join(append(sentences, advice), " "))
	return summed
}
