package node

import (
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func unexpectedReboot() analyzers.Analyzer {
	const remedy = "If nobody rebooted it, the journal of its previous boot, a kdump, or the event log of the hypervisor or hardware can show the reason."
	return analyzers.Analyzer{
		ID:          "node/unexpected-reboot",
		Title:       "A node rebooted without an update",
		Explanation: "The node's boot ID changed, and there was no update, drain or installation at that time. The node probably crashed or was reset.",
		Remedy:      remedy,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Event)},
		Reads:       []graph.Kind{graph.MachineConfigPool, graph.Node},
		Run: func(pass *analyzers.Pass) {
			for _, node := range knownNodes(pass, "Rebooted") {
				reboots := list.Filter(cluster.Events(pass.Graph).About(node.Ref).Reason("Rebooted").In(pass.Window(24*time.Hour)).NewestFirst(),
					func(reboot cluster.Event) bool { return !rebootPlanned(pass.Graph, node, reboot.First()) })
				for _, reboot := range reboots {
					title := displayName(node) + " rebooted unexpectedly"
					summary := "The node came back from a reboot at " + prose.Time(reboot.First()) + ", and the input shows no update or drain at that time."
					pass.Report(analyzers.Diagnosis{
						Suspected: true, Title: title, PastTitle: title, Summary: summary, PastSummary: summary + " " + remedy,
						Since: reboot.First(), LastSeen: reboot.Last(),
						Recovered: len(reboots) == 1 && node.Ready() == cluster.Yes && reboot.Age(reboot.Last()) > quietPeriod,
						Commands:  journalCommand(pass.Graph, node, "--boot=-1"),
						Subjects:  []graph.Ref{node.Ref},
						Evidence:  []graph.Evidence{reboot.MessageEvidence("")},
					})
				}
			}
		},
	}
}

// rebootPlanned reports whether the cluster had a reason to reboot a node at about that time.
func rebootPlanned(g *graph.Graph, node cluster.Node, when time.Time) bool {
	near := graph.Window{From: when.Add(-time.Hour), To: when.Add(time.Hour)}
	maintenance := cluster.Events(g).About(node.Ref).Reason("Reboot", "Cordon", "Drain", "Uncordon", "NodeDone", "NodeNotSchedulable", "NodeSchedulable")
	if node.Updating() || node.Cordoned() || node.Created().After(near.From) || len(maintenance.In(near).List()) > 0 {
		return true
	}
	// Events expire, and a pool's condition shows only when its latest rollout began or ended.
	pool := g.PoolOf(node.Object)
	if pool == nil || pool.Condition("Updated").Since().IsZero() {
		return false
	}
	updated := pool.Condition("Updated")
	return updated.True() && updated.Since().After(when) || updated.False() && updated.Since().Before(when)
}
