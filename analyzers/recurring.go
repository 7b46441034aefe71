package analyzers

import (
	"time"

	"mgtriage/graph"
)

// Recurrence is an error that one log keeps repeating.
type Recurrence struct {
	*graph.LogMatch
	graph.Tally
}

// Recurring returns the matches of a pattern that have gone on for a length of time and have not stopped.
// A controller repeats its error with every retry, so one that it no longer logs is over.
func (p *Pass) Recurring(pattern *graph.LogPattern, length time.Duration) []Recurrence {
	// Kubernetes controllers back off to a retry about every 17 minutes.
	const longestRetry = 20 * time.Minute
	var recurring []Recurrence
	for _, match := range p.Matches(pattern) {
		tally := p.SettledWindow(2 * time.Hour).Tally(match)
		if p.SettledWindow(longestRetry).Tally(match).Count > 0 && tally.Last.Sub(tally.First) >= length && (length == 0 || tally.Minutes() > 2) {
			recurring = append(recurring, Recurrence{match, tally})
		}
	}
	return recurring
}
