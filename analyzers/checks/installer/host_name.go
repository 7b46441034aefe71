package installer

import (
	"net"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/installlog"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func hostNameNotUnique() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "installer/host-name-not-unique",
		Title: "The hosts of an installation have the same name, or are called localhost",
		Explanation: "The kubelet registers its node under the host name. Hosts with one name overwrite each other's Node, " +
			"so the cluster never has enough nodes. A host that gets no name from DHCP, reverse DNS or its own configuration is called localhost.",
		Remedy: "Give each host a unique host name, through its DHCP reservation, a reverse DNS (PTR) record for its address, or its static " +
			"network configuration. Then install again from a new, empty installation directory, because the name of a node cannot be changed.",
		Severity: finding.Critical,
		Needs: []analyzers.Need{analyzers.Where("an installation that has not finished", func(g *graph.Graph) bool {
			phase := cluster.ContextOf(g).Phase
			return phase == cluster.Bootstrapping || phase == cluster.Installing
		})},
		Reads: []graph.Kind{graph.Node, graph.CSR},
		Run:   reportHostNames,
	}
}

func isLocalhost(name string) bool {
	return name == "localhost" || strings.HasPrefix(name, "localhost.")
}

func reportHostNames(pass *analyzers.Pass) {
	hosts := installlog.ControlPlaneHosts(pass.Graph)
	// A single node shares its name with nothing. Its bootstrap bundle calls its directory "master".
	if cluster.Topology(pass.Graph) == "SingleReplica" || len(hosts) == 1 && hosts[0].Address == "master" {
		return
	}
	reported := map[string]bool{}
	report := func(name string, addresses []string, suspected bool, evidence ...graph.Evidence) {
		if !reported[name] {
			reported[name] = true
			pass.Report(describeHostName(pass.Graph, name, addresses, suspected, evidence))
		}
	}
	// On some platforms the kubelet gets its name from the provider, and then every host has its own Node.
	if len(pass.List(graph.Node)) >= len(hosts) && !slices.ContainsFunc(hosts, func(h installlog.Host) bool { return pass.Get(pass.NodeOfHost(h.Name)) != nil }) {
		hosts = nil
	}
	for _, group := range list.GroupBy(hosts, func(host installlog.Host) string { return host.Name }) {
		if len(group) > 1 || isLocalhost(group[0].Name) {
			report(group[0].Name, list.Map(group, func(host installlog.Host) string { return host.Address }), false,
				list.Map(group, func(host installlog.Host) graph.Evidence {
					return host.Evidence.Noting("The journal of " + host.Address)
				})...)
		}
	}
	for _, claim := range contestedNames(pass.Graph) {
		report(claim.name, claim.addresses, !isLocalhost(claim.name), claim.evidence...)
	}
	for _, node := range pass.List(graph.Node) {
		if isLocalhost(node.Name) {
			report(node.Name, nil, false, node.Evidence("metadata", "name"))
		}
	}
	if name, evidence := localhostInLogs(pass.Graph); len(reported) == 0 && name != "" {
		report(name, nil, true, evidence)
	}
}

func describeHostName(g *graph.Graph, name string, addresses []string, suspected bool, evidence []graph.Evidence) analyzers.Diagnosis {
	d := analyzers.Diagnosis{Key: name, Suspected: suspected, Evidence: evidence, Title: "A host has no host name of its own and is called " + name}
	d.Summary = "The kubelet registers its node under the host name. Every host that gets no name from DHCP, reverse DNS or its own configuration " +
		"uses this one, so such hosts overwrite each other's Node and the cluster does not get enough nodes."
	if len(addresses) > 1 {
		d.Title = prose.Count(len(addresses), "host") + " have the same host name, " + name
		d.Summary = "The hosts at " + prose.List(addresses, 3) + " all use this name. The kubelet registers its node under the host name, " +
			"so they overwrite each other's Node and the cluster does not get enough nodes."
	}
	if node := g.Get(g.NodeOfHost(name)); node != nil {
		d.Subjects = []graph.Ref{node.Ref}
	}
	return d
}

// nameClaim is a node name for which hosts have requested serving certificates.
type nameClaim struct {
	name      string
	addresses []string
	evidence  []graph.Evidence
}

// contestedNames returns the names that were requested for addresses which have nothing in common.
func contestedNames(g *graph.Graph) []nameClaim {
	var contested []nameClaim
	for _, requests := range list.GroupBy(g.List(graph.CSR), func(csr *graph.Object) string { return csr.Text("spec", "username") }) {
		name, fromNode := strings.CutPrefix(requests[0].Text("spec", "username"), "system:node:")
		if !fromNode || len(requests) < 2 {
			continue
		}
		claim, seen := nameClaim{name: name}, map[string]bool{}
		for _, csr := range requests {
			addresses := list.Map(cluster.CSRRequest(csr).IPAddresses, net.IP.String)
			if len(addresses) > 0 && !slices.ContainsFunc(addresses, func(address string) bool { return seen[address] }) {
				claim.addresses = append(claim.addresses, addresses[0])
				claim.evidence = append(claim.evidence, csr.Evidence("spec", "username").Noting("Requests a certificate for "+addresses[0]))
			}
			for _, address := range addresses {
				seen[address] = true
			}
		}
		if len(claim.addresses) > 1 {
			contested = append(contested, claim)
		}
	}
	return contested
}

var localhostNode = lazy.Regexp(`(?:\bnodes?[ /]\\?"?|\b(?:etcd|kube-apiserver|kube-controller-manager)-)(localhost(?:\.localdomain)?)(?:[\s"\\,]|$)`)

// localhostInLogs looks for a node or a static pod with that name in the operators' conditions that the installer lists.
func localhostInLogs(g *graph.Graph) (string, graph.Evidence) {
	for _, log := range g.Documents(graph.InstallLog) {
		for _, line := range installlog.LastRun(g, log) {
			if !line.Failed() || !strings.Contains(line.Message, "localhost") {
				continue
			}
			if match := localhostNode().FindStringSubmatch(line.Message); match != nil {
				return match[1], line.Evidence(log)
			}
		}
	}
	return "", graph.Evidence{}
}
