package sriov

import (
	"maps"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func resourceOf(object *graph.Object) string { return object.Text("spec", "resourceName") }

// offers reports whether a node has a resource to allocate, whatever its prefix.
func offers(node *graph.Object, resource string) bool {
	allocatable, _ := graph.Field[map[string]string](node, "status", "allocatable")
	return slices.ContainsFunc(slices.Collect(maps.Keys(allocatable)), func(name string) bool {
		return strings.HasSuffix(name, "/"+resource) && allocatable[name] != "0"
	})
}

func networkWithoutResource() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "sriov/network-without-resource",
		Title:       "An SR-IOV network names a resource that no policy creates",
		Explanation: "A pod on this network requests the resource, which no node offers, so the pod cannot be scheduled.",
		Remedy:      "Set spec.resourceName of the network to that of a SriovNetworkNodePolicy, without a prefix, and then create its pending pods again.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.AnyOfKinds(networkKind, infinibandKind).IfPresent()},
		Reads:       []graph.Kind{policyKind, graph.Node, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			policies := pass.List(policyKind)
			if !listed(pass.Graph, policyKind) || slices.ContainsFunc(policies, func(policy *graph.Object) bool { return !policy.ShowsAll("spec") }) {
				return
			}
			created := list.Filter(list.Distinct(list.Map(policies, resourceOf)), func(name string) bool { return name != "" })
			for _, network := range list.Filter(slices.Concat(pass.List(networkKind), pass.List(infinibandKind)), settled) {
				resource := resourceOf(network)
				if slices.Contains(created, resource) ||
					slices.ContainsFunc(pass.List(graph.Node), func(node *graph.Object) bool { return offers(node, resource) }) {
					continue
				}
				d := analyzers.Diagnosis{
					Title:    network.String() + " has the resourceName " + resource + ", which no SriovNetworkNodePolicy creates",
					Summary:  "No node offers this resource, so the pods on the network cannot be scheduled.",
					Subjects: []graph.Ref{network.Ref}, Affects: cluster.PodsWaitingForDevice(pass.Graph, resource),
					Evidence: []graph.Evidence{network.Evidence("spec", "resourceName")},
				}
				if len(created) > 0 {
					d.Summary += " The policies create " + prose.List(created, maxNamed) + "."
				}
				pass.Report(d)
			}
		},
	}
}

func resourceNotOffered() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "sriov/resource-not-offered",
		Title:       "A node has virtual functions but does not offer them to pods",
		Explanation: "The operator has configured the network card, but the SR-IOV device plugin has registered none of its virtual functions with the kubelet.",
		Remedy: "Check that the sriov-device-plugin pod runs on the node, and read its log. " +
			"It offers only the virtual functions that fit the deviceType, isRdma and linkType of the policy.",
		Severity: finding.Warning,
		Role:     analyzers.Symptom,
		Needs:    need(stateKind),
		Reads:    []graph.Kind{policyKind, graph.Node, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, state := range list.Filter(pass.List(stateKind), synced) {
				node := pass.Get(graph.Ref{Kind: graph.Node, Name: state.Name})
				if node == nil || !node.ShowsAll("status", "allocatable") || cluster.AsNode(node).InTransition(pass.Graph) {
					continue
				}
				for _, c := range cards(state, "spec") {
					for _, group := range list.Filter(c.Groups, func(group vfGroup) bool { return !offers(node, group.Resource) }) {
						reportNotOffered(pass, state, node, group)
					}
				}
			}
		},
	}
}

func reportNotOffered(pass *analyzers.Pass, state, node *graph.Object, group vfGroup) {
	d := analyzers.Diagnosis{
		Key: group.Resource, Title: node.String() + " has virtual functions, but its SR-IOV device plugin does not offer the resource " + group.Resource,
		Subjects: []graph.Ref{state.Ref}, DependsOn: []graph.Ref{node.Ref}, Affects: cluster.PodsWaitingForDevice(pass.Graph, group.Resource),
		Evidence: []graph.Evidence{node.Evidence("status", "allocatable").Noting(node.String()), state.Evidence("spec", "interfaces").Noting(state.String())},
	}
	if policy := pass.Get(graph.Ref{Kind: policyKind, Namespace: state.Namespace, Name: group.Policy}); policy != nil {
		d.Subjects = append(d.Subjects, policy.Ref)
		if rdma, _ := graph.Field[bool](policy, "spec", "isRdma"); rdma {
			d.Title += ", possibly because the policy sets isRdma and they do not support RDMA"
			d.Evidence = append(d.Evidence, policy.Evidence("spec", "isRdma").Noting(policy.String()))
		}
	}
	for _, pod := range cluster.PodsOn(pass.Graph, node.Name) {
		if strings.HasPrefix(pod.Name, "sriov-device-plugin-") {
			// The operator replaces this pod after each change, and the resource is missing until the new one has registered.
			if cluster.Elapsed(pod, pod.Created(), grace) == cluster.No {
				return
			}
			d.DependsOn = append(d.DependsOn, pod.Ref)
		}
	}
	pass.Report(d)
}
