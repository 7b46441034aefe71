package cluster

import (
	"slices"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// IsWorkload reports whether objects of a kind create pods, directly or through another workload.
func IsWorkload(kind graph.Kind) bool {
	switch kind {
	case graph.Deployment, graph.DeploymentConfig, graph.DaemonSet, graph.StatefulSet, graph.CronJob,
		graph.ReplicaSet, graph.ReplicationController, graph.Job:
		return true
	}
	return false
}

// Workload is a view of a controller that keeps a number of pods running.
type Workload struct{ *graph.Object }

// AsWorkload returns the view of a Deployment, DeploymentConfig, StatefulSet, DaemonSet, ReplicaSet or ReplicationController.
func AsWorkload(object *graph.Object) Workload { return Workload{object} }

type workloadsKey struct{}

// Workloads returns the collected controllers that keep pods running and that no other workload manages.
// It leaves out those that are being deleted, and manifests that were never applied and so have no status.
func Workloads(g *graph.Graph) []Workload {
	return graph.Memo(g, workloadsKey{}, func() []Workload {
		all := slices.Concat(g.List(graph.Deployment), g.List(graph.DeploymentConfig), g.List(graph.StatefulSet), g.List(graph.DaemonSet),
			g.List(graph.ReplicaSet), g.List(graph.ReplicationController))
		return list.Map(slices.DeleteFunc(all, func(object *graph.Object) bool {
			if isManaged(object.Kind) && object.Has("metadata", "ownerReferences") {
				return true
			}
			observed := slices.ContainsFunc([]string{"observedGeneration", "replicas", "readyReplicas", "numberReady", "conditions"},
				func(field string) bool { return object.Has("status", field) })
			return !observed || !object.Deleted().IsZero()
		}), AsWorkload)
	})
}

// Replicas is how many pods a workload wants and has.
type Replicas struct {
	Wanted, Created, Ready, Updated, Available int
	// Misscheduled counts the pods of a DaemonSet that run on nodes where they should not.
	Misscheduled int
	// ReadyField is the field of the status that counts the ready pods.
	ReadyField string
}

// Replicas reads the workload's counts.
func (w Workload) Replicas() Replicas {
	status, _ := graph.Field[struct {
		Replicas          int `json:"replicas"`
		ReadyReplicas     int `json:"readyReplicas"`
		UpdatedReplicas   int `json:"updatedReplicas"`
		AvailableReplicas int `json:"availableReplicas"`
		Desired           int `json:"desiredNumberScheduled"`
		Scheduled         int `json:"currentNumberScheduled"`
		Ready             int `json:"numberReady"`
		Updated           int `json:"updatedNumberScheduled"`
		Available         int `json:"numberAvailable"`
		Misscheduled      int `json:"numberMisscheduled"`
	}](w, "status")
	// A count that the input does not show is taken from the nearest one that it does, so that it never looks like a shortfall.
	orElse := func(count *int, field string, otherwise int) {
		if !w.Shows("status", field) {
			*count = otherwise
		}
	}
	if w.Kind == graph.DaemonSet {
		orElse(&status.Ready, "numberReady", status.Available)
		return Replicas{status.Desired, status.Scheduled, status.Ready, status.Updated, status.Available, status.Misscheduled, "numberReady"}
	}
	wanted := status.Replicas
	if specified, _ := graph.Field[*int](w, "spec", "replicas"); specified != nil {
		wanted = *specified
	}
	orElse(&status.Replicas, "replicas", wanted)
	orElse(&status.UpdatedReplicas, "updatedReplicas", status.Replicas)
	if !w.Shows("status", "availableReplicas") {
		orElse(&status.ReadyReplicas, "readyReplicas", status.Replicas)
		status.AvailableReplicas = status.ReadyReplicas
	}
	ready := max(status.ReadyReplicas, status.AvailableReplicas)
	return Replicas{wanted, status.Replicas, ready, status.UpdatedReplicas, status.AvailableReplicas, 0, "readyReplicas"}
}

type podsByOwnerKey struct{ namespace string }

// PodsOf returns the collected pods whose StableOwner is the given object.
func PodsOf(g *graph.Graph, owner graph.Ref) []Pod {
	return graph.Memo(g, podsByOwnerKey{owner.Namespace}, func() map[graph.Ref][]Pod {
		index, pods := map[graph.Ref][]Pod{}, g.List(graph.Pod)
		if owner.Namespace != "" {
			pods = g.ListIn(graph.Pod, owner.Namespace)
		}
		for _, pod := range pods {
			owner := StableOwner(g, pod.Ref)
			index[owner] = append(index[owner], AsPod(pod))
		}
		return index
	})[owner]
}

type downKey struct{ owner graph.Ref }

// Down reports whether a workload, or the workload of a pod, has no ready pod.
// Jobs and catalogs are never down, because they serve no requests that would fail.
func Down(g *graph.Graph, ref graph.Ref) Answer {
	owner := StableOwner(g, ref)
	if owner.Kind == graph.Job || owner.Kind == graph.CronJob || owner.Kind == graph.CatalogSource {
		return No
	}
	return graph.Memo(g, downKey{owner}, func() Answer {
		pods := PodsOf(g, owner)
		if slices.ContainsFunc(pods, func(pod Pod) bool { return pod.Ready() == Yes }) {
			return No
		}
		if slices.ContainsFunc(pods, func(pod Pod) bool { return pod.Partial() && pod.Ready() == Unknown }) {
			return Unknown
		}
		// The pods are the better witness, because a controller's status can lag behind them.
		switch object := g.Get(owner); {
		case g.Complete(graph.Pod, owner.Namespace), owner.Kind == graph.Pod && object != nil:
			return Yes
		case object == nil, !object.Shows("status", AsWorkload(object).Replicas().ReadyField):
			return Unknown
		default:
			return AnswerOf(AsWorkload(object).Replicas().Ready == 0)
		}
	})
}
