package cause

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const intercepted = "intercepted"

func sharedEgress() factor {
	return factor{
		check: analyzers.Analyzer{
			ID:          "common/egress",
			Title:       "The cluster cannot use several services on the internet",
			Explanation: "Requests to several public hosts fail in the same way, so the cause is on the cluster's way to the internet.",
			Remedy: "Allow HTTPS from the nodes to these hosts in the firewall and the proxy, and check the route to the internet, including any NAT gateway. " +
				"If the cluster is meant to be disconnected, configure each component to do without its host.",
			Severity: finding.Warning,
			Needs:    []analyzers.Need{analyzers.AnyOfKinds(graph.Pod, graph.ClusterOperator).IfPresent()},
		},
		explainsRisks: true,
		key:           egressKey,
		describe:      describeEgress,
	}
}

// egressKey leaves out a cluster with a mirror registry, which is probably meant to be disconnected.
func egressKey(g *graph.Graph, r *report) string {
	switch {
	case !isPublicService(r.Failure.Host) || cluster.ContextOf(g).Mirrored:
		return ""
	case r.Failure.Is("unknown-authority"):
		return intercepted
	case r.Failure.Is("timed-out", "deadline-exceeded", "no-route", "refused", "connection-closed"):
		return "blocked"
	}
	return ""
}

// isPublicService reports whether a host is one that clusters depend on, and that has a publicly trusted certificate.
func isPublicService(host string) bool {
	return slices.ContainsFunc([]string{"console.redhat.com", "cloud.redhat.com", "access.redhat.com", "api.openshift.com", "redhat.io", "quay.io"},
		func(domain string) bool { return strings.HasSuffix("."+host, "."+domain) })
}

func describeEgress(_ *graph.Graph, key string, members []*report) (analyzers.Diagnosis, bool) {
	const maxNamed = 3
	hosts := list.Distinct(list.Map(members, func(r *report) string { return r.Failure.Host }))
	named := prose.List(hosts, maxNamed)
	d := analyzers.Diagnosis{
		Title:   "The cluster's outbound connections to " + named + " are blocked",
		Summary: "These hosts are independent of each other, so a firewall, a proxy or a missing route blocks the cluster's egress.",
	}
	if key == intercepted {
		d.Title = "A proxy or firewall re-encrypts the cluster's connections with a certificate authority that is not trusted"
		d.Summary = "The hosts " + named + " have publicly trusted certificates, so a device that inspects TLS traffic replaces them."
		d.Remedy = "Exclude these hosts from TLS inspection on the proxy or firewall."
		d.Actions = []analyzers.Action{{
			Text: "Alternatively, add the device's certificate authority to the ConfigMap that spec.trustedCA of the cluster's Proxy object names. " +
				"This change can reboot the nodes.",
			Risks: analyzers.RebootsNode, On: graph.Ref{Kind: graph.MachineConfigPool, Name: "master"},
		}}
	}
	d.Summary += " This affects " + firstSubjects(members) + "."
	return d, len(hosts) > 1
}
