package installlog

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// maxErrorLines bounds the lines that are classified in a log.
const maxErrorLines = 200

// StallIn returns the stage at which the installer's last run gave up, or has waited for too long.
func StallIn(g *graph.Graph, log *graph.Document) (Stall, bool) {
	run, all := LastRun(g, log), stages().Installer
	reached, first, latest, gaveUp := -1, 0, 0, false
	for i, line := range run {
		switch position, failed := all.shownBy(line.Message); {
		case position > reached:
			reached, first, latest, gaveUp = position, i, i, failed
		case position == reached && position >= 0:
			latest, gaveUp = i, gaveUp || failed
		}
	}
	// People often copy only the operators' conditions, which the installer lists when it gives up.
	if at := slices.IndexFunc(run, func(line Line) bool { return failingOperator(line) != "" }); reached < 0 && at >= 0 {
		reached, first, latest, gaveUp = all.named("operators"), at, at, true
	}
	if reached < 0 || all[reached].Title == "" {
		return Stall{}, false
	}
	last := run[len(run)-1]
	if _, completed := CompletedAfter(g, last.Time); completed {
		return Stall{}, false
	}
	stall := Stall{Stage: all[reached], Proof: run[latest].Evidence(log)}
	stall.Certain = gaveUp || stall.Patience > 0 && waited(run[first:]) >= stall.Patience
	if gaveUp {
		first = 0
	}
	return stall, stall.explain(g, log, run[first:], gaveUp)
}

// explain finds the error in the lines of the stage, and reports whether there is a stall to tell of.
func (s *Stall) explain(g *graph.Graph, log *graph.Document, lines []Line, gaveUp bool) bool {
	undated, slow := lines[0].Time.IsZero(), waited(lines) >= s.Patience/3
	switch s.Name {
	case "infrastructure":
		// An error that ends the run is no stall.
		s.Error = recurringIn(g, log, lines, persistent)
		return s.Error.Count > 0 && !slices.ContainsFunc(lines, Line.Failed)
	case "api":
		s.Error = apiError(log, lines)
		// A bootstrap host that is still starting refuses connections for some minutes, but never serves a wrong certificate.
		_, f := read(g, s.Error.Message)
		early := f.Class == nil || f.Class.Unreachable || f.Is("name-not-found")
		return s.Certain && (!gaveUp || s.Error.Count > 0) || s.Error.Count >= persistent && (!early || slow) || undated && s.Error.Count > 0
	}
	s.Operator, s.Error = lowestOperator(g, log, lines)
	if s.Error.Count == 0 {
		s.Error = recurringIn(g, log, lines, 1)
	}
	if s.Error.Count == 0 {
		s.Error = lostAPI(g, log, lines)
	}
	if !s.Certain {
		return s.Error.Count >= persistent || s.Operator != "" && (undated || waited(lines) >= s.Patience*2/3)
	}
	// The installer's own message already says at which stage it gave up.
	return !gaveUp || s.Error.Count > 0 || s.Operator != ""
}

func waited(lines []Line) time.Duration {
	var first, last time.Time
	for _, line := range lines {
		first, last = graph.Earliest(first, line.Time), graph.Latest(last, line.Time)
	}
	return last.Sub(first)
}

// Evidence locates the line in its log.
func (l Line) Evidence(log *graph.Document) graph.Evidence {
	return graph.Evidence{File: log.File.Path, Line: l.Number, Excerpt: l.Text}
}

// apiError returns the last answer that the installer got from the API server, and how often it got that answer.
func apiError(log *graph.Document, lines []Line) Repeated {
	var last Repeated
	ending := func(message string) string { return message[strings.LastIndex(message, ": ")+1:] }
	for _, line := range lines {
		if prose.ContainsAny(line.Message, "Still waiting for the Kubernetes API: ", "Bootstrap failed to complete: Get ") {
			if ending(line.Message) != ending(last.Message) && !strings.Contains(line.Message, "x509: ") {
				last.Count = 0
			}
			last = Repeated{line.Message, line.Evidence(log), last.Count + 1}
		}
	}
	return last
}

