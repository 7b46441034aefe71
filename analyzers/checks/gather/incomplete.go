package gather

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// maxPerReason keeps a hundred empty files from hiding the one truncated archive.
const maxPerReason = 3

func incomplete() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "gather/incomplete",
		Title: "The input is incomplete",
		Explanation: "The collection failed or stopped early, a file cannot be read, or data that the collector always writes is missing. " +
			"The missing data was not checked, so the cluster can have problems that the report does not show.",
		Remedy:   "Collect the data again. If the upload was interrupted, ask for the same file again.",
		Severity: finding.Warning,
		Run:      reportGaps,
	}
}

func reportGaps(pass *analyzers.Pass) {
	if len(pass.Gaps) == 0 {
		return
	}
	first := pass.Gaps[0].Message
	diagnosis := analyzers.Diagnosis{Title: "The input is incomplete: " + strings.ToLower(first[:1]) + first[1:]}
	var sentences, advice []string
	for _, gaps := range list.GroupBy(pass.Gaps, func(gap graph.Gap) graph.GapReason { return gap.Reason }) {
		messages := list.Distinct(list.Map(gaps, func(gap graph.Gap) string { return gap.Message + "." }))
		sentences = append(sentences, messages[:min(len(messages), maxPerReason)]...)
		if more := len(messages) - maxPerReason; more > 0 {
			sentences = append(sentences, "The input has "+prose.Count(more, "more problem")+" of this kind.")
		}
		for _, gap := range gaps[:min(len(gaps), maxPerReason)] {
			diagnosis.Evidence = append(diagnosis.Evidence, gap.Evidence)
		}
		text, commands := remedyFor(pass, gaps[0].Reason)
		advice, diagnosis.Commands = append(advice, text), append(diagnosis.Commands, commands...)
	}
	diagnosis.Summary = strings.Join(sentences, " ") + " The missing data was not checked, so the cluster can have problems that this report does not show."
	diagnosis.Remedy = prose.Join(" ", advice...)
	pass.Report(diagnosis)
}

func remedyFor(pass *analyzers.Pass, reason graph.GapReason) (advice string, commands []string) {
	switch reason {
	case graph.VolumeFull:
		return "Collect the must-gather again. Either limit it to recent logs with --since (oc 4.16 and later), " +
				"or let it use more of the volume with --volume-percentage if the node's disk has enough free space.",
			[]string{"oc adm must-gather --since=6h", "oc adm must-gather --volume-percentage=80"}
	case graph.TimedOut:
		return "Collect the must-gather again with a longer timeout.", []string{"oc adm must-gather --timeout=1h"}
	case graph.Unauthorized:
		return "Log in again as a user with the cluster-admin role, and then collect the must-gather again.", []string{finding.MustGatherCommand}
	case graph.OverLimit:
		return "Run mgtriage again with a higher value for the limit that the evidence names.", nil
	case graph.Damaged:
		return "Compare the size and checksum of your copy with the sender's. If they differ, ask for the file again. Otherwise, collect the data again.", nil
	case graph.CollectionFailed:
	}
	// A failure with a known cause explains why other data is missing, and has its own remedy.
	if slices.ContainsFunc(pass.Gaps, func(gap graph.Gap) bool {
		return gap.Reason == graph.VolumeFull || gap.Reason == graph.TimedOut || gap.Reason == graph.Unauthorized
	}) {
		return "", nil
	}
	if cluster.IsOpenShift(pass.Graph) || pass.Len() == 0 {
		commands = []string{finding.MustGatherCommand}
	}
	return "Collect the missing data again, and check the output of the command for errors.", commands
}
