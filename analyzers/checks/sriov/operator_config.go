package sriov

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

func notConfigured() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "sriov/operator-config-missing",
		Title: "No SR-IOV policy is applied because the SriovOperatorConfig named default does not exist",
		Explanation: "Without this resource, the operator starts no daemon on the nodes, finds no network cards and ignores every policy. " +
			"Since OpenShift 4.16, the operator does not create the resource itself.",
		Remedy:   "Review the policies, because they take effect as soon as the resource exists.",
		Severity: finding.Warning,
		Needs:    need(policyKind),
		Reads:    []graph.Kind{configKind, stateKind, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, policy := range pass.List(policyKind) {
				if unconfigured(pass.Graph) && settled(policy) {
					pass.Report(analyzers.Diagnosis{
						Actions: []analyzers.Action{{Risks: analyzers.RebootsNode,
							Text: "Create a SriovOperatorConfig named default in the namespace of the operator, " +
								"with enableInjector and enableOperatorWebhook set to true." + mayReboot}},
						Confirm:  shell.Command("oc get sriovoperatorconfigs -n %s", policy.Namespace),
						Subjects: []graph.Ref{{Kind: configKind, Namespace: policy.Namespace, Name: "default"}, policy.Ref},
						Affects:  cluster.PodsWaitingForDevice(pass.Graph, resourceOf(policy)),
						Evidence: []graph.Evidence{policy.Evidence("metadata", "name").Noting("No node has a SriovNetworkNodeState for this policy")},
					})
				}
			}
		},
	}
}

func unconfigured(g *graph.Graph) bool {
	return listed(g, configKind) && len(g.List(stateKind)) == 0 &&
		!slices.ContainsFunc(g.List(configKind), func(config *graph.Object) bool { return config.Name == "default" })
}
