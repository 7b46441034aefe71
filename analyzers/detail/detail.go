// Package detail adds to the findings of built-in checks what further files of a must-gather show about their cause.
// Those files are parsed only when there is such a finding.
package detail

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// maxNamed bounds the objects that one sentence lists.
const maxNamed = 4

// detail amends the diagnoses of some checks.
type detail struct {
	// checks lists their IDs. If it is empty, the detail applies to every check.
	checks []string
	// reads lists the kinds that amend reads.
	reads []graph.Kind
	// pattern, if set, has to be counted in the logs for amend.
	pattern *graph.LogPattern
	amend   func(*analyzers.Pass, *analyzers.Diagnosis)
}

// details are applied in order.
func details() []detail {
	return []detail{
		transactionError(), lastDaemonError(), bootstrapDifferences(), updateStep(),
		priorityLevel(), etcdPercentiles(), prometheusSeries(), earlierOnset("operator/degraded", "Degraded"), earlierOnset("operator/unavailable", "Available"),
		rejectedHAProxyLine(), enactmentError(), staleReservations(), clusterScale(), ovnUsage(), competingChassis(), ipsecTunnels(),
		hostNameSource(), kubeletLease(), skippedNode(),
		sharedPriorityLevel(), foreignOperator(), configDaemonError(), missingIOMMU(), droppedPackets(), veleroErrors(), managedByLabel(),
		rejectedClient(), busiestClient(), removedAPICallers(), deletedBy(),
	}
}

// Attach makes each of the checks add its details. It changes the slice and returns it.
func Attach(checks []analyzers.Analyzer) []analyzers.Analyzer {
	for _, d := range details() {
		for i := range checks {
			check := &checks[i]
			if len(d.checks) > 0 && !slices.Contains(d.checks, check.ID) {
				continue
			}
			if d.pattern != nil {
				check.Needs = append(slices.Clip(check.Needs), analyzers.Log(d.pattern).Optional())
			}
			check.Reads = list.Distinct(slices.Concat(check.Reads, d.reads))
			run := check.Run
			check.Run = func(pass *analyzers.Pass) {
				run(pass)
				pass.Amend(d.amend)
			}
		}
	}
	return checks
}

// addSentence adds a sentence and its proof to a diagnosis.
func addSentence(d *analyzers.Diagnosis, sentence string, evidence ...graph.Evidence) {
	// The check's best proof stays first.
	first := min(1, len(d.Evidence))
	d.Summary, d.Evidence = d.Summary+" "+strings.TrimSpace(sentence), slices.Concat(d.Evidence[:first], evidence, d.Evidence[first:])
}

func subjectsOfKind(d *analyzers.Diagnosis, kind graph.Kind) []graph.Ref {
	return list.Filter(d.Subjects, func(ref graph.Ref) bool { return ref.Kind == kind })
}

func hasKnownCause(message string) bool { return failure.Classify(message).Class != nil }
