package ingress

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/scheduling"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func routersLackNodes() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "ingress/router-placement-impossible",
		Title: "An IngressController has too few nodes for its routers",
		Explanation: "Each router needs a node of its own. The IngressController has more replicas than nodes that fit its placement, " +
			"or the routers of another IngressController hold the same host ports there.",
		Remedy:   "Compare spec.replicas and spec.nodePlacement of the IngressController with the labels and taints of the nodes that are meant to run its routers.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Kind(graph.IngressController), analyzers.Kind(graph.Node), analyzers.Kind(graph.Pod)},
		Reads:    []graph.Kind{"Scheduler.config.openshift.io", graph.Deployment, graph.Machine, graph.Namespace},
		Run: func(pass *analyzers.Pass) {
			for _, controller := range pass.List(graph.IngressController) {
				pending := list.Filter(list.Map(pass.ListIn(graph.Pod, cluster.RouterNamespace), cluster.AsPod), func(pod cluster.Pod) bool {
					return pod.Condition("PodScheduled").False() && cluster.StableOwner(pass.Graph, pod.Ref) == cluster.RouterOf(controller.Ref)
				})
				if len(pending) > 0 {
					reportPlacement(pass, controller, pending)
				}
			}
		},
	}
}

func reportPlacement(pass *analyzers.Pass, controller *graph.Object, pending []cluster.Pod) {
	pod, router := pending[0], cluster.RouterOf(controller.Ref)
	verdict, deployment := scheduling.Evaluate(pass.Graph, pod), pass.Get(router)
	crowded := verdict.Constraint == scheduling.HostPort || verdict.Constraint == scheduling.AntiAffinity
	if deployment == nil || !crowded || !verdict.Evaluated || len(verdict.Awaited) > 0 {
		return
	}
	replicas, nodes := cluster.AsWorkload(deployment).Replicas().Wanted, list.Map(verdict.Excluded, func(node cluster.Node) string { return node.Name })
	d := analyzers.Diagnosis{
		Title: fmt.Sprintf("IngressController %s has %s, but only %s for them", controller.Name, prose.Count(replicas, "replica"), prose.Count(len(nodes), "node")),
		Summary: fmt.Sprintf("%s cannot be scheduled. The node selector %s and the tolerations leave only %s, and each router needs a node of its own.",
			prose.Count(len(pending), "router pod"), labels.Set(pod.NodeSelector()), prose.List(nodes, maxNamed)),
		Subjects: []graph.Ref{controller.Ref}, Since: pod.Condition("PodScheduled").Since(), Affects: affected(controller, pending),
		Evidence: []graph.Evidence{pod.ConditionEvidence("PodScheduled"), controller.Evidence("spec", "replicas").Noting(controller.String())},
	}
	step := fmt.Sprintf("Provide more nodes that fit spec.nodePlacement, or lower spec.replicas to %d.", len(nodes))
	owners := list.Map(verdict.Holders, func(holder cluster.Pod) graph.Ref { return cluster.StableOwner(pass.Graph, holder.Ref) })
	if others := list.Filter(owners, func(owner graph.Ref) bool { return owner != router }); len(others) > 0 {
		d.Title = fmt.Sprintf("The routers of IngressController %s need host ports that %s already uses", controller.Name, others[0])
		step = "Choose other nodes in spec.nodePlacement, or other ports in spec.endpointPublishingStrategy.hostNetwork."
	} else if replicas <= len(nodes) || awaitsNodes(pass.Graph, controller) {
		return
	}
	d.Actions = []analyzers.Action{{Text: step, Risks: analyzers.ChangesPlatform | analyzers.RestartsPod}}
	pass.Report(d)
}

// awaitsNodes reports whether the missing nodes are still expected to join, so that the IngressController is not to blame.
func awaitsNodes(g *graph.Graph, controller *graph.Object) bool {
	return slices.ContainsFunc(g.List(graph.Machine), func(machine *graph.Object) bool { return !machine.Has("status", "nodeRef") }) ||
		!controller.Has("spec", "nodePlacement", "nodeSelector") && cluster.ContextOf(g).Phase == cluster.Installing
}

// affected returns the objects that are affected when some routers of an IngressController cannot start.
func affected(controller *graph.Object, routers []cluster.Pod) []graph.Ref {
	return append(list.Map(routers, func(pod cluster.Pod) graph.Ref { return pod.Ref }), cluster.RouterOf(controller.Ref), cluster.OperatorRef("ingress"))
}

func controllerReferenceMissing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "ingress/controller-reference-missing",
		Title:       "An IngressController names a Secret or a ConfigMap that does not exist",
		Explanation: "The router pods mount the default certificate, the client CA and the error pages, and cannot start without them.",
		Remedy:      "Create the object that the IngressController names, or correct the name.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.IngressController), analyzers.Kind(graph.Pod)},
		Reads:       []graph.Kind{graph.ConfigMap, graph.Secret},
		Run: func(pass *analyzers.Pass) {
			for _, controller := range pass.List(graph.IngressController) {
				reportMissing(pass, controller, "spec.defaultCertificate.name", graph.Secret, cluster.RouterNamespace)
				reportMissing(pass, controller, "spec.clientTLS.clientCA.name", graph.ConfigMap, "openshift-config")
				reportMissing(pass, controller, "spec.httpErrorCodePages.name", graph.ConfigMap, "openshift-config")
			}
		},
	}
}

func reportMissing(pass *analyzers.Pass, controller *graph.Object, field string, kind graph.Kind, namespace string) {
	path := strings.Split(field, ".")
	missing := graph.Ref{Kind: kind, Namespace: namespace, Name: controller.Text(path...)}
	if _, presence := pass.Lookup(missing); missing.Name == "" || presence != graph.Absent {
		return
	}
	// Secrets are often removed from the input, so a router that waits has to confirm the absence.
	waiting := list.Filter(cluster.PodsOf(pass.Graph, cluster.RouterOf(controller.Ref)), func(pod cluster.Pod) bool {
		return pod.Phase() == corev1.PodPending && cluster.NodeOf(pod.Object).Name != ""
	})
	if len(waiting) == 0 {
		return
	}
	pass.Report(analyzers.Diagnosis{
		Title:    fmt.Sprintf("IngressController %s names %s, which does not exist", controller.Name, missing),
		Summary:  fmt.Sprintf("It is named in %s, and %s cannot start without it.", field, prose.Count(len(waiting), "router pod")),
		Remedy:   fmt.Sprintf("Create %s %s in the namespace %s, or correct %s of the IngressController.", kind.Name(), missing.Name, namespace, field),
		Caution:  "Do not delete the router pods that still run, because their replacements cannot start.",
		Subjects: []graph.Ref{controller.Ref, missing},
		Affects:  affected(controller, waiting),
		Evidence: []graph.Evidence{controller.Evidence(path...).Noting(controller.String()), waiting[0].Evidence("status", "phase").Noting(waiting[0].String())},
	})
}
