package metallb

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const (
	networkKind       graph.Kind = "Network.operator.openshift.io"
	tunedKind         graph.Kind = "Tuned.tuned.openshift.io"
	nmstatePolicyKind graph.Kind = "NodeNetworkConfigurationPolicy.nmstate.io"
)

func forwardingRestricted() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "metallb/ip-forwarding-restricted",
		Title: "MetalLB announces on a secondary interface that does not forward traffic",
		Explanation: "With ipForwarding set to Restricted, which is the default since OpenShift 4.14, a node forwards only the traffic of the interfaces that " +
			"OVN-Kubernetes manages. It answers ARP requests on another interface, but drops the connections that arrive there.",
		Remedy:   "Check the sysctl net.ipv4.conf.INTERFACE.forwarding on an announcing node. It must be 1.",
		Severity: finding.Warning,
		Needs:    needPools(),
		Reads:    []graph.Kind{l2AdvertisementKind, networkKind, tunedKind, nmstatePolicyKind, graph.MachineConfig},
		Run: func(pass *analyzers.Pass) {
			for _, advertisement := range pass.List(l2AdvertisementKind) {
				interfaces := stringsAt(advertisement, "spec", "interfaces")
				if len(interfaces) == 0 || slices.Contains(interfaces, "br-ex") {
					continue
				}
				if setting, restricted := forwardingRestriction(pass.Graph); restricted {
					pass.Report(analyzers.Diagnosis{
						Title: advertisement.String() + " announces on " + prose.List(interfaces, maxNamed) + ", where IP forwarding is off because ipForwarding is not Global",
						Actions: []analyzers.Action{{Risks: analyzers.ChangesPlatform,
							Text: "Enable IP forwarding for that interface. Setting spec.defaultNetwork.ovnKubernetesConfig.gatewayConfig.ipForwarding of the Network " +
								"operator's configuration to Global also does that, but it lets the nodes route between all of their interfaces."}},
						Subjects: []graph.Ref{advertisement.Ref}, Suspected: true,
						Evidence: []graph.Evidence{advertisement.Evidence("spec", "interfaces"), setting},
					})
				}
			}
		},
	}
}

// forwardingRestriction returns the setting that restricts forwarding, unless something may turn forwarding on for single interfaces.
func forwardingRestriction(g *graph.Graph) (graph.Evidence, bool) {
	network := cluster.Config(g, networkKind)
	if network == nil || network.Text("spec", "defaultNetwork", "type") != "OVNKubernetes" {
		return graph.Evidence{}, false
	}
	gateway := []string{"spec", "defaultNetwork", "ovnKubernetesConfig", "gatewayConfig"}
	mode := network.Text(append(gateway, "ipForwarding")...)
	byDefault := mode == "" && release.Current(g).After(release.MinorOf("4.13"))
	overridden := slices.ContainsFunc(slices.Concat(g.List(tunedKind), g.List(nmstatePolicyKind), g.List(graph.MachineConfig)), func(object *graph.Object) bool {
		return object.Kind == graph.MachineConfig && strings.Contains(object.Name, "forward") ||
			object.Kind != graph.MachineConfig && object.Mentions(".forwarding", "/forwarding", "forwarding: true")
	})
	return network.Evidence(gateway...).Noting(network.String()), (mode == "Restricted" || byDefault) && !overridden
}
