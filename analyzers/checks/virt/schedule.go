package virt

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/scheduling"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	kvmResource      = "devices.kubevirt.io/kvm"
	schedulableLabel = "kubevirt.io/schedulable"
)

func unschedulable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "virt/vm-unschedulable",
		Title: "No node has what a virtual machine needs",
		Explanation: "The pod of a virtual machine asks for KVM, a CPU model, devices, bridges and huge pages through node labels and resources. " +
			"No node offers one of these.",
		Remedy:   "Provide a node that has what the finding names, or change the virtual machine so that it does not need it.",
		Severity: finding.Critical,
		Needs:    needs(graph.VirtualMachine, graph.VirtualMachineInstance),
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: func(pass *analyzers.Pass) {
			for _, m := range machines(pass.Graph) {
				if missing, found := m.unmetRequirement(pass.Graph); found {
					pass.Report(describeUnschedulable(pass.Graph, m, missing))
				}
			}
		},
	}
}

// requirement is a label or a resource that no node offers, with the scheduler's refusal.
type requirement struct {
	advice
	refusal statement
	// name is the label or the resource.
	name string
}

// refusal returns what the scheduler says about a machine that it has not placed, and its pod if that was collected.
func (m machine) refusal(g *graph.Graph) (statement, *graph.Object) {
	scheduled, holder := m.condition("PodScheduled")
	if m.node().Name != "" || !scheduled.False() || cluster.Elapsed(holder, scheduled.Since(), failureGrace) == cluster.No {
		return statement{}, nil
	}
	for _, pod := range m.launchers(g) {
		if pod.Phase() == corev1.PodPending {
			return conditionStatement(holder, "PodScheduled"), pod.Object
		}
	}
	return conditionStatement(holder, "PodScheduled"), nil
}

func (m machine) unmetRequirement(g *graph.Graph) (requirement, bool) {
	refusal, pod := m.refusal(g)
	if refusal.message == "" {
		return requirement{}, false
	}
	selector := m.nodeSelector()
	if pod != nil {
		selector = cluster.AsPod(pod).NodeSelector()
	}
	return unmet(refusal, selector, cluster.Nodes(g))
}

// nodeSelector works out the labels that KubeVirt gives to the pod of a machine, for when that pod was not collected.
func (m machine) nodeSelector() map[string]string {
	selector := map[string]string{schedulableLabel: "true"}
	maps.Copy(selector, setting[map[string]string](m, "nodeSelector"))
	if model := setting[string](m, "domain", "cpu", "model"); model != "" && !strings.HasPrefix(model, "host-") {
		selector["cpu-model.node.kubevirt.io/"+model] = "true"
	}
	if setting[bool](m, "domain", "cpu", "dedicatedCpuPlacement") {
		selector["cpumanager"] = "true"
	}
	for _, feature := range setting[[]map[string]string](m, "domain", "cpu", "features") {
		if cmp.Or(feature["policy"], "require") == "require" {
			selector["cpu-feature.node.kubevirt.io/"+feature["name"]] = "true"
		}
	}
	return selector
}

var insufficient = lazy.Regexp(`Insufficient ([\w./-]*\w)`)

// unmet finds the resource or the label that keeps a pod off the nodes. A node that lacks a resource has met the selector.
func unmet(refusal statement, selector map[string]string, nodes []cluster.Node) (requirement, bool) {
	reasons := scheduling.ReadRefusal(refusal.message).Reasons
	short := list.Map(insufficient().FindAllStringSubmatch(reasons, -1), func(match []string) string { return match[1] })
	// If some nodes only lack CPU or memory, a device counts only if no node has it.
	crowded := slices.Contains(short, "cpu") || slices.Contains(short, "memory")
	wanted := list.Filter(short, func(name string) bool {
		return (strings.Contains(name, "/") || strings.HasPrefix(name, "hugepages-")) &&
			!(crowded && slices.ContainsFunc(nodes, func(node cluster.Node) bool { return offers(node, name) }))
	})
	if len(short) == 0 && strings.Contains(reasons, "node affinity/selector") {
		wanted = missingLabels(selector, nodes)
	}
	return firstRequirement(refusal, selector, wanted)
}

// missingLabels returns the keys of a selector that no node matches. Without nodes, that is not known.
func missingLabels(selector map[string]string, nodes []cluster.Node) []string {
	return list.Filter(slices.Sorted(maps.Keys(selector)), func(key string) bool {
		return len(nodes) > 0 && !slices.ContainsFunc(nodes, func(node cluster.Node) bool { return node.Label(key) == selector[key] })
	})
}

// firstRequirement returns the first row of the table that is about one of the labels or resources.
func firstRequirement(refusal statement, selector map[string]string, wanted []string) (requirement, bool) {
	for _, row := range tables().Requirements {
		if at := slices.IndexFunc(wanted, func(name string) bool { return strings.HasPrefix(name, row.Key) }); at >= 0 {
			name := wanted[at]
			if value, isLabel := selector[name]; isLabel != row.Label {
				continue
			} else if isLabel {
				name += "=" + value
			}
			expand := strings.NewReplacer("${name}", name, "${value}", strings.TrimPrefix(wanted[at], row.Key))
			row.Cause, row.Remedy = expand.Replace(row.Cause), expand.Replace(row.Remedy)
			return requirement{row, refusal, name}, true
		}
	}
	return requirement{}, false
}

func offers(node cluster.Node, resource string) bool {
	return cmp.Or(node.Text("status", "allocatable", resource), "0") != "0"
}

// explain adds the requirement to a diagnosis that has a title.
func (r requirement) explain(d *analyzers.Diagnosis) {
	d.Title += " because " + r.Cause
	d.Summary += prose.Quoting("The scheduler reports", scheduling.ReadRefusal(r.refusal.message).Reasons)
	d.Remedy, d.Evidence = r.Remedy, append(d.Evidence, r.refusal.evidence)
	if r.Action != "" {
		d.Actions = []analyzers.Action{{Text: r.Action, Risks: analyzers.RebootsNode}}
	}
}

func describeUnschedulable(g *graph.Graph, m machine, r requirement) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Key: r.name, Title: m.main().String() + " cannot be scheduled", Summary: "No node offers " + r.name + " to the pod of the virtual machine.",
		Subjects: cluster.Refs(m.objects()),
	}
	r.explain(&d)
	for _, pod := range m.launchers(g) {
		d.Subjects = append(d.Subjects, pod.Ref)
	}
	// virt-handler sets the labels and offers the devices of its node.
	if strings.Contains(r.name, "kubevirt.io/") {
		d.DependsOn = brokenPods(g, anywhere, "virt-handler")
	}
	if r.name == kvmResource {
		for _, node := range cluster.Nodes(g) {
			d.DependsOn = append(d.DependsOn, node.Ref)
		}
	}
	return d
}
