// Package sriov checks why the SR-IOV Network Operator offers no virtual functions. The pack of the same name covers its errors.
package sriov

import (
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
)

const (
	policyKind     graph.Kind = "SriovNetworkNodePolicy.sriovnetwork.openshift.io"
	stateKind      graph.Kind = "SriovNetworkNodeState.sriovnetwork.openshift.io"
	configKind     graph.Kind = "SriovOperatorConfig.sriovnetwork.openshift.io"
	networkKind    graph.Kind = "SriovNetwork.sriovnetwork.openshift.io"
	infinibandKind graph.Kind = "SriovIBNetwork.sriovnetwork.openshift.io"

	// grace gives the operator time to act on a new resource.
	grace    = 5 * time.Minute
	maxNamed = 4

	mayReboot = " The SR-IOV operator can drain and reboot a node to apply the change."
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{notConfigured(), policyWithoutEffect(), tooManyFunctions(), networkWithoutResource(), resourceNotOffered(), drainBlocked()}
}

func need(kind graph.Kind) []analyzers.Need {
	return []analyzers.Need{analyzers.Kind(kind).IfPresent()}
}

// listed reports whether the input has every object of one of the operator's kinds. A must-gather has no file for an empty list.
func listed(g *graph.Graph, kind graph.Kind) bool { return g.Collected(kind) || g.Collector.Full }

func settled(object *graph.Object) bool {
	return object.ShowsAll("spec") && cluster.Elapsed(object, object.Created(), grace).Possibly()
}

// card is an entry of the interfaces in the spec or the status of a SriovNetworkNodeState.
type card struct {
	Name     string    `json:"name"`
	AltNames []string  `json:"altNames"`
	Address  string    `json:"pciAddress"`
	Vendor   string    `json:"vendor"`
	Device   string    `json:"deviceID"`
	NumVFs   int       `json:"numVfs"`
	TotalVFs int       `json:"totalvfs"`
	Groups   []vfGroup `json:"vfGroups"`
}

// vfGroup is the virtual functions that one policy creates on a card.
type vfGroup struct {
	Policy   string `json:"policyName"`
	Resource string `json:"resourceName"`
}

func cards(state *graph.Object, part string) []card {
	all, _ := graph.Field[[]card](state, part, "interfaces")
	return all
}

func synced(state *graph.Object) bool { return state.Text("status", "syncStatus") == "Succeeded" }
