package cluster

import (
	"slices"
	"strings"

	"mgtriage/graph"
)

type domainKey struct{ domain string }

// IsOpenShift reports whether anything in the input is particular to OpenShift.
func IsOpenShift(g *graph.Graph) bool {
	return g.Collector.OpenShift || hasGroupOrNamespace(g, "openshift.io", "openshift-")
}

// IsRancher reports whether anything in the input is particular to Rancher.
func IsRancher(g *graph.Graph) bool { return hasGroupOrNamespace(g, "cattle.io", "cattle-") }

// IsOtherDistribution reports whether the input is visibly not from OpenShift, which marks each of its Nodes and Namespaces.
// A paste or a table may only have left those marks out.
func IsOtherDistribution(g *graph.Graph) bool {
	g = g.Untraced()
	return !IsOpenShift(g) && graph.Memo(g, otherDistributionKey{}, func() bool {
		objects := slices.Concat(g.List(graph.Node), g.List(graph.Namespace))
		isWhole := func(object *graph.Object) bool { return object.Text("metadata", "uid") != "" }
		isMarked := func(object *graph.Object) bool { return object.Mentions("openshift.io/") }
		return (IsRancher(g) || slices.ContainsFunc(objects, isWhole)) && !slices.ContainsFunc(objects, isMarked)
	})
}

type otherDistributionKey struct{}

func hasGroupOrNamespace(g *graph.Graph, domain, namespacePrefix string) bool {
	g = g.Untraced()
	return graph.Memo(g, domainKey{domain}, func() bool {
		return slices.ContainsFunc(g.Kinds(), func(kind graph.Kind) bool {
			return strings.HasSuffix(kind.Group(), domain) || slices.ContainsFunc(g.List(kind), func(object *graph.Object) bool {
				return strings.HasPrefix(object.Namespace, namespacePrefix)
			})
		})
	})
}
