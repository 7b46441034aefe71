package engine

import (
	"maps"
	"slices"

	"mgtriage/finding"
	"mgtriage/graph"
)

// maxSingleObjects bounds the objects of a kind that are named one by one. The rest count as not collected.
const maxSingleObjects = 200

// coverage groups the kinds that were collected in the same places.
func coverage(g *graph.Graph) []finding.Coverage {
	kinds := graph.KnownKinds()
	namespaces := map[string]bool{}
	for _, kind := range g.Kinds() {
		if factsOf(kind) != nil {
			kinds = append(kinds, kind)
		}
		for _, inNamespace := range g.ByNamespace(kind) {
			if namespace := inNamespace[0].Namespace; namespace != "" && kind != graph.Namespace {
				namespaces[namespace] = true
			}
		}
	}
	for _, namespace := range g.List(graph.Namespace) {
		namespaces[namespace.Name] = true
	}
	slices.Sort(kinds)

	covered := []finding.Coverage{}
	ordered := slices.Sorted(maps.Keys(namespaces))
	for _, kind := range slices.Compact(kinds) {
		places := placesOf(g, kind, ordered)
		if same := slices.IndexFunc(covered, func(c finding.Coverage) bool { return slices.Equal(c.Places, places) }); same >= 0 {
			covered[same].Kinds = append(covered[same].Kinds, string(kind))
		} else if len(places) > 0 {
			covered = append(covered, finding.Coverage{Kinds: []string{string(kind)}, Places: places})
		}
	}
	return covered
}

func placesOf(g *graph.Graph, kind graph.Kind, namespaces []string) []string {
	if g.Complete(kind, "") {
		return []string{finding.WholeCluster}
	}
	var places []string
	for _, namespace := range namespaces {
		if g.Complete(kind, namespace) {
			places = append(places, namespace+finding.WholeNamespace)
		}
	}
	limit := len(places) + maxSingleObjects
	for _, objects := range g.ByNamespace(kind) {
		if g.Complete(kind, objects[0].Namespace) {
			continue
		}
		for _, object := range objects[:min(len(objects), limit-len(places))] {
			places = append(places, object.Namespace+"/"+object.Name)
		}
	}
	return places
}
