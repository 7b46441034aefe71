package workload

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/logerror"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/logfold"
	"mgtriage/internal/logline"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
	"mgtriage/mask/redact"
)

// explainExit adds how the container last exited, and its last message, to a diagnosis.
func (p podProblem) explainExit(g *graph.Graph, d *analyzers.Diagnosis) {
	d.Summary, d.Commands = d.Summary+" "+p.exitSummary(), []string{p.logsCommand(g)}
	if p.container.State.Waiting != nil {
		d.Evidence = append(d.Evidence, p.container.Evidence("state", "waiting", "reason"))
	}
	if _, field := p.container.LastExit(); field != "" {
		d.Evidence = append(d.Evidence, p.container.Evidence(field, "terminated", "exitCode"))
	}
	if p.container.RestartCount > 0 {
		d.Evidence = append(d.Evidence, p.container.Evidence("restartCount"))
	}
	if message := p.crashMessage(g); message.File != "" {
		d.Evidence = slices.Insert(d.Evidence, 0, message)
		line := logfold.Message(message.Excerpt)
		d.Summary += prose.Quoting("Before it exited, it logged", line)
		// A container that was killed, or that finished its work, did not fail with what it logged last.
		if code, known := p.container.ExitCode(); !known || !slices.Contains([]int32{0, 137, 143}, code) {
			d.Error = line
			p.explainFile(g, d)
		}
	} else {
		d.Remedy = "The input has no log of the container's last run. Get that log from the cluster to see why the container exits."
	}
	d.PastSummary = d.Summary
}

// exitSummary says how often the container has restarted and how it last exited.
func (p podProblem) exitSummary() string {
	summary := p.container.String()
	exit, field := p.container.LastExit()
	if p.container.RestartCount > 0 || field == "" {
		summary += " has restarted " + prose.Count(int(p.container.RestartCount), "time")
		if field == "" {
			return summary + "."
		}
		summary += ". It last"
	}
	summary += " exited"
	code, hasCode := p.container.ExitCode()
	if hasCode {
		summary += fmt.Sprintf(" with exit code %d", code)
	}
	if exit.Reason != "" && (exit.Reason != "Error" || !hasCode) {
		summary += " (" + exit.Reason + ")"
	}
	if !exit.FinishedAt.IsZero() {
		summary += " at " + prose.Time(exit.FinishedAt.Time)
	}
	return summary + "."
}

// logsCommand prints the container's log, which is that of its previous run if it has restarted since it failed.
func (p podProblem) logsCommand(g *graph.Graph) string {
	command := cluster.Client(g) + shell.Command(" logs %s -n %s", p.pod.Name, p.pod.Namespace)
	if p.container.Name == "" {
		return command + " --all-containers"
	}
	command += shell.Command(" -c %s", p.container.Name)
	if p.container.RestartCount > 0 && p.container.State.Terminated == nil && p.state != notReady && p.state != pending {
		command += " --previous"
	}
	return command
}

// crashMessage returns the line that best explains why the container exited, from the end of
// that run's log or else from the termination message. It is the zero value if there is none.
func (p podProblem) crashMessage(g *graph.Graph) graph.Evidence {
	// Until a container has restarted, its current log is that of the run that failed.
	instances := []graph.Instance{graph.Previous, graph.Current}
	switch {
	case p.container.State.Terminated != nil:
		slices.Reverse(instances)
	case p.container.State.Running != nil:
		instances = instances[:1]
	}
	for _, instance := range instances {
		for _, log := range g.PodLogs(p.pod.Ref) {
			if log.Instance != instance || log.Container != "" && p.container.Name != "" && log.Container != p.container.Name {
				continue
			}
			tail := log.Tail()
			lines := list.Map(tail, func(line graph.LogLine) string { return line.Text })
			if at := crashLine(lines); at >= 0 {
				// The line may be a credential that only the lines before it name.
				line := tail[at]
				line.Text = redact.Lines(lines[:at+1])[at]
				return line.Evidence().Noting("From the end of the log of " + log.Label())
			}
		}
	}
	exit, field := p.container.LastExit()
	lines := strings.Split(exit.Message, "\n")
	if at := crashLine(lines); at >= 0 {
		quoted := p.pod.Quote(lines[at], p.container.Path(field, "terminated", "message")...)
		if masked := redact.Lines(lines); !slices.Equal(masked, lines) {
			quoted.Excerpt = strings.TrimSpace(masked[at])
		}
		return quoted.Noting("Termination message of " + p.pod.String())
	}
	return graph.Evidence{}
}

// crashLine picks the line that explains an exit. A final message such as "leader election lost" or the first line of a Java
// stack trace says less than an error beside it, so that error is picked if its class is known. It is -1 if there is no line.
func crashLine(lines []string) int {
	const maxBefore, maxAfter = 4, 100
	last := mostSevereLine(lines)
	known := func(at int) bool { return failure.Classify(logfold.Message(lines[at])).Class != nil }
	if last < 0 || known(last) {
		return last
	}
	for at := min(len(lines)-1, last+maxAfter); at >= max(0, last-maxBefore); at-- {
		if (levelOf(lines[at]) > logerror.Routine || strings.Contains(lines[at], "Caused by: ")) && !logerror.IsNoise(lines[at]) && known(at) {
			return at
		}
	}
	return last
}

// mostSevereLine picks the last fatal line, or else the last error near the end, or else the last line. It is -1 if there is none.
func mostSevereLine(lines []string) int {
	// The container kept running after an error that lies further back.
	const nearEnd = 20
	best, worst, seen := -1, logerror.Routine, 0
	for at, line := range slices.Backward(lines) {
		message := logfold.Message(line)
		if message == "" || strings.HasPrefix(message, "unable to retrieve container logs") {
			continue
		}
		seen++
		switch level := levelOf(line); {
		case level == logerror.Fatal:
			return at
		case best < 0, level > worst && seen <= nearEnd:
			best, worst = at, level
		}
	}
	return best
}

func levelOf(line string) logerror.Level {
	switch level := logerror.LevelOf(line); {
	case isGlibcError(logline.Message(line)):
		return logerror.Fatal
	case level > logerror.Mentioned:
		return level
	}
	return logerror.Routine
}
