package metallb

import (
	"cmp"
	_ "embed"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/embedded"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

//go:embed refusals.yaml
var refusalsYAML []byte

// reason is a row of refusals.yaml, which describes the fields.
type reason struct {
	Name, Cause, Remedy string
	Regexp              *regexp.Regexp
}

var reasons = embedded.Table[[]reason](refusalsYAML)

// refusal is why a Service gets no address, with the pools that this is about. It is zero if that is not known.
type refusal struct {
	reason
	pools []pool
}

func refusalNamed(name, value string, pools ...pool) refusal {
	row := reasons()[slices.IndexFunc(reasons(), func(r reason) bool { return r.Name == name })]
	row.Cause = strings.ReplaceAll(row.Cause, "${value}", value)
	return refusal{row, pools}
}

func refusalBy(name string, pools []pool) refusal {
	return refusalNamed(name, prose.List(list.Map(pools, func(p pool) string { return p.Name }), maxNamed), pools...)
}

// allocator follows the decisions of MetalLB's controller.
type allocator struct {
	g     *graph.Graph
	pools []pool
	used  map[netip.Addr]*graph.Object
	// controller is nil if its Deployment was not collected.
	controller *graph.Object
}

func newAllocator(g *graph.Graph) allocator {
	a := allocator{g: g, pools: poolsOf(g), used: map[netip.Addr]*graph.Object{}}
	for _, deployment := range g.List(graph.Deployment) {
		if strings.HasSuffix(deployment.Name, "controller") && strings.Contains(deployment.Namespace+deployment.Name, "metallb") {
			a.controller = deployment
			a.pools = list.Filter(a.pools, func(p pool) bool { return p.Namespace == deployment.Namespace })
			break
		}
	}
	for _, service := range loadBalancers(g) {
		for _, address := range addressesOf(service) {
			a.used[address] = service
		}
	}
	return a
}

// read finds the reason in an error of the controller. If the error says only that no address is available, the pools can show why.
func (a allocator) read(message string) refusal {
	message = strings.ReplaceAll(message, `\"`, `"`)
	for _, row := range reasons() {
		if row.Regexp == nil || !row.Regexp.MatchString(message) {
			continue
		}
		if row.Name == "none-available" && len(a.pools) > 0 {
			if r := a.amongPools(a.pools, true); r.Name != "" {
				return r
			}
		}
		return refusalNamed(row.Name, strings.ReplaceAll(row.Regexp.FindStringSubmatch(message)[1], `" "`, ", "), a.pools...)
	}
	return refusal{}
}

// evaluate compares what a Service asks for with the pools.
func (a allocator) evaluate(service *graph.Object) refusal {
	if len(a.pools) == 0 {
		if a.controller != nil && (a.g.Collector.Full || a.g.Collected(poolKind)) {
			return refusalNamed("no-pool", a.controller.Namespace)
		}
		return refusal{}
	}
	if slices.ContainsFunc(a.pools, func(p pool) bool { return !p.ShowsAll("spec") }) {
		return refusal{}
	}
	pools, name := a.pools, annotation(service, "address-pool")
	if name != "" {
		if pools = list.Filter(pools, func(p pool) bool { return p.Name == name }); len(pools) == 0 {
			return refusalNamed("unknown-pool", name, a.pools...)
		}
	}
	request := cmp.Or(annotation(service, "loadBalancerIPs"), service.Text("spec", "loadBalancerIP"))
	if requested := parseAddresses(strings.Split(request, ",")); len(requested) > 0 {
		return a.evaluateRequest(service, requested, name)
	}
	admitting := list.Filter(pools, func(p pool) bool { return p.admits(a.g, service) })
	if len(admitting) == 0 {
		return refusalBy("reserved", pools)
	}
	if service.Text("spec", "ipFamilyPolicy") != "PreferDualStack" {
		for _, family := range stringsAt(service, "spec", "ipFamilies") {
			if !slices.ContainsFunc(admitting, func(p pool) bool { return p.hasFamily(family) }) {
				return refusalNamed("no-family", family, admitting...)
			}
		}
	}
	return a.amongPools(admitting, name == "")
}

func (a allocator) evaluateRequest(service *graph.Object, requested []netip.Addr, poolName string) refusal {
	for _, address := range requested {
		at := slices.IndexFunc(a.pools, func(p pool) bool { return p.contains(address) })
		switch holder, sharing := a.used[address], annotation(service, "allow-shared-ip"); {
		case at < 0:
			return refusalNamed("outside-pools", address.String(), a.pools...)
		case poolName != "" && a.pools[at].Name != poolName:
			return refusalNamed("outside-requested-pool", poolName, a.pools...)
		case !a.pools[at].admits(a.g, service):
			return refusalBy("reserved", a.pools[at:at+1])
		case holder != nil && (sharing == "" || sharing != annotation(holder, "allow-shared-ip")):
			return refusalNamed("in-use", holder.Path())
		}
	}
	return refusal{}
}

// amongPools says why none of the pools gives an address.
func (a allocator) amongPools(pools []pool, automatic bool) refusal {
	usable := list.Filter(pools, func(p pool) bool { return !automatic || p.autoAssigns() })
	switch {
	case len(usable) == 0:
		return refusalBy("manual", pools)
	case !slices.ContainsFunc(usable, func(p pool) bool { return !p.full(a.used) }):
		return refusalBy("full", usable)
	}
	return refusal{}
}
