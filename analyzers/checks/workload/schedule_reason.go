package workload

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"mgtriage/cluster"
	"mgtriage/cluster/scheduling"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// maxNamed is how many nodes, pods or labels a sentence names.
const maxNamed = 3

// schedulingReason is a scheduling verdict in words.
type schedulingReason struct {
	// cause is a clause for the title, and detail is one or more sentences.
	cause, detail string
	// onWorkload and onNodes are the two ways out, as clauses in the imperative. The first may be empty.
	onWorkload, onNodes string
	caution, command    string
	// field is where the pod has the constraint.
	field []string
}

// remedy sends the reader to the place where the workload is configured, because an operator undoes a change to its own workloads.
func (r schedulingReason) remedy(g *graph.Graph, p podProblem) string {
	onNodes, setting := prose.Capitalize(r.onNodes)+".", scheduling.OperatorSetting(p.owner)
	source, key := scheduling.Source(g, p.pod)
	both := prose.Capitalize(r.onWorkload) + ". Alternatively, " + r.onNodes + "."
	switch {
	case source.IsDefault():
		return "Review " + settingName(source) + ", which adds the label " + key + " to the pod's node selector."
	case r.onWorkload == "":
		return onNodes
	case setting.Name != "":
		return both + " An operator manages this workload, so change its settings in " + setting.String() + " and not in the workload."
	case cluster.IsPlatformNamespace(p.owner.Namespace):
		return onNodes + " Alternatively, " + r.onWorkload + ", if the operator that manages the workload has a setting for that."
	}
	return both
}

func reasonOf(g *graph.Graph, p podProblem, v scheduling.Verdict) schedulingReason {
	if len(v.Awaited) > 0 {
		return awaitedNodes(v)
	}
	switch v.Constraint {
	case scheduling.NoWorkers:
		return schedulingReason{
			cause: "the cluster has no worker node", detail: "The pod cannot run on the control plane, and there is no other node.",
			onNodes: "add a worker node, or find out why the workers have not joined the cluster", command: "get nodes",
		}
	case scheduling.NodeSelector, scheduling.NodeAffinity:
		return missingLabel(v)
	case scheduling.VolumeAffinity:
		return unreachableVolume(v)
	case scheduling.Taint:
		return untoleratedTaint(v)
	case scheduling.Allocatable, scheduling.Resources:
		return shortage(v)
	case scheduling.HostPort:
		return usedHostPort(g, p, v)
	case scheduling.AntiAffinity:
		return antiAffinity(g, p, v)
	case scheduling.PodAffinity:
		return podAffinity(v)
	case scheduling.Spread:
		return topologySpread(v)
	default:
		return schedulingReason{
			cause: "no node that is in service can take it", detail: "Nodes that might run it are cordoned, not ready or short of a resource.",
			onNodes: "find the nodes that are out of service, and repair them or finish their maintenance", command: "get nodes",
		}
	}
}

func awaitedNodes(v scheduling.Verdict) schedulingReason {
	states := prose.List(list.Map(v.Awaited, func(o scheduling.Outage) string { return o.Name + " is " + o.State }), maxNamed)
	r := schedulingReason{
		cause: "the nodes that could take it are out of service", detail: "No node in service can take the pod. Of the others, " + states + ".",
		onNodes: "return one of these nodes to service, or add a node that can take the pod", command: "get nodes",
	}
	if first := v.Awaited[0]; len(v.Awaited) == 1 {
		r.cause = "it needs node " + first.Name + ", which is " + first.State
		r.detail = "The pod could run on node " + first.Name + ", and no node that is in service can take it."
		r.onNodes = "return node " + first.Name + " to service, or add another node that can take the pod"
	}
	return r
}

// excludedNodes is the subject of a sentence about the nodes that failed a constraint.
func excludedNodes(v scheduling.Verdict) string {
	if len(v.Excluded) == 0 {
		return "the nodes that the pod could otherwise use"
	}
	names := list.Map(v.Excluded[:min(len(v.Excluded), maxNamed)], func(node cluster.Node) string { return node.Name })
	if more := len(v.Excluded) - len(names); more > 0 {
		names = append(names, strconv.Itoa(more)+" more")
	}
	return prose.Choose(len(names), "node ", "nodes ") + prose.List(names, len(names))
}

func nearestLabels(v scheduling.Verdict) string {
	if len(v.Nearest) == 0 {
		return ""
	}
	return prose.Choose(len(v.Nearest), " The nearest label that a node has is ", " The nearest labels that nodes have are ") +
		prose.List(v.Nearest, maxNamed) + "."
}

