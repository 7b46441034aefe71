package scheduling

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// evaluation compares one template with the nodes.
type evaluation struct {
	graph *graph.Graph
	template
	all []*node
	// complete is set if all nodes are known, and short if the scheduler reports a lack of resources.
	complete, short bool
}

// filter is one constraint of a pod.
type filter struct {
	passes  func(*node) bool
	explain func(excluded []*node) Verdict
}

// run narrows the nodes down, and returns those that pass every filter. The verdict is that of the filter which excluded
// the last node, or else the last node that is in service. It is empty if a node that is in service passes.
func (e evaluation) run() (verdict Verdict, fitting []*node) {
	inService := func(n *node) bool { return n.outage(e.Tolerations) == "" }
	fitting = e.all
	if !slices.ContainsFunc(fitting, inService) {
		verdict = Verdict{Constraint: OutOfService, Evaluated: true}
	}
	for _, f := range e.filters() {
		var kept, excluded []*node
		for _, n := range fitting {
			if f.passes(n) {
				kept = append(kept, n)
			} else {
				excluded = append(excluded, n)
			}
		}
		if len(excluded) > 0 && (len(kept) == 0 || !verdict.Evaluated && !slices.ContainsFunc(kept, inService)) {
			verdict = f.explain(excluded)
			verdict.Evaluated, verdict.Excluded = true, list.Map(excluded, func(n *node) cluster.Node { return n.Node })
		}
		fitting = kept
	}
	return verdict, fitting
}

// filters puts first what is least likely to change, so that the verdict names a constraint only if the ones before it can be met.
func (e evaluation) filters() []filter {
	var filters []filter
	if e.Affinity != nil {
		filters = append(filters, e.nodeAffinity(Verdict{Constraint: NodeAffinity}, e.Affinity))
	}
	filters = append(filters, e.nodeSelector()...)
	for _, name := range e.Volumes {
		pv := e.graph.Get(graph.Ref{Kind: graph.PV, Name: name})
		if required, _ := graph.Field[*corev1.NodeSelector](pv, "spec", "nodeAffinity", "required"); required != nil {
			evidence := []graph.Evidence{pv.Evidence("spec", "nodeAffinity").Noting(pv.String())}
			filters = append(filters, e.nodeAffinity(Verdict{Constraint: VolumeAffinity, Volume: pv.Ref, Evidence: evidence}, required))
		}
	}
	filters = slices.Concat(filters,
		[]filter{e.taints(), fits(Allocatable, e.Requests, func(n *node) corev1.ResourceList { return n.allocatable })},
		list.Map(e.Ports, portIsFree), list.Map(e.AntiAffinity, e.antiAffinity))
	// These two rules can be met by a pod that was not collected.
	if e.complete && e.graph.Complete(graph.Pod, e.Namespace) {
		filters = slices.Concat(filters, list.Map(e.PodAffinity, e.podAffinity), list.Map(e.Spread, e.spread))
	}
	if e.short {
		filters = append(filters, fits(Resources, withPodSlot(e.Requests), func(n *node) corev1.ResourceList { return n.free() }))
	}
	return filters
}

// nodeSelector has a filter for each label. A label that no node has comes first, and one that the pod inherited comes last.
func (e evaluation) nodeSelector() []filter {
	rank := func(key string) int {
		if !nodeLabels(e.graph)[key][e.Selector[key]] {
			return 0
		}
		if _, inherited := e.Inherited[key]; inherited {
			return 2
		}
		return 1
	}
	keys := slices.SortedFunc(maps.Keys(e.Selector), func(a, b string) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b)) })
	return list.Map(keys, func(key string) filter {
		return filter{
			passes: func(n *node) bool {
				value, has := n.typed.Labels[key]
				return has && value == e.Selector[key]
			},
			explain: func([]*node) Verdict {
				v := Verdict{Constraint: NodeSelector, Wanted: key + "=" + e.Selector[key], Nowhere: rank(key) == 0}
				if v.Nowhere {
					v.Nearest = nearestLabels(e.graph, key, e.Selector[key])
				}
				return v
			},
		}
	})
}

