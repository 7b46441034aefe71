package network

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	connectivityCheckKind graph.Kind = "PodNetworkConnectivityCheck.controlplane.operator.openshift.io"

	unreachableGrace = 5 * time.Minute
	// staleAfter is how long after its last attempt a check is assumed to have lost its source pod.
	staleAfter = time.Hour

	listChecks = "oc get podnetworkconnectivitychecks -n openshift-network-diagnostics -o yaml"
)

// connectivityCheck is a PodNetworkConnectivityCheck, which is named "network-check-source-<node>-to-<target>".
type connectivityCheck struct {
	*graph.Object
	source, target string
}

func asConnectivityCheck(object *graph.Object) connectivityCheck {
	source, target, _ := strings.Cut(strings.TrimPrefix(object.Name, "network-check-source-"), "-to-")
	return connectivityCheck{object, source, cmp.Or(target, object.Text("spec", "targetEndpoint"))}
}

// targetHost is the node that the target runs on, or "" for a Service or a load balancer.
func (c connectivityCheck) targetHost() string {
	for _, prefix := range []string{"kubernetes-apiserver-endpoint-", "openshift-apiserver-endpoint-", "network-check-target-"} {
		if host, found := strings.CutPrefix(c.target, prefix); found && host != "service-cluster" {
			return host
		}
	}
	return ""
}

func needConnectivityChecks() analyzers.Need {
	return analyzers.Kind(connectivityCheckKind).CollectedBy(listChecks + " > connectivity.yaml")
}

func connectivityCheckFailing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "network/connectivity-check-failing",
		Title:       "The cluster's connectivity checks fail",
		Explanation: "Every minute, a diagnostic pod connects to each node, API server and API load balancer. Some of those connections have failed for minutes.",
		Remedy:      "Check that the target is running, and that DNS, the firewall rules and the pod network let the connection through.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{needConnectivityChecks()},
		Reads:       []graph.Kind{graph.APIService, graph.Node},
		Run: func(pass *analyzers.Pass) {
			var failing []connectivityCheck
			reached := map[string]bool{}
			for _, object := range pass.List(connectivityCheckKind) {
				if c := asConnectivityCheck(object); c.isFailing() {
					failing = append(failing, c)
				} else if host := c.targetHost(); host != "" && host != c.source && c.Has("status", "conditions") {
					reached[c.source] = true
				}
			}
			byHost := groupByFaultyHost(failing, reached)
			for _, host := range slices.Sorted(maps.Keys(byHost)) {
				pass.Report(describeUnreachable(pass.Graph, host, byHost[host]))
			}
		},
	}
}

func (c connectivityCheck) isFailing() bool {
	if !c.Mentions("False") {
		return false
	}
	reachable := c.Condition("Reachable")
	if !reachable.False() {
		return false
	}
	failures, _ := graph.Field[[]struct {
		Time time.Time `json:"time"`
	}](c, "status", "failures")
	if len(failures) > 0 && c.Age(failures[0].Time) > staleAfter {
		return false
	}
	return cluster.Elapsed(c, c.failingSince(), unreachableGrace).Possibly()
}

// failingSince prefers the open outage, because every attempt updates the time of the condition.
func (c connectivityCheck) failingSince() time.Time {
	for _, o := range c.outages() {
		if o.End.IsZero() {
			return o.Start
		}
	}
	return c.Condition("Reachable").Since()
}

// groupByFaultyHost attributes a failure to its target, unless the source reaches no other node and fails on several.
func groupByFaultyHost(failing []connectivityCheck, reached map[string]bool) map[string][]connectivityCheck {
	missed := map[string][]string{}
	for _, c := range failing {
		if host := c.targetHost(); host != "" && !slices.Contains(missed[c.source], host) {
			missed[c.source] = append(missed[c.source], host)
		}
	}
	byHost := map[string][]connectivityCheck{}
	for _, c := range failing {
		host := c.targetHost()
		if !reached[c.source] && len(missed[c.source]) > 1 {
			host = c.source
		}
		byHost[host] = append(byHost[host], c)
	}
	return byHost
}

func describeUnreachable(g *graph.Graph, host string, failing []connectivityCheck) analyzers.Diagnosis {
	first := failing[0]
	d := analyzers.Diagnosis{Key: "host/" + host, Since: first.failingSince(), Confirm: listChecks}
	var targets []string
	for _, c := range failing {
		targets, d.Subjects, d.Evidence = append(targets, c.target), append(d.Subjects, c.Ref), append(d.Evidence, c.ConditionEvidence("Reachable"))
	}
	d.Summary = fmt.Sprintf("The diagnostic pod on %s cannot connect to %s.", first.source, prose.List(targets, 3))
	if host == "" {
		d.Title = "Pods cannot reach " + prose.List(targets, 1)
		d.Remedy = "Check the DNS record, the backends and the firewall rules of that load balancer or Service."
		return d
	}
	node := g.NodeOfHost(host)
	d.Title, d.DependsOn = "Pods cannot reach node "+node.Name, []graph.Ref{node}
	if host == first.source {
		d.Title = "Pods on node " + node.Name + " cannot reach other nodes"
		// One node runs the checks, so it stands for the traffic between all nodes, on which these components depend.
		d.Affects = append(list.Map([]string{"authentication", "console", "ingress", "openshift-apiserver", "operator-lifecycle-manager-packageserver"},
			cluster.OperatorRef), cluster.IngressControllerRef("default"))
		d.Affects = append(d.Affects, cluster.Refs(g.List(graph.APIService))...)
	}
	d.Remedy = "Check that " + node.Name + " is running and that its network pods are ready. " +
		"Then check that the UDP port of the pod network (6081 for OVN-Kubernetes, 4789 for OpenShift SDN) is open between the nodes."
	if cluster.Platform(g) == "VSphere" {
		d.Remedy += " On vSphere, checksum offloading in the vmxnet3 driver has also been known to corrupt this traffic (Bug 1987108), " +
			"so check the offload settings with ethtool."
	}
	return d
}

type outage struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
}

func (c connectivityCheck) outages() []outage {
	outages, _ := graph.Field[[]outage](c, "status", "outages")
	return outages
}
