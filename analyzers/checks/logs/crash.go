package logs

import (
	"fmt"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/logerror"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/logfold"
	"mgtriage/internal/prose"
)

const (
	crashWindow = time.Hour
	// goPanicExit is the exit code of a Go program after a panic or a fatal error of its runtime.
	goPanicExit = 2
)

func recentCrash() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "logs/recent-crash",
		Title: "A platform container crashed recently",
		Explanation: "The container is running again, but it exited with a panic or a fatal error within the last hour, and it can do so again. " +
			"Exits during the installation or an update that has finished, and exits after a lost leader election, are not counted.",
		Remedy:   "Read the log of the container's previous run, and search the Red Hat Knowledgebase and the bug tracker for its fatal error.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Kind(graph.Pod).IfPresent()},
		Role:     analyzers.Symptom,
		RunsLast: true,
		Run: func(pass *analyzers.Pass) {
			others := &othersFindings{Pass: pass}
			for _, log := range pass.Logs() {
				if container, crashed := restartedAfterError(pass, log); crashed && others.IsUnhealthy(log.PodRef()) {
					pass.Superseded()
				} else if crashed {
					reportCrash(others, container, log)
				}
			}
		},
	}
}

// restartedAfterError returns the running container whose previous run wrote the log, if that run failed recently.
func restartedAfterError(pass *analyzers.Pass, log *graph.Log) (cluster.Container, bool) {
	if log.Instance != graph.Previous || log.Size == 0 || !isSupported(log) {
		return cluster.Container{}, false
	}
	pod, window := pass.Get(log.PodRef()), pass.WindowSinceUpdate(crashWindow).At(log.File.Clock)
	if pod == nil || !window.Contains(log.Last) {
		return cluster.Container{}, false
	}
	return cluster.AsPod(pod).FirstContainer(func(c cluster.Container) bool {
		exit := c.LastTerminationState.Terminated
		return c.Name == log.Container && c.State.Running != nil && exit != nil && exit.ExitCode != 0 &&
			!exit.FinishedAt.IsZero() && window.Contains(exit.FinishedAt.Time)
	})
}

func reportCrash(others *othersFindings, container cluster.Container, log *graph.Log) {
	exit := container.LastTerminationState.Terminated
	line, traceOnly, found := logerror.Crash(log)
	if !found || traceOnly && exit.ExitCode != goPanicExit {
		return
	}
	workload, key := workloadOf(others.Graph, log)
	d := analyzers.Diagnosis{
		Key:       key,
		Title:     workload.String() + " restarted recently",
		PastTitle: workload.String() + " crashed and restarted",
		Summary: fmt.Sprintf("%s of %s crashed with exit code %d at %s, and is running again.",
			container, container.Pod, exit.ExitCode, prose.Time(exit.FinishedAt.Time)),
		Commands: []string{logsCommand(others.Graph, log)},
		Subjects: []graph.Ref{workload, log.PodRef()},
		Evidence: []graph.Evidence{line.Evidence().Noting("From the log of the previous run"), container.Evidence("lastState", "terminated", "exitCode")},
		Since:    exit.FinishedAt.Time, LastSeen: exit.FinishedAt.Time,
	}
	message := logfold.Message(line.Text)
	f := failure.Read(others.Graph, message, log.PodRef())
	switch {
	// A program that cannot reach the API server as it starts exits, and that happens at every reboot.
	case followsOutage(f), isRollingOut(others.Graph) && !traceOnly && !f.Is("program-defect"):
		return
	case traceOnly:
		d.Title += " after a panic"
		d.Summary += " Its log ends with a long stack trace, and the reason stands just before that."
	case f.Class == nil:
		d.Title += " after a fatal error"
		d.Summary += prose.Quoting("Before it exited, it logged", message)
	default:
		d.Error = message
	}
	if others.explain(f) {
		d.Severity = finding.Info
	}
	others.Report(d)
}
