package engine

import "mgtriage/views/timeline"

// Timeline returns the timeline of one cluster of the analysis, with the entries of its case.
// It has log bursts only if the analysis ran with Options.Timeline or Options.Browse.
func (a *Analysis) Timeline(cluster int, options timeline.Options) timeline.Timeline {
	options.Extra = timeline.EntriesOf(a.Result.Clusters[cluster].Case)
	return timeline.Build(a.Bundle.Clusters[cluster], a.Result.Clusters[cluster].Findings, options)
}
