package monitoring

import (
	"mgtriage/cluster"
	"mgtriage/graph"
)

// impliedBy returns the objects that an alert is about without naming them.
func impliedBy(g *graph.Graph, alert cluster.Alert) []graph.Ref {
	var refs []graph.Ref
	switch alert.Name() {
	case "etcdMembersDown", "etcdInsufficientMembers", "etcdNoLeader":
		refs = []graph.Ref{cluster.OperatorRef("etcd")}
	case "MultipleDefaultStorageClasses":
		for _, class := range g.List(graph.StorageClass) {
			refs = append(refs, class.Ref)
		}
	case "TargetDown":
		// The kubelets' Service selects no pods: its targets are the nodes.
		for _, node := range cluster.Nodes(g) {
			if alert.Labels["service"] == "kubelet" && node.Down() {
				refs = append(refs, node.Ref)
			}
		}
		if service := g.Get(graph.Ref{Kind: graph.Service, Namespace: alert.Labels["namespace"], Name: alert.Labels["service"]}); service != nil {
			for _, edge := range g.Edges(service) {
				if edge.Relation == graph.Selects && cluster.AsPod(g.Get(edge.To)).Ready() != cluster.Yes {
					refs = append(refs, edge.To)
				}
			}
		}
	}
	return refs
}

// objectsOf prefers the object that alerts.yaml gives to those that the labels name.
func objectsOf(g *graph.Graph, alert cluster.Alert) []graph.Ref {
	m := meanings()[alert.Name()]
	if node := (graph.Ref{Kind: graph.Node, Name: alert.Labels[m.Node]}); m.Node != "" && g.Untraced().Get(node) != nil {
		return []graph.Ref{node}
	}
	if m.About.Name == "" {
		return alert.About()
	}
	ref := graph.Ref{Kind: graph.Kind(m.About.Kind), Name: m.About.Name}
	if ref.Kind == graph.ConfigMap {
		ref.Namespace = "openshift-monitoring"
	}
	return []graph.Ref{ref}
}
