// Package metallb checks why MetalLB gives a Service no address, or does not announce it.
package metallb

import (
	"cmp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const (
	poolKind             graph.Kind = "IPAddressPool.metallb.io"
	l2AdvertisementKind  graph.Kind = "L2Advertisement.metallb.io"
	bgpAdvertisementKind graph.Kind = "BGPAdvertisement.metallb.io"
	peerKind             graph.Kind = "BGPPeer.metallb.io"

	// grace gives an administrator time to create resources that belong together.
	grace    = 2 * time.Minute
	maxNamed = 4
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{notDeployed(), serviceWithoutAddress(), poolNotAnnounced(), localServiceNotAnnounced(), forwardingRestricted()}
}

func needPools() []analyzers.Need { return []analyzers.Need{analyzers.Kind(poolKind).IfPresent()} }

// listed reports whether the input has every object of one of MetalLB's kinds. A must-gather collects them together, and has no file for an empty list.
func listed(g *graph.Graph, kind graph.Kind) bool {
	return g.Collected(kind) || g.Collector.Full && g.Collected(poolKind)
}

func settled(object *graph.Object) bool {
	return object.ShowsAll("spec") && cluster.Elapsed(object, object.Created(), grace).Possibly()
}

func stringsAt(object *graph.Object, path ...string) []string {
	values, _ := graph.Field[[]string](object, path...)
	return values
}

func selectorsAt(object *graph.Object, path ...string) []metav1.LabelSelector {
	values, _ := graph.Field[[]metav1.LabelSelector](object, path...)
	return values
}

func anyMatches(selectors []metav1.LabelSelector, object *graph.Object) bool {
	return slices.ContainsFunc(selectors, func(selector metav1.LabelSelector) bool { return graph.Matches(&selector, object) })
}

// annotation reads one of MetalLB's annotations under its present or its earlier prefix.
func annotation(service *graph.Object, name string) string {
	return cmp.Or(service.Annotation("metallb.io/"+name), service.Annotation("metallb.universe.tf/"+name))
}

func workloadsNamed(g *graph.Graph, kind graph.Kind, namespace, suffix string) []*graph.Object {
	return list.Filter(g.ListIn(kind, namespace), func(workload *graph.Object) bool { return strings.HasSuffix(workload.Name, suffix) })
}

// routedBy returns the IngressController, if any, whose routers are behind a Service.
func routedBy(service graph.Ref) []graph.Ref {
	if name, isRouter := strings.CutPrefix(service.Name, "router-"); isRouter && service.Namespace == "openshift-ingress" {
		return []graph.Ref{cluster.IngressControllerRef(name)}
	}
	return nil
}