// nodeAffinity evaluates the node affinity of a pod or a volume. As in the scheduler, a term that is not valid matches no node.
func (e evaluation) nodeAffinity(v Verdict, required *corev1.NodeSelector) filter {
	selector := nodeaffinity.NewLazyErrorNodeSelector(required)
	passes := func(n *node) bool {
		matches, _ := selector.Match(n.typed)
		return matches
	}
	return filter{passes, func([]*node) Verdict {
		if v.Wanted, v.Nowhere = formatTerms(required), !slices.ContainsFunc(e.all, passes); v.Nowhere {
			v.Nearest = nearestToTerms(e.graph, required)
		}
		return v
	}}
}

func (e evaluation) taints() filter {
	untolerated := func(n *node) []corev1.Taint {
		return slices.DeleteFunc(n.UntoleratedTaints(e.Tolerations), marksOutage)
	}
	return filter{func(n *node) bool { return len(untolerated(n)) == 0 }, func(excluded []*node) Verdict {
		// The control plane is normally tainted, so the taint of any other node says more.
		n := excluded[max(0, slices.IndexFunc(excluded, func(n *node) bool { return !slices.ContainsFunc(untolerated(n), reservesControlPlane) }))]
		taint := untolerated(n)[0]
		evidence := n.Evidence("spec", "taints", "key="+taint.Key, "key").Noting(n.String())
		return Verdict{Constraint: Taint, Wanted: taint.ToString(), Evidence: []graph.Evidence{evidence}}
	}}
}

// lacksWorkers reports whether the pod only asks for an ordinary node, and the cluster has none.
func (e evaluation) lacksWorkers(v Verdict) bool {
	key, _, _ := strings.Cut(strings.Replace(v.Wanted, ":", "=", 1), "=")
	reserved := func(n *node) bool { return slices.ContainsFunc(n.Taints(), reservesControlPlane) }
	_, wantsMaster := e.Selector["node-role.kubernetes.io/master"]
	_, wantsControlPlane := e.Selector["node-role.kubernetes.io/control-plane"]
	return len(list.Filter(e.all, reserved)) == len(e.all) && !wantsMaster && !wantsControlPlane &&
		(key == "node-role.kubernetes.io/worker" || v.Constraint == Taint && reservesControlPlane(corev1.Taint{Key: key}))
}

// withPodSlot adds to a pod's requests the one place that it takes among the pods of a node.
func withPodSlot(requests corev1.ResourceList) corev1.ResourceList {
	all := corev1.ResourceList{corev1.ResourcePods: *resource.NewQuantity(1, resource.DecimalSI)}
	maps.Copy(all, requests)
	return all
}

// fits compares requests with what each node has. A node that does not report its resources passes.
func fits(constraint Constraint, requests corev1.ResourceList, has func(*node) corev1.ResourceList) filter {
	names := slices.Sorted(maps.Keys(requests))
	amount := func(n *node, name corev1.ResourceName) *resource.Quantity { return new(has(n)[name]) }
	lacks := func(n *node) []corev1.ResourceName {
		return list.Filter(names, func(name corev1.ResourceName) bool { return amount(n, name).Cmp(requests[name]) < 0 })
	}
	return filter{func(n *node) bool { return len(n.allocatable) == 0 || len(lacks(n)) == 0 }, func(excluded []*node) Verdict {
		v := Verdict{Constraint: constraint}
		for _, name := range names {
			best := slices.MaxFunc(excluded, func(a, b *node) int { return amount(a, name).Cmp(*amount(b, name)) })
			if slices.Contains(lacks(best), name) {
				v.Shortages = append(v.Shortages, Shortage{name, requests[name], amount(best, name)})
				v.Evidence = append(v.Evidence, best.Evidence("status", "allocatable", string(name)).Noting("Allocatable on "+best.String()))
			}
		}
		if len(v.Shortages) == 0 {
			// Each resource is available on some node, but no node has all of them.
			short := list.Distinct(slices.Concat(list.Map(excluded, lacks)...))
			v.Shortages = list.Map(short, func(name corev1.ResourceName) Shortage { return Shortage{Name: name, Requested: requests[name]} })
		}
		return v
	}}
}
