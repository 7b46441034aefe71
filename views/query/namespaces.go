package query

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/glob"
	"mgtriage/internal/list"
	"mgtriage/internal/nearest"
	"mgtriage/views/kinds"
)

// CheckNamespace fails for a namespace that is not in the input, and suggests the nearest names.
func CheckNamespace(g *graph.Graph, namespace string) error {
	if namespace == "" || slices.Contains(Namespaces(g), namespace) {
		return nil
	}
	for _, info := range kinds.Of(g) {
		if g.Complete(info.Kind, namespace) && !g.Complete(info.Kind, "") {
			return nil
		}
	}
	return fmt.Errorf("namespace %q was not collected%s", namespace, nearest.Hint(nearest.Matches(namespace, Namespaces(g))))
}

// CheckNamespaces is CheckNamespace for a list of patterns, each of which must match a namespace.
func CheckNamespaces(g *graph.Graph, patterns string) error {
	for pattern := range strings.SplitSeq(patterns, ",") {
		if !glob.IsPattern(pattern) {
			if err := CheckNamespace(g, pattern); err != nil {
				return err
			}
		} else if !slices.ContainsFunc(Namespaces(g), func(name string) bool { return glob.Match(pattern, name) }) {
			return fmt.Errorf("no namespace that was collected matches %q", pattern)
		}
	}
	return nil
}

type namespacesKey struct{}

// Namespaces lists, in order, the namespaces that any object or log shows.
func Namespaces(g *graph.Graph) []string {
	return graph.Memo(g, namespacesKey{}, func() []string {
		seen := map[string]bool{}
		for _, kind := range g.Kinds() {
			for _, object := range g.List(kind) {
				if seen[object.Namespace] = true; kind == graph.Namespace {
					seen[object.Name] = true
				}
			}
		}
		for _, log := range g.Logs() {
			seen[log.Namespace] = true
		}
		delete(seen, "")
		return slices.Sorted(maps.Keys(seen))
	})
}

// NamespacesOf returns the namespaces in which a ClusterOperator works, or the name of a Namespace. It is nil for any other object.
func NamespacesOf(g *graph.Graph, ref graph.Ref) []string {
	switch ref.Kind {
	case graph.Namespace:
		return []string{ref.Name}
	case graph.ClusterOperator:
		own := "openshift-" + strings.TrimPrefix(ref.Name, "openshift-")
		namespaces := []string{own + "-operator", own}
		if operator := g.Get(ref); operator != nil {
			for _, edge := range g.Edges(operator) {
				if edge.To.Kind == graph.Namespace {
					namespaces = append(namespaces, edge.To.Name)
				}
			}
		}
		return list.Distinct(namespaces)
	}
	return nil
}
