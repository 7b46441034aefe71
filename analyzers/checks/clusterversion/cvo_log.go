package clusterversion

import (
	"strings"
	"sync"
	"time"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
)

const (
	applyError = "error running apply for "
	syncError  = "Error handling " + cvoNamespace + "/version: "
)

// cvoErrors counts the errors of which the ClusterVersion shows only a summary, or nothing. The key of a manifest's error is its name.
var cvoErrors = sync.OnceValue(func() *graph.LogPattern {
	return &graph.LogPattern{
		Scopes:   []graph.LogScope{{Namespace: cvoNamespace, Container: "cluster-version-operator"}},
		Literals: []string{applyError, syncError},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			if _, rest, found := strings.Cut(string(line), applyError); found {
				manifest, _, _ := strings.Cut(strings.ReplaceAll(rest, `\"`, `"`), " (")
				return graph.LogDetail{Key: manifest}, !strings.HasPrefix(manifest, "clusteroperator ")
			}
			// A conflict is retried at once, and is normal.
			return graph.LogDetail{}, !strings.Contains(string(line), "the object has been modified")
		},
	}
})

// loggedApplyError returns the full error for a manifest, which is named as in the Failing condition.
func loggedApplyError(pass *analyzers.Pass, manifest string) (graph.LogLine, bool) {
	for _, logged := range pass.Recurring(cvoErrors(), 0) {
		if logged.Key == manifest {
			return logged.Latest, true
		}
	}
	return graph.LogLine{}, false
}

func statusNotUpdated() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "cluster-version/cvo-sync-failing",
		Title:       "The Cluster Version Operator cannot update the ClusterVersion",
		Explanation: "Every attempt of the operator to process the ClusterVersion fails, so its status is out of date and an update cannot be completed.",
		Remedy:      "Read the error in the log of the Cluster Version Operator.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Log(cvoErrors()).IfPresent()},
		Role:        analyzers.Symptom,
		Run: func(pass *analyzers.Pass) {
			const minDuration, minErrors = 10 * time.Minute, 10
			for _, logged := range pass.Recurring(cvoErrors(), minDuration) {
				if logged.Key == "" && logged.Count >= minErrors {
					pass.Report(analyzers.Diagnosis{
						PastTitle: "The Cluster Version Operator could not update the ClusterVersion",
						Error:     logged.Latest.Text,
						Commands:  []string{cvoLog},
						Subjects:  []graph.Ref{{Kind: graph.ClusterVersion, Name: "version"}},
						Evidence:  []graph.Evidence{logged.Latest.Evidence()},
						Since:     logged.First,
						LastSeen:  logged.Last,
					})
				}
			}
		},
	}
}