func missingLabel(v scheduling.Verdict) schedulingReason {
	rule, field := "node selector", "nodeSelector"
	if v.Constraint == scheduling.NodeAffinity {
		rule, field = "node affinity", "affinity"
	} else if !v.Evaluated {
		rule = "node selector or affinity"
	}
	wanted := strings.TrimSpace(rule + " " + v.Wanted)
	r := schedulingReason{
		cause: "no node matches its " + wanted, detail: "No node has the labels that the pod requires." + nearestLabels(v),
		onWorkload: "correct the " + rule, onNodes: "add the label to the nodes that should run the pod",
		command: "get nodes --show-labels", field: []string{"spec", field},
	}
	switch {
	case v.Nowhere:
	case v.Evaluated:
		r.cause = "no node matches " + v.Wanted + " together with its other placement rules"
		r.detail = "The other rules allow only " + excludedNodes(v) + ", where that label is missing."
	default:
		r.cause = "no available node matches its " + wanted
		r.detail = "Either no node has the labels, or the nodes that have them are cordoned or have a taint that the pod does not tolerate."
		r.onNodes = "provide a node that has the labels and that accepts the pod"
	}
	return r
}

func unreachableVolume(v scheduling.Verdict) schedulingReason {
	r := schedulingReason{
		cause:   "its volume can be used only on nodes with " + v.Wanted,
		detail:  "No node matches the node affinity of " + v.Volume.String() + "." + nearestLabels(v),
		onNodes: "provide a node with " + v.Wanted + " that the pod can run on", command: "get nodes --show-labels",
		caution: "Do not delete the PVC to move the pod, because the pod then gets a new, empty volume.",
	}
	if !v.Nowhere {
		r.detail = "The pod's other placement rules allow only " + excludedNodes(v) + ", where " + v.Volume.String() + " cannot be used."
		r.onWorkload = "change the node selector or affinity so that it includes a node that can use the volume"
	}
	return r
}

func untoleratedTaint(v scheduling.Verdict) schedulingReason {
	return schedulingReason{
		cause:      "it does not tolerate the taint " + cmp.Or(v.Wanted, "of the nodes"),
		detail:     "Taints keep the pod off " + excludedNodes(v) + ".",
		onWorkload: "add a toleration for the taint if the pod should run on those nodes",
		onNodes:    "provide a node without the taint that the pod can use",
	}
}

// amountOf writes a quantity of a resource with its unit: "3.5 CPUs", "16 GiB of memory".
func amountOf(name corev1.ResourceName, quantity resource.Quantity) string {
	switch {
	case name == corev1.ResourceCPU && quantity.MilliValue() == 1000:
		return "1 CPU"
	case name == corev1.ResourceCPU:
		return strconv.FormatFloat(float64(quantity.MilliValue())/1000, 'f', -1, 64) + " CPUs"
	case name == corev1.ResourceMemory, name == corev1.ResourceEphemeralStorage, strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix):
		return prose.Bytes(quantity.Value()) + " of " + string(name)
	}
	return quantity.String() + " " + string(name)
}

func shortage(v scheduling.Verdict) schedulingReason {
	var names, requested, most []string
	for _, s := range v.Shortages {
		if names = append(names, string(s.Name)); s.Name != corev1.ResourcePods && !s.Requested.IsZero() {
			requested = append(requested, amountOf(s.Name, s.Requested))
			if s.Most != nil {
				most = append(most, amountOf(s.Name, *s.Most))
			}
		}
	}
	if slices.Equal(names, []string{string(corev1.ResourcePods)}) {
		return schedulingReason{
			cause: "the nodes have reached their maximum number of pods", detail: "There is no room for another pod on " + excludedNodes(v) + ".",
			onNodes: "add a node, or remove pods that are no longer needed",
		}
	}
	wanted, available := prose.List(requested, maxNamed), prose.List(most, maxNamed)
	r := schedulingReason{
		cause: "not enough " + prose.List(names, maxNamed), detail: "The scheduler counts what pods request, and not what they use.",
		onWorkload: "lower the resource requests of the pod", onNodes: "add a node that has enough, or lower the requests of the other pods on the nodes",
	}
	switch {
	case v.Constraint == scheduling.Allocatable:
		r.cause = "it requests " + wanted + ", and no eligible node has all of that"
		if len(most) > 0 {
			r.cause = "it requests " + wanted + ", and no eligible node has more than " + available
		}
		r.detail, r.onNodes = "The request is more than is allocatable on "+excludedNodes(v)+", even without any other pod.", "add a node that is large enough"
		if first := v.Shortages[0]; first.Most != nil && first.Most.IsZero() {
			r.cause = "no eligible node offers " + string(first.Name)
			r.onNodes = "add a node that offers " + string(first.Name) + ", or check the device plugin or the node configuration that should provide it"
		}
	case len(most) > 0:
		r.detail = "It requests " + wanted + ", and the other pods leave at most " + available + " free on " + excludedNodes(v) + ". " + r.detail
	case len(requested) > 0:
		r.detail = "It requests " + wanted + ", and no eligible node has that much free. " + r.detail
	}
	return r
}

func holderNames(v scheduling.Verdict) string {
	return prose.Choose(len(v.Holders), "pod ", "pods ") + prose.List(list.Map(v.Holders, func(pod cluster.Pod) string {
		return pod.Path() + " on " + cluster.NodeOf(pod.Object).Name
	}), maxNamed)
}

