package cluster

import (
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

// Operator is a view of a ClusterOperator.
type Operator struct{ *graph.Object }

// AsOperator returns the view of a ClusterOperator.
func AsOperator(object *graph.Object) Operator { return Operator{object} }

// Operators returns the collected ClusterOperators, by name.
func Operators(g *graph.Graph) []Operator { return list.Map(g.List(graph.ClusterOperator), AsOperator) }

// OperatorRef refers to the ClusterOperator with the given name.
func OperatorRef(name string) graph.Ref { return graph.Ref{Kind: graph.ClusterOperator, Name: name} }

// Unavailable reports whether the operator has the condition Available=False.
func (o Operator) Unavailable() bool { return o.Condition("Available").False() }

// Degraded reports whether the operator has the condition Degraded=True.
func (o Operator) Degraded() bool { return o.Condition("Degraded").True() }

// Progressing reports whether the operator has the condition Progressing=True.
func (o Operator) Progressing() bool { return o.Condition("Progressing").True() }

// Unhealthy reports whether the operator is unavailable or degraded.
func (o Operator) Unhealthy() bool { return o.Unavailable() || o.Degraded() }

// Version is the release that the operator has reached, or "".
func (o Operator) Version() string {
	versions, _ := graph.Field[[]struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	}](o, "status", "versions")
	for _, version := range versions {
		if version.Name == "operator" {
			return version.Version
		}
	}
	return ""
}

// WaitsFor returns the objects to which the operator's Available=False, Degraded=True and Progressing=True conditions point.
func (o Operator) WaitsFor(g *graph.Graph) []graph.Ref {
	var refs []graph.Ref
	for _, condition := range o.Conditions() {
		if condition.Type == "Available" && condition.False() || (condition.Type == "Degraded" || condition.Type == "Progressing") && condition.True() {
			refs = append(refs, o.pointsAt(g, condition)...)
		}
	}
	return refs
}

// WaitsForIn is WaitsFor for one condition, because an operator can wait for a node and be degraded
// for another reason. It uses the other conditions if this one gives no reason of its own.
func (o Operator) WaitsForIn(g *graph.Graph, condition graph.Condition) []graph.Ref {
	if condition.Message == "" || strings.HasSuffix(condition.Message, " is degraded") {
		return o.WaitsFor(g)
	}
	refs := o.pointsAt(g, condition)
	if condition.Type != "Degraded" && o.Degraded() {
		refs = append(refs, o.pointsAt(g, o.Condition("Degraded"))...)
	}
	return refs
}

// An operator that runs a pod on every node counts the missing pods, but does not name their nodes.
var awaitsNodes = lazy.Regexp(`DaemonSet \S+ is not available \(awaiting \d+ nodes\)|available (?:DNS|node-resolver) pods`)

func (o Operator) pointsAt(g *graph.Graph, condition graph.Condition) []graph.Ref {
	refs := o.NamedIn(g, condition.Message)
	switch {
	case awaitsNodes().MatchString(condition.Message):
		refs = append(refs, nodesDown(g, false)...)
	case o.Name == "control-plane-machine-set" && condition.Reason == "UnavailableReplicas",
		// The machine-config operator reboots the control-plane nodes, and waits for each of them.
		o.Name == "machine-config" && condition.Type == "Progressing":
		refs = append(refs, nodesDown(g, true)...)
	case o.Name == "ingress":
		// The status of the ingress operator covers only the default IngressController.
		refs = append(refs, IngressControllerRef("default"))
	}
	return refs
}

// NamedIn returns the nodes that are down, and the pools, Machines, pods and workloads, that one of the operator's messages names.
func (o Operator) NamedIn(g *graph.Graph, message string) []graph.Ref {
	var namespaces []string
	for _, edge := range g.Edges(o.Object) {
		if edge.To.Kind == graph.Namespace {
			namespaces = append(namespaces, edge.To.Name)
		}
	}
	named := captured(nodeNotReady(), message, graph.Node)
	for _, ref := range MentionedIn(g, message, namespaces...) {
		switch {
		case ref.Kind == graph.Node:
			// The etcd operator lists the healthy members together with the unhealthy ones.
			if node := g.Get(ref); node != nil && AsNode(node).Down() {
				named = append(named, ref)
			}
		case ref.Kind == graph.Pod, ref.Kind == graph.Machine, ref.Kind == graph.MachineConfigPool, IsWorkload(ref.Kind):
			named = append(named, ref, StableOwner(g, ref))
		}
	}
	return list.Distinct(named)
}

// nodesDown returns the nodes that are not ready, according to their own status or
// to the control plane's operators. Those operators name only control-plane nodes.
func nodesDown(g *graph.Graph, controlPlaneOnly bool) []graph.Ref {
	var down []graph.Ref
	for _, node := range Nodes(g) {
		if node.Down() && (!controlPlaneOnly || node.IsControlPlane()) {
			down = append(down, node.Ref)
		}
	}
	for _, operator := range Operators(g) {
		if operator.Degraded() {
			down = append(down, captured(nodeNotReady(), operator.Condition("Degraded").Message, graph.Node)...)
		}
	}
	return down
}

// IsOperatorConfig reports whether a kind is one through which administrators configure an operator of the platform.
func IsOperatorConfig(kind graph.Kind) bool {
	return strings.HasSuffix("."+kind.Group(), ".operator.openshift.io")
}
