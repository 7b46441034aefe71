package sriov

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

type nicSelector struct {
	Vendor    string   `json:"vendor"`
	Device    string   `json:"deviceID"`
	Addresses []string `json:"rootDevices"`
	Names     []string `json:"pfNames"`
}

// matches follows the operator, for which every field that is set must match. A name can end in a range of functions, as in ens1f0#0-7.
func (s nicSelector) matches(c card) bool {
	return (s.Vendor == "" || s.Vendor == c.Vendor) && (s.Device == "" || s.Device == c.Device) &&
		(len(s.Addresses) == 0 || slices.Contains(s.Addresses, c.Address)) &&
		(len(s.Names) == 0 || slices.ContainsFunc(s.Names, func(entry string) bool {
			name, _, _ := strings.Cut(entry, "#")
			return name == c.Name || slices.Contains(c.AltNames, name)
		}))
}

func (s nicSelector) String() string {
	fields := []string{"pfNames " + strings.Join(s.Names, ", "), "vendor " + s.Vendor, "deviceID " + s.Device, "rootDevices " + strings.Join(s.Addresses, ", ")}
	return strings.Join(list.Filter(fields, func(field string) bool { return !strings.HasSuffix(field, " ") }), "; ")
}

func policyWithoutEffect() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "sriov/policy-without-effect",
		Title:       "A SriovNetworkNodePolicy configures no network card",
		Explanation: "The policy creates no virtual functions, so no node offers its resource and the pods that need it cannot be scheduled.",
		Remedy:      "Compare the selectors of the policy with the labels of the nodes, and with the network cards in their SriovNetworkNodeStates.",
		Severity:    finding.Warning,
		Needs:       need(policyKind),
		Reads:       []graph.Kind{configKind, stateKind, graph.Node, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, policy := range pass.List(policyKind) {
				// Older operators create a policy named default, which selects nothing.
				if policy.Name == "default" || !settled(policy) || unconfigured(pass.Graph) {
					continue
				}
				if o := obstacleOf(pass.Graph, policy); o.cause != "" {
					pass.Report(analyzers.Diagnosis{
						Title:   policy.String() + " creates no virtual functions because " + o.cause,
						Summary: "The policy adds nothing to the resource " + resourceOf(policy) + ", so pods that need it may not be scheduled." + o.detail,
						Actions: []analyzers.Action{{Text: o.step + mayReboot, Risks: analyzers.RebootsNode}}, Evidence: o.evidence,
						Subjects: []graph.Ref{policy.Ref}, Affects: cluster.PodsWaitingForDevice(pass.Graph, resourceOf(policy)),
					})
				}
			}
		},
	}
}

// obstacle is why a policy has no effect. It is zero if the policy has one, or if that is not known.
type obstacle struct {
	cause, detail, step string
	evidence            []graph.Evidence
}

func obstacleOf(g *graph.Graph, policy *graph.Object) obstacle {
	all := g.List(stateKind)
	if len(all) > 0 && all[0].Namespace != policy.Namespace {
		return obstacle{cause: "it is not in the operator's namespace, " + all[0].Namespace, step: "Create the policy in that namespace.",
			evidence: []graph.Evidence{policy.Evidence("metadata", "namespace")}}
	}
	selector, _ := graph.Field[labels.Set](policy, "spec", "nodeSelector")
	selected := []graph.Evidence{policy.Evidence("spec", "nodeSelector")}
	nodes, known := cluster.NodesWith(g, selector)
	states := list.Filter(all, func(state *graph.Object) bool {
		return slices.ContainsFunc(nodes, func(node cluster.Node) bool { return node.Name == state.Name })
	})
	switch {
	case !known:
		return obstacle{}
	case len(nodes) == 0:
		return obstacle{cause: "of its nodeSelector: " + cluster.WhyNoNodeHas(g, selector), evidence: selected,
			step: "Correct spec.nodeSelector of the policy, or label the nodes that have the network card."}
	case len(states) == 0 && len(all) > 0:
		return obstacle{cause: "the SR-IOV config daemon does not run on the nodes that it selects", evidence: selected,
			detail: " These nodes have no SriovNetworkNodeState. By default, the daemon runs only on worker nodes.",
			step:   "Make spec.configDaemonNodeSelector of the SriovOperatorConfig include those nodes."}
	case len(states) == 0 || slices.ContainsFunc(states, func(state *graph.Object) bool { return state.Text("status", "syncStatus") == "" }):
		// A daemon that has not reported yet may still find the card.
		return obstacle{}
	}
	return cardObstacle(policy, states)
}

