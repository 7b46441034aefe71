package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/scheduling"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/logfold"
	"mgtriage/internal/prose"
)

// refusedFor matches the pending pods whose verdict is one that a check reports.
func refusedFor(reports func(scheduling.Constraint) bool) podMatcher {
	return func(pass *analyzers.Pass, p podProblem) bool {
		return p.state == pending && reports(scheduling.Evaluate(pass.Graph, p.pod).Constraint)
	}
}

func lacksResources(c scheduling.Constraint) bool {
	return c == scheduling.Allocatable || c == scheduling.Resources
}

func failsPlacement(c scheduling.Constraint) bool { return c != scheduling.Other && !lacksResources(c) }

// refusalSays is refusedFor for the message of an event. The storage checks report the events about volumes.
func refusalSays(reports func(scheduling.Constraint) bool) func(string) bool {
	return func(message string) bool {
		constraint := scheduling.ReadRefusal(message).Constraint()
		return constraint != scheduling.VolumeAffinity && reports(constraint)
	}
}

func (p podProblem) describeRefusal(g *graph.Graph) (d analyzers.Diagnosis) {
	refusal := scheduling.RefusalOf(g, p.pod)
	d.Summary, d.Evidence = p.waiting()+prose.Quoting("The scheduler reports", refusal.Reasons), refusal.Evidence
	return d
}

func (p podProblem) waiting() string {
	return fmt.Sprintf("Pod %s has been waiting to be scheduled%s.", p.pod.Name, cluster.For(p.pod, p.since))
}

func unschedulableResources(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/pod-unschedulable-resources",
		Title:       "No node has enough free resources for a pod",
		Explanation: "Every node that the pod can run on has too little left of a resource that it requests. The scheduler counts requests, not actual use.",
		Remedy:      "Lower the resource requests of this pod or of other pods on the nodes, or add a node. Describe the nodes to see what is allocated.",
		Severity:    finding.Critical,
		Needs:       needPodsOrEvents(),
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: podEvents{
			reason: "FailedScheduling", matches: refusalSays(lacksResources),
			present: "cannot be scheduled for lack of resources", past: "could not be scheduled for lack of resources",
		}.after(analyzers.ForEach(pods, describeUnschedulable)),
	}
}

func unschedulablePlacement(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "workload/pod-unschedulable-placement",
		Title: "No node meets a pod's placement rules",
		Explanation: "Node selectors, affinity rules, taints, host ports, topology spread constraints, volumes or cordons exclude every node. " +
			"A rollout can cause this briefly, which is not reported.",
		Remedy:   "Change the rule that the finding names, or provide a node that meets it.",
		Severity: finding.Critical,
		Needs:    needPodsOrEvents(),
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: podEvents{
			reason: "FailedScheduling", matches: refusalSays(failsPlacement),
			present: "cannot be scheduled because no node is eligible", past: "could not be scheduled because no node was eligible",
		}.after(analyzers.ForEach(pods, describeUnschedulable)),
	}
}

func describeUnschedulable(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
	g, verdict := pass.Graph, scheduling.Evaluate(pass.Graph, p.pod)
	refusal, reason := scheduling.RefusalOf(g, p.pod), reasonOf(g, p.podProblem, verdict)
	d := analyzers.Diagnosis{
		Title:    p.owner.String() + " cannot be scheduled: " + reason.cause,
		Summary:  p.waiting() + " " + reason.detail + prose.Quoting("The scheduler reports", refusal.Reasons),
		Remedy:   reason.remedy(g, p.podProblem),
		Caution:  reason.caution,
		Commands: []string{cluster.Client(g) + " " + cmp.Or(reason.command, "describe nodes")},
		Evidence: refusal.Evidence,
	}
	if len(reason.field) > 0 && p.pod.Has(reason.field...) {
		d.Evidence = append(slices.Clip(d.Evidence), p.pod.Evidence(reason.field...).Noting(p.pod.String()))
	}
	if len(verdict.Awaited) == 0 {
		d.Evidence = slices.Concat(d.Evidence, verdict.Evidence)
	}
	d.DependsOn = list.Map(verdict.Awaited, func(outage scheduling.Outage) graph.Ref { return outage.Ref })
	// A rollout waits for a pod that does not go away or does not become ready, and that pod's problem is then the cause.
	for _, holder := range verdict.Holders {
		if !holder.Deleted().IsZero() || holder.Ready() == cluster.No && p.isRollingOutPast(g, holder) {
			d.DependsOn = append(d.DependsOn, holder.Ref)
		}
	}
	return p.diagnosis(pass, d)
}

// isRollingOutPast reports whether a pod belongs to the same Deployment as this one, but to another revision.
func (p podProblem) isRollingOutPast(g *graph.Graph, other cluster.Pod) bool {
	const revision = "pod-template-hash"
	return cluster.StableOwner(g, other.Ref) == p.owner && other.Label(revision) != p.pod.Label(revision)
}

