package suc

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/version"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const (
	// retryGrace is four times the Job deadline that the controller's manifest sets, which is also how long a failed Job is kept.
	retryGrace = time.Hour
	// timePerBatch is allowed for each batch of upgraded nodes, unless the Jobs' deadline is longer.
	timePerBatch = 30 * time.Minute

	versionRemedy = "Check which version of RKE2 or K3s is installed on the node, and whether its service was restarted after the upgrade."
)

func planProgress() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "suc/plan-progress",
		Title:       "An upgrade Plan is in progress, is waiting, or skips nodes",
		Explanation: "Until a Plan has upgraded every node, the nodes run different versions, and a node can be cordoned or not ready for a short time.",
		Remedy:      "No action is needed. Wait for the Plan to finish.",
		Severity:    finding.Info,
		Needs:       needPlans(),
		Reads:       []graph.Kind{graph.Job, graph.Node, graph.Plan, graph.Pod},
		RunsLast:    true,
		Run:         eachPlan(checkProgress),
	}
}

func checkProgress(pass *analyzers.Pass, p *plan) {
	var d analyzers.Diagnosis
	switch complete, skipped := p.Condition("Complete"), p.nodes[optedOut]; {
	case slices.Contains(pass.Unhealthy, p.Ref):
		pass.Superseded()
		return
	case complete.False() && complete.Reason == "Waiting":
		d = p.diagnosis("is waiting for its time window")
		d.Summary, d.Evidence = "The controller starts Jobs only during the times in spec.window.", []graph.Evidence{p.ConditionEvidence("Complete")}
	case len(p.openJobs) > 0:
		job := p.openJobs[0]
		d = p.diagnosis("is rolling out " + p.version())
		d.Summary = "Node " + nodeOf(job) + " is being upgraded, so it can be cordoned or not ready for a short time. Its Job has not failed."
		d.Evidence = []graph.Evidence{job.Evidence("metadata", "labels", cluster.UpgradeNodeLabel).Noting(job.String())}
	case len(skipped) > 0:
		d = p.diagnosis("skips " + prose.List(cluster.Names(skipped), 2))
		d.Summary = fmt.Sprintf("A node with the label %s=disabled is excluded from the Plan and does not get %s.", p.hashLabel(), p.version())
		d.Actions = p.removeLabelStep(pass.Graph, skipped[0], "If the node should be upgraded")
		d.Evidence = []graph.Evidence{skipped[0].Evidence("metadata", "labels", p.hashLabel()).Noting(skipped[0].String())}
	default:
		return
	}
	pass.Report(d)
}

func (p *plan) removeLabelStep(g *graph.Graph, node *graph.Object, purpose string) []analyzers.Action {
	return upgradeStep(node.Name, purpose+", remove its label "+p.hashLabel()+".", cluster.Command(g, "label", node.Ref)+" "+shell.Quote(p.hashLabel()+"-"))
}

func retryLoop() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "suc/retry-loop",
		Title:       "An upgrade Plan appears to be retrying the same node",
		Explanation: "The controller deletes a failed Job after some time and creates it again, so a Plan that has failed for hours might show only a new Job.",
		Remedy:      "Follow the log of the current Job to see why it fails. The log is lost when the Job is deleted.",
		Severity:    finding.Warning,
		Needs:       needPlans(),
		Reads:       []graph.Kind{graph.Job, graph.Node, graph.Plan, graph.Pod},
		Run:         eachPlan(checkRetries),
	}
}

// checkRetries reports a Plan whose oldest open Job started much later than the upgraded nodes can explain.
func checkRetries(pass *analyzers.Pass, p *plan) {
	since := cluster.ConditionChanged(p.Object, "Complete")
	if !p.Condition("Complete").False() || since.IsZero() || len(p.applying) == 0 || len(p.openJobs) == 0 || p.Has("spec", "window") ||
		slices.ContainsFunc(p.jobs, func(job *graph.Object) bool { return job.Condition("Complete").True() }) {
		return
	}
	if len(p.failures(pass.Graph)) > 0 {
		pass.Superseded()
		return
	}
	job, node, batchSize := p.openJobs[0], nodeOf(p.openJobs[0]), max(p.concurrency(), 1)
	deadline, _ := graph.Field[int32](job, "spec", "activeDeadlineSeconds")
	batches := (len(p.nodes[done]) + batchSize - 1) / batchSize
	if job.Created().Sub(since) <= retryGrace+time.Duration(batches)*max(timePerBatch, time.Duration(deadline)*time.Second) {
		return
	}
	d := p.diagnosis("appears to be in a retry loop on " + node)
	d.Suspected, d.Since, d.Subjects = true, since, append(d.Subjects, job.Ref)
	d.Summary = fmt.Sprintf("The Plan has been incomplete%s, but the Job for %s is only %s old. Earlier Jobs probably failed and were deleted.%s",
		cluster.For(p, since), node, prose.Duration(job.Age(job.Created())), p.impact([]string{node}))
	d.Commands = []string{cluster.Client(pass.Graph) + shell.Command(" logs -f --all-containers %s -n %s", "job/"+job.Name, job.Namespace)}
	d.Evidence = []graph.Evidence{p.ConditionEvidence("Complete"), job.Evidence("metadata", "creationTimestamp").Noting(job.String())}
	if container, found := p.failedContainer(node); found {
		d.Evidence = append(d.Evidence, exitEvidence(pass.Graph, container)...)
	}
	pass.Report(d)
}

func versionNotApplied() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "suc/version-not-applied",
		Title: "A node is marked as upgraded but runs an older Kubernetes version",
		Explanation: "The controller marks a node as upgraded when its Job succeeds, and does not check it again. " +
			"For a Plan that upgrades RKE2 or K3s, the kubelet version shows whether the upgrade took effect.",
		Remedy:   versionRemedy,
		Severity: finding.Warning,
		Needs:    needPlans(),
		Reads:    []graph.Kind{graph.Job, graph.Node, graph.Plan, graph.Pod},
		Run:      eachPlan(checkVersion),
	}
}

// checkVersion compares only the version numbers, because the Plan's status changes "+rke2r1" to "-rke2r1".
func checkVersion(pass *analyzers.Pass, p *plan) {
	image := p.Text("spec", "upgrade", "image")
	wanted, err := version.ParseGeneric(p.Text("status", "latestVersion"))
	if err != nil || !strings.Contains(image, "rke2-upgrade") && !strings.Contains(image, "k3s-upgrade") {
		return
	}
	behind := list.Filter(p.nodes[done], func(node *graph.Object) bool {
		// While its Job still exists, the node might not have reported its new version yet.
		running, err := version.ParseGeneric(kubeletVersion(node))
		return err == nil && running.LessThan(wanted) && len(forNode(node.Name, p.jobs)) == 0
	})
	if len(behind) == 0 {
		return
	}
	node := behind[0]
	d := p.diagnosis("did not take effect on " + prose.List(cluster.Names(behind), 2))
	d.Summary = fmt.Sprintf("The Plan marks %s as upgraded to %s, but its kubelet reports %s. The Plan will not run on the node again.",
		node.Name, p.version(), kubeletVersion(node))
	d.Suspected, d.Remedy, d.Actions = true, versionRemedy, p.removeLabelStep(pass.Graph, node, "To run the Plan on the node again")
	d.Evidence = []graph.Evidence{
		node.Evidence("status", "nodeInfo", "kubeletVersion").Noting(node.String()), p.Evidence("status", "latestVersion").Noting(p.String()),
	}
	pass.Report(d)
}

func kubeletVersion(node *graph.Object) string {
	return node.Text("status", "nodeInfo", "kubeletVersion")
}
