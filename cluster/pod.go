package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Pod is a view of a Pod object.
type Pod struct{ *graph.Object }

// AsPod returns the view of a Pod.
func AsPod(object *graph.Object) Pod { return Pod{object} }

// Pods returns the collected pods, by namespace and name.
func Pods(g *graph.Graph) []Pod { return list.Map(g.List(graph.Pod), AsPod) }

// Phase is status.phase, or "" if the input does not show it.
func (p Pod) Phase() corev1.PodPhase { return corev1.PodPhase(p.Text("status", "phase")) }

// Finished reports whether the pod has succeeded or failed, and so will not run again.
func (p Pod) Finished() bool {
	phase := p.Phase()
	return phase == corev1.PodSucceeded || phase == corev1.PodFailed
}

// Ready reports whether the pod runs and is ready, or lacks only containers that have completed their work.
func (p Pod) Ready() Answer {
	switch p.Phase() {
	case "":
		if !p.Condition("Ready").True() {
			return Unknown
		}
	case corev1.PodRunning:
	default:
		return No
	}
	ready := p.Condition("Ready")
	if ready.True() {
		return Yes
	}
	if ready.Status == "" && !p.Shows("status", "containerStatuses") {
		return Unknown
	}
	containers := p.Containers()
	completed := func(c Container) bool { return !c.Init && c.Completed() }
	return AnswerOf(!slices.ContainsFunc(containers, Container.NotReady) && (ready.Status == "" || slices.ContainsFunc(containers, completed)))
}

// Containers returns the statuses of the pod's containers, with the init containers first. Callers must not change the slice.
func (p Pod) Containers() []Container {
	return graph.Derived(p, func() (containers []Container) {
		for _, init := range []bool{true, false} {
			statuses, _ := graph.Decode[[]corev1.ContainerStatus](p, "status", statusList(init))
			containers = slices.Grow(containers, len(statuses))
			for i, status := range statuses {
				containers = append(containers, Container{ContainerStatus: status, Pod: p, Init: init, index: i})
			}
		}
		return slices.Clip(containers)
	})
}

// ContainerNames returns the names of Containers, which is much faster.
func (p Pod) ContainerNames() []string {
	return append(p.Names("status", statusList(true)), p.Names("status", statusList(false))...)
}

// FirstContainer returns the first container of which something holds.
func (p Pod) FirstContainer(holds func(Container) bool) (Container, bool) {
	containers := p.Containers()
	if at := slices.IndexFunc(containers, holds); at >= 0 {
		return containers[at], true
	}
	return Container{}, false
}
