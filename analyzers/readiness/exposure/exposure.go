// Package exposure decides whether a cluster is exposed to a declared update risk, by running
// the risk's PromQL on metrics that are rebuilt from the collected objects, or by testing its built-in criteria.
package exposure

import (
	"slices"

	"github.com/VictoriaMetrics/metricsql"

	"mgtriage/graph"
)

// Verdict is the outcome of a query.
type Verdict int

// The verdicts.
const (
	Undecided Verdict = iota
	NotExposed
	Exposed
)

// Answer is a verdict with its reason.
type Answer struct {
	Verdict Verdict
	// Reason is one sentence.
	Reason string
	// Evidence shows what makes the cluster exposed.
	Evidence []graph.Evidence
}

const maxEvidence = 3

// Evaluate runs a query, for which 1 means exposed and 0 means not.
func Evaluate(g *graph.Graph, query string) Answer {
	expression, err := metricsql.Parse(query)
	if err != nil {
		return undecided("its query is not valid PromQL")
	}
	result, err := evaluator{g}.evaluate(expression)
	switch {
	case err != nil:
		return undecided(err.Error())
	case result.allEqual(0):
		return Answer{Verdict: NotExposed}
	case !result.allEqual(1):
		return undecided("its query gives neither 0 nor 1 for this cluster")
	}
	answer := Answer{Verdict: Exposed, Reason: applies}
	for _, origin := range result[0].origins[:min(len(result[0].origins), maxEvidence)] {
		if evidence := origin.object.Evidence(origin.path...).Noting(origin.object.String()); !slices.Contains(answer.Evidence, evidence) {
			answer.Evidence = append(answer.Evidence, evidence)
		}
	}
	return answer
}

func undecided(cause string) Answer {
	return Answer{Reason: "The risk cannot be evaluated, because " + cause + "."}
}
