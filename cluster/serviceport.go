package cluster

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// PortMismatch is a port of a Service that leads to no port of the pods behind it.
type PortMismatch struct {
	Port corev1.ServicePort
	Pod  Pod
	// Declared are the ports of the pod's containers.
	Declared []corev1.ContainerPort
	// Certain is set for a port name, which Kubernetes itself looks up. A process can listen on a number that its pod does not declare.
	Certain bool
}

// PortMismatchOf reports a Service of which no port fits any of its pods. One port that fits shows that the Service was written for these pods.
func PortMismatchOf(g *graph.Graph, service *graph.Object) (PortMismatch, bool) {
	// Operators often leave ports undeclared, and the clients of a headless Service choose the port themselves.
	generated := IsPlatformNamespace(service.Namespace) || service.Has("metadata", "ownerReferences")
	if generated && HasEndpoints(g, service.Ref) || service.Text("spec", "clusterIP") == corev1.ClusterIPNone {
		return PortMismatch{}, false
	}
	ports, pods := PortsOf(service), SelectedBy(g, service)
	if len(ports) == 0 || len(pods) == 0 || !service.Shows("spec", "ports", "0", "targetPort") {
		return PortMismatch{}, false
	}
	var mismatch PortMismatch
	for _, same := range list.GroupBy(pods, func(pod Pod) graph.Ref { owner, _ := g.Controller(pod.Object); return owner }) {
		pod := same[0]
		declared := declaredPorts(pod)
		if !pod.Shows("spec", "containers") || slices.ContainsFunc(ports, func(port corev1.ServicePort) bool { return mayServe(pod, declared, port) }) {
			return PortMismatch{}, false
		}
		mismatch = PortMismatch{Port: ports[0], Pod: pod, Declared: declared, Certain: ports[0].TargetPort.Type == intstr.String}
	}
	return mismatch, mismatch.Certain || !generated
}

// DeclaredText is "no port", or "only 8080/TCP (http)".
func (m PortMismatch) DeclaredText() string {
	const maxNamed = 4
	if len(m.Declared) == 0 {
		return "no port"
	}
	return "only " + prose.List(list.Map(m.Declared, describeContainerPort), maxNamed)
}

func describeContainerPort(port corev1.ContainerPort) string {
	number := strconv.Itoa(int(port.ContainerPort)) + "/" + string(port.Protocol)
	if port.Name == "" {
		return number
	}
	return number + " (" + port.Name + ")"
}

func declaredPorts(pod Pod) []corev1.ContainerPort {
	var ports []corev1.ContainerPort
	for _, field := range []string{"containers", "initContainers"} {
		containers, _ := graph.Field[[]struct {
			Ports []corev1.ContainerPort `json:"ports"`
		}](pod, "spec", field)
		for _, container := range containers {
			for _, port := range container.Ports {
				port.Protocol = cmp.Or(port.Protocol, corev1.ProtocolTCP)
				ports = append(ports, port)
			}
		}
	}
	return ports
}

func mayServe(pod Pod, declared []corev1.ContainerPort, port corev1.ServicePort) bool {
	target := port.TargetPort
	same := list.Filter(declared, func(own corev1.ContainerPort) bool {
		return target == intstr.FromString(own.Name) || target == intstr.FromInt32(own.ContainerPort)
	})
	if len(same) > 0 || target.Type == intstr.String {
		return slices.ContainsFunc(same, func(own corev1.ContainerPort) bool { return own.Protocol == port.Protocol })
	}
	// A number in an argument, a variable or a probe shows a port that is merely not declared.
	containers, _ := pod.JSON("spec", "containers")
	return len(declared) == 0 || regexp.MustCompile(`\b`+target.String()+`\b`).Match(containers)
}

// DescribeServicePort is "the port https with the target port 8443".
func DescribeServicePort(port corev1.ServicePort) string {
	name := "an unnamed port"
	if port.Name != "" {
		name = "the port " + port.Name
	}
	return name + " with the target port " + port.TargetPort.String()
}