func cardObstacle(policy *graph.Object, states []*graph.Object) obstacle {
	selector, _ := graph.Field[nicSelector](policy, "spec", "nicSelector")
	evidence := []graph.Evidence{policy.Evidence("spec", "nicSelector")}
	var present, others []string
	matched := false
	for _, state := range states {
		for _, c := range cards(state, "status") {
			present = append(present, fmt.Sprintf("%s (vendor %s, deviceID %s, at %s)", c.Name, c.Vendor, c.Device, c.Address))
			if selector.matches(c) {
				matched, others = true, append(others, policiesOn(state, c)...)
			}
		}
	}
	switch count, _ := graph.Field[int](policy, "spec", "numVfs"); {
	case len(present) == 0:
		return obstacle{cause: "the operator has found no supported SR-IOV network card on the nodes that it selects",
			evidence: append(evidence, states[0].Evidence("status").Noting(states[0].String()+" lists no interfaces")),
			detail:   " The operator lists only the models in its ConfigMap supported-nic-ids.",
			step:     "Check that the card is a supported model, and that SR-IOV is enabled in the firmware of the node."}
	case !matched:
		return obstacle{cause: "its nicSelector (" + selector.String() + ") matches no network card",
			evidence: append(evidence, states[0].Evidence("status", "interfaces").Noting(states[0].String())),
			detail:   " The selected nodes have " + prose.List(list.Distinct(present), maxNamed) + ".",
			step:     "Correct spec.nicSelector of the policy. A card must match every field that is set."}
	case count > 0 && len(others) > 0 && !slices.Contains(others, policy.Name):
		return obstacle{cause: "the policy " + others[0] + " takes precedence on the same network card",
			evidence: append(evidence, states[0].Evidence("spec", "interfaces").Noting(states[0].String())),
			step:     "Give each policy its own range of virtual functions in pfNames, as in ens1f0#0-3, or select different cards."}
	}
	return obstacle{}
}

// policiesOn returns the policies that have virtual functions on a card.
func policiesOn(state *graph.Object, c card) (names []string) {
	for _, wanted := range cards(state, "spec") {
		if wanted.Address == c.Address {
			names = append(names, list.Map(wanted.Groups, func(g vfGroup) string { return g.Policy })...)
		}
	}
	return names
}

func tooManyFunctions() analyzers.Analyzer {
	// The operator raises the limit of these cards in their firmware.
	const mellanox = "15b3"
	return analyzers.Analyzer{
		ID:          "sriov/too-many-virtual-functions",
		Title:       "A policy asks for more virtual functions than a network card allows",
		Explanation: "The operator cannot configure the card, so the node offers none of these virtual functions.",
		Remedy:      "Compare numVfs of the policy with totalvfs of the card in the SriovNetworkNodeState.",
		Severity:    finding.Warning,
		Needs:       need(stateKind),
		Reads:       []graph.Kind{graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, state := range list.Filter(pass.List(stateKind), func(state *graph.Object) bool { return !synced(state) }) {
				actual := cards(state, "status")
				for _, wanted := range cards(state, "spec") {
					at := slices.IndexFunc(actual, func(c card) bool { return c.Address == wanted.Address })
					if at >= 0 && actual[at].Vendor != mellanox && wanted.NumVFs > actual[at].TotalVFs && len(wanted.Groups) > 0 {
						pass.Report(describeExcess(pass.Graph, state, wanted, actual[at].TotalVFs, at))
					}
				}
			}
		},
	}
}

func describeExcess(g *graph.Graph, state *graph.Object, wanted card, limit, position int) analyzers.Diagnosis {
	policy := graph.Ref{Kind: policyKind, Namespace: state.Namespace, Name: wanted.Groups[0].Policy}
	title := fmt.Sprintf("%s asks for %s (numVfs), but %s on %s ", policy, prose.Count(wanted.NumVFs, "virtual function"), wanted.Name, state.Name)
	ending, step := fmt.Sprint("allows only ", limit), "Lower numVfs of the policy, or raise the limit in the firmware of the card."
	if limit == 0 {
		ending = "allows none, probably because SR-IOV is disabled in the BIOS or the firmware"
		step = "Enable SR-IOV in the BIOS of the node and in the firmware of the card."
	}
	return analyzers.Diagnosis{
		Title: title + ending, Actions: []analyzers.Action{{Text: step + mayReboot, Risks: analyzers.RebootsNode}},
		Subjects: []graph.Ref{policy, state.Ref}, Affects: cluster.PodsWaitingForDevice(g, wanted.Groups[0].Resource),
		Evidence: []graph.Evidence{state.Evidence("spec", "interfaces").Noting(state.String()), state.Evidence("status", "interfaces", fmt.Sprint(position))},
	}
}
