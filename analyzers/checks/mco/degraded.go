package mco

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
)

// degradedNode is a node that cannot apply its machine config. The Node need not have been collected.
// Its name and its pool are "" if the input does not show them.
type degradedNode struct {
	graph.Ref
	pool     string
	message  string
	reason   reason
	evidence graph.Evidence
	// first and last are set if the reason comes from events or log lines.
	first, last time.Time
}

type degradedNodesKey struct{ window graph.Window }

// degradedNodes joins, by node name, what the Nodes, their pools and their daemons report.
func degradedNodes(pass *analyzers.Pass) []degradedNode {
	return graph.Memo(pass.Graph, degradedNodesKey{pass.Window(0)}, func() []degradedNode {
		found, unnamed := degradedByStatus(pass.Graph)
		for _, reported := range reportedErrors(pass, found) {
			if known := found[reported.Name]; reported.Name == "" {
				unnamed = append(unnamed, reported)
			} else if known.reason == otherReason {
				reported.pool = cmp.Or(known.pool, cluster.PoolName(pass.Graph, pass.Get(reported.Ref)))
				found[reported.Name] = reported
			}
		}
		return withUnnamed(slices.SortedFunc(maps.Values(found), func(a, b degradedNode) int { return a.Compare(b.Ref) }), unnamed)
	})
}

func degradedByStatus(g *graph.Graph) (byName map[string]degradedNode, unnamed []degradedNode) {
	byName = map[string]degradedNode{}
	for _, pool := range g.List(graph.MachineConfigPool) {
		for _, node := range namedByPool(pool) {
			byName[node.Name] = node
		}
		unnamed = append(unnamed, unnamedByPool(pool)...)
	}
	for _, object := range g.List(graph.Node) {
		if node, degraded := readNode(g, object); degraded && (node.reason != otherReason || byName[node.Name].message == "") {
			node.pool = cmp.Or(byName[node.Name].pool, cluster.PoolName(g, object))
			byName[node.Name] = node
		}
	}
	return byName, unnamed
}

// withUnnamed gives a reason that names no node to the only degraded node, if that node has
// no known reason. Otherwise the reason is added separately, unless a named node already has it.
func withUnnamed(nodes, unnamed []degradedNode) []degradedNode {
	for _, other := range unnamed {
		switch {
		case slices.ContainsFunc(nodes, func(node degradedNode) bool { return node.reason == other.reason }):
		case len(nodes) == 1 && nodes[0].reason == otherReason && (other.pool == "" || other.pool == nodes[0].pool):
			other.Ref, other.pool = nodes[0].Ref, nodes[0].pool
			nodes[0] = other
		case other.pool != "", len(nodes) == 0:
			nodes = append(nodes, other)
		}
	}
	return nodes
}

const isReporting = " is reporting: "

// unnamedByPool reads the conditions in which a pool gives a reason without naming a node.
// Newer releases reject an unreconcilable change when they render it.
func unnamedByPool(pool *graph.Object) []degradedNode {
	var nodes []degradedNode
	for _, condition := range pool.Conditions() {
		found := reasonOf(condition.Message)
		if condition.True() && (condition.Type == "NodeDegraded" && found != otherReason && !strings.Contains(condition.Message, isReporting) ||
			condition.Type == "RenderDegraded" && found == unreconcilable) {
			nodes = append(nodes, degradedNode{pool: pool.Name, message: condition.Message, reason: found, evidence: pool.ConditionEvidence(condition.Type)})
		}
	}
	return nodes
}

// namedByPool reads a pool's list of `Node NAME is reporting: "MESSAGE"`.
func namedByPool(pool *graph.Object) []degradedNode {
	condition := pool.Condition("NodeDegraded")
	if !condition.True() {
		return nil
	}
	evidence := pool.ConditionEvidence("NodeDegraded")
	var nodes []degradedNode
	parts := strings.Split(condition.Message, isReporting)
	for i, message := range parts[1:] {
		if quoted, err := strconv.QuotedPrefix(message); err == nil {
			message, _ = strconv.Unquote(quoted)
		}
		ref := graph.Ref{Kind: graph.Node, Name: lastWord(parts[i])}
		nodes = append(nodes, degradedNode{Ref: ref, pool: pool.Name, message: message, reason: reasonOf(message), evidence: evidence})
	}
	return nodes
}

func readNode(g *graph.Graph, object *graph.Object) (node degradedNode, degraded bool) {
	node.Ref = object.Ref
	if cluster.AsNode(object).ConfigDegraded() {
		degraded, node.message = true, object.Annotation(reasonAnnotation)
		node.reason, node.evidence = reasonOf(node.message), annotationEvidence(object, reasonAnnotation)
		if node.message == "" {
			node.evidence = annotationEvidence(object, stateAnnotation)
		}
		if object.Annotation(stateAnnotation) == "Unreconcilable" {
			node.reason = unreconcilable
		}
	}
	for _, key := range []string{currentAnnotation, desiredAnnotation} {
		config := graph.Ref{Kind: graph.MachineConfig, Name: object.Annotation(key)}
		if node.reason == otherReason && config.Name != "" && g.Get(config) == nil && hasEveryConfig(g, object) {
			degraded, node.reason, node.evidence = true, configMissing, annotationEvidence(object, key).Noting(config.String()+" does not exist")
		}
	}
	return node, degraded
}

// hasEveryConfig reports whether a MachineConfig that was not collected is known not to exist.
// A complete must-gather that has the config of the node's pool has all MachineConfigs.
func hasEveryConfig(g *graph.Graph, node *graph.Object) bool {
	pool := g.PoolOf(node)
	return pool != nil && g.Get(graph.Ref{Kind: graph.MachineConfig, Name: pool.Text("spec", "configuration", "name")}) != nil &&
		(g.Complete(graph.MachineConfig, "") || g.Collector.Full && len(g.Gaps) == 0)
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }
