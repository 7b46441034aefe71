package cluster

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// MachineConfigAnnotation starts the annotations in which the machine config daemon keeps a node's state.
const MachineConfigAnnotation = "machineconfiguration.openshift.io/"

// Node is a view of a Node object.
type Node struct{ *graph.Object }

// AsNode returns the view of a Node.
func AsNode(object *graph.Object) Node { return Node{object} }

// Nodes returns the collected nodes, by name.
func Nodes(g *graph.Graph) []Node { return list.Map(g.List(graph.Node), AsNode) }

// Roles returns the roles that the node's labels give it, in order.
func (n Node) Roles() []string {
	var roles []string
	for key, value := range n.Labels() {
		if role, isRole := strings.CutPrefix(key, "node-role.kubernetes.io/"); isRole && role != "" {
			roles = append(roles, role)
		} else if key == "kubernetes.io/role" && value != "" {
			roles = append(roles, value)
		}
	}
	slices.Sort(roles)
	return slices.Compact(roles)
}

// IsControlPlane reports whether the node has the control-plane role.
func (n Node) IsControlPlane() bool {
	return slices.ContainsFunc(n.Roles(), func(role string) bool { return role == "master" || role == "control-plane" })
}

// Ready is No when the Ready condition is False or Unknown, and Unknown when the node has no such condition.
func (n Node) Ready() Answer {
	ready := n.Condition("Ready")
	if ready.Status == "" {
		return Unknown
	}
	return AnswerOf(ready.True())
}

// Down reports whether the node is known not to be ready.
func (n Node) Down() bool { return n.Ready() == No }

// Updating reports whether the node has been told to move to another machine config and has not yet done so.
func (n Node) Updating() bool {
	return n.Annotation(MachineConfigAnnotation+"state") == "Working" ||
		n.Annotation(MachineConfigAnnotation+"currentConfig") != n.Annotation(MachineConfigAnnotation+"desiredConfig")
}

// ConfigDegraded reports whether the node's daemon says that it cannot apply its machine config.
func (n Node) ConfigDegraded() bool {
	state := n.Annotation(MachineConfigAnnotation + "state")
	return state == "Degraded" || state == "Unreconcilable"
}

// InTransition reports whether the node is down only because it is rebooting for an
// update or has just been created, and has not yet taken longer than that should take.
func (n Node) InTransition(g *graph.Graph) bool {
	ready := n.Condition("Ready")
	if !n.Down() || ready.Since().IsZero() {
		return false
	}
	if n.Annotation(MachineConfigAnnotation+"state") == "Working" || NodeBeingUpgraded(g, n.Object) {
		return Elapsed(n, ready.Since(), RebootGrace) != Yes
	}
	return Elapsed(n, n.Created(), JoinGrace) == No
}

// Cordoned reports whether the node is marked unschedulable.
func (n Node) Cordoned() bool {
	cordoned, _ := graph.Field[bool](n, "spec", "unschedulable")
	return cordoned
}

// Taints returns spec.taints.
func (n Node) Taints() []corev1.Taint {
	taints, _ := graph.Field[[]corev1.Taint](n, "spec", "taints")
	return taints
}

// NodeOf is the node that a pod is bound to. Its name is empty for a pod that is not scheduled.
func NodeOf(pod *graph.Object) graph.Ref {
	return graph.Ref{Kind: graph.Node, Name: pod.Text("spec", "nodeName")}
}

type podsByNodeKey struct{}

// PodsOn returns the collected pods that are bound to a node.
func PodsOn(g *graph.Graph, node string) []*graph.Object {
	return graph.Memo(g, podsByNodeKey{}, func() map[string][]*graph.Object {
		index := map[string][]*graph.Object{}
		for _, pod := range g.List(graph.Pod) {
			name := NodeOf(pod).Name
			index[name] = append(index[name], pod)
		}
		return index
	})[node]
}

type usableWorkerKey struct{}

// HasUsableWorker reports whether any node is ready and accepts ordinary pods.
func HasUsableWorker(g *graph.Graph) Answer {
	return graph.Memo(g, usableWorkerKey{}, func() Answer {
		usable := func(node Node) bool {
			reserved := slices.ContainsFunc(node.Taints(), func(taint corev1.Taint) bool {
				return node.IsControlPlane() && taint.Effect == corev1.TaintEffectNoSchedule
			})
			return !node.Down() && !node.Cordoned() && !reserved
		}
		if slices.ContainsFunc(Nodes(g), usable) {
			return Yes
		}
		if !g.Complete(graph.Node, "") || len(Nodes(g)) == 0 {
			return Unknown
		}
		return No
	})
}
