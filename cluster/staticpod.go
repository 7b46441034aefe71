package cluster

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"mgtriage/graph"
)

// NodeRevision is the state of an operator's static pod on one node. Target is 0 unless a revision is being installed.
type NodeRevision struct {
	Node       string `json:"nodeName"`
	Current    int    `json:"currentRevision"`
	Target     int    `json:"targetRevision"`
	LastFailed int    `json:"lastFailedRevision"`
}

// StaticPodRevisions reads the resource of an operator that installs static pods.
func StaticPodRevisions(config *graph.Object) (latest int, nodes []NodeRevision) {
	latest, _ = graph.Field[int](config, "status", "latestAvailableRevision")
	nodes, _ = graph.Field[[]NodeRevision](config, "status", "nodeStatuses")
	return latest, nodes
}

// Failed reports whether the node is behind because it could not install the latest revision.
func (n NodeRevision) Failed(latest int) bool { return n.Current < latest && n.LastFailed == latest }

// Superseded reports whether a pod installs or prunes a static pod's revision,
// and its node already has a later attempt or that revision.
func (p Pod) Superseded(g *graph.Graph) bool {
	role := p.Label("app")
	if role != "installer" && role != "pruner" || !IsPlatformNamespace(p.Namespace) {
		return false
	}
	number, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(p.Name, "installer-"), "revision-pruner-"), "-")
	revision, _ := strconv.Atoi(number)
	return slices.ContainsFunc(g.ListIn(graph.Pod, p.Namespace), func(other *graph.Object) bool {
		running, err := strconv.Atoi(other.Label("revision"))
		return NodeOf(other) == NodeOf(p.Object) &&
			(other.Label("app") == role && other.Created().After(p.Created()) || err == nil && running >= revision)
	})
}

func staticPodOperatorOf(namespace string) string {
	switch name := strings.TrimSuffix(strings.TrimPrefix(namespace, "openshift-"), "-operator"); name {
	case "etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler":
		return name
	}
	return ""
}

// UngracefulStop says that the previous process of a kube-apiserver ended without its shutdown sequence.
type UngracefulStop struct {
	Pod       graph.Ref
	Restarted time.Time
	Evidence  graph.Evidence
}

// UngracefulStops reads the termination logs. Their record of such a stop has no date, so only the one
// that the running process wrote can be placed in time. Each process then writes "---", and nothing more until it is stopped.
func UngracefulStops(g *graph.Graph) []UngracefulStop {
	var stops []UngracefulStop
	for _, log := range g.Logs() {
		if log.Unit != "kube-apiserver-static-pod" {
			continue
		}
		pod := g.Get(graph.Ref{Kind: graph.Pod, Namespace: "openshift-kube-apiserver", Name: "kube-apiserver-" + log.Node})
		tail := slices.DeleteFunc(log.Tail(), func(line graph.LogLine) bool { return line.Text == "" })
		if pod == nil || len(tail) < 2 || tail[len(tail)-1].Text != "---" || !strings.HasSuffix(tail[len(tail)-2].Text, "did not terminate gracefully") {
			continue
		}
		if server, runs := AsPod(pod).FirstContainer(func(c Container) bool { return c.Name == "kube-apiserver" && c.State.Running != nil }); runs {
			stops = append(stops, UngracefulStop{pod.Ref, server.State.Running.StartedAt.UTC(), tail[len(tail)-2].Evidence()})
		}
	}
	return stops
}
