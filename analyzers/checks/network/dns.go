package network

import (
	"bytes"
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const dnsOperator graph.Kind = "DNS.operator.openshift.io"

const (
	dnsNamespace = "openshift-dns"

	// A resolver drops a query now and then, so only a steady run of failures counts.
	queryWindow       = 20 * time.Minute
	minFailedQueries  = 20
	minFailingMinutes = 3

	// loopDetected is the key of the line with which CoreDNS exits when its own query comes back.
	loopDetected = "loop"

	checkUpstream = "Check that the upstream DNS servers are running, and that no firewall blocks UDP or TCP port 53 between the nodes and them."
)

// failedQueryPattern covers the cluster's DNS pods, and the CoreDNS static pod that each node runs on the on-premise platforms.
func failedQueryPattern() *graph.LogPattern {
	upstream := lazy.Regexp(`(?:->|dial (?:tcp|udp) )(\S+): (?:i/o timeout|(?:read|connect): (?:connection refused|no route to host))`)
	return &graph.LogPattern{
		Scopes:   []graph.LogScope{{Namespace: dnsNamespace, Container: "dns"}, {Namespace: "openshift-*-infra", Container: "coredns"}},
		Literals: []string{"[ERROR] plugin/errors", "no healthy proxies", "plugin/loop: Loop"},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			if bytes.Contains(line, []byte("plugin/loop")) {
				return graph.LogDetail{Key: loopDetected}, true
			}
			if named := upstream().FindSubmatch(line); named != nil {
				return graph.LogDetail{Key: string(named[1])}, true
			}
			return graph.LogDetail{}, bytes.Contains(line, []byte("i/o timeout")) || bytes.Contains(line, []byte("no healthy proxies"))
		},
	}
}

// failingResolver is a CoreDNS pod whose forwarded queries fail.
type failingResolver struct {
	pod       graph.Ref
	upstreams []string
	tally     graph.Tally
}

func isLoop(match *graph.LogMatch) bool {
	upstream, err := netip.ParseAddrPort(match.Key)
	return match.Key == loopDetected || err == nil && upstream.Addr().IsLoopback()
}

// failingResolvers returns at most one group: the pods that forward to themselves, or those that forward elsewhere.
func failingResolvers(pattern *graph.LogPattern, loops bool) func(*analyzers.Pass) [][]failingResolver {
	return func(pass *analyzers.Pass) [][]failingResolver {
		var failing []failingResolver
		window := pass.SettledWindow(queryWindow)
		matches := list.Filter(pass.Matches(pattern), func(match *graph.LogMatch) bool { return isLoop(match) == loops && window.Tally(match).Count > 0 })
		for _, same := range list.GroupBy(matches, func(match *graph.LogMatch) graph.Ref { return match.Log.PodRef() }) {
			r := failingResolver{same[0].Log.PodRef(), list.Map(same, func(match *graph.LogMatch) string { return match.Key }), window.Tally(same...)}
			steady := r.tally.Count >= minFailedQueries && (r.tally.Minutes() >= minFailingMinutes || r.tally.Last.IsZero())
			if steady || slices.Contains(r.upstreams, loopDetected) {
				r.upstreams = slices.DeleteFunc(r.upstreams, func(key string) bool { return key == "" || key == loopDetected })
				failing = append(failing, r)
			}
		}
		// The cluster's DNS forwards to the nodes' own servers where those exist, so their failures come first.
		slices.SortStableFunc(failing, func(a, b failingResolver) int { return cmp.Compare(b.pod.Namespace, a.pod.Namespace) })
		return list.GroupBy(failing, func(failingResolver) bool { return true })
	}
}

// describeResolvers returns what all findings about resolvers share, and the upstream servers and nodes of those in the first namespace.
func describeResolvers(g *graph.Graph, failing []failingResolver) (d analyzers.Diagnosis, upstreams []string, where string) {
	var nodes []string
	for _, r := range failing {
		d.Subjects, d.Evidence = append(d.Subjects, r.pod, cluster.StableOwner(g, r.pod)), append(d.Evidence, r.tally.Latest.Evidence())
		d.Since, d.LastSeen = graph.Earliest(d.Since, r.tally.First), graph.Latest(d.LastSeen, r.tally.Last)
		if r.pod.Namespace == failing[0].pod.Namespace {
			upstreams, nodes = append(upstreams, r.upstreams...), append(nodes, r.pod.Name)
			if pod := g.Get(r.pod); pod != nil {
				nodes[len(nodes)-1] = cmp.Or(cluster.NodeOf(pod).Name, r.pod.Name)
			}
		}
	}
	return d, list.Distinct(upstreams), prose.List(nodes, 2)
}

