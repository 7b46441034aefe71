package failure

import (
	"slices"
	"strings"
	"time"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

// onlyWaits matches what a controller says about pods that it waits for, whatever keeps them from becoming ready.
var onlyWaits = lazy.Regexp(`(?i)\d+ of \d+ requested instances|\d+ (?:un)?available (?:replicas|nodes)|\d+ replicas (?:available|ready)|awaiting \d+ nodes|` +
	`no pods available|no \S+ pods available|minimum availability|timed out waiting for the condition$|waiting for (?:the )?(?:deployment|daemonset)|` +
	`does not have available replicas|nodes are at revision|\bis degraded$`)

// OnlyWaits reports whether a line only says that a controller waits for pods.
func OnlyWaits(line string) bool { return onlyWaits().MatchString(line) }

// How much a line says about the cause of a failure.
const (
	saysNothing = iota
	saysWaiting
	saysUnknownError
	// saysInnerError is an error about another part of the cluster, which has a cause of its own.
	saysInnerError
	saysCause
)

func detailOf(g *graph.Graph, line string) int {
	switch f := Read(g, line); {
	case strings.TrimSpace(line) == "":
		return saysNothing
	case f.Class == nil && OnlyWaits(line):
		return saysWaiting
	case f.Class == nil:
		return saysUnknownError
	case f.Class.Unreachable && slices.Contains([]Place{Service, Pod, Node, Local}, f.Target.Place):
		return saysInnerError
	}
	return saysCause
}

// BestLine returns the line of a message that says most about the cause. Each controller of an operator adds its own lines.
func BestLine(g *graph.Graph, message string) string {
	const maxLines = 50
	lines := strings.Split(message, "\n")
	best, bestDetail := "", saysNothing
	for _, line := range lines[:min(len(lines), maxLines)] {
		if detail := detailOf(g, line); detail > bestDetail {
			best, bestDetail = strings.TrimSpace(line), detail
		}
	}
	return best
}

// Suspect returns a known error that an operator reports elsewhere than in its ClusterOperator: in the conditions
// of its configuration resource, or again and again in its recent events or at the end of its log.
func Suspect(g *graph.Graph, operator cluster.Operator) (graph.Evidence, bool) {
	g = g.Untraced()
	for _, edge := range g.Edges(operator.Object) {
		config := g.Get(edge.To)
		if config == nil || !cluster.IsOperatorConfig(config.Kind) {
			continue
		}
		for _, condition := range config.Conditions() {
			line := BestLine(g, condition.Message)
			if condition.True() && strings.HasSuffix(condition.Type, "Degraded") && detailOf(g, line) == saysCause {
				evidence := config.ConditionEvidence(condition.Type)
				evidence.Excerpt = line
				return evidence, true
			}
		}
	}
	return repeatedError(g, operator)
}

const (
	minRepeats = 3
	// Controllers back off to a retry about every 17 minutes.
	longestRetry = 20 * time.Minute
)

var errorLevel = lazy.Regexp(`\bE\d{4} \d\d:|level=error|"level":"error"|\sERROR\s`)

func repeatedError(g *graph.Graph, operator cluster.Operator) (graph.Evidence, bool) {
	isOwn := func(namespace, name string) bool {
		return cluster.IsPlatformNamespace(namespace) &&
			strings.HasPrefix(strings.TrimPrefix(name, "cluster-"), strings.TrimPrefix(operator.Name, "cluster-")+"-operator")
	}
	for _, event := range cluster.Events(g).Warnings().In(graph.Recent(g.Now(), longestRetry)).NewestFirst() {
		about := event.About()
		if about.Kind == graph.Deployment && isOwn(about.Namespace, about.Name) && event.Count() >= minRepeats && detailOf(g, event.Message()) == saysCause {
			return event.MessageEvidence(""), true
		}
	}
	return RepeatedInLog(g, func(log graph.LogSource) bool { return isOwn(log.Namespace, log.Pod) })
}

// RepeatedInLog returns a known error that one of the selected logs keeps repeating up to its end.
func RepeatedInLog(g *graph.Graph, selects func(graph.LogSource) bool) (graph.Evidence, bool) {
	for _, log := range g.Logs() {
		if log.Instance != graph.Current || !selects(log.LogSource) || log.File.Clock.Now.Sub(log.Last) > longestRetry {
			continue
		}
		errors := list.Filter(log.Tail(), func(line graph.LogLine) bool {
			return errorLevel().MatchString(line.Text) && detailOf(g, line.Text) == saysCause
		})
		for _, same := range list.GroupBy(errors, func(line graph.LogLine) string { return Read(g, line.Text).Advice().Cause }) {
			// A quiet controller's last lines can be days old, so the error has to be among the very last.
			if last := same[len(same)-1]; len(same) >= minRepeats && log.Lines-last.Number < 2*minRepeats {
				return last.Evidence(), true
			}
		}
	}
	return graph.Evidence{}, false
}
