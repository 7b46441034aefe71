package analyzers

import (
	"mgtriage/graph"
	"mgtriage/internal/kube"
)

// routeToNode is the longest chain of dependencies that a focus follows: Route, Service, Pod, Node.
const routeToNode = 3

// Focus names what a customer complains about: a namespace, or an object in any namespace.
type Focus struct {
	Kind graph.Kind
	Name string
}

// focusOn returns a test for whether an object is in focus, belongs to one that is, or is one that those depend on.
func focusOn(g *graph.Graph, focus []Focus) func(graph.Ref) bool {
	named := func(ref graph.Ref) bool {
		for _, f := range focus {
			if f.Kind == graph.Namespace && f.Name == ref.Namespace {
				return true
			}
			for _, candidate := range []graph.Ref{ref, kube.StableOwner(g, ref)} {
				if f == (Focus{candidate.Kind, candidate.Name}) {
					return true
				}
			}
		}
		return false
	}
	if len(focus) == 0 {
		return named
	}
	dependencies := map[graph.Ref]bool{}
	var follow func(object *graph.Object, hops int)
	follow = func(object *graph.Object, hops int) {
		for _, edge := range g.Edges(object) {
			dependencies[edge.To] = true
			if next := g.Get(edge.To); next != nil && hops > 1 && (edge.Relation == graph.SendsTo || edge.Relation == graph.Selects) {
				follow(next, hops-1)
			}
		}
	}
	for _, kind := range g.Kinds() {
		for _, object := range g.List(kind) {
			if kind != graph.Event && named(object.Ref) {
				follow(object, routeToNode)
			}
		}
	}
	return func(ref graph.Ref) bool {
		return dependencies[ref] || dependencies[graph.Ref{Kind: graph.Namespace, Name: ref.Namespace}] || named(ref)
	}
}
