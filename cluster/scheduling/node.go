package scheduling

import (
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// node is a Node with the fields that every evaluation reads.
type node struct {
	cluster.Node
	typed       *corev1.Node
	down        bool
	allocatable corev1.ResourceList
	// free is an upper bound, because pods that were not collected request resources too.
	free  func() corev1.ResourceList
	ports func() []heldPort
}

type heldPort struct {
	hostPort
	holder cluster.Pod
}

type nodesKey struct{}

// nodesOf leaves out the nodes that only a table shows, because their labels and taints are not known.
func nodesOf(g *graph.Graph) []*node {
	return graph.Memo(g, nodesKey{}, func() []*node {
		described := func(view cluster.Node) bool {
			return view.ShowsAll("metadata", "labels") && view.Shows("spec", "taints")
		}
		return list.Map(list.Filter(cluster.Nodes(g), described), func(view cluster.Node) *node {
			n := &node{Node: view, down: view.Down(), typed: &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: view.Name, Labels: view.Labels()}}}
			n.allocatable, _ = graph.Field[corev1.ResourceList](view, "status", "allocatable")
			n.free = sync.OnceValue(func() corev1.ResourceList { return UsageOf(g, view).free() })
			n.ports = sync.OnceValue(func() []heldPort { return n.heldPorts(g) })
			return n
		})
	})
}

func (n *node) hosts(pod *graph.Object) bool { return usesResources(pod, n.down) }

func (n *node) heldPorts(g *graph.Graph) []heldPort {
	var held []heldPort
	for _, pod := range cluster.PodsOn(g, n.Name) {
		if pod.Mentions("hostPort") && n.hosts(pod) {
			for _, port := range hostPortsOf(specOf(pod)) {
				held = append(held, heldPort{port, cluster.AsPod(pod)})
			}
		}
	}
	return held
}

// Outage is a node that takes no new pods at present.
type Outage struct {
	cluster.Node
	// State completes "The node is".
	State string
}

// beganAfter reports whether a node went down long after a pod began to wait, which must then have another reason.
func (o Outage) beganAfter(waiting time.Time) bool {
	const slack = 15 * time.Minute
	return o.Down() && !o.Cordoned() && !waiting.IsZero() && waiting.Add(slack).Before(o.Condition("Ready").Since())
}

// outage says why the node takes no new pods with these tolerations. It is empty if the node is in service.
func (n *node) outage(tolerations []corev1.Toleration) string {
	if n.down {
		return "not ready"
	}
	if n.Cordoned() && !cluster.ToleratesCordon(tolerations) {
		return "cordoned"
	}
	taints := n.UntoleratedTaints(tolerations)
	at := slices.IndexFunc(taints, marksOutage)
	if at < 0 {
		return ""
	}
	if name, found := strings.CutSuffix(strings.TrimPrefix(taints[at].Key, "node.kubernetes.io/"), "-pressure"); found {
		return "under " + strings.Replace(name, "pid", "PID", 1) + " pressure"
	}
	if taints[at].Key == cluster.UninitializedTaint {
		return "not initialized by the cloud provider"
	}
	return "tainted with " + taints[at].Key
}

// marksOutage reports whether a taint reflects the state of a node, and not a decision about what runs on it.
func marksOutage(taint corev1.Taint) bool {
	return cluster.IsConditionTaint(taint) || taint.Key == cluster.UninitializedTaint
}

func reservesControlPlane(taint corev1.Taint) bool {
	return taint.Key == "node-role.kubernetes.io/master" || taint.Key == "node-role.kubernetes.io/control-plane"
}
