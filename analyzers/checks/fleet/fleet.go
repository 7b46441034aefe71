// Package fleet checks the GitRepos, Bundles and Clusters of Rancher's Fleet.
package fleet

import (
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
)

const (
	clusterKind graph.Kind = "Cluster.fleet.cattle.io"
	groupKind   graph.Kind = "ClusterGroup.fleet.cattle.io"

	repoLabel = "fleet.cattle.io/repo-name"

	// rolloutGrace is the time that a new commit gets to be cloned, deployed and become ready.
	rolloutGrace = 10 * time.Minute
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{noTargets(), gitSyncFailed(), bundleNotReady(), clusterOffline()}
}

// needsAny is met by one of the kinds. Only a management cluster has them, so they are not reported as missing elsewhere.
func needsAny(kinds ...graph.Kind) []analyzers.Need {
	return []analyzers.Need{analyzers.AnyOfKinds(kinds...).IfPresent()}
}

// graceElapsed reports whether a state has lasted longer than a rollout takes, or its age is not known.
func graceElapsed(object *graph.Object, since time.Time) bool {
	return cluster.Elapsed(object, since, rolloutGrace).Possibly()
}
