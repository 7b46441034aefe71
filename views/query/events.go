package query

import (
	"slices"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/views/kinds"
	"mgtriage/views/table"
)

// EventsOf returns the events about an object, oldest first. For an operator or a Namespace, it adds the events in its namespaces.
func EventsOf(g *graph.Graph, ref graph.Ref) []*graph.Object {
	own, namespaces := table.OldestFirst(cluster.Events(g).About(ref).List()), NamespacesOf(g, ref)
	if namespaces == nil {
		return own
	}
	isOwn := map[*graph.Object]bool{}
	for _, event := range own {
		isOwn[event] = true
	}
	return table.OldestFirst(list.Filter(cluster.Events(g).List(), func(event cluster.Event) bool {
		return isOwn[event.Object] || slices.Contains(namespaces, event.Namespace)
	}))
}

// Subject returns the object that a target means. It can be one that was deleted, because its events remain.
func Subject(g *graph.Graph, target Target, namespace string) (graph.Ref, error) {
	object, err := One(g, target, namespace)
	if kind, unknown := kinds.Resolve(g, target.Kind); unknown == nil && (err != nil || object.Name != target.Name) {
		if gone := namedInEvents(g, kind, namespace, target.Name); len(gone) == 1 {
			return gone[0], nil
		}
	}
	if err != nil {
		return graph.Ref{}, err
	}
	return object.Ref, nil
}

// namedInEvents lists the objects of a kind and name that events are about, whether or not they were collected.
func namedInEvents(g *graph.Graph, kind graph.Kind, namespace, name string) []graph.Ref {
	var refs []graph.Ref
	for _, event := range table.List(g, graph.Event, namespace) {
		if about := graph.InvolvedObject(event); about.Kind == kind && about.Name == name && !slices.Contains(refs, about) {
			refs = append(refs, about)
		}
	}
	return refs
}
