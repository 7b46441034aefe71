// Package installer checks an install-config and the logs of a failed installation.
package installer

import (
	"cmp"

	"mgtriage/analyzers"
	"mgtriage/cluster/installlog"
	"mgtriage/finding"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{
		gcpCustomTypeRejected(), gcpMachineTypeInvalid(), gcpMachineTypeUnavailable(),
		bootstrapServiceFailed(), stageStalled(), hostNameNotUnique(), unexplainedFailure(),
	}
}

// reportFailure reports an error from the installer's logs, as recovered if the cluster finished installing after it.
// A diagnosis whose title is already in the past tense needs no PastTitle.
func reportFailure(pass *analyzers.Pass, d analyzers.Diagnosis) {
	d.LastSeen, d.PastTitle = d.Since, cmp.Or(d.PastTitle, d.Title)
	if proof, completed := installlog.CompletedAfter(pass.Graph, d.Since); completed {
		d.Recovered, d.Severity, d.Confirm, d.Evidence = true, finding.Info, "", append(d.Evidence, proof)
		d.PastSummary = "The cluster finished installing after this error."
	}
	pass.Report(d)
}
