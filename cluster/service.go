package cluster

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// SelectorOf returns spec.selector of a Service.
func SelectorOf(service *graph.Object) labels.Set {
	selector, _ := graph.Field[labels.Set](service, "spec", "selector")
	return selector
}

// PortsOf returns spec.ports of a Service, with the defaults filled in.
func PortsOf(service *graph.Object) []corev1.ServicePort {
	ports, _ := graph.Field[[]corev1.ServicePort](service, "spec", "ports")
	return list.Map(ports, func(port corev1.ServicePort) corev1.ServicePort {
		port.Protocol, port.TargetPort = cmp.Or(port.Protocol, corev1.ProtocolTCP), cmp.Or(port.TargetPort, intstr.FromInt32(port.Port))
		return port
	})
}

// SelectedBy returns the pods that a Service selects and that have not finished.
func SelectedBy(g *graph.Graph, service *graph.Object) []Pod {
	selector := SelectorOf(service)
	if len(selector) == 0 {
		return nil
	}
	return slices.DeleteFunc(list.Map(g.Select(graph.Pod, service.Namespace, &metav1.LabelSelector{MatchLabels: selector}), AsPod), Pod.Finished)
}

// HasEndpoints reports whether a Service is known to have an address behind it, ready or not.
func HasEndpoints(g *graph.Graph, service graph.Ref) bool {
	return slices.ContainsFunc(endpointRecords(g, service), func(record *graph.Object) bool {
		return record.Kind == graph.Endpoints && record.Mentions("ip:", `"ip"`) || record.Has("endpoints", "0") && record.Has("ports", "0")
	})
}
