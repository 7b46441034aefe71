package metallb

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func announcementKinds() []graph.Kind {
	return []graph.Kind{l2AdvertisementKind, bgpAdvertisementKind, peerKind, graph.Node, graph.Pod, graph.Service, graph.DaemonSet}
}

func advertisementsIn(g *graph.Graph, namespace string) []*graph.Object {
	return slices.Concat(g.ListIn(l2AdvertisementKind, namespace), g.ListIn(bgpAdvertisementKind, namespace))
}

// advertisements returns those that select the pool. One that names no pool and has no selector selects all of them.
func (p pool) advertisements(g *graph.Graph) []*graph.Object {
	return list.Filter(advertisementsIn(g, p.Namespace), func(advertisement *graph.Object) bool {
		names, wanted := stringsAt(advertisement, "spec", "ipAddressPools"), selectorsAt(advertisement, "spec", "ipAddressPoolSelectors")
		return len(names)+len(wanted) == 0 || slices.Contains(names, p.Name) || anyMatches(wanted, p.Object)
	})
}

// obstacle is why an advertisement announces nothing.
type obstacle struct {
	cause, remedy string
	evidence      graph.Evidence
	dependsOn     []graph.Ref
}

func selectedNodes(object *graph.Object, nodes []cluster.Node) []cluster.Node {
	wanted := selectorsAt(object, "spec", "nodeSelectors")
	return list.Filter(nodes, func(node cluster.Node) bool { return len(wanted) == 0 || anyMatches(wanted, node.Object) })
}

func describeSelectors(object *graph.Object) string {
	wanted := selectorsAt(object, "spec", "nodeSelectors")
	return prose.List(list.Map(wanted, func(s metav1.LabelSelector) string { return metav1.FormatLabelSelector(&s) }), maxNamed)
}

// announcers returns the nodes that can announce for an advertisement, or else why there are none. Both are empty if that is not known.
func announcers(g *graph.Graph, advertisement *graph.Object) ([]cluster.Node, obstacle) {
	peers, why := peersOf(g, advertisement)
	if why.cause != "" || !cluster.NodeLabelsKnown(g) {
		return nil, why
	}
	nodes, selector := selectedNodes(advertisement, cluster.Nodes(g)), advertisement.Evidence("spec", "nodeSelectors").Noting(advertisement.String())
	if len(nodes) == 0 {
		return nil, obstacle{cause: "the node selector " + describeSelectors(advertisement) + " of " + advertisement.String() + " matches no node",
			remedy: "Correct spec.nodeSelectors of the advertisement, or label the nodes that should announce the addresses.", evidence: selector}
	}
	if len(peers) > 0 {
		nodes = list.Filter(nodes, func(node cluster.Node) bool {
			return slices.ContainsFunc(peers, func(peer *graph.Object) bool { return len(selectedNodes(peer, []cluster.Node{node})) > 0 })
		})
		if len(nodes) == 0 {
			return nil, obstacle{cause: "the node selector " + describeSelectors(peers[0]) + " of " + peers[0].String() + " matches none of the announcing nodes",
				remedy: "Correct spec.nodeSelectors of the BGPPeer, or label the nodes that should connect to it.", evidence: peers[0].Evidence("spec", "nodeSelectors")}
		}
	}
	return withSpeakers(g, advertisement, nodes)
}

func withSpeakers(g *graph.Graph, advertisement *graph.Object, nodes []cluster.Node) ([]cluster.Node, obstacle) {
	speakers := workloadsNamed(g, graph.DaemonSet, advertisement.Namespace, "speaker")
	if len(speakers) == 0 || !g.Complete(graph.Pod, advertisement.Namespace) {
		return nodes, obstacle{}
	}
	speaker := speakers[0]
	pods := cluster.PodsOf(g, speaker.Ref)
	nodes = list.Filter(nodes, func(node cluster.Node) bool {
		return slices.ContainsFunc(pods, func(pod cluster.Pod) bool { return cluster.NodeOf(pod.Object) == node.Ref })
	})
	if len(nodes) == 0 {
		return nil, obstacle{cause: "no speaker pod runs on the nodes that " + advertisement.String() + " selects",
			remedy:   "Make spec.nodeSelector and spec.speakerTolerations of the MetalLB resource include the nodes that should announce the addresses.",
			evidence: speaker.Evidence("status").Noting(speaker.String()), dependsOn: []graph.Ref{speaker.Ref}}
	}
	included := list.Filter(nodes, func(node cluster.Node) bool {
		_, excluded := node.Labels()[corev1.LabelNodeExcludeBalancers]
		return !excluded || speaker.Mentions("ignore-exclude-lb")
	})
	if len(included) == 0 {
		return nil, obstacle{cause: "every node with a speaker has the label " + corev1.LabelNodeExcludeBalancers,
			remedy:   "Remove that label from the nodes that should announce the addresses.",
			evidence: nodes[0].Evidence("metadata", "labels", corev1.LabelNodeExcludeBalancers).Noting(nodes[0].String())}
	}
	return included, obstacle{}
}

func peersOf(g *graph.Graph, advertisement *graph.Object) ([]*graph.Object, obstacle) {
	if advertisement.Kind != bgpAdvertisementKind || !listed(g, peerKind) {
		return nil, obstacle{}
	}
	names := stringsAt(advertisement, "spec", "peers")
	peers := list.Filter(g.ListIn(peerKind, advertisement.Namespace), func(peer *graph.Object) bool {
		return len(names) == 0 || slices.Contains(names, peer.Name)
	})
	switch {
	case len(peers) > 0:
		return peers, obstacle{}
	case len(names) > 0:
		return nil, obstacle{cause: advertisement.String() + " names the BGPPeer " + names[0] + ", which does not exist",
			remedy: "Correct spec.peers of the BGPAdvertisement, or create that BGPPeer.", evidence: advertisement.Evidence("spec", "peers")}
	}
	return nil, obstacle{cause: "it is advertised only through BGP, and there is no BGPPeer",
		remedy:   "Create a BGPPeer for the router in the namespace of the pool.",
		evidence: advertisement.Evidence("metadata", "name").Noting(advertisement.String())}
}