func isGated(_ *analyzers.Pass, p podProblem) bool {
	return p.state == pending && p.pod.Condition("PodScheduled").Reason == corev1.PodReasonSchedulingGated
}

func schedulingGated(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/pod-scheduling-gated",
		Title:       "A pod is waiting for a scheduling gate",
		Explanation: "The scheduler ignores a pod until its scheduling gates are removed. Queueing systems use gates on purpose.",
		Remedy:      "If the pod should be running by now, check the controller that set the gate.",
		Severity:    finding.Info,
		Needs:       needPods(),
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(pods, func(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
			gates, _ := graph.Decode[[]corev1.PodSchedulingGate](p.pod, "spec", "schedulingGates")
			d := p.describeRefusal(pass.Graph)
			d.Severity, d.Title = finding.Info, p.owner.String()+" is waiting for a scheduling gate"
			d.Summary += prose.Quoting("Its gates are", prose.List(list.Map(gates, func(gate corev1.PodSchedulingGate) string { return gate.Name }), 3))
			return p.diagnosis(pass, d)
		}),
	}
}

func podPending(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/pod-pending",
		Title:       "A pod is stuck in Pending",
		Explanation: "The pod has waited for the scheduler, a volume, its network or an init container for longer than a rollout takes.",
		Remedy:      "Check the pod's events for a volume or network error, and then read the kubelet's journal on the pod's node.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.Runbook("cluster-monitoring-operator/KubePodNotReady")},
		Needs:       needPods(),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run:         analyzers.ForEach(pods, describePending),
	}
}

func describePending(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
	d := p.describeRefusal(pass.Graph)
	events, stuck := latestWarnings(pass.Graph, p.pod.Ref), fmt.Sprintf("Pod %s has been Pending%s", p.pod.Name, cluster.For(p.pod, p.since))
	switch {
	case d.Evidence != nil:
		d.Remedy = "Correct the problem that the scheduler reports. If it is a PVC, the events of that PVC show why it is not bound."
	case !p.pod.Shows("spec", "nodeName") && p.container.Pod.Object == nil:
		d.Summary, d.Remedy = stuck+".", "Describe the pod. Its events say whether it is waiting for a node, a volume or its network."
	case p.node() == "" && p.pod.Shows("spec", "nodeName"):
		d.Remedy = "Check that the scheduler that is named in the pod's spec.schedulerName is running."
	case p.container.Init && p.container.State.Running != nil:
		d.Summary = stuck + ", because init container " + p.container.Name + " has not finished."
		d.Remedy, d.Commands = "Read the log of the init container to see what it is waiting for.", []string{p.logsCommand(pass.Graph)}
		if logged := p.repeatedError(pass.Graph); logged.File != "" {
			d.Error, d.Evidence = logfold.Message(logged.Excerpt), []graph.Evidence{logged}
		}
	default:
		if d.Summary = stuck + ", and its containers have not started."; p.node() != "" {
			d.Summary = stuck + " on node " + p.node() + ", and its containers have not started."
		}
		if d.Error = p.setupError(pass.Graph); len(events) > 0 {
			d.Summary += events.quoting("Its latest warning is")
			d.Remedy = "Correct the error in the pod's latest warning. The kubelet's journal on the pod's node has more detail."
		}
	}
	if d.Title = p.owner.String() + " is stuck in Pending"; d.Evidence == nil {
		d.Evidence = append(events.evidence(), p.phaseEvidence())
	}
	if isIgnoredByScheduler(pass.Graph, p.pod) {
		d.Title += " because the scheduler is not running or does not see the pod"
		d.Summary = stuck + ". It has no node, no PodScheduled condition and no event from the scheduler, which normally records one within seconds."
		for _, pod := range pass.ListIn(graph.Pod, "kube-system") {
			if strings.HasPrefix(pod.Name, "kube-scheduler") {
				d.DependsOn = append(d.DependsOn, pod.Ref)
			}
		}
	}
	return p.diagnosis(pass, d)
}

// isIgnoredByScheduler reports whether no scheduler has tried to place a pod, although there has been time for that.
func isIgnoredByScheduler(g *graph.Graph, pod cluster.Pod) bool {
	const grace = 15 * time.Second
	silent := pod.Shows("status", "conditions") || g.Complete(graph.Event, pod.Namespace)
	return silent && pod.Shows("spec", "nodeName") && cluster.NodeOf(pod.Object).Name == "" && len(pod.Conditions()) == 0 &&
		(pod.Created().IsZero() && pod.Partial() || pod.Age(pod.Created()) >= grace) && len(cluster.Events(g).About(pod.Ref).List()) == 0
}
