package cluster

import (
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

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

func specList(init bool) string {
	if init {
		return "initContainers"
	}
	return "containers"
}

// Spec returns the container as the pod specifies it. It is the zero value if the input does not show it.
func (c Container) Spec() corev1.Container {
	if c.Pod.Object == nil {
		return corev1.Container{}
	}
	specs, _ := graph.Field[[]corev1.Container](c.Pod, "spec", specList(c.Init))
	if at := slices.IndexFunc(specs, func(spec corev1.Container) bool { return spec.Name == c.Name }); at >= 0 {
		return specs[at]
	}
	return corev1.Container{}
}

// SpecPath returns the path, within the pod, of a field of the container's spec.
func (c Container) SpecPath(fields ...string) []string {
	return append([]string{"spec", specList(c.Init), "name=" + c.Name}, fields...)
}

// VolumeAt returns the volume that holds a file of the container. A file that is on no volume belongs to the image.
func (c Container) VolumeAt(file string) (corev1.Volume, bool) {
	var deepest corev1.VolumeMount
	for _, mount := range c.Spec().VolumeMounts {
		if strings.HasPrefix(file+"/", path.Clean(mount.MountPath)+"/") && len(mount.MountPath) > len(deepest.MountPath) {
			deepest = mount
		}
	}
	volumes, _ := graph.Field[[]corev1.Volume](c.Pod, "spec", "volumes")
	if at := slices.IndexFunc(volumes, func(volume corev1.Volume) bool { return volume.Name == deepest.Name }); at >= 0 {
		return volumes[at], true
	}
	return corev1.Volume{}, false
}

// LogTails returns the last lines of the container's previous log and then of its current log.
func (c Container) LogTails(g *graph.Graph) []graph.LogLine {
	var lines []graph.LogLine
	for _, instance := range []graph.Instance{graph.Previous, graph.Current} {
		for _, log := range g.PodLogs(c.Pod.Ref) {
			if log.Instance == instance && (log.Container == "" || log.Container == c.Name) {
				lines = append(lines, log.Tail()...)
			}
		}
	}
	return lines
}

// Setting is a value that a container is started with.
type Setting struct {
	// Where names the setting in a sentence, and Evidence points at it without showing a variable's value.
	Where, Value string
	Evidence     graph.Evidence
}

// Settings returns a container's arguments and environment variables, including those that come from a ConfigMap.
func (c Container) Settings(g *graph.Graph) []Setting {
	spec := c.Spec()
	var settings []Setting
	fromConfigMap := func(name string, wanted func(key string) bool) {
		configMap := g.Get(graph.Ref{Kind: graph.ConfigMap, Namespace: c.Pod.Namespace, Name: name})
		if configMap == nil {
			return
		}
		for _, key := range list.Filter(KeysOf(configMap), wanted) {
			settings = append(settings, Setting{"the key " + key + " of ConfigMap " + name, configMap.Text("data", key), configMap.Evidence("metadata", "name")})
		}
	}
	for _, variable := range spec.Env {
		if from := variable.ValueFrom; from != nil && from.ConfigMapKeyRef != nil {
			fromConfigMap(from.ConfigMapKeyRef.Name, func(key string) bool { return key == from.ConfigMapKeyRef.Key })
		} else if !strings.EqualFold(variable.Name, "no_proxy") {
			evidence := c.Pod.Evidence(c.SpecPath("env", "name="+variable.Name, "name")...)
			settings = append(settings, Setting{"the environment variable " + variable.Name, variable.Value, evidence})
		}
	}
	for _, source := range spec.EnvFrom {
		if source.ConfigMapRef != nil {
			fromConfigMap(source.ConfigMapRef.Name, func(string) bool { return true })
		}
	}
	if arguments := strings.Join(slices.Concat(spec.Command, spec.Args), " "); arguments != "" {
		settings = append(settings, Setting{"the command line of container " + c.Name, arguments, c.Pod.Evidence(c.SpecPath("name")...)})
	}
	return settings
}