// lostAPI returns the error with which the installer's watches keep failing up to the end, after the API server had answered.
func lostAPI(g *graph.Graph, log *graph.Document, lines []Line) Repeated {
	// Watches also fail briefly in a healthy installation, when another API server takes over.
	const recent = 5 * time.Minute
	var errors tally
	end := lines[len(lines)-1].Time
	for _, line := range lines[max(0, len(lines)-maxErrorLines):] {
		if end.Sub(line.Time) > recent || !strings.Contains(line.Message, ":6443/") {
			continue
		}
		if message, f := read(g, line.Message); isObstacle(f) {
			errors.add(f.Class.Name, message, line.Evidence(log))
		}
	}
	return errors.mostFrequent(persistent)
}

// recurringIn returns the most frequent of the last errors that waiting does not heal.
func recurringIn(g *graph.Graph, log *graph.Document, lines []Line, atLeast int) Repeated {
	var errors tally
	for _, line := range lines[max(0, len(lines)-maxErrorLines):] {
		// The failure to collect logs afterwards is not why the installation failed, and nor is the trouble of an optional operator.
		if strings.HasPrefix(line.Message, "Attempted to gather") || strings.HasPrefix(line.Message, "Cluster operator ") {
			continue
		}
		if message, f := read(g, line.Message); f.Lasts() {
			errors.add(f.Key(), message, line.Evidence(log))
		}
	}
	return errors.mostFrequent(atLeast)
}

var (
	operatorCondition = lazy.Regexp(`^Cluster operator (\S+) (?:Degraded is True|Available is False)`)
	awaitedOperators  = lazy.Regexp(`[Cc]luster operators? ([a-z, -]+?) (?:is|are) (?:not available|degraded|still updating)|still updating: ([a-z, -]+)`)
)

func failingOperator(line Line) string {
	if match := operatorCondition().FindStringSubmatch(line.Message); match != nil {
		return match[1]
	}
	return ""
}

func operatorRank(name string) int {
	if rank := slices.Index(stages().Operators, name); rank >= 0 {
		return rank
	}
	return len(stages().Operators)
}

// lowestOperator returns the failing operator that the others need, and its error. An error that waiting does not heal comes first.
func lowestOperator(g *graph.Graph, log *graph.Document, lines []Line) (string, Repeated) {
	conditions := list.Filter(joinContinued(lines), func(line Line) bool { return failingOperator(line) != "" })
	if len(conditions) == 0 {
		return lowestAwaited(lines), Repeated{}
	}
	conditions = conditions[max(0, len(conditions)-maxErrorLines):]
	weight := func(line Line) int {
		rank := operatorRank(failingOperator(line))
		switch _, f := read(g, line.Message); {
		case f.Lasts() && rank < len(stages().Operators):
			return -1
		case f.Class != nil:
			return 2 * rank
		}
		return 2*rank + 1
	}
	line := slices.MinFunc(conditions, func(a, b Line) int { return cmp.Compare(weight(a), weight(b)) })
	return failingOperator(line), Repeated{line.Message, line.Evidence(log), 1}
}

// joinContinued adds to each condition the lines in which its message continues on a terminal.
func joinContinued(lines []Line) []Line {
	var joined []Line
	const maxParts = 20
	parts := maxParts
	for _, line := range lines {
		if strings.HasPrefix(line.Message, "Cluster operator ") {
			joined, parts = append(joined, line), 0
		} else if parts++; parts < maxParts && continuesCondition().MatchString(line.Message) {
			joined[len(joined)-1].Message += "\n" + line.Message
		}
	}
	return joined
}

var continuesCondition = lazy.Regexp(`^\w+(?:Degraded|Available): `)

// lowestAwaited reads the last list of operators for which the ClusterVersion waits.
func lowestAwaited(lines []Line) string {
	for _, line := range slices.Backward(lines) {
		if !strings.Contains(line.Message, "initialize") {
			continue
		}
		if match := awaitedOperators().FindStringSubmatch(line.Message); match != nil {
			names := strings.Split(strings.TrimSpace(match[1]+match[2]), ", ")
			return slices.MinFunc(names, func(a, b string) int { return cmp.Compare(operatorRank(a), operatorRank(b)) })
		}
		if strings.Contains(line.Message, "Working towards") {
			break
		}
	}
	return ""
}
