package report

import (
	"fmt"
	"strings"

	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/loader/layout"
)

// Verdict sums up a cluster in a few sentences. It starts with "No fault found" only when that is safe to believe.
// The problems are those of the whole result, because a file that cannot be read may belong to any cluster.
func Verdict(cluster finding.Cluster, problems []finding.Problem) string {
	recovered := list.Filter(cluster.Findings, func(f finding.Finding) bool { return f.Recovered && f.Severity != finding.Info })
	sentences := []string{presentState(cluster, len(problems), len(recovered) > 0)}
	if n := len(recovered); n > 0 {
		sentences = append(sentences, prose.Count(n, "earlier problem")+" had ended when the data was collected.")
	}
	checks := prose.Count(len(cluster.Passed), "check") + " passed"
	if unchecked := len(checkIDs(cluster.NotChecked)); unchecked > 0 {
		checks += fmt.Sprintf(", and %d lacked data", unchecked)
	}
	sentences = append(sentences, checks+".")
	if len(cluster.Only) > 0 {
		sentences = append(sentences, "Only these checks were run: "+strings.Join(cluster.Only, ", ")+".")
	}
	if len(cluster.Ignored) > 0 {
		sentences = append(sentences, "These checks were ignored: "+strings.Join(cluster.Ignored, ", ")+".")
	}
	return strings.Join(sentences, " ")
}

func presentState(cluster finding.Cluster, problems int, anyRecovered bool) string {
	faults, doubts := list.Filter(cluster.Findings, finding.Finding.IsPresentFault), doubtsAbout(cluster, problems)
	switch causes := len(finding.Trees(faults)); {
	case causes < len(faults):
		return tally(faults) + ", traced to " + prose.Count(causes, "cause") + "."
	case len(faults) > 0:
		return tally(faults) + "."
	case len(cluster.Passed)+len(cluster.Findings) == 0:
		return "Unknown. Nothing in the " + inputName(cluster.Identity) + " could be checked."
	case showsOnlyHosts(cluster.Identity) && cluster.Complete && len(doubts) == 1:
		return "Unknown. The checks found no fault in " + describeSosreports(cluster.Identity) + ", but the rest of the cluster was not checked."
	case showsNoCluster(cluster.Identity):
		return "Unknown. No known fault matches these files."
	case len(doubts) > 0:
		return "Unknown. The checks reported no present fault, but " + prose.List(doubts, len(doubts)) + "."
	case anyRecovered:
		return "No fault is present now."
	}
	return "No fault found."
}

// doubtsAbout lists the reasons why a cluster without a finding may still have a fault.
func doubtsAbout(cluster finding.Cluster, problems int) []string {
	var doubts []string
	add := func(applies bool, doubt string) {
		if applies {
			doubts = append(doubts, doubt)
		}
	}
	add(!cluster.Complete, "the "+inputName(cluster.Identity)+" is incomplete")
	add(cluster.Complete && isPartial(cluster), "the data covers only part of the cluster")
	add(problems > 0, describeProblems(problems))
	add(len(cluster.Only)+len(cluster.Ignored) > 0, "not all checks were run")
	add(cluster.Hidden > 0, "a filter removed "+prose.Count(cluster.Hidden, "finding"))
	add(cluster.OutsideWindow > 0, "the chosen time window excludes "+prose.Count(cluster.OutsideWindow, "present fault"))
	// The other check may have reported it with the severity info.
	add(len(cluster.Superseded) > 0, prose.List(cluster.Superseded, maxNamed)+" left a possible problem to a more specific check")
	return doubts
}

// isPartial reports whether there is too little data to call a cluster healthy.
func isPartial(cluster finding.Cluster) bool {
	return !cluster.Complete || cluster.TimeInferred || layout.CollectorNamed(cluster.Collector).Loose || cluster.Objects == 0 ||
		len(checkIDs(cluster.NotChecked)) > len(cluster.Passed)
}

// stepWithoutFault says how to get to a verdict, if the analysis allows none.
func stepWithoutFault(cluster finding.Cluster, problems int) string {
	switch partial := isPartial(cluster); {
	case len(cluster.Only)+len(cluster.Ignored) > 0:
		return "To judge the whole cluster, run the analysis again without --only and --ignore."
	case cluster.OutsideWindow > 0:
		return "To see the present faults, run the analysis again without --since and --until."
	case showsOnlyHosts(cluster.Identity):
		return "Run mgtriage on the sosreport together with a must-gather of the cluster."
	case partial && len(collectCommands(cluster.NotChecked)) > 0:
		return "Collect the missing data with the commands at the end of this report."
	case partial && len(cluster.NotChecked) > 0:
		return `Review what is listed under "Not checked".`
	case showsNoCluster(cluster.Identity):
		return "Run mgtriage on these files together with a must-gather of the cluster."
	case problems > 0:
		return "Collect the files that could not be read again."
	}
	return ""
}

// tally counts findings by severity: "2 critical findings and 1 warning".
func tally(findings []finding.Finding) string {
	nouns := map[finding.Severity]string{finding.Critical: "critical finding", finding.Warning: "warning", finding.Info: "informational finding"}
	var parts []string
	for _, severity := range []finding.Severity{finding.Critical, finding.Warning, finding.Info} {
		if n := len(list.Filter(findings, func(f finding.Finding) bool { return f.Severity == severity })); n > 0 {
			parts = append(parts, prose.Count(n, nouns[severity]))
		}
	}
	return prose.List(parts, len(parts))
}
