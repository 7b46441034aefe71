package suc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const (
	tailLines = 3
	// maxDescribed is the number of nodes whose failure is described in full.
	maxDescribed = 2

	jobRemedy = "Correct the error in the log of the Job's failed container."
)

func jobFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "suc/job-failed",
		Title:       "An upgrade Job has failed and is blocking its Plan",
		Explanation: "A node whose upgrade Job has failed stays cordoned and still counts toward the Plan's concurrency, so other nodes have to wait.",
		Remedy:      jobRemedy,
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Where("Plan and Job objects", mayHavePlans)},
		Reads:       []graph.Kind{graph.Deployment, graph.Job, graph.Node, graph.Plan, graph.Pod},
		Run:         checkJobs,
	}
}

func checkJobs(pass *analyzers.Pass) {
	const resources = "plans.upgrade.cattle.io,jobs"
	if !pass.Collected(graph.Plan) {
		pass.NotChecked("the input lacks the System Upgrade Controller's Plans", collectCommand(pass.Graph, resources))
		reportJobsWithoutPlans(pass)
	}
	for _, p := range plans(pass.Graph) {
		if failures := p.failures(pass.Graph); len(failures) > 0 {
			pass.Report(diagnoseFailures(pass.Graph, p, failures))
		} else if len(p.applying) > 0 && !pass.Collected(graph.Job) {
			pass.NotChecked("a Plan is being applied, but the input lacks its Jobs", collectCommand(pass.Graph, resources))
		}
	}
}

// reportJobsWithoutPlans reports suspected findings, because the Plan might have changed since the Job failed.
func reportJobsWithoutPlans(pass *analyzers.Pass) {
	for _, job := range pass.List(graph.Job) {
		failed := job.Condition("Failed")
		if !failed.True() || !cluster.IsUpgradeWork(job) {
			continue
		}
		plan := graph.Ref{Kind: graph.Plan, Namespace: job.Namespace, Name: job.Label(cluster.UpgradePlanLabel)}
		label := cluster.UpgradeHashPrefix + plan.Name
		if node := pass.Get(nodeRef(nodeOf(job))); node != nil && slices.Contains([]string{job.Label(label), "disabled"}, node.Label(label)) {
			continue
		}
		pass.Report(analyzers.Diagnosis{
			Key: plan.Path(), Severity: finding.Warning, Suspected: true, Since: failed.Since(),
			Title:   fmt.Sprintf("Upgrade Plan %s failed on %s", plan.Path(), nodeOf(job)),
			Summary: "The node's upgrade Job has failed. The input lacks the Plan, so it does not show whether that version is still wanted.",
			Remedy:  jobRemedy, Actions: retryStep(pass.Graph, job),
			Subjects: []graph.Ref{plan, job.Ref},
			Evidence: []graph.Evidence{job.ConditionEvidence("Failed")},
		})
	}
}

func retryStep(g *graph.Graph, job *graph.Object) []analyzers.Action {
	return upgradeStep(nodeOf(job), "When the cause is corrected, delete the Job for "+nodeOf(job)+" so that the controller tries again.",
		cluster.Command(g, "delete", job.Ref))
}

// failure is a node on which the Plan has failed. Its job is nil if the Job has been deleted.
type failure struct {
	node, reason string
	job          *graph.Object
}

func (p *plan) failures(g *graph.Graph) []failure {
	var failures []failure
	for _, job := range p.openJobs {
		if failed := job.Condition("Failed"); failed.True() {
			failures = append(failures, failure{node: nodeOf(job), reason: failed.Reason, job: job})
		}
	}
	if complete := p.Condition("Complete"); len(failures) == 0 && complete.False() && complete.Reason == "JobFailed" {
		_, rest, _ := strings.Cut(complete.Message, " failed on Node ")
		node, rest, _ := strings.Cut(rest, ": ")
		if reason, _, _ := strings.Cut(rest, ": "); node != "" && p.needsUpgrade(g, node) {
			failures = append(failures, failure{node: node, reason: reason})
		}
	}
	return failures
}

