// Package suc checks the Plans of Rancher's System Upgrade Controller.
package suc

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/kube"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{
		jobFailed(), planInvalid(), planNeverRuns(), controllerUnavailable(), channelUnreachable(),
		podCannotStart(), retryLoop(), versionNotApplied(), planProgress(),
	}
}

func needsPlans() []analyzers.Need {
	return []analyzers.Need{analyzers.Where("Plan objects", func(g *graph.Graph) bool { return len(g.List(graph.Plan)) > 0 })}
}

// mayHavePlans reports whether the bundle has Plans, or is from a cluster that is likely to.
func mayHavePlans(g *graph.Graph) bool {
	return g.Collected(graph.Plan) || kube.IsRancher(g) ||
		slices.ContainsFunc(g.List(graph.Deployment), hasControllerName) ||
		slices.ContainsFunc(g.List(graph.Pod), func(pod *graph.Object) bool { return hasControllerName(pod) || isUpgradePod(pod) }) ||
		slices.ContainsFunc(g.List(graph.Node), func(node *graph.Object) bool { return node.Mentions(hashLabelPrefix) })
}

func hasControllerName(object *graph.Object) bool {
	return strings.Contains(object.Name, controllerName)
}

func isUpgradePod(pod *graph.Object) bool {
	return strings.HasPrefix(pod.Name, "apply-") && pod.Label(planLabel) != ""
}

func collect(g *graph.Graph, resources string) string {
	return kube.Client(g) + " get " + resources + " -A -o yaml"
}