// ownHolders adjusts a reason whose holders are the workload's own pods.
func (r schedulingReason) ownHolders(g *graph.Graph, p podProblem, v scheduling.Verdict) schedulingReason {
	if len(v.Holders) == 0 {
		return r
	}
	if !slices.ContainsFunc(v.Holders, func(holder cluster.Pod) bool { return !p.isRollingOutPast(g, holder) }) {
		r.detail += " These pods belong to the previous revision, so the rollout cannot start a new pod beside them."
		r.onWorkload = "set maxUnavailable to at least 1 in the rollout strategy, so that an old pod is removed first"
	} else if owner := g.Get(p.owner); v.Evaluated && owner != nil && owner.Has("spec", "replicas") && cluster.StableOwner(g, v.Holders[0].Ref) == p.owner {
		r.detail += fmt.Sprintf(" The workload has %s for %s.",
			prose.Count(cluster.AsWorkload(owner).Replicas().Wanted, "replica"), prose.Count(len(v.Excluded), "eligible node"))
	}
	return r
}

func usedHostPort(g *graph.Graph, p podProblem, v scheduling.Verdict) schedulingReason {
	r := schedulingReason{
		cause:      prose.OneLine("its host port " + v.Wanted + " is in use on every eligible node"),
		detail:     "Only one pod on each node can use a host port.",
		onWorkload: "run fewer replicas, or use another host port", onNodes: "add a node", command: "get pods -A -o wide",
	}
	if len(v.Holders) > 0 {
		r.detail += " It is used by " + holderNames(v) + "."
	}
	return r.ownHolders(g, p, v)
}

// topologyDomain names the nodes that share a value of a topology key.
func topologyDomain(key string) string {
	return cmp.Or(map[string]string{corev1.LabelHostname: "node", corev1.LabelTopologyZone: "zone"}[key], key+" domain")
}

func antiAffinity(g *graph.Graph, p podProblem, v scheduling.Verdict) schedulingReason {
	r := schedulingReason{
		cause: "pod anti-affinity excludes every eligible node", detail: "A required anti-affinity rule of this pod or of a running pod keeps the two apart.",
		onWorkload: "run fewer replicas, or change the anti-affinity rule from required to preferred", onNodes: "add a node",
		command: "get pods -A -o wide", field: []string{"spec", "affinity", "podAntiAffinity"},
	}
	if v.Wanted != "" {
		r.detail = "The pod must not share a " + topologyDomain(v.Wanted) + " with a pod that matches " + v.Peers + "."
	}
	if v.Wanted != "" && v.Wanted != corev1.LabelHostname {
		r.onNodes += " in another " + topologyDomain(v.Wanted)
	}
	if len(v.Holders) > 0 {
		r.detail += " That rule keeps it away from " + holderNames(v) + "."
	}
	return r.ownHolders(g, p, v)
}

func podAffinity(v scheduling.Verdict) schedulingReason {
	r := schedulingReason{
		cause: "no eligible node meets its pod affinity", detail: "A required pod affinity rule ties the pod to other pods, and none of them runs where it can go.",
		onWorkload: "correct the pod affinity rule", onNodes: "start the pods that the rule selects on a node that this pod can use",
		command: "get pods -A -o wide --show-labels", field: []string{"spec", "affinity", "podAffinity"},
	}
	if v.Wanted != "" {
		r.detail = "The pod must share a " + topologyDomain(v.Wanted) + " with a pod that matches " + v.Peers + ", and no such pod runs where it can go."
	}
	return r
}

func topologySpread(v scheduling.Verdict) schedulingReason {
	r := schedulingReason{
		cause: "its topology spread constraint cannot be met", detail: "Another pod on any eligible node would break the constraint.",
		onWorkload: "raise maxSkew, or set whenUnsatisfiable to ScheduleAnyway", onNodes: "provide a usable node in the topology domain that has the fewest pods",
		command: "get nodes --show-labels", field: []string{"spec", "topologySpreadConstraints"},
	}
	if v.Evaluated && len(v.Domains) == 0 {
		r.cause = "no eligible node has the label " + v.Wanted + " for its topology spread constraint"
		r.detail = "The topology key is missing on " + excludedNodes(v) + "."
		r.onWorkload, r.onNodes = "correct the topologyKey of the constraint", "add the label to the nodes"
	} else if v.Evaluated {
		names := slices.SortedFunc(maps.Keys(v.Domains), func(a, b string) int { return cmp.Or(v.Domains[a]-v.Domains[b], cmp.Compare(a, b)) })
		counts := list.Map(names, func(name string) string { return fmt.Sprintf("%d in %s", v.Domains[name], name) })
		r.detail = fmt.Sprintf("The number of pods in each %s may differ by at most %d, and it is %s.",
			topologyDomain(v.Wanted), v.MaxSkew, prose.List(counts, maxNamed))
	}
	return r
}
