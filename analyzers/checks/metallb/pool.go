package metallb

import (
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

type pool struct {
	*graph.Object
	ranges []addressRange
}

// addressRange is an entry of spec.addresses: a prefix, or a first and a last address.
type addressRange struct {
	prefix      netip.Prefix
	first, last netip.Addr
}

func parseRange(text string) addressRange {
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return addressRange{prefix: prefix, first: prefix.Masked().Addr()}
	}
	from, to, _ := strings.Cut(text, "-")
	first, _ := netip.ParseAddr(strings.TrimSpace(from))
	last, _ := netip.ParseAddr(strings.TrimSpace(to))
	return addressRange{first: first, last: last}
}

func (r addressRange) contains(address netip.Addr) bool {
	return r.prefix.Contains(address) || address.IsValid() && r.first.Compare(address) <= 0 && address.Compare(r.last) <= 0
}

func poolsOf(g *graph.Graph) []pool {
	return list.Map(g.List(poolKind), func(object *graph.Object) pool {
		return pool{object, list.Map(stringsAt(object, "spec", "addresses"), parseRange)}
	})
}

func (p pool) contains(address netip.Addr) bool {
	return slices.ContainsFunc(p.ranges, func(r addressRange) bool { return r.contains(address) })
}

func (p pool) hasFamily(family string) bool {
	return slices.ContainsFunc(p.ranges, func(r addressRange) bool { return r.first.Is6() == (family == string(corev1.IPv6Protocol)) })
}

func (p pool) autoAssigns() bool {
	automatic, set := graph.Field[bool](p, "spec", "autoAssign")
	return automatic || !set
}

// admits reports whether spec.serviceAllocation may let a Service use the pool.
func (p pool) admits(g *graph.Graph, service *graph.Object) bool {
	if wanted := selectorsAt(p.Object, "spec", "serviceAllocation", "serviceSelectors"); len(wanted) > 0 && !anyMatches(wanted, service) {
		return false
	}
	names, wanted := stringsAt(p.Object, "spec", "serviceAllocation", "namespaces"), selectorsAt(p.Object, "spec", "serviceAllocation", "namespaceSelectors")
	if len(names)+len(wanted) == 0 || slices.Contains(names, service.Namespace) {
		return true
	}
	namespace := g.Get(graph.Ref{Kind: graph.Namespace, Name: service.Namespace})
	return len(wanted) > 0 && (namespace == nil || anyMatches(wanted, namespace))
}

// full reports whether the pool's status, or else the addresses of the collected Services, show that no address is left.
func (p pool) full(used map[netip.Addr]*graph.Object) bool {
	if ipv4, counted := graph.Field[int64](p, "status", "availableIPv4"); counted {
		ipv6, _ := graph.Field[int64](p, "status", "availableIPv6")
		return ipv4 == 0 && ipv6 == 0
	}
	for _, r := range p.ranges {
		for address := r.first; r.contains(address); address = address.Next() {
			if used[address] == nil {
				return false
			}
		}
	}
	return len(p.ranges) > 0
}

func (p pool) describe() string {
	return p.Name + " (" + strings.Join(stringsAt(p.Object, "spec", "addresses"), ", ") + ")"
}

type loadBalancersKey struct{}

// loadBalancers returns the Services of type LoadBalancer that no other implementation claims.
func loadBalancers(g *graph.Graph) []*graph.Object {
	return graph.Memo(g, loadBalancersKey{}, func() []*graph.Object {
		return list.Filter(g.List(graph.Service), func(service *graph.Object) bool {
			if !service.Mentions("LoadBalancer") || service.Text("spec", "type") != string(corev1.ServiceTypeLoadBalancer) {
				return false
			}
			class := service.Text("spec", "loadBalancerClass")
			return class == "" || strings.Contains(class, "metallb")
		})
	})
}

func ingressOf(service *graph.Object) []corev1.LoadBalancerIngress {
	ingress, _ := graph.Field[[]corev1.LoadBalancerIngress](service, "status", "loadBalancer", "ingress")
	return ingress
}

func addressesOf(service *graph.Object) []netip.Addr {
	return parseAddresses(list.Map(ingressOf(service), func(ingress corev1.LoadBalancerIngress) string { return ingress.IP }))
}

func parseAddresses(texts []string) []netip.Addr {
	return list.Filter(list.Map(texts, func(text string) netip.Addr {
		address, _ := netip.ParseAddr(strings.TrimSpace(text))
		return address
	}), netip.Addr.IsValid)
}

// users returns the collected Services that have an address of the pool.
func (p pool) users(g *graph.Graph) []*graph.Object {
	return list.Filter(loadBalancers(g), func(service *graph.Object) bool { return slices.ContainsFunc(addressesOf(service), p.contains) })
}
