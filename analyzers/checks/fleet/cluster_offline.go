package fleet

import (
	"cmp"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
)

// checkInGrace is three check-ins at the default interval.
const checkInGrace = 45 * time.Minute

func clusterOffline() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "fleet/cluster-offline",
		Title: "A cluster's Fleet agent is not checking in",
		Explanation: "A Fleet agent checks in every 15 minutes by default. " +
			"While it is offline, nothing is deployed to its cluster, and the status that Fleet shows for the cluster is out of date.",
		Remedy:   "On that cluster, read the log of the fleet-agent pod. Make sure that it can reach the management cluster's API and trusts its certificate.",
		Severity: finding.Warning,
		Needs:    needsAny(clusterKind),
		Run:      checkAgents,
	}
}

func checkAgents(pass *analyzers.Pass) {
	for _, object := range pass.List(clusterKind) {
		seen := object.Time("status", "agent", "lastSeen")
		since := cmp.Or(seen, object.Created())
		if cluster.Elapsed(object, since, checkInGrace) != cluster.Yes || !object.Has("status") {
			continue
		}
		state := "has not checked in" + cluster.For(object, since)
		if seen.IsZero() {
			state = "has never checked in"
		}
		pass.Report(analyzers.Diagnosis{
			Title: "The Fleet agent of cluster " + object.Path() + " " + state, Subjects: []graph.Ref{object.Ref}, Since: since,
			// The check-in interval can be increased, and the input does not show it.
			Suspected: !seen.IsZero(),
			Evidence:  []graph.Evidence{object.Evidence("status", "agent", "lastSeen").Noting("The agent's last check-in")},
		})
	}
}
