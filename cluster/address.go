package cluster

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

// ServiceAddress is a Service, and perhaps one of its ports, as a client names it.
type ServiceAddress struct {
	Service    graph.Ref
	Host, Port string
}

var (
	serviceHost = lazy.Regexp(`\b([a-z][a-z0-9-]*)\.([a-z0-9][a-z0-9-]*)\.svc\b(?:\.cluster\.local)?(?::(\d+))?`)
	dnsLabel    = lazy.Regexp(`^[a-z][a-z0-9-]*$`)
)

// ServiceAddressesIn returns the addresses of the form name.namespace.svc in a text.
func ServiceAddressesIn(text string) []ServiceAddress {
	return list.Map(serviceHost().FindAllStringSubmatch(text, -1), func(match []string) ServiceAddress {
		return ServiceAddress{graph.Ref{Kind: graph.Service, Namespace: match[2], Name: match[1]}, strings.TrimSuffix(match[0], ":"+match[3]), match[3]}
	})
}

// ServiceNamed returns the Service that a host name stands for in a pod of the given namespace. The Service need not exist.
func ServiceNamed(g *graph.Graph, host, namespace string) (graph.Ref, bool) {
	if full := ServiceAddressesIn(host); len(full) > 0 {
		return full[0].Service, true
	}
	name, other, qualified := strings.Cut(host, ".")
	if qualified {
		namespace = other
	}
	known := !qualified || g.Untraced().Get(graph.Ref{Kind: graph.Namespace, Name: namespace}) != nil
	return graph.Ref{Kind: graph.Service, Namespace: namespace, Name: name}, known && namespace != "" && name != "localhost" && dnsLabel().MatchString(name)
}

// IsAbsent reports whether the input proves that the Service does not exist.
func (a ServiceAddress) IsAbsent(g *graph.Graph) bool {
	service, presence := g.Lookup(a.Service)
	_, ofNamespace := g.Lookup(graph.Ref{Kind: graph.Namespace, Name: a.Service.Namespace})
	return service == nil && (presence == graph.Absent || ofNamespace == graph.Absent)
}

// OtherPorts returns the ports of the Service if the address has a port that is not among them.
// A Service without a cluster IP passes on any port.
func (a ServiceAddress) OtherPorts(g *graph.Graph) []string {
	service := g.Get(a.Service)
	if service == nil || a.Port == "" || slices.Contains([]string{"", corev1.ClusterIPNone}, service.Text("spec", "clusterIP")) {
		return nil
	}
	ports := list.Map(PortsOf(service), func(port corev1.ServicePort) string { return strconv.Itoa(int(port.Port)) })
	if slices.Contains(ports, a.Port) {
		return nil
	}
	return list.Distinct(ports)
}
