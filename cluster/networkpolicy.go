package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"mgtriage/graph"
)

// NetworkPolicy is the kind of a network policy.
const NetworkPolicy graph.Kind = "NetworkPolicy.networking.k8s.io"

// HostNetwork reports whether the pod uses the network of its node.
func (p Pod) HostNetwork() bool {
	shared, _ := graph.Field[bool](p, "spec", "hostNetwork")
	return shared
}

// PoliciesBlockingPlatform returns the NetworkPolicies that isolate a pod, if none of their rules could let in the routers or the API servers.
// It ignores ports and address blocks, and takes any namespace that can stand for these clients, so it errs towards finding nothing.
func PoliciesBlockingPlatform(g *graph.Graph, pod Pod) []*graph.Object {
	clients := []labels.Set{
		{corev1.LabelMetadataName: RouterNamespace, "name": RouterNamespace, "network.openshift.io/policy-group": "ingress", ingressGroup: ""},
		{corev1.LabelMetadataName: "openshift-host-network", "network.openshift.io/policy-group": "ingress", ingressGroup: "", hostNetworkGroup: ""},
		{corev1.LabelMetadataName: "openshift-kube-apiserver"},
		{corev1.LabelMetadataName: "default"},
	}
	for i, client := range clients {
		if namespace := g.Get(graph.Ref{Kind: graph.Namespace, Name: client[corev1.LabelMetadataName]}); namespace != nil {
			clients[i] = labels.Merge(client, namespace.Labels())
		}
	}
	admits := func(peer networkingv1.NetworkPolicyPeer) bool {
		selector, err := metav1.LabelSelectorAsSelector(peer.NamespaceSelector)
		return peer.IPBlock != nil || err != nil || slices.ContainsFunc(clients, func(client labels.Set) bool { return selector.Matches(client) })
	}
	return isolating(g, pod, networkingv1.PolicyTypeIngress, func(spec networkingv1.NetworkPolicySpec) bool {
		return slices.ContainsFunc(spec.Ingress, func(rule networkingv1.NetworkPolicyIngressRule) bool {
			return len(rule.From) == 0 || slices.ContainsFunc(rule.From, admits)
		})
	})
}

const (
	ingressGroup     = "policy-group.network.openshift.io/ingress"
	hostNetworkGroup = "policy-group.network.openshift.io/host-network"
)

// PoliciesIsolating returns the NetworkPolicies that limit the traffic to a pod.
func PoliciesIsolating(g *graph.Graph, pod Pod) []*graph.Object {
	return isolating(g, pod, networkingv1.PolicyTypeIngress, func(spec networkingv1.NetworkPolicySpec) bool {
		return slices.ContainsFunc(spec.Ingress, func(rule networkingv1.NetworkPolicyIngressRule) bool { return len(rule.From)+len(rule.Ports) == 0 })
	})
}

// PoliciesBlockingEgress returns the NetworkPolicies that isolate a pod, if none of their rules lets it reach anything outside its namespace.
func PoliciesBlockingEgress(g *graph.Graph, pod Pod) []*graph.Object {
	leaves := func(peer networkingv1.NetworkPolicyPeer) bool {
		return peer.IPBlock != nil || peer.NamespaceSelector != nil
	}
	return isolating(g, pod, networkingv1.PolicyTypeEgress, func(spec networkingv1.NetworkPolicySpec) bool {
		return slices.ContainsFunc(spec.Egress, func(rule networkingv1.NetworkPolicyEgressRule) bool {
			return len(rule.To) == 0 || slices.ContainsFunc(rule.To, leaves)
		})
	})
}

// isolating returns the policies that select a pod in one direction, unless one of them allows the traffic.
func isolating(g *graph.Graph, pod Pod, direction networkingv1.PolicyType, allows func(networkingv1.NetworkPolicySpec) bool) []*graph.Object {
	// An AdminNetworkPolicy can allow what a NetworkPolicy denies.
	if !g.Complete(NetworkPolicy, pod.Namespace) || pod.HostNetwork() || len(g.List("AdminNetworkPolicy.policy.networking.k8s.io")) > 0 {
		return nil
	}
	var policies []*graph.Object
	for _, policy := range g.ListIn(NetworkPolicy, pod.Namespace) {
		spec, _ := graph.Field[networkingv1.NetworkPolicySpec](policy, "spec")
		if !slices.Contains(spec.PolicyTypes, direction) || !graph.Matches(&spec.PodSelector, pod.Object) {
			continue
		}
		if allows(spec) {
			return nil
		}
		policies = append(policies, policy)
	}
	return policies
}
