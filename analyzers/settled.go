package analyzers

import (
	"time"

	"mgtriage/graph"
	"mgtriage/internal/kube"
)

// SettledWindow is Window without the installation, whose turmoil says nothing about
// the cluster that came of it. A window that the user chose is left as it is.
func (p *Pass) SettledWindow(length time.Duration) graph.Window {
	window := p.Window(length)
	if history := kube.History(p.Graph); len(history) > 0 && !p.LooksBack() {
		if installed := history[len(history)-1].CompletionTime.UTC(); installed.After(window.From) {
			window.From = installed
		}
	}
	return window
}
