package signature

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
)

// values are what fills a template.
type values map[string]string

func builtInValues() []string {
	return []string{
		"kind", "namespace", "name", "object", "owner", "node", "pod", "container", "image", "unit",
		"reason", "alert", "subjects", "count", "version", "platform",
	}
}

// valuesOf returns what a signature's text can say about an object.
func valuesOf(g *graph.Graph, ref graph.Ref) values {
	v := values{"kind": ref.Kind.Name(), "namespace": ref.Namespace, "name": ref.Name, "object": ref.String(), "owner": cluster.StableOwner(g, ref).String()}
	if ref.Kind == graph.Node {
		v["node"] = ref.Name
	}
	if ref.Kind == graph.Pod {
		v["pod"] = ref.Name
		if pod := g.Get(ref); pod != nil {
			v["node"] = cluster.NodeOf(pod).Name
		}
	}
	return v
}

// fillIn sets the values that are still empty.
func (v values) fillIn(others values) {
	for name, value := range others {
		v[name] = cmp.Or(v[name], value)
	}
}

// fillInCaptures is fillIn without the values that describe another object.
func (v values) fillInCaptures(others values) {
	for name, value := range others {
		if !slices.Contains(builtInValues(), name) {
			v[name] = cmp.Or(v[name], value)
		}
	}
}

func (v values) key(names stringList) string {
	var key strings.Builder
	for _, name := range names {
		if v[name] != "" {
			key.WriteString(name + "=" + v[name] + " ")
		}
	}
	return key.String()
}
