package suc

import (
	"fmt"
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	controllerName = "system-upgrade-controller"
	// controllerGrace gives the controller time to move when a Plan drains its own node.
	controllerGrace = 5 * time.Minute
)

func controllerUnavailable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "suc/controller-unavailable",
		Title:       "The cluster has upgrade Plans but no controller to run them",
		Explanation: "Without a running System Upgrade Controller, no Job starts, no upgraded node is uncordoned, and the status of the Plans is not updated.",
		Remedy:      "Check the status and the log of the controller's pod. The Plans resume automatically when the pod is running.",
		Severity:    finding.Critical,
		Needs:       needPlans(),
		Reads:       []graph.Kind{graph.Deployment, graph.Job, graph.Node, graph.Plan, graph.Pod},
		Run:         checkController,
	}
}

func checkController(pass *analyzers.Pass) {
	// A manifest that was never applied says nothing about a cluster.
	live := list.Filter(plans(pass.Graph), func(p *plan) bool { return !p.Created().IsZero() || p.Has("status") })
	deployments := pass.List(graph.Deployment)
	controllers := list.Filter(deployments, func(deployment *graph.Object) bool {
		return hasControllerName(deployment) || deployment.Text("spec", "selector", "matchLabels", controllerLabel) != ""
	})
	var d analyzers.Diagnosis
	switch {
	case len(live) == 0, slices.ContainsFunc(controllers, isRunning):
		return
	case len(controllers) > 0:
		d = diagnoseDown(pass.Graph, controllers[0])
	case pass.Complete(graph.Deployment, live[0].Namespace), len(deployments) > 0 && !slices.ContainsFunc(pass.List(graph.Pod), hasControllerName):
		d = diagnoseMissing(pass.Graph, live[0])
	default:
		pass.NotChecked("the input lacks the Deployments, so it does not show the controller", collectCommand(pass.Graph, "deployments"))
		return
	}
	// If every node is known to be upgraded, nothing is blocked yet.
	d.Key, d.Severity = controllerName, finding.Warning
	for _, p := range live {
		d.Subjects = append(d.Subjects, p.Ref)
		if p.hash == "" || len(p.applying)+len(p.nodes[pending]) > 0 {
			d.Severity = finding.Critical
		}
	}
	d.Summary += fmt.Sprintf(" As a result, %s %s cannot make progress, and the reported status might be out of date.",
		prose.Choose(len(live), "Plan", "Plans"), prose.List(list.Map(live, func(p *plan) string { return p.Path() }), 3))
	pass.Report(d)
}

func isRunning(controller *graph.Object) bool {
	available := controller.Condition("Available")
	return cluster.AsWorkload(controller).Replicas().Ready > 0 || !controller.Has("status") ||
		available.False() && !cluster.Elapsed(controller, available.Since(), controllerGrace).Possibly()
}

func diagnoseDown(g *graph.Graph, controller *graph.Object) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:     "The System Upgrade Controller is not running",
		Summary:   controller.String() + " has no available replica.",
		Subjects:  []graph.Ref{controller.Ref},
		DependsOn: list.Map(cluster.PodsOf(g, controller.Ref), func(pod cluster.Pod) graph.Ref { return pod.Ref }),
		Evidence:  []graph.Evidence{controller.ConditionEvidence("Available")},
		Since:     controller.Condition("Available").Since(),
	}
	if controller.Has("spec", "replicas") && cluster.AsWorkload(controller).Replicas().Wanted == 0 {
		d.Summary, d.Since = controller.String()+" is scaled to zero.", time.Time{}
		d.Actions = upgradeStep("", "Unless upgrades were paused on purpose, scale the Deployment up.", cluster.Command(g, "scale", controller.Ref)+" --replicas=1")
		d.Evidence = []graph.Evidence{controller.Evidence("spec", "replicas").Noting(controller.String())}
	}
	return d
}

func diagnoseMissing(g *graph.Graph, p *plan) analyzers.Diagnosis {
	return analyzers.Diagnosis{
		Title:     "The System Upgrade Controller is not installed",
		Summary:   "None of the Deployments in the input is the controller.",
		Remedy:    "If Fleet should deploy the controller, check that its GitRepo or Bundle targets this cluster.",
		Actions:   upgradeStep("", "Install the controller in namespace "+p.Namespace+", where the Plans are."),
		Confirm:   cluster.Client(g) + " get deployments -A",
		Suspected: !g.Complete(graph.Deployment, p.Namespace) && len(g.ListIn(graph.Deployment, p.Namespace)) == 0,
		Evidence:  []graph.Evidence{p.Evidence("metadata", "name").Noting(p.String() + " needs the controller")},
	}
}
