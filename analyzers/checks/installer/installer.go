// Package installer checks an install-config and the logs of a failed installation.
package installer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/installlog"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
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
func reportFailure(p *analyzers.Pass, d analyzers.Diagnosis) {
	d.LastSeen, d.PastTitle = d.Since, cmp.Or(d.PastTitle, d.Title)
	if proof, completed := installlog.CompletedAfter(p.Graph, d.Since); completed {
		d.Recovered, d.Severity, d.Confirm, d.Evidence = true, finding.Info, "", append(d.Evidence, proof)
		d.PastSummary = "The cluster finished installing after this error."
	}
	p.Report(d)
}

func unexplainedFailure() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "installer/unexplained-failure",
		Title: "The installer stopped with an error that no other check explains",
		Explanation: "The error is reported if it is of a known class. An install log with any other error is listed as not checked, " +
			"so that the failed installation is not reported as healthy.",
		Remedy:   "Read the error at the line of the install log that the report names, correct its cause, and run the installer again.",
		Severity: finding.Critical,
		Needs:    []analyzers.Need{analyzers.Document(graph.InstallLog).IfPresent()},
		Reads:    []graph.Kind{graph.ConfigMap},
		RunsLast: true,
		Run:      reportUnexplainedErrors,
	}
}

// onlyTimesOut reports whether a check only says at which stage the installer gave up waiting.
func onlyTimesOut(id string) bool {
	return slices.Contains([]string{"installer/install-bootstrap-failed", "installer/install-api-never-up", "installer/install-operators-not-ready"}, id)
}

func reportUnexplainedErrors(p *analyzers.Pass) {
	timedOut := slices.ContainsFunc(p.Reported, onlyTimesOut)
	explained := slices.ContainsFunc(p.Reported, func(id string) bool { return strings.HasPrefix(id, "installer/") && !onlyTimesOut(id) }) ||
		slices.ContainsFunc(gcpTypeErrors(p.Graph), func(e typeError) bool { return e.reason == lookupFailed }) && len(gcpSettings(p.Graph)) == 0
	for _, log := range p.Documents(graph.InstallLog) {
		failed := list.Filter(installlog.LastRun(p.Graph, log), installlog.Line.Failed)
		if len(failed) == 0 {
			continue
		}
		last := failed[len(failed)-1]
		_, completed := installlog.CompletedAfter(p.Graph, last.Time)
		switch line, known := causeAmong(p.Graph, failed, timedOut); {
		case known && !explained && !completed:
			p.Report(analyzers.Diagnosis{
				Key: log.Name, Suspected: timedOut, Error: line.Message, Since: line.Time,
				Title: "The installation failed", Summary: "The installer's last run ended with an error.",
				Evidence: []graph.Evidence{line.Evidence(log)},
			})
		case explained || timedOut:
			p.Superseded()
		case !completed:
			p.NotChecked(fmt.Sprintf("the installer's last run has an unrecognized error at %s:%d: %s", log.File.Path, last.Number, last.Message), "")
		}
	}
}

// causeAmong returns the error of the most telling class, and the last of several. After a timeout, the installer lists what
// every operator is still waiting for, so then only an error that an unfinished cluster does not cause by itself counts.
func causeAmong(g *graph.Graph, failed []installlog.Line, timedOut bool) (cause installlog.Line, known bool) {
	const maxLines = 200
	priority := 0
	for _, line := range failed[max(0, len(failed)-maxLines):] {
		f := failure.Read(g, line.Message)
		if f.Class != nil && (!timedOut || f.Lasts()) && (!known || f.Class.Priority >= priority) && !strings.HasPrefix(line.Message, "Attempted to gather") {
			cause, known, priority = line, true, f.Class.Priority
		}
	}
	return cause, known
}