func poolNotAnnounced() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "metallb/pool-not-announced",
		Title: "MetalLB does not announce the addresses of a pool",
		Explanation: "Services get an address from the pool, but no node announces it to the network, so clients outside the cluster cannot reach them. " +
			"MetalLB reports no error for this.",
		Remedy:   "Create an L2Advertisement or a BGPAdvertisement in the namespace of the pool, or add the pool to spec.ipAddressPools of one that exists.",
		Severity: finding.Warning,
		Needs:    needPools(),
		Reads:    announcementKinds(),
		Run: func(pass *analyzers.Pass) {
			if !listed(pass.Graph, l2AdvertisementKind) && !listed(pass.Graph, bgpAdvertisementKind) {
				pass.NotChecked("the input lacks MetalLB's advertisements", "oc get l2advertisements,bgpadvertisements,bgppeers -A -o yaml")
				return
			}
			for _, p := range poolsOf(pass.Graph) {
				if d, found := p.unannounced(pass.Graph); found && settled(p.Object) {
					pass.Report(d)
				}
			}
		},
	}
}

func (p pool) unannounced(g *graph.Graph) (analyzers.Diagnosis, bool) {
	d := analyzers.Diagnosis{
		Title:    "The addresses of " + p.String() + " are not announced because ",
		Confirm:  shell.Command("oc get l2advertisements,bgpadvertisements -n %s -o yaml", p.Namespace),
		Subjects: []graph.Ref{p.Ref}, Suspected: !listed(g, l2AdvertisementKind) || !listed(g, bgpAdvertisementKind),
	}
	selecting := p.advertisements(g)
	for i, advertisement := range selecting {
		_, why := announcers(g, advertisement)
		if why.cause == "" {
			return d, false
		}
		if i == 0 {
			d.Title, d.Remedy, d.DependsOn = d.Title+why.cause, why.remedy, why.dependsOn
		}
		d.Subjects, d.Evidence = append(d.Subjects, advertisement.Ref), append(d.Evidence, why.evidence)
	}
	if len(selecting) == 0 {
		d.Title += "no L2Advertisement or BGPAdvertisement selects the pool"
		for _, other := range advertisementsIn(g, p.Namespace) {
			d.Subjects, d.Evidence = append(d.Subjects, other.Ref), append(d.Evidence, other.Evidence("spec").Noting(other.String()+" selects other pools"))
		}
	}
	d.Evidence = append(d.Evidence, p.Evidence("spec", "addresses", "0").Noting(p.String()))
	for _, service := range p.users(g) {
		d.Severity, d.Subjects, d.Affects = finding.Critical, append(d.Subjects, service.Ref), append(d.Affects, routedBy(service.Ref)...)
	}
	return d, true
}

func localServiceNotAnnounced() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "metallb/local-service-not-announced",
		Title: "No node announces a Service whose external traffic policy is Local",
		Explanation: "With this policy, only a node that runs a ready pod of the Service announces its address. " +
			"None of those nodes has a speaker that an advertisement selects.",
		Remedy:   "Run the pods on the announcing nodes, or set externalTrafficPolicy to Cluster, which hides the address of the client from the pods.",
		Severity: finding.Critical,
		Needs:    needPools(),
		Reads:    announcementKinds(),
		Run: func(pass *analyzers.Pass) {
			for _, p := range poolsOf(pass.Graph) {
				var nodes []graph.Ref
				for _, advertisement := range p.advertisements(pass.Graph) {
					announcing, _ := announcers(pass.Graph, advertisement)
					nodes = append(nodes, list.Map(announcing, func(node cluster.Node) graph.Ref { return node.Ref })...)
				}
				for _, service := range p.users(pass.Graph) {
					reportIfElsewhere(pass, service, list.Distinct(nodes))
				}
			}
		},
	}
}

func reportIfElsewhere(pass *analyzers.Pass, service *graph.Object, announcing []graph.Ref) {
	if len(announcing) == 0 || service.Text("spec", "externalTrafficPolicy") != "Local" || !pass.Complete(graph.Pod, service.Namespace) {
		return
	}
	ready := list.Filter(cluster.SelectedBy(pass.Graph, service), func(pod cluster.Pod) bool { return pod.Ready().Possibly() })
	hosts := list.Distinct(list.Map(ready, func(pod cluster.Pod) graph.Ref { return cluster.NodeOf(pod.Object) }))
	if len(hosts) == 0 || slices.ContainsFunc(hosts, func(node graph.Ref) bool { return slices.Contains(announcing, node) }) {
		return
	}
	pass.Report(analyzers.Diagnosis{
		Title: service.String() + " is not announced because its externalTrafficPolicy is Local and none of its pods runs on an announcing node",
		Summary: "Its pods run on " + prose.List(cluster.Paths(hosts), maxNamed) + ", but MetalLB announces its address only from " +
			prose.List(cluster.Paths(announcing), maxNamed) + ".",
		Subjects: []graph.Ref{service.Ref}, Affects: routedBy(service.Ref),
		Evidence: []graph.Evidence{service.Evidence("spec", "externalTrafficPolicy"), ready[0].Evidence("spec", "nodeName").Noting(ready[0].String())},
	})
}