func upstreamTimeout(pattern *graph.LogPattern) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "dns/upstream-timeout",
		Title:       "CoreDNS gets no answer from its upstream DNS servers",
		Explanation: "Queries for names outside the cluster repeatedly fail, which makes name resolution slow or unsuccessful for the pods.",
		Remedy:      checkUpstream,
		Severity:    finding.Warning,
		References:  []finding.Reference{finding.Runbook("cluster-dns-operator/CoreDNSErrorsHigh"), finding.KCS("3804501")},
		Needs:       []analyzers.Need{analyzers.Log(pattern)},
		Reads:       []graph.Kind{dnsOperator, graph.Pod},
		Run:         analyzers.ForEach(failingResolvers(pattern, false), describeUpstream),
	}
}

func describeUpstream(pass *analyzers.Pass, failing []failingResolver) analyzers.Diagnosis {
	d, upstreams, where := describeResolvers(pass.Graph, failing)
	servers := "its upstream DNS servers"
	if len(upstreams) > 0 {
		servers = "the upstream DNS " + prose.Choose(len(upstreams), "server ", "servers ") + prose.List(upstreams, 2)
	}
	// Released fingerprints rest on this key.
	d.Key, d.Title, d.PastTitle = "per:", "CoreDNS gets no answer from "+servers, "CoreDNS got no answer from "+servers
	d.Summary = "Queries for names outside the cluster repeatedly fail on " + where + ", because the upstream server does not answer them."
	d.Remedy, d.Commands = checkUpstream, []string{"oc get pods -n openshift-dns -o wide"}
	all := cluster.PodsOf(pass.Graph, graph.Ref{Kind: graph.DaemonSet, Namespace: dnsNamespace, Name: "dns-default"})
	if len(failing) == 1 && len(all) > 1 {
		d.Summary += " No other DNS pod logs as many errors."
		d.Remedy = "Check the network of " + where + ": its routes, the name servers in its /etc/resolv.conf, and any firewall between it and " + servers + "."
	}
	config := pass.Get(graph.Ref{Kind: dnsOperator, Name: "default"})
	if field, address := forwarderIn(config, upstreams); field != "" {
		d.Subjects = slices.Insert(d.Subjects, 0, config.Ref)
		d.Evidence = slices.Insert(d.Evidence, 1, config.Evidence("spec", field).Noting(config.String()))
		d.Summary += fmt.Sprintf(" The address %s is set in spec.%s of the DNS operator's configuration.", address, field)
		d.Actions = []analyzers.Action{{
			Text:     fmt.Sprintf("If the address is wrong or no longer in use, correct or remove it in spec.%s.", field),
			Commands: []string{"oc edit dns.operator.openshift.io default"}, Risks: analyzers.ChangesPlatform,
		}}
	}
	return d
}

// forwarderIn returns the field of the DNS operator's configuration that names one of the upstream servers.
func forwarderIn(config *graph.Object, upstreams []string) (field, address string) {
	if config == nil {
		return "", ""
	}
	for _, upstream := range upstreams {
		parsed, _ := netip.ParseAddrPort(upstream)
		for _, field := range []string{"upstreamResolvers", "servers"} {
			setting, _ := config.JSON("spec", field)
			if address := parsed.Addr().String(); strings.Contains(string(setting), `"`+address+`"`) || strings.Contains(string(setting), `"`+upstream+`"`) {
				return field, address
			}
		}
	}
	return "", ""
}

func forwardingLoop(pattern *graph.LogPattern) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "dns/forwarding-loop",
		Title: "CoreDNS forwards its queries to its own host",
		Explanation: "CoreDNS takes its upstream servers from the resolver settings of the node. If these name a loopback address, " +
			"such as the systemd-resolved stub at 127.0.0.53, the queries come back to CoreDNS or reach no server.",
		Remedy:   "Compare /etc/resolv.conf and /var/run/NetworkManager/resolv.conf on that node with those on a healthy node.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Log(pattern)},
		Reads:    []graph.Kind{graph.Pod},
		Run: analyzers.ForEach(failingResolvers(pattern, true), func(pass *analyzers.Pass, failing []failingResolver) analyzers.Diagnosis {
			d, upstreams, where := describeResolvers(pass.Graph, failing)
			target := "itself"
			if len(upstreams) > 0 {
				target = "the loopback address " + upstreams[0]
			}
			d.Key, d.Title, d.PastTitle = "cluster", "CoreDNS on "+where+" forwards its queries to "+target, "CoreDNS on "+where+" forwarded its queries to "+target
			d.Remedy = "Compare /etc/resolv.conf and /var/run/NetworkManager/resolv.conf on " + where + " with those on a healthy node."
			d.Actions = []analyzers.Action{{
				Text:  "Correct the resolver settings of the node so that they name the real DNS servers, and then restart CoreDNS there.",
				Risks: analyzers.ChangesPlatform | analyzers.RestartsPod,
			}}
			return d
		}),
	}
}
