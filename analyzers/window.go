package analyzers

import (
	"time"

	"mgtriage/cluster"
	"mgtriage/graph"
)

// Window is the span of the given length before the gather, unless the user has moved it to an incident.
func (p *Pass) Window(length time.Duration) graph.Window {
	window := p.incident
	switch {
	case !window.From.IsZero():
	case !window.To.IsZero():
		window.From = window.To.Add(-length)
	case !p.Now().IsZero():
		window = graph.Recent(p.Now(), length)
	}
	if p.HasUserWindow() {
		return p.afterInstallation(window)
	}
	return window
}

// HasUserWindow reports whether the user has moved the window to an incident. Problems
// within it are then reported even if the objects have since recovered.
func (p *Pass) HasUserWindow() bool { return p.incident != graph.Window{} }

// SettledWindow is Window without the installation, whose errors say nothing about the installed
// cluster. Only a window that the user ends within the installation keeps it.
func (p *Pass) SettledWindow(length time.Duration) graph.Window {
	return p.afterInstallation(p.Window(length))
}

func (p *Pass) afterInstallation(window graph.Window) graph.Window {
	var installed time.Time
	if history := cluster.History(p.Graph); len(history) > 0 {
		installed = history[len(history)-1].CompletionTime.UTC()
	} else if len(p.Gaps) > 0 {
		installed = presumedInstalled(p.Graph)
	}
	if installed.After(window.From) && (window.To.IsZero() || window.To.After(installed)) {
		window.From = installed
	}
	return window
}

// WindowSinceUpdate also leaves out the updates that have finished, unless the user chose
// the window. It is for signs that every restart of the control plane leaves behind.
func (p *Pass) WindowSinceUpdate(length time.Duration) graph.Window {
	window := p.SettledWindow(length)
	for _, entry := range cluster.History(p.Graph) {
		if completed := entry.CompletionTime.UTC(); completed.After(window.From) && !p.HasUserWindow() {
			window.From = completed
		}
	}
	return window
}

// presumedInstalled estimates when the installation ended, for a truncated must-gather that lacks its ClusterVersion.
func presumedInstalled(g *graph.Graph) time.Time {
	const usualInstallation = 45 * time.Minute
	var oldest time.Time
	for _, namespace := range g.List(graph.Namespace) {
		oldest = graph.Earliest(oldest, namespace.Created())
	}
	return oldest.Add(usualInstallation)
}
