package analyzers

import (
	"cmp"
	"time"

	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// quietPeriod is how long a problem must have been absent before the collection to count as ended.
const quietPeriod = 10 * time.Minute

// markRecovered marks the reports that exist only because the user moved the window into the past.
// The present reports are those that the same checks make with their usual windows.
func markRecovered(g *graph.Graph, window graph.Window, reports, present []*Report) {
	ongoing := map[string]bool{}
	for _, r := range present {
		ongoing[r.Fingerprint] = !r.Recovered
	}
	for _, r := range reports {
		until := cmp.Or(r.LastSeen, window.To)
		if !ongoing[r.Fingerprint] && !until.IsZero() && g.Now().Sub(until) >= quietPeriod {
			r.Recovered, r.LastSeen = true, until
		}
	}
}

// rewordAsRecovered rewords a report for a problem that has ended.
func (r *Report) rewordAsRecovered() {
	if r.Severity == finding.Critical {
		r.Severity = finding.Warning
	}
	r.Title = cmp.Or(r.PastTitle, "An earlier problem has ended: "+r.Title)
	period := "The problem ended before the data was collected."
	switch since, until := prose.Time(r.Since), prose.Time(r.LastSeen); {
	case r.LastSeen.IsZero():
	case r.Since.IsZero() || since == until:
		period = "The problem was last seen at " + until + " and had ended when the data was collected."
	default:
		period = "The problem began at " + since + ", was last seen at " + until + ", and had ended when the data was collected."
	}
	r.Summary = period + " " + cmp.Or(r.PastSummary, r.Check.Explanation)
}
