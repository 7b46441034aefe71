// Package logs reports the errors in logs that no signature knows: floods of one error, crashes, and the fatal error of a node that is down.
package logs

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/product"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{errorFlood(), recentCrash(), nodeFatalError(), unknownErrors()}
}

// isSupported reports whether a log is from the platform or from a layered product, and not from a user's application.
func isSupported(log *graph.Log) bool {
	return cluster.IsPlatformNamespace(log.Namespace) || product.Of(log.PodRef()) != nil
}

// isCounted reports whether some check counts the line.
func isCounted(patterns []*graph.LogPattern, line graph.LogLine) bool {
	lower := strings.ToLower(line.Text)
	return slices.ContainsFunc(patterns, func(pattern *graph.LogPattern) bool {
		holdsLiteral := func(literal string) bool { return strings.Contains(lower, strings.ToLower(literal)) }
		if !pattern.Covers(line.Log.LogSource) || !slices.ContainsFunc(pattern.Literals, holdsLiteral) {
			return false
		}
		if pattern.Refine == nil {
			return true
		}
		_, matches := pattern.Refine([]byte(line.Text))
		return matches
	})
}

// followsOutage reports whether an error only says that another part of the cluster does not answer.
func followsOutage(f failure.Failure) bool {
	return f.Class != nil && (f.Class.Unreachable && f.Target.Place != failure.Outside || f.Is("object-not-found", "unauthorized"))
}

// isRollingOut reports whether the platform's pods are expected to restart and to miss each other.
func isRollingOut(g *graph.Graph) bool {
	phase := cluster.ContextOf(g).Phase
	return phase == cluster.Bootstrapping || phase == cluster.Installing || phase == cluster.Updating
}

func logsCommand(g *graph.Graph, log *graph.Log) string {
	command := cluster.Client(g) + shell.Command(" logs %s -n %s", log.Pod, log.Namespace)
	if log.Container != "" {
		command += shell.Command(" -c %s", log.Container)
	}
	if log.Instance == graph.Previous {
		command += " --previous"
	}
	return command
}

// workloadOf is the pod's workload. Static pods have none, so those of one name on several nodes get one key.
func workloadOf(g *graph.Graph, log *graph.Log) (workload graph.Ref, key string) {
	workload = cluster.StableOwner(g, log.PodRef())
	name := workload.Path()
	if pod := g.Get(workload); pod != nil && workload.Kind == graph.Pod {
		name = strings.TrimSuffix(name, "-"+cluster.NodeOf(pod).Name)
	}
	return workload, string(workload.Kind) + "/" + name + "/" + log.Container
}
