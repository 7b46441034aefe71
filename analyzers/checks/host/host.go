// Package host checks a node's operating system, as its sosreport shows it.
package host

import (
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/host"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{
		unitFailed(), fileSystemFull(), inodesExhausted(), memoryExhausted(), clockNotSynchronized(),
		noAddress(), noDefaultRoute(), namedLocalhost(), essentialContainerExiting(), containerExiting(),
	}
}

// needSosreport is met by any sosreport, so that one that lacks a file is listed as not checked.
func needSosreport() []analyzers.Need {
	need := analyzers.AnyOf(list.Map(host.Roles(), analyzers.Document)...).CollectedBy(collectCommand).IfPresent()
	need.Name = "a sosreport"
	return []analyzers.Need{need}
}

const (
	collectCommand = "sos report # on the node; on OpenShift, run toolbox first"
	onTheNode      = " Run the commands on the node, over SSH or at its console."
	// staleAfter is how much older than the Node object a sosreport must be to describe the past.
	staleAfter = 15 * time.Minute
)

// forEachHost returns the Run of a check that reads the documents with one role. It makes each diagnosis one about the node.
func forEachHost(role graph.Role, diagnose func(*analyzers.Pass, *host.Host) []analyzers.Diagnosis) func(*analyzers.Pass) {
	return func(pass *analyzers.Pass) {
		for _, h := range host.All(pass.Graph) {
			if !h.Has(role) {
				pass.NotChecked("the sosreport of "+h.Node.Name+" does not show its "+string(role), collectCommand)
				continue
			}
			for _, d := range diagnose(pass, h) {
				d.Key, d.Subjects = h.Node.Name+"/"+d.Key, []graph.Ref{h.Node}
				pass.Report(checkedAgainstNode(pass.Graph, h, d))
			}
		}
	}
}

// checkedAgainstNode says when the sosreport was collected if the Node object is from another time.
// If the node was ready later, the fault has either ended or does not stop the node.
func checkedAgainstNode(g *graph.Graph, h *host.Host, d analyzers.Diagnosis) analyzers.Diagnosis {
	node := g.Get(h.Node)
	if node == nil || h.Collected.IsZero() || node.Clock().Now.Sub(h.Collected).Abs() < staleAfter {
		return d
	}
	d.Summary += " The sosreport was collected at " + prose.Time(h.Collected) + "."
	switch ready := node.Condition("Ready"); {
	case node.Clock().Now.Before(h.Collected):
	case ready.True() && ready.Since().After(h.Collected) && d.PastTitle != "":
		d.Recovered, d.LastSeen = true, h.Collected
		d.PastSummary = "The sosreport of " + prose.Time(h.Collected) + " shows this problem. The node became ready at " + prose.Time(ready.Since()) + "."
	case ready.True():
		d.Severity, d.Suspected = finding.Warning, true
		d.Summary += " The node was ready after that, so the problem might have ended."
	case ready.Since().After(h.Collected.Add(staleAfter)):
		d.Suspected = true
		d.Summary += " That was before the node went down."
	}
	return d
}

// severityOf is for a fault with which some nodes work.
func severityOf(g *graph.Graph, h *host.Host) finding.Severity {
	if node := g.Get(h.Node); node != nil && cluster.AsNode(node).Ready() == cluster.Yes {
		return finding.Warning
	}
	return finding.Critical
}
