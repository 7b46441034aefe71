package node

import (
	"fmt"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func readinessFlapping() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "node/readiness-flapping",
		Title:       "A node repeatedly becomes not ready",
		Explanation: "The node is ready now, but it became not ready at least four times within two hours. Each time, its pods stop receiving traffic.",
		Remedy:      "Read the node's journal around those times. Look for a lack of memory, a slow disk, or lost connections to the API server.",
		Severity:    finding.Warning,
		Needs:       needNodes(analyzers.Kind(graph.Event)),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, node := range cluster.Nodes(pass.Graph) {
				reportFlapping(pass, node)
			}
		},
	}
}

func reportFlapping(pass *analyzers.Pass, node cluster.Node) {
	// Two updates in a row cause two outages.
	const minOutages = 4
	window := pass.Window(2 * time.Hour)
	events := cluster.Events(pass.Graph).About(node.Ref).Reason("NodeNotReady").In(window).NewestFirst()
	outages, since := countOutages(events, window)
	switch {
	case outages == 0, outages < minOutages && (!pass.HasUserWindow() || rebootPlanned(pass.Graph, node, events[0].Last())):
	case node.Down():
		pass.Superseded()
	default:
		summary := fmt.Sprintf("The node became not ready %s, most recently at %s. It is ready again.", prose.Count(outages, "time"), prose.Time(events[0].Last()))
		pass.Report(analyzers.Diagnosis{
			Title: displayName(node) + " repeatedly becomes not ready", PastTitle: displayName(node) + " was not ready for a time",
			Summary: summary, PastSummary: summary, Since: since, LastSeen: events[0].Last(), Recovered: outages < minOutages,
			Commands: journalCommand(pass.Graph, node, runtimeUnits),
			Subjects: []graph.Ref{node.Ref},
			Evidence: []graph.Evidence{events[0].MessageEvidence("")},
		})
	}
}

// countOutages counts by reporter, because the kubelet and the node controller each record the same outage.
func countOutages(events []cluster.Event, window graph.Window) (outages int, since time.Time) {
	counts := map[string]int{}
	for _, event := range events {
		count, first, reporter := event.Count(), event.First(), event.Reporter()
		if first.Before(window.From) {
			// Only a part of an older series is in the window.
			count, first = max(1, int(float64(count)*event.Last().Sub(window.From).Seconds()/event.Last().Sub(first).Seconds())), window.From
		}
		counts[reporter] += count
		outages, since = max(outages, counts[reporter]), graph.Earliest(since, first)
	}
	return outages, since
}
