package olm

import (
	"mgtriage/cluster"
	"mgtriage/graph"
)

func catalogOperator(g *graph.Graph) graph.Ref {
	if upstream := (graph.Ref{Kind: graph.Deployment, Namespace: "olm", Name: "catalog-operator"}); g.Get(upstream) != nil {
		return upstream
	}
	return graph.Ref{Kind: graph.Deployment, Namespace: "openshift-operator-lifecycle-manager", Name: "catalog-operator"}
}

func catalogOperatorLog(g *graph.Graph) []string {
	return []string{cluster.Client(g) + " logs deployment/catalog-operator -n " + catalogOperator(g).Namespace}
}
