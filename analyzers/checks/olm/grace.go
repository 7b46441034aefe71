package olm

import (
	"time"

	"mgtriage/cluster"
	"mgtriage/finding"
)

const (
	// raceGrace covers objects that are applied together and that OLM sees in the wrong order.
	raceGrace = 2 * time.Minute
	// installGrace is OLM's deadline for unpacking a bundle, and twice its deadline for a Deployment to become available.
	installGrace = 10 * time.Minute
	// catalogGrace is how long a catalog's pod may take to pull its image and start.
	catalogGrace = 5 * time.Minute
	// recentLogs is how far back a log line is still of interest.
	recentLogs = 24 * time.Hour
)

// pastRaceGrace reports whether an error is too old to be a race. An error of unknown age counts as old enough.
func pastRaceGrace(object cluster.Dated, since time.Time) bool {
	return cluster.Elapsed(object, since, raceGrace).Possibly()
}

// overdue reports whether a state that is normal during an installation has lasted too long.
func overdue(object cluster.Dated, since time.Time) bool {
	return since.IsZero() || cluster.Elapsed(object, since, installGrace) == cluster.Yes
}

// severityAfter makes a failure critical once it is older than an installation that someone may still be working on.
func severityAfter(object cluster.Dated, since time.Time) finding.Severity {
	if cluster.Elapsed(object, since, installGrace).Possibly() {
		return finding.Critical
	}
	return finding.Warning
}
