package installer

import (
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

func reportUnexplainedErrors(pass *analyzers.Pass) {
	timedOut := slices.ContainsFunc(pass.Reported, onlyTimesOut)
	explained := slices.ContainsFunc(pass.Reported, func(id string) bool { return strings.HasPrefix(id, "installer/") && !onlyTimesOut(id) }) ||
		slices.ContainsFunc(gcpTypeErrors(pass.Graph), func(e typeError) bool { return e.reason == lookupFailed }) && len(gcpSettings(pass.Graph)) == 0
	for _, log := range pass.Documents(graph.InstallLog) {
		failed := list.Filter(installlog.LastRun(pass.Graph, log), installlog.Line.Failed)
		if len(failed) == 0 {
			continue
		}
		last := failed[len(failed)-1]
		_, completed := installlog.CompletedAfter(pass.Graph, last.Time)
		switch line, known := causeAmong(pass.Graph, failed, timedOut); {
		case known && !explained && !completed:
			pass.Report(analyzers.Diagnosis{
				Key: log.Name, Suspected: timedOut, Error: line.Message, Since: line.Time,
				Title: "The installation failed", Summary: "The installer's last run ended with an error.",
				Evidence: []graph.Evidence{line.Evidence(log)},
			})
		case explained || timedOut:
			pass.Superseded()
		case !completed:
			pass.NotChecked(fmt.Sprintf("the installer's last run has an unrecognized error at %s:%d: %s", log.File.Path, last.Number, last.Message), "")
		}
	}
}

// causeAmong returns the error whose class has the highest priority, and the last of several. After a timeout, the installer lists what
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
