package suc

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func planInvalid() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "suc/plan-invalid",
		Title:       "The controller has rejected an upgrade Plan",
		Explanation: "The controller starts no Jobs for a Plan that fails validation, has no version, or has an invalid node selector.",
		Remedy: "Correct the field that the controller reports. If Fleet or Rancher deploys the Plan, correct it there, " +
			"or your change will be overwritten. The upgrade starts as soon as the Plan is valid.",
		Severity: finding.Critical,
		Needs:    needPlans(),
		Reads:    []graph.Kind{graph.Job, graph.Node, graph.Plan, graph.Pod},
		Run:      eachPlan(checkValid),
	}
}

func checkValid(pass *analyzers.Pass, p *plan) {
	if rejection, rejected := p.rejection(); rejected {
		d := p.diagnosis("is invalid")
		d.Summary = "The controller starts no Jobs for this Plan." + prose.Quoting("Its "+rejection.Type+" condition reports", rejection.Message)
		d.Commands = []string{cluster.Command(pass.Graph, "edit", p.Ref)}
		d.Evidence, d.Since = []graph.Evidence{p.ConditionEvidence(rejection.Type)}, cluster.ConditionChanged(p.Object, rejection.Type)
		pass.Report(d)
	}
}

func (p *plan) rejection() (graph.Condition, bool) {
	for _, conditionType := range []string{"Validated", "LatestResolved"} {
		if condition := p.Condition(conditionType); condition.False() {
			return condition, true
		}
	}
	complete := p.Condition("Complete")
	return complete, complete.False() && (complete.Reason == "SelectNodesFailed" || complete.Reason == "ValidationFailed")
}

func planNeverRuns() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "suc/plan-never-runs",
		Title: "An upgrade Plan will never start a Job",
		Explanation: "A Plan reports Complete=True whenever it has no node to upgrade. This also happens when " +
			"spec.concurrency is 0 or not set, when spec.nodeSelector is not set, and when the selector matches no node.",
		Remedy:   "If the Plan should upgrade nodes, make sure that spec.nodeSelector matches their labels and that spec.concurrency is at least 1.",
		Severity: finding.Warning,
		Needs:    needPlans(),
		Reads:    []graph.Kind{graph.Job, graph.Node, graph.Plan, graph.Pod},
		Run:      eachPlan(checkRuns),
	}
}

func checkRuns(pass *analyzers.Pass, p *plan) {
	var d analyzers.Diagnosis
	_, rejected := p.rejection()
	switch waiting, nodes := cluster.Names(p.nodes[pending]), len(pass.List(graph.Node)); {
	case rejected:
		pass.Superseded()
		return
	case p.selector == nil:
		d = p.diagnosis("will never run because it has no nodeSelector")
		d.Summary = "A Plan without spec.nodeSelector matches no nodes."
		d.Actions = upgradeStep("", "Set spec.nodeSelector to select the nodes to upgrade. An empty selector, {}, matches all nodes.")
		d.Evidence = []graph.Evidence{p.Evidence("spec", "nodeSelector").Noting("spec.nodeSelector is not set")}
	case p.concurrency() <= 0 && (len(waiting) > 0 || nodes == 0):
		d = p.diagnosis("will never run because its concurrency is 0")
		d.Summary = "When spec.concurrency is 0 or not set, the controller upgrades no nodes."
		if len(waiting) > 0 {
			d.Summary += fmt.Sprintf(" As a result, %s will never get %s.", prose.List(waiting, 5), p.version())
		}
		d.Actions = upgradeStep("", "Set spec.concurrency to the number of nodes to upgrade at the same time.",
			cluster.Command(pass.Graph, "patch", p.Ref)+` --type merge -p '{"spec":{"concurrency":1}}'`)
		d.Evidence = []graph.Evidence{p.Evidence("spec", "concurrency").Noting("spec.concurrency is 0 or not set")}
	case nodes == 0:
		pass.NotChecked("the input lacks the Nodes that the Plans select", cluster.Client(pass.Graph)+" get nodes -o yaml")
		return
	case len(p.nodes) == 0 && len(p.applying) == 0:
		d = p.diagnosis("selects no node")
		d.Severity, d.Suspected = finding.Info, true
		d.Summary = fmt.Sprintf("Its selector, %s, matches no node in the input. This is normal for a worker Plan on a cluster without workers.",
			metav1.FormatLabelSelector(p.selector))
		d.Commands = []string{cluster.Client(pass.Graph) + " get nodes --show-labels"}
		d.Evidence = []graph.Evidence{p.Evidence("spec", "nodeSelector")}
	default:
		return
	}
	if p.Condition("Complete").True() {
		d.Summary += " The Plan still reports Complete=True."
		d.Evidence = append(d.Evidence, p.ConditionEvidence("Complete"))
	}
	pass.Report(d)
}

func channelUnreachable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "suc/channel-unreachable",
		Title:       "An upgrade Plan cannot read its release channel",
		Explanation: "The controller failed to get the latest version from the URL in spec.channel. Without it, the Plan cannot move nodes to a newer version.",
		Remedy: "Make sure that the controller's pod can reach the channel's server, through the proxy if the cluster has one. " +
			"On a disconnected cluster, set spec.version instead of spec.channel.",
		Severity: finding.Warning,
		Needs:    needPlans(),
		Reads:    []graph.Kind{graph.Event, graph.Job, graph.Node, graph.Plan, graph.Pod},
		Run:      eachPlan(checkChannel),
	}
}

func checkChannel(pass *analyzers.Pass, p *plan) {
	event, found := cluster.Events(pass.Graph).About(p.Ref).Reason("ResolveFailed").In(pass.Window(time.Hour)).Newest()
	if !found || p.Text("spec", "version") != "" ||
		p.Condition("LatestResolved").True() && cluster.ConditionChanged(p.Object, "LatestResolved").After(event.Last()) {
		return
	}
	d := p.diagnosis("cannot read its release channel")
	d.PastTitle, d.Since, d.LastSeen = p.title("could not read its release channel"), event.First(), event.Last()
	d.Evidence = []graph.Evidence{event.MessageEvidence(""), p.Evidence("spec", "channel")}
	pass.Report(d)
}
