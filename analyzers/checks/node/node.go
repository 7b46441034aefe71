// Package node checks Nodes: their conditions, their taints, their kernel logs and the events about them.
package node

import (
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/shell"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{
		notReady(), statusUnknown(), statusStale(), statusMissing(), readinessFlapping(), unexpectedReboot(),
		diskPressure(), memoryExhausted(), pidPressure(), networkUnavailable(), problemDetected(),
		cordoned(), cloudUninitialized(), controlPlaneUntainted(), outsideNoProxy(),
		diskErrors(), nfsNotResponding(), taskHung(), conntrackFull(), coreDumped(),
	}
}

func needNodes(others ...analyzers.Need) []analyzers.Need {
	return append([]analyzers.Need{analyzers.Kind(graph.Node)}, others...)
}

func nodesWhere(holds func(*analyzers.Pass, cluster.Node) bool) func(*analyzers.Pass) []cluster.Node {
	return func(pass *analyzers.Pass) []cluster.Node {
		return list.Filter(cluster.Nodes(pass.Graph), func(node cluster.Node) bool { return holds(pass, node) })
	}
}

// knownNodes returns the collected nodes. If there are none, it returns an empty Node for each one that an event with one of the reasons names.
func knownNodes(pass *analyzers.Pass, reasons ...string) []cluster.Node {
	if need := analyzers.Kind(graph.Node); !need.Met(pass.Graph) {
		pass.Lacks(need)
		events := list.Filter(cluster.Events(pass.Graph).Reason(reasons...).List(), func(event cluster.Event) bool { return event.About().Kind == graph.Node })
		return list.Map(list.GroupBy(events, cluster.Event.About), func(group []cluster.Event) cluster.Node {
			return cluster.AsNode(&graph.Object{Ref: group[0].About(), Record: graph.Record{Span: graph.Span{File: group[0].File, Resolved: []byte("{}")}}})
		})
	}
	return cluster.Nodes(pass.Graph)
}

// displayName names a node at the start of a sentence.
func displayName(node cluster.Node) string {
	if node.IsControlPlane() {
		return "Control-plane node " + node.Name
	}
	return node.String()
}

// journalCommand reads a node's journal, which only oc can do.
func journalCommand(g *graph.Graph, node cluster.Node, flags string) []string {
	if cluster.Client(g) != "oc" {
		return nil
	}
	return []string{shell.Command("oc adm node-logs %s ", node.Name) + flags}
}

// quietPeriod is how long a problem that comes and goes must have been absent to count as ended.
const quietPeriod = time.Hour
