package storage

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const checkAttacher = "Check that the driver's controller pod is running, and read the log of its csi-attacher container."

func csiDriverNotRegistered() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "storage/csi-driver-not-registered",
		Title: "A CSI driver is not running where a volume needs it",
		Explanation: "The driver's pod on the node has not registered with the kubelet, or the driver's controller does not respond. " +
			"This is normal for a short time after a reboot, which is not reported.",
		Remedy:   "Check that the driver's DaemonSet has a running pod on the node. The DaemonSet must tolerate the node's taints.",
		Severity: finding.Warning,
		Needs:    needs(graph.Event),
		Reads:    []graph.Kind{graph.ConfigMap, graph.DaemonSet, graph.Deployment, graph.Node, graph.Pod, graph.Secret, graph.StatefulSet},
		Run: analyzers.ForEach(mountsFailingWith(driverAbsent), func(pass *analyzers.Pass, f mountFailure) analyzers.Diagnosis {
			if driver := between(f.event.Message(), "external-attacher of ", " "); driver != "" {
				return f.diagnosis(pass.Graph, analyzers.Diagnosis{
					Key:       "controller/" + driver,
					Title:     "The controller of CSI driver " + driver + " does not respond",
					PastTitle: "The controller of CSI driver " + driver + " did not respond",
					Remedy:    checkAttacher,
					DependsOn: volume.DriverWorkloads(pass.Graph, driver, "csi-attacher"),
				})
			}
			driver, node := between(f.event.Message(), "driver name ", " "), cmp.Or(nodeOf(pass.Graph, f.event), "a node")
			d := analyzers.Diagnosis{
				Key:       "node/" + driver,
				Title:     fmt.Sprintf("CSI driver %s is not registered on %s", driver, node),
				PastTitle: fmt.Sprintf("CSI driver %s was not registered on %s", driver, node),
				Commands:  []string{cluster.Client(pass.Graph) + " get csinodes"},
				DependsOn: volume.PluginPodsOn(pass.Graph, driver, node),
			}
			if plugins := volume.PluginMissingOn(pass.Graph, driver, nodeOf(pass.Graph, f.event)); len(plugins) > 0 {
				d.Summary, d.DependsOn = "The driver's "+plugins[0].String()+" has no pod on that node.", plugins
				d.Remedy = "Make the driver's DaemonSet run on the node. It has to tolerate the node's taints, and its node selector has to match the node."
			}
			explainTaints(pass.Graph, driver, node, &d)
			return f.diagnosis(pass.Graph, d)
		}),
	}
}

// explainTaints names the taints that keep a driver's node plugin off a node. If its DaemonSet is not known, any taint may do that.
func explainTaints(g *graph.Graph, driver, name string, d *analyzers.Diagnosis) {
	node := g.Get(graph.Ref{Kind: graph.Node, Name: name})
	if node == nil || len(volume.PluginPodsOn(g, driver, name)) > 0 {
		return
	}
	var tolerations []corev1.Toleration
	plugins := volume.DriverWorkloads(g, driver, "")
	for _, plugin := range plugins {
		own, _ := graph.Field[[]corev1.Toleration](g.Get(plugin), "spec", "template", "spec", "tolerations")
		tolerations = append(tolerations, own...)
	}
	// The DaemonSet controller adds tolerations for the taints that reflect a node's condition.
	taints := list.Filter(cluster.AsNode(node).UntoleratedTaints(tolerations), func(taint corev1.Taint) bool { return !cluster.IsConditionTaint(taint) })
	if len(taints) == 0 {
		return
	}
	named := prose.Choose(len(taints), "the taint ", "the taints ") + prose.List(list.Map(taints, func(taint corev1.Taint) string { return taint.ToString() }), 3)
	d.Evidence = append(d.Evidence, node.Evidence("spec", "taints").Noting(node.String()))
	if len(plugins) == 0 {
		d.Title += ", which has " + named
		d.Summary = "The driver runs on that node only if its DaemonSet tolerates " + named + ". The input does not show which DaemonSet that is."
		return
	}
	d.Title += " because " + plugins[0].String() + " does not tolerate " + named
	d.Remedy = "Add a toleration for " + named + " to the driver's node plugin. " +
		"If an operator manages the DaemonSet, add it in the configuration of that operator."
}
