package mco

import (
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	keepOnePool = "Remove the labels of all but one of the custom pools from the node. The node reboots if the remaining pool has a different config."
	joinPool    = "Give the node the role label of a pool. The node reboots if that pool has a different config."
)

var multipleRoles = lazy.Regexp(`node (\S+) belongs to \d+ custom roles`)

var multipleRoleErrors = sync.OnceValue(func() *graph.LogPattern {
	return &graph.LogPattern{
		Scopes:   controllerLogs(),
		Literals: []string{"custom roles, cannot proceed"},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			if match := multipleRoles().FindSubmatch(line); match != nil {
				return graph.LogDetail{Key: string(match[1])}, true
			}
			return graph.LogDetail{}, false
		},
	}
})

func nodeInMultiplePools() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "mco/node-in-multiple-pools",
		Title: "A node is selected by several custom MachineConfigPools",
		Explanation: "A node can be in the worker pool and in one custom pool. If more pools select it, " +
			"the Machine Config Controller ignores the node, and it receives no further configuration or release.",
		Remedy:   keepOnePool,
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.AnyOf(analyzers.Kind(graph.MachineConfigPool), analyzers.Log(multipleRoleErrors()))},
		Role:     analyzers.Risk,
		Reads:    []graph.Kind{graph.Node},
		Run:      reportMultiplePools,
	}
}

func reportMultiplePools(pass *analyzers.Pass) {
	selectedBy := customPoolsByNode(pass.Graph)
	describe := func(node graph.Ref, pools string, evidence ...graph.Evidence) analyzers.Diagnosis {
		return analyzers.Diagnosis{
			Title:     node.String() + " is selected by " + pools,
			PastTitle: node.String() + " was selected by " + pools,
			Actions:   []analyzers.Action{{Text: keepOnePool, Risks: analyzers.RebootsNode, On: node}},
			Subjects:  []graph.Ref{node},
			Evidence:  evidence,
		}
	}
	for _, node := range pass.List(graph.Node) {
		if pools := selectedBy[node.Ref]; len(pools) > 1 {
			pass.Report(describe(node.Ref, "the custom pools "+prose.List(cluster.Names(pools), 3), list.Map(pools, func(pool *graph.Object) graph.Evidence {
				return pool.Evidence("spec", "nodeSelector").Noting(pool.String() + " selects the node")
			})...))
		}
	}
	// The controller repeats the error for as long as it applies.
	for _, match := range pass.Matches(multipleRoleErrors()) {
		node, tally := graph.Ref{Kind: graph.Node, Name: match.Key}, pass.Window(cluster.DrainRetryInterval).Tally(match)
		if corrected := len(selectedBy[node]) == 1; match.Key != "" && tally.Count > 0 && !corrected {
			d := describe(node, "several custom pools", tally.Latest.Evidence())
			d.Since, d.LastSeen = pass.Window(24*time.Hour).Tally(match).First, tally.Last
			pass.Report(d)
		}
	}
}

func customPoolsByNode(g *graph.Graph) map[graph.Ref][]*graph.Object {
	selectedBy := map[graph.Ref][]*graph.Object{}
	for _, pool := range g.List(graph.MachineConfigPool) {
		selector, _ := graph.Field[*metav1.LabelSelector](pool, "spec", "nodeSelector")
		if selector == nil || len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 || slices.Contains([]string{"master", "worker", "arbiter"}, pool.Name) {
			continue
		}
		for _, node := range g.Select(graph.Node, "", selector) {
			selectedBy[node.Ref] = append(selectedBy[node.Ref], pool)
		}
	}
	return selectedBy
}

func nodeWithoutPool() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "mco/node-without-pool",
		Title: "A node is not in any MachineConfigPool",
		Explanation: "No pool selects the node, usually because its worker role label was removed. " +
			"The node receives no further configuration or release, and no pool reports this.",
		Remedy:   joinPool,
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Kind(graph.MachineConfigPool), analyzers.Kind(graph.Node)},
		Role:     analyzers.Risk,
		Run:      reportNodesWithoutPool,
	}
}

func reportNodesWithoutPool(pass *analyzers.Pass) {
	// If the pools count every node, a node that seems to have no pool is in one that was not collected.
	counted := 0
	for _, pool := range cluster.Pools(pass.Graph) {
		counted += pool.Machines
	}
	if counted >= len(pass.List(graph.Node)) {
		return
	}
	for _, node := range pass.List(graph.Node) {
		former := pass.Get(graph.Ref{Kind: graph.MachineConfigPool, Name: cluster.PoolName(pass.Graph, node)})
		if pass.PoolOf(node) != nil || former == nil || !former.Has("spec", "nodeSelector") || !cluster.Elapsed(node, node.Created(), time.Hour).Possibly() {
			continue
		}
		pass.Report(analyzers.Diagnosis{
			Title:    node.String() + " is not in any MachineConfigPool",
			Summary:  "The node has a config of pool " + former.Name + ", but that pool no longer selects it. It receives no further configuration or release.",
			Commands: []string{cluster.Command(pass.Graph, "get", node.Ref) + " --show-labels"},
			Actions:  []analyzers.Action{{Text: joinPool, Risks: analyzers.RebootsNode, On: node.Ref}},
			Subjects: []graph.Ref{node.Ref},
			Evidence: []graph.Evidence{node.Evidence("metadata", "labels").Noting("No pool selects these labels"), annotationEvidence(node, desiredAnnotation)},
		})
	}
}
