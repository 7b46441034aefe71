// Package suc checks the Plans of Rancher's System Upgrade Controller.
package suc

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{
		jobFailed(), planInvalid(), planNeverRuns(), controllerUnavailable(), channelUnreachable(),
		podCannotStart(), retryLoop(), versionNotApplied(), planProgress(),
	}
}

func needPlans() []analyzers.Need {
	return []analyzers.Need{analyzers.Where("Plan objects", func(g *graph.Graph) bool { return len(g.List(graph.Plan)) > 0 })}
}

// mayHavePlans reports whether the input has Plans, or is from a cluster that is likely to.
func mayHavePlans(g *graph.Graph) bool {
	return g.Collected(graph.Plan) || g.Collector.Rancher || cluster.IsRancher(g) ||
		slices.ContainsFunc(g.List(graph.Deployment), hasControllerName) ||
		slices.ContainsFunc(g.List(graph.Pod), hasControllerName) ||
		slices.ContainsFunc(g.List(graph.Pod), isUpgradeWork) || slices.ContainsFunc(g.List(graph.Job), isUpgradeWork) ||
		slices.ContainsFunc(g.List(graph.Node), isRancherNode)
}

// isUpgradeWork tests the name first, so that no labels are decoded on a cluster without Plans.
func isUpgradeWork(object *graph.Object) bool {
	return strings.HasPrefix(object.Name, "apply-") && cluster.IsUpgradeWork(object)
}

func hasControllerName(object *graph.Object) bool {
	return strings.Contains(object.Name, controllerName)
}

// isRancherNode reports whether a Plan has marked a node, or it runs a distribution that is upgraded by Plans.
func isRancherNode(node *graph.Object) bool {
	return node.Mentions(cluster.UpgradeHashPrefix) || strings.Contains(kubeletVersion(node), "+rke2") || strings.Contains(kubeletVersion(node), "+k3s")
}

func collectCommand(g *graph.Graph, resources string) string {
	return cluster.Client(g) + " get " + resources + " -A -o yaml"
}
