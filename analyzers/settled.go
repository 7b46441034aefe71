package analyzers

import (
	"time"

	"mgtriage/graph"
	"mgtriage/internal/kube"
)

// SettledWindow is Window without the installation, whose turmoil says nothing about
// the cluster that came of it. A window that the user chose is left as it is.
func (p *Pass) SettledWindow(length time.Duration) graph.Window {
	history := kube.History(p.Graph)
	return p.windowAfter(history[max(0, len(history)-1):], length)
}

// WindowSinceUpdate also leaves out the updates that have finished. It is for
// signs that every restart of the control plane leaves behind.
func (p *Pass) WindowSinceUpdate(length time.Duration) graph.Window {
	return p.windowAfter(kube.History(p.Graph), length)
}

func (p *Pass) windowAfter(releases []kube.HistoryEntry, length time.Duration) graph.Window {
	window := p.Window(length)
	var completions []time.Time
	for _, release := range releases {
		completions = append(completions, release.CompletionTime.UTC())
	}
	if len(releases) == 0 && len(p.Gaps) > 0 {
		completions = append(completions, presumedInstalled(p.Graph))
	}
	for _, completed := range completions {
		if completed.After(window.From) && !p.LooksBack() {
			window.From = completed
		}
	}
	return window
}

// presumedInstalled stands in for the history of a cut gather that has lost its ClusterVersion.
func presumedInstalled(g *graph.Graph) time.Time {
	const usualInstallation = 45 * time.Minute
	var oldest time.Time
	for _, namespace := range g.List(graph.Namespace) {
		if created := namespace.Created(); !created.IsZero() && (oldest.IsZero() || created.Before(oldest)) {
			oldest = created
		}
	}
	return oldest.Add(usualInstallation)
}
