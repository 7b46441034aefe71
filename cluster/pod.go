package cluster

import (
	"slices"
	"strconv"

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

func statusList(init bool) string {
	if init {
		return "initContainerStatuses"
	}
	return "containerStatuses"
}

// Container is the status of one of a pod's containers.
type Container struct {
	corev1.ContainerStatus
	Pod  Pod
	Init bool

	index int
}

// String names the container at the start of a sentence. A table of pods does not give the names of containers.
func (c Container) String() string {
	switch {
	case c.Name == "":
		return "A container"
	case c.Init:
		return "Init container " + c.Name
	}
	return "Container " + c.Name
}

// Completed reports whether the container has exited successfully.
func (c Container) Completed() bool {
	exit := c.State.Terminated
	return exit != nil && exit.ExitCode == 0 && (exit.Reason == "" || exit.Reason == "Completed")
}

// NotReady reports whether the container is neither ready nor completed.
func (c Container) NotReady() bool { return !c.Ready && !c.Completed() }

// Waiting returns the reason why the container does not run. It is empty if the container is not waiting.
func (c Container) Waiting() corev1.ContainerStateWaiting {
	if c.State.Waiting == nil {
		return corev1.ContainerStateWaiting{}
	}
	return *c.State.Waiting
}

// CannotPull reports whether the container waits because its image cannot be pulled.
func (c Container) CannotPull() bool {
	return slices.Contains(PullFailureReasons(), c.Waiting().Reason)
}

// PullFailureReasons lists the waiting reasons with which the kubelet reports a failed image pull.
func PullFailureReasons() []string {
	return []string{"ImagePullBackOff", "ErrImagePull", "ErrImageNeverPull", "ImageInspectError", "RegistryUnavailable", "SignatureValidationFailed"}
}

// LastExit returns the container's latest exit and the field that holds it, which is "" if it has never exited.
func (c Container) LastExit() (exit corev1.ContainerStateTerminated, field string) {
	switch {
	case c.State.Terminated != nil:
		return *c.State.Terminated, "state"
	case c.LastTerminationState.Terminated != nil:
		return *c.LastTerminationState.Terminated, "lastState"
	}
	return exit, ""
}

// ExitCode returns the code of the container's latest exit, and whether the input shows one. A table of pods does not.
func (c Container) ExitCode() (int32, bool) {
	exit, field := c.LastExit()
	return exit.ExitCode, field != "" && c.Pod.Shows(c.Path(field, "terminated", "exitCode")...)
}

// Path returns the path, within the pod, of a field of the container's status.
func (c Container) Path(fields ...string) []string {
	return append([]string{"status", statusList(c.Init), strconv.Itoa(c.index)}, fields...)
}

// Evidence points at a field of the container's status.
func (c Container) Evidence(fields ...string) graph.Evidence {
	return c.Pod.Evidence(c.Path(fields...)...).Noting(c.String() + " of " + c.Pod.String())
}
