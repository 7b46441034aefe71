package describe

import (
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/views/status"
)

// load writes what the pods on a node request, as "oc describe node" does.
func (w *writer) load() {
	if w.object.Kind != graph.Node {
		return
	}
	if load := status.LoadOf(w.graph, cluster.AsNode(w.object)); load != nil {
		cells := load.Cells()
		w.WriteString("\nAllocated resources:\n")
		w.rows("  ", [][]string{{"RESOURCE", "REQUESTS", "LIMITS"}, {"cpu", cells[1], cells[2]}, {"memory", cells[3], cells[4]}, {"pods", cells[0]}})
		w.WriteString("  " + status.LoadNote + "\n")
	}
}
