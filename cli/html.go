package cli

import (
	"mgtriage/engine"
	"mgtriage/report/html"
	"mgtriage/views/timeline"
)

// htmlViews returns the status views and the timeline of each cluster.
func htmlViews(analysis *engine.Analysis, window engine.Window) []html.Views {
	var all []html.Views
	for i, g := range analysis.Bundle.Clusters {
		// The analysis has already refused a window that is wrong, or noted that it has no effect.
		period, _ := window.At(g)
		built := make(chan timeline.Timeline, 1)
		go func() { built <- analysis.Timeline(i, timeline.Options{Window: period}) }()
		all = append(all, html.NewViews(analysis.Statuses(i), <-built))
	}
	return all
}
