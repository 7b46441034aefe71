package cluster

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// NearMiss is a running pod that a Service does not select, although it seems to be meant to.
type NearMiss struct {
	Pod Pod
	// Wanted is the part of the selector that the pod does not meet, and Found is what the pod has in its place.
	Wanted, Found labels.Set
	// Misspelled is set if the two differ only by typing errors.
	Misspelled bool
}

// NearMissOf finds the pod for which a Service without pods seems to be meant. It finds none
// if a workload would create matching pods, because that workload is then scaled down or has a problem of its own.
func NearMissOf(g *graph.Graph, service *graph.Object) (NearMiss, bool) {
	selector := SelectorOf(service)
	if len(selector) == 0 || len(SelectedBy(g, service)) > 0 {
		return NearMiss{}, false
	}
	// Text may not show every pod or its labels. The Service's empty list of endpoints is then the proof that it selects none.
	provenEmpty := service.Partial() && len(endpointRecords(g, service.Ref)) > 0
	unlabelled := func(pod *graph.Object) bool { return !pod.ShowsAll("metadata", "labels") }
	if !provenEmpty && (!g.Complete(graph.Pod, service.Namespace) || slices.ContainsFunc(g.ListIn(graph.Pod, service.Namespace), unlabelled)) {
		return NearMiss{}, false
	}
	candidates, compiled := backendCandidatesIn(g, service.Namespace), selector.AsSelector()
	if slices.ContainsFunc(candidates.templates, func(template labels.Set) bool { return compiled.Matches(template) }) {
		return NearMiss{}, false
	}
	var best NearMiss
	for _, pod := range candidates.unselected {
		// A table shows a pod as ready even after its node has failed and it has lost its endpoints.
		mayHost := func(node Node) bool {
			return node.Down() && (NodeOf(pod.Object) == node.Ref || !pod.Shows("spec", "nodeName"))
		}
		if unlabelled(pod.Object) && (pod.Ready() != Yes || slices.ContainsFunc(Nodes(g), mayHost)) {
			continue
		}
		miss := compareLabels(selector, pod)
		related := StableOwner(g, pod.Ref).Name == service.Name || len(miss.Wanted) < len(selector) && len(g.EdgesInto(service.Ref, graph.Route)) > 0
		if (miss.Misspelled || related) && (best.Wanted == nil || miss.Misspelled && !best.Misspelled) {
			best = miss
		}
	}
	return best, best.Wanted != nil
}

// backendCandidates is what a Service of one namespace could be meant for.
type backendCandidates struct {
	templates []labels.Set
	// unselected holds one running pod of each workload that no Service with a cluster IP selects.
	unselected []Pod
}

type backendCandidatesKey struct{ namespace string }

func backendCandidatesIn(g *graph.Graph, namespace string) backendCandidates {
	return graph.Memo(g, backendCandidatesKey{namespace}, func() (c backendCandidates) {
		for _, kind := range []graph.Kind{graph.Deployment, graph.DeploymentConfig, graph.StatefulSet, graph.DaemonSet} {
			for _, workload := range g.ListIn(kind, namespace) {
				template, _ := graph.Field[labels.Set](workload, "spec", "template", "metadata", "labels")
				c.templates = append(c.templates, template)
			}
		}
		seen := map[graph.Ref]bool{}
		for _, service := range g.ListIn(graph.Service, namespace) {
			if service.Text("spec", "clusterIP") != corev1.ClusterIPNone {
				for _, pod := range SelectedBy(g, service) {
					seen[StableOwner(g, pod.Ref)] = true
				}
			}
		}
		for _, pod := range list.Map(g.ListIn(graph.Pod, namespace), AsPod) {
			if owner := StableOwner(g, pod.Ref); !seen[owner] && pod.Phase() == corev1.PodRunning {
				seen[owner], c.unselected = true, append(c.unselected, pod)
			}
		}
		return c
	})
}

func compareLabels(selector labels.Set, pod Pod) NearMiss {
	miss, own := NearMiss{Pod: pod, Wanted: labels.Set{}, Found: labels.Set{}, Misspelled: true}, pod.Labels()
	for key, wanted := range selector {
		value, has := own[key]
		if has && value == wanted {
			continue
		}
		if miss.Wanted[key] = wanted; has {
			miss.Found[key], miss.Misspelled = value, miss.Misspelled && isTypo(wanted, value)
			continue
		}
		keys := slices.Sorted(maps.Keys(own))
		at := slices.IndexFunc(keys, func(other string) bool { return own[other] == wanted && selector[other] == "" })
		if at >= 0 {
			miss.Found[keys[at]] = wanted
		}
		miss.Misspelled = miss.Misspelled && at >= 0 && isTypo(key, keys[at])
	}
	return miss
}

// isTypo reports whether two words differ by one slip. Words that differ in a number, as versions and ordinals do, are different words.
func isTypo(a, b string) bool {
	const minLength = 3
	return max(len(a), len(b)) >= minLength && digitsOf(a) == digitsOf(b) && edlib.OSADamerauLevenshteinDistance(strings.ToLower(a), strings.ToLower(b)) <= 1
}

func digitsOf(word string) string {
	return strings.Join(strings.FieldsFunc(word, func(c rune) bool { return !unicode.IsDigit(c) }), "")
}
