package scheduling

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

func portIsFree(port hostPort) filter {
	holderOn := func(n *node) cluster.Pod {
		if at := slices.IndexFunc(n.ports(), func(held heldPort) bool { return held.conflictsWith(port) }); at >= 0 {
			return n.ports()[at].holder
		}
		return cluster.Pod{}
	}
	return heldBy(Verdict{Constraint: HostPort, Wanted: port.String()}, holderOn)
}

// heldBy excludes the nodes from which another pod keeps this one.
func heldBy(v Verdict, holderOn func(*node) cluster.Pod) filter {
	return filter{func(n *node) bool { return holderOn(n).Object == nil }, func(excluded []*node) Verdict {
		v.Holders = list.Distinct(list.Map(excluded[:min(len(excluded), maxListed)], holderOn))
		return v
	}}
}

type portHoldersKey struct{ port hostPort }

// collectedHolders finds the holders without the nodes. It cannot tell whether they run where the pod could.
func (e evaluation) collectedHolders(v Verdict) []cluster.Pod {
	var pods []*graph.Object
	switch {
	case v.Constraint == HostPort && len(e.Ports) > 0:
		pods = graph.Memo(e.graph, portHoldersKey{e.Ports[0]}, func() []*graph.Object {
			return list.Filter(e.graph.List(graph.Pod), func(pod *graph.Object) bool {
				return pod.Mentions("hostPort") && isPlaced(pod) && slices.ContainsFunc(hostPortsOf(specOf(pod)), e.Ports[0].conflictsWith)
			})
		})
	case v.Constraint == AntiAffinity && v.Wanted != "" && len(e.AntiAffinity[0].Namespaces) == 0:
		pods = list.Filter(e.graph.Select(graph.Pod, e.Namespace, e.AntiAffinity[0].LabelSelector), isPlaced)
	}
	return list.Map(pods[:min(len(pods), maxListed)], cluster.AsPod)
}

func isPlaced(pod *graph.Object) bool {
	return cluster.NodeOf(pod).Name != "" && !cluster.AsPod(pod).Finished()
}

type nodesByNameKey struct{}

// peers returns the scheduled pods that a selector matches, by the value that their node has for a topology key.
func (e evaluation) peers(namespaces []string, selector *metav1.LabelSelector, key string, counts func(*node, *graph.Object) bool) map[string][]cluster.Pod {
	byName := graph.Memo(e.graph, nodesByNameKey{}, func() map[string]*node {
		byName := map[string]*node{}
		for _, n := range e.all {
			byName[n.Name] = n
		}
		return byName
	})
	if len(namespaces) == 0 {
		namespaces = []string{e.Namespace}
	}
	domains := map[string][]cluster.Pod{}
	for _, namespace := range namespaces {
		for _, pod := range e.graph.Select(graph.Pod, namespace, selector) {
			if n := byName[cluster.NodeOf(pod).Name]; n != nil && n.hasLabel(key) && counts(n, pod) {
				domains[n.typed.Labels[key]] = append(domains[n.typed.Labels[key]], cluster.AsPod(pod))
			}
		}
	}
	return domains
}

func (n *node) hasLabel(key string) bool {
	_, has := n.typed.Labels[key]
	return has
}

func (e evaluation) selectsItself(selector *metav1.LabelSelector) bool {
	compiled, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && compiled.Matches(labels.Set(e.Labels))
}

func (e evaluation) antiAffinity(term corev1.PodAffinityTerm) filter {
	domains := e.peers(term.Namespaces, term.LabelSelector, term.TopologyKey, (*node).hosts)
	return heldBy(Verdict{Constraint: AntiAffinity, Wanted: term.TopologyKey, Peers: metav1.FormatLabelSelector(term.LabelSelector)}, func(n *node) cluster.Pod {
		if pods := domains[n.typed.Labels[term.TopologyKey]]; len(pods) > 0 && n.hasLabel(term.TopologyKey) {
			return pods[0]
		}
		return cluster.Pod{}
	})
}

func (e evaluation) podAffinity(term corev1.PodAffinityTerm) filter {
	domains := e.peers(term.Namespaces, term.LabelSelector, term.TopologyKey, (*node).hosts)
	unknown := term.NamespaceSelector != nil ||
		slices.ContainsFunc(term.Namespaces, func(namespace string) bool { return !e.graph.Complete(graph.Pod, namespace) })
	// The first pod of a group that wants to stay together may go anywhere.
	anywhere := unknown || len(domains) == 0 && e.selectsItself(term.LabelSelector)
	return filter{
		func(n *node) bool {
			return n.hasLabel(term.TopologyKey) && (anywhere || len(domains[n.typed.Labels[term.TopologyKey]]) > 0)
		},
		func([]*node) Verdict {
			return Verdict{Constraint: PodAffinity, Wanted: term.TopologyKey, Peers: metav1.FormatLabelSelector(term.LabelSelector)}
		},
	}
}

func (e evaluation) spread(c corev1.TopologySpreadConstraint) filter {
	selector := c.LabelSelector.DeepCopy()
	for _, key := range c.MatchLabelKeys {
		if value, has := e.Labels[key]; has && selector != nil {
			metav1.AddLabelToSelector(selector, key, value)
		}
	}
	eligible, counts, self := e.countsForSpread(c), map[string]int{}, 0
	pods := e.peers(nil, selector, c.TopologyKey, func(n *node, pod *graph.Object) bool { return eligible(n) && n.hosts(pod) && pod.Deleted().IsZero() })
	for _, n := range list.Filter(e.all, eligible) {
		counts[n.typed.Labels[c.TopologyKey]] = len(pods[n.typed.Labels[c.TopologyKey]])
	}
	fewest := 0
	if len(counts) > 0 && (c.MinDomains == nil || len(counts) >= int(*c.MinDomains)) {
		fewest = slices.Min(slices.Collect(maps.Values(counts)))
	}
	if e.selectsItself(selector) {
		self = 1
	}
	hasKey := func(n *node) bool { return n.hasLabel(c.TopologyKey) }
	return filter{
		func(n *node) bool {
			return hasKey(n) && counts[n.typed.Labels[c.TopologyKey]]+self-fewest <= int(c.MaxSkew)
		},
		func(excluded []*node) Verdict {
			v := Verdict{Constraint: Spread, Wanted: c.TopologyKey, MaxSkew: int(c.MaxSkew)}
			if slices.ContainsFunc(excluded, hasKey) {
				v.Domains = counts
			}
			return v
		},
	}
}

// countsForSpread tells the nodes whose domains a constraint compares. By default, those are the nodes that the pod selects, tainted or not.
func (e evaluation) countsForSpread(c corev1.TopologySpreadConstraint) func(*node) bool {
	required := nodeaffinity.NewRequiredNodeAffinity(e.Selector,
		&corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: e.Affinity}})
	ignoresAffinity := c.NodeAffinityPolicy != nil && *c.NodeAffinityPolicy == corev1.NodeInclusionPolicyIgnore
	honorsTaints := c.NodeTaintsPolicy != nil && *c.NodeTaintsPolicy == corev1.NodeInclusionPolicyHonor
	return func(n *node) bool {
		selected, _ := required.Match(n.typed)
		return n.hasLabel(c.TopologyKey) && (selected || ignoresAffinity) && (!honorsTaints || len(n.UntoleratedTaints(e.Tolerations)) == 0)
	}
}
