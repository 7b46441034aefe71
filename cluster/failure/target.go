package failure

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/cluster"
	"mgtriage/graph"
)

// Place says where in or around the cluster an endpoint is.
type Place string

// The places.
const (
	// Ingress is any name in the cluster's apps domain.
	Ingress Place = "ingress"
	// API and InternalAPI are the load balancers in front of the API servers.
	API         Place = "api"
	InternalAPI Place = "api-int"
	Service     Place = "service"
	Pod         Place = "pod"
	Node        Place = "node"
	// Local is the host or the pod that reports the error.
	Local   Place = "local"
	Outside Place = "outside"
)

// Target is the thing that an error is about, as the cluster knows it.
type Target struct {
	// Place is empty unless the target is an endpoint.
	Place Place
	// Name reads well in a sentence: "Service shop/web".
	Name string
	// Objects are those whose faults would explain the error, the nearest first. They need not have been collected.
	Objects []graph.Ref
	// Providers are the objects that should have created a target that does not exist.
	Providers []graph.Ref
}

// resolveEndpoint finds out what listens at a host name or an address.
func resolveEndpoint(g *graph.Graph, host, port, address string) Target {
	labels := strings.Split(host, ".")
	parsed, _ := netip.ParseAddr(address)
	switch {
	case host == "localhost" || parsed.IsLoopback() && host == address:
		return Target{Place: Local, Name: endpointName(host, port)}
	case len(labels) > 2 && labels[2] == "svc":
		return serviceTarget(g, graph.Ref{Kind: graph.Service, Namespace: labels[1], Name: labels[0]})
	case inAppsDomain(g, host):
		controller := cluster.IngressControllerRef("default")
		return Target{Place: Ingress, Name: "the ingress load balancer", Objects: []graph.Ref{controller, cluster.RouterOf(controller)}}
	case labels[0] == "api-int":
		return Target{Place: InternalAPI, Name: "the internal API load balancer " + host}
	case host != "" && host == apiHost(g):
		return Target{Place: API, Name: "the API load balancer " + host}
	}
	owner := ownerOfAddress(g, cmp.Or(address, host))
	switch owner.Kind {
	case graph.Service:
		return serviceTarget(g, owner)
	case graph.Pod:
		return Target{Place: Pod, Name: owner.String(), Objects: []graph.Ref{owner, cluster.StableOwner(g, owner), cluster.NodeOf(g.Get(owner))}}
	case graph.Node:
		target := Target{Place: Node, Name: owner.String(), Objects: []graph.Ref{owner}}
		if port != "" {
			target.Name = "port " + port + " of " + target.Name
		}
		return target
	}
	if place, inside := clusterNetworkOf(g, parsed); inside {
		return Target{Place: place, Name: "the " + string(place) + " address " + endpointName(address, port)}
	}
	return Target{Place: Outside, Name: endpointName(host, port)}
}

func endpointName(host, port string) string {
	if port == "" || port == "443" {
		return host
	}
	return net.JoinHostPort(host, port)
}

func serviceTarget(g *graph.Graph, service graph.Ref) Target {
	return Target{Place: Service, Name: service.String(), Objects: append([]graph.Ref{service}, cluster.PodsBehind(g, service)...)}
}

// routerNodes returns the nodes that a load balancer has to reach, which are known only for routers on the host network.
func routerNodes(g *graph.Graph) []string {
	var nodes []string
	for _, pod := range cluster.PodsOf(g, cluster.RouterOf(cluster.IngressControllerRef("default"))) {
		if pod.HostNetwork() && pod.Ready() == cluster.Yes {
			nodes = append(nodes, cluster.NodeOf(pod.Object).Name)
		}
	}
	return nodes
}

// servingSecrets returns the Secrets that hold the certificate of an endpoint.
func servingSecrets(g *graph.Graph, target Target, host string) []graph.Ref {
	switch {
	case target.Place == Ingress:
		return cluster.IngressSecrets(g, host)
	case target.Place == Service && len(target.Objects) > 0:
		return cluster.ServingSecrets(g, target.Objects[0])
	}
	return nil
}

// appsDomain returns the domain of the cluster's routes. Without the Ingress configuration, it is read from the host name.
func appsDomain(g *graph.Graph, host string) string {
	if config := cluster.Config(g, graph.IngressConfig); config != nil {
		return config.Text("spec", "domain")
	}
	name, domain, _ := strings.Cut(host, ".")
	if strings.Contains(name, "openshift") && strings.HasPrefix(domain, "apps.") {
		return domain
	}
	return ""
}

func inAppsDomain(g *graph.Graph, host string) bool {
	domain := appsDomain(g, host)
	return domain != "" && strings.HasSuffix(strings.ToLower(host), "."+strings.ToLower(domain))
}

func apiHost(g *graph.Graph) string {
	if infrastructure := cluster.Config(g, graph.Infrastructure); infrastructure != nil {
		if parsed, err := url.Parse(infrastructure.Text("status", "apiServerURL")); err == nil {
			return parsed.Hostname()
		}
	}
	return ""
}

type addressesKey struct{}

// ownerOfAddress returns the Service, Node or Pod that has an address. A host-network pod leaves the address to its node.
func ownerOfAddress(g *graph.Graph, address string) graph.Ref {
	return graph.Memo(g, addressesKey{}, func() map[string]graph.Ref {
		owners := map[string]graph.Ref{}
		for _, pod := range cluster.Pods(g) {
			if address := pod.Text("status", "podIP"); !pod.Finished() && address != pod.Text("status", "hostIP") {
				owners[address] = pod.Ref
			}
		}
		for _, service := range g.List(graph.Service) {
			owners[service.Text("spec", "clusterIP")] = service.Ref
		}
		for _, node := range g.List(graph.Node) {
			addresses, _ := graph.Field[[]corev1.NodeAddress](node, "status", "addresses")
			for _, address := range addresses {
				owners[address.Address] = node.Ref
			}
		}
		delete(owners, "")
		return owners
	})[address]
}

// clusterNetworkOf places an address whose pod or Service was not collected.
func clusterNetworkOf(g *graph.Graph, address netip.Addr) (Place, bool) {
	config := cluster.Config(g, graph.NetworkConfig)
	if config == nil {
		return "", false
	}
	holds := func(cidr string) bool {
		prefix, err := netip.ParsePrefix(cidr)
		return err == nil && prefix.Contains(address)
	}
	if services, _ := graph.Field[[]string](config, "spec", "serviceNetwork"); slices.ContainsFunc(services, holds) {
		return Service, true
	}
	type entry struct {
		CIDR string `json:"cidr"`
	}
	pods, _ := graph.Field[[]entry](config, "spec", "clusterNetwork")
	return Pod, slices.ContainsFunc(pods, func(e entry) bool { return holds(e.CIDR) })
}
