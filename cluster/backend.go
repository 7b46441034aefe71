package cluster

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// BackendState says whether a Service can take a request.
type BackendState int

// The states of a Service.
const (
	BackendUnknown BackendState = iota
	BackendServing
	BackendMissing
	BackendNotReady
)

// endpointsGrace covers a pod with one replica being replaced.
const endpointsGrace = 5 * time.Minute

// Backend is a Service from the point of view of its clients.
type Backend struct {
	Service graph.Ref
	State   BackendState
	// Since, Evidence and Pods are set for a Service that is not ready. Pods are those that it selects.
	Since    time.Time
	Evidence []graph.Evidence
	Pods     []graph.Ref
}

// Broken reports whether requests are known to fail.
func (b Backend) Broken() bool { return b.State == BackendMissing || b.State == BackendNotReady }

// Problem says what is wrong with a broken backend: "Service shop/web does not exist".
func (b Backend) Problem() string {
	if b.State == BackendMissing {
		return b.Service.String() + " does not exist"
	}
	return b.Service.String() + " has no ready endpoint"
}

// Parts returns the objects whose problems would explain why the backend is broken.
func (b Backend) Parts() []graph.Ref {
	if b.Service.Name == "" {
		return nil
	}
	return append([]graph.Ref{b.Service}, b.Pods...)
}

// BackendOf examines a Service. One that lost its last endpoint only minutes ago is unknown.
func BackendOf(g *graph.Graph, ref graph.Ref) Backend {
	service, presence := g.Lookup(ref)
	switch {
	case presence == graph.Absent:
		return Backend{Service: ref, State: BackendMissing}
	case service != nil && service.Text("spec", "type") == "ExternalName":
		return Backend{Service: ref}
	}
	records := endpointRecords(g, ref)
	if slices.ContainsFunc(records, hasReadyAddress) {
		return Backend{Service: ref, State: BackendServing}
	}
	backend := Backend{Service: ref, State: BackendNotReady}
	for _, record := range records {
		backend.Since = graph.Latest(backend.Since, record.Time("metadata", "annotations", corev1.EndpointsLastChangeTriggerTime))
		backend.Evidence = append(backend.Evidence, record.Evidence("metadata", "name").Noting(record.String()+" holds no ready address"))
	}
	if len(records) == 0 || !slices.ContainsFunc(records, showsAddresses) || Elapsed(records[0], backend.Since, endpointsGrace) == No {
		return Backend{Service: ref}
	}
	backend.Pods = PodsBehind(g, ref)
	return backend
}

// PodsBehind returns the pods that a Service selects, finished or not. There are none if the Service was not collected.
func PodsBehind(g *graph.Graph, service graph.Ref) (pods []graph.Ref) {
	if object := g.Get(service); object != nil {
		for _, edge := range g.Edges(object) {
			if edge.Relation == graph.Selects {
				pods = append(pods, edge.To)
			}
		}
	}
	return pods
}

// endpointRecords returns a Service's Endpoints, or else its EndpointSlices.
func endpointRecords(g *graph.Graph, service graph.Ref) []*graph.Object {
	if endpoints := g.Get(graph.Ref{Kind: graph.Endpoints, Namespace: service.Namespace, Name: service.Name}); endpoints != nil {
		return []*graph.Object{endpoints}
	}
	return g.Select(graph.EndpointSlice, service.Namespace, &metav1.LabelSelector{MatchLabels: map[string]string{discoveryv1.LabelServiceName: service.Name}})
}

func showsAddresses(record *graph.Object) bool {
	return record.Shows("subsets") || record.Shows("endpoints")
}

func hasReadyAddress(record *graph.Object) bool {
	return slices.ContainsFunc(addressesIn(record), func(address Endpoint) bool { return address.Ready })
}

// Endpoint is an address behind a Service. Pod is empty if the address does not belong to a pod.
type Endpoint struct {
	IP    string
	Ready bool
	Pod   graph.Ref
}

// EndpointsOf returns the addresses of a Service, and the first object that lists them. That object is nil if the input shows none.
func EndpointsOf(g *graph.Graph, service graph.Ref) (*graph.Object, []Endpoint) {
	records := list.Filter(endpointRecords(g, service), showsAddresses)
	if len(records) == 0 {
		return nil, nil
	}
	return records[0], list.Distinct(slices.Concat(list.Map(records, addressesIn)...))
}

func addressesIn(record *graph.Object) (addresses []Endpoint) {
	add := func(ip string, ready bool, target *corev1.ObjectReference) {
		address := Endpoint{IP: ip, Ready: ready}
		if target != nil && target.Kind == graph.Pod.Name() {
			address.Pod = graph.Ref{Kind: graph.Pod, Namespace: record.Namespace, Name: target.Name}
		}
		addresses = append(addresses, address)
	}
	type subsetAddress struct {
		IP        string                  `json:"ip"`
		TargetRef *corev1.ObjectReference `json:"targetRef"`
	}
	subsets, _ := graph.Field[[]struct {
		Addresses         []subsetAddress `json:"addresses"`
		NotReadyAddresses []subsetAddress `json:"notReadyAddresses"`
	}](record, "subsets")
	for _, subset := range subsets {
		for i, address := range slices.Concat(subset.Addresses, subset.NotReadyAddresses) {
			add(address.IP, i < len(subset.Addresses), address.TargetRef)
		}
	}
	endpoints, _ := graph.Field[[]discoveryv1.Endpoint](record, "endpoints")
	for _, e := range endpoints {
		add(strings.Join(e.Addresses, ","), e.Conditions.Ready == nil || *e.Conditions.Ready, e.TargetRef)
	}
	return addresses
}