func diagnoseFailures(g *graph.Graph, p *plan, failures []failure) analyzers.Diagnosis {
	d := p.diagnosis("")
	d.Remedy = jobRemedy
	var stuck []string
	for i, f := range failures {
		stuck, d.Subjects = append(stuck, f.node), append(d.Subjects, nodeRef(f.node))
		if f.job != nil {
			d.Subjects = append(d.Subjects, f.job.Ref)
		}
		for _, pod := range forNode(f.node, p.pods) {
			d.Subjects = append(d.Subjects, pod.Ref)
		}
		if i < maxDescribed {
			f.describe(g, p, &d)
		}
	}
	d.Title, d.Summary = p.title("failed on "+prose.List(stuck, 2)), d.Summary+p.impact(stuck)
	d.Actions = append(d.Actions, analyzers.Action{
		Text: "To skip a node, give it the label " + p.hashLabel() + "=disabled and uncordon it.", Risks: analyzers.ChangesPlatform,
	})
	return d
}

func (f failure) describe(g *graph.Graph, p *plan, d *analyzers.Diagnosis) {
	d.Summary += fmt.Sprintf(" The Job that upgrades %s to %s has failed (%s).", f.node, p.version(), cmp.Or(f.reason, "no reason given"))
	if f.job != nil {
		d.Since, d.Evidence = cmp.Or(d.Since, f.job.Condition("Failed").Since()), append(d.Evidence, f.job.ConditionEvidence("Failed"))
		d.Actions = append(d.Actions, retryStep(g, f.job)...)
	} else {
		d.Since, d.Evidence = cluster.ConditionChanged(p.Object, "Complete"), append(d.Evidence, p.ConditionEvidence("Complete"))
	}
	if c, found := p.failedContainer(f.node); found {
		d.Summary += fmt.Sprintf(" Its container %s exited with code %d.", c.Name, c.State.Terminated.ExitCode)
		d.Evidence = append(d.Evidence, exitEvidence(g, c)...)
		d.Commands = append(d.Commands, cluster.Client(g)+shell.Command(" logs %s -n %s -c %s", c.Pod.Name, p.Namespace, c.Name))
		if c.Name == "drain" {
			d.Remedy = "The node could not be drained. Find the pods that could not be evicted in the log of the drain container, " +
				"and check whether a PodDisruptionBudget protects them."
		}
	} else if f.reason == "DeadlineExceeded" {
		d.Summary += " The Job ran out of time."
		d.Remedy = "Check whether the drain of the node is blocked. If the upgrade only needs more time, increase spec.jobActiveDeadlineSecs in the Plan."
	}
	if node := g.Get(nodeRef(f.node)); node != nil && cluster.AsNode(node).Cordoned() {
		d.Summary += " The node is still cordoned."
		d.Evidence = append(d.Evidence, node.Evidence("spec", "unschedulable").Noting(node.String()+" is cordoned"))
	}
}

// failedContainer returns the newest failure on a node. It skips containers whose state is unknown, because a reboot interrupted those.
func (p *plan) failedContainer(node string) (cluster.Container, bool) {
	for _, pod := range slices.Backward(forNode(node, p.pods)) {
		if container, found := cluster.AsPod(pod).FirstContainer(func(c cluster.Container) bool {
			exit := c.State.Terminated
			return exit != nil && exit.ExitCode != 0 && !strings.HasSuffix(exit.Reason, "Unknown")
		}); found {
			return container, true
		}
	}
	return cluster.Container{}, false
}

// exitEvidence starts with the last line of the log, because a short report shows only the first entries.
func exitEvidence(g *graph.Graph, c cluster.Container) []graph.Evidence {
	var evidence []graph.Evidence
	for _, log := range g.PodLogs(c.Pod.Ref) {
		if tail := log.Tail(); len(tail) > 0 && (log.Container == c.Name || log.Container == "") {
			note := "The last log line of container " + c.Name
			for _, line := range slices.Backward(tail[max(0, len(tail)-tailLines):]) {
				evidence, note = append(evidence, line.Evidence().Noting(note)), "The previous line"
			}
			break
		}
	}
	return append(evidence, c.Evidence("state", "terminated", "exitCode"))
}
