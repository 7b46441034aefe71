package workload

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func needWorkloads() []analyzers.Need {
	kinds := []graph.Kind{graph.Deployment, graph.StatefulSet, graph.DaemonSet, graph.DeploymentConfig, graph.ReplicaSet}
	return []analyzers.Need{analyzers.AnyOf(list.Map(kinds, analyzers.Kind)...)}
}

func workloadsWhere(holds func(*analyzers.Pass, cluster.Workload) bool) func(*analyzers.Pass) []cluster.Workload {
	return func(pass *analyzers.Pass) []cluster.Workload {
		return list.Filter(cluster.Workloads(pass.Graph), func(w cluster.Workload) bool { return holds(pass, w) })
	}
}

// reportedElsewhere reports whether another check explains why a workload lacks pods, and marks this check as superseded if so.
func reportedElsewhere(pass *analyzers.Pass, w cluster.Workload) bool {
	explained := indexPods(pass).outOfService[w.Ref] || cannotCreatePods(pass, w)
	if explained {
		pass.Superseded()
	}
	return explained
}

func readyCount(w cluster.Workload) string {
	return fmt.Sprintf("%d of %s ready", w.Replicas().Ready, prose.Count(w.Replicas().Wanted, "pod"))
}

func severityOf(w cluster.Workload) finding.Severity {
	if w.Replicas().Ready == 0 {
		return finding.Critical
	}
	return finding.Warning
}

// settled reports whether a workload and its pods have been unchanged for longer than a rollout takes.
// A workload's status does not say since when it has lacked pods.
func settled(g *graph.Graph, w cluster.Workload) cluster.Answer {
	times := []time.Time{cluster.LastChange(w.Object)}
	for _, pod := range cluster.PodsOf(g, w.Ref) {
		if node := g.Get(cluster.NodeOf(pod.Object)); node != nil && cluster.AsNode(node).InTransition(g) {
			return cluster.No
		}
		times = append(times, pod.Created(), pod.Deleted(), pod.Condition("Ready").Since())
	}
	if last := slices.MaxFunc(times, time.Time.Compare); !last.IsZero() {
		return cluster.Elapsed(w, last, rolloutGrace(g))
	}
	return cluster.Yes
}

func replicasUnavailable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/replicas-unavailable",
		Title:       "A workload has fewer ready pods than it should have",
		Explanation: "A Deployment, StatefulSet or DaemonSet has lacked ready pods for longer than a rollout takes, and no collected pod shows why.",
		Remedy:      "Check the workload's pods and events. If pods are missing and there are no events, check kube-controller-manager.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.Runbook("cluster-monitoring-operator/KubeDeploymentReplicasMismatch")},
		Needs:       needWorkloads(),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(workloadsWhere(lacksReplicas), func(pass *analyzers.Pass, w cluster.Workload) analyzers.Diagnosis {
			evidence := w.Evidence("status", w.Replicas().ReadyField).Noting(w.String() + ": " + readyCount(w))
			if w.Condition("Available").False() {
				evidence = w.ConditionEvidence("Available")
			}
			return analyzers.Diagnosis{
				Severity: severityOf(w),
				Title:    w.String() + " has " + readyCount(w),
				Summary:  "It has created " + prose.Count(w.Replicas().Created, "pod") + ". No pod in the input shows why it has too few ready pods.",
				Subjects: []graph.Ref{w.Ref},
				Evidence: append([]graph.Evidence{evidence}, latestWarnings(pass.Graph, w.Ref).evidence()...),
				Since:    w.Condition("Available").Since(),
			}
		}),
	}
}

func lacksReplicas(pass *analyzers.Pass, w cluster.Workload) bool {
	count := w.Replicas()
	if count.Ready >= count.Wanted || reportedElsewhere(pass, w) {
		return false
	}
	// The pods are more reliable than the count, because a workload can be collected before its status has caught up with them.
	serving := list.Filter(cluster.PodsOf(pass.Graph, w.Ref), func(pod cluster.Pod) bool { return pod.Ready() == cluster.Yes && pod.Deleted().IsZero() })
	if len(serving) >= count.Wanted {
		return false
	}
	answer := settled(pass.Graph, w)
	return answer == cluster.Yes || answer == cluster.Unknown && count.Ready == 0
}

func podsNotCreated() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/pods-not-created",
		Title:       "The API server rejects a workload's pods",
		Explanation: "The API server rejects the controller's requests to create pods. The error names the quota, policy or webhook that is responsible.",
		Remedy:      "Change the pod template to meet the quota, policy or webhook that the error names, or change that rule. The controller retries automatically.",
		Severity:    finding.Critical,
		Needs:       needWorkloads(),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.Event, graph.ReplicationController},
		Run: analyzers.ForEach(workloadsWhere(cannotCreatePods), func(pass *analyzers.Pass, w cluster.Workload) analyzers.Diagnosis {
			message, evidence := creationFailure(pass, w)
			return analyzers.Diagnosis{
				Error:    message,
				Severity: severityOf(w),
				Title:    w.String() + " cannot create its pods",
				Summary:  "The API server rejects its pods, so it has " + readyCount(w) + "." + prose.Quoting("The error is", message),
				Subjects: []graph.Ref{w.Ref},
				Evidence: evidence,
				Since:    w.Condition("ReplicaFailure").Since(),
			}
		}),
	}
}

func cannotCreatePods(pass *analyzers.Pass, w cluster.Workload) bool {
	_, evidence := creationFailure(pass, w)
	return evidence != nil
}

// creationFailure returns the error with which a workload's pods are being rejected now, and its evidence.
func creationFailure(pass *analyzers.Pass, w cluster.Workload) (string, []graph.Evidence) {
	if w.Mentions("ReplicaFailure") && w.Condition("ReplicaFailure").True() {
		condition := w.Condition("ReplicaFailure")
		// The condition keeps the first error for as long as any error lasts, so a later event is more accurate.
		if event, found := newestRejection(pass.Graph, w.Ref); found && event.Last().After(condition.Since()) {
			return event.Message(), []graph.Evidence{event.MessageEvidence(""), w.ConditionEvidence("ReplicaFailure")}
		}
		return condition.Message, []graph.Evidence{w.ConditionEvidence("ReplicaFailure")}
	}
	// Other kinds have no such condition. Their controllers retry about every 15 minutes.
	if count := w.Replicas(); count.Created < count.Wanted {
		if event, found := newestRejection(pass.Graph, w.Ref); found && event.Age(event.Last()) <= 2*backOffCycle {
			return event.Message(), []graph.Evidence{event.MessageEvidence("")}
		}
	}
	return "", nil
}

type rejectionsKey struct{}

// newestRejection returns the last event in which a workload, or one of its ReplicaSets, failed to create a pod.
func newestRejection(g *graph.Graph, workload graph.Ref) (cluster.Event, bool) {
	event, found := graph.Memo(g, rejectionsKey{}, func() map[graph.Ref]cluster.Event {
		newest := map[graph.Ref]cluster.Event{}
		for _, event := range slices.Backward(cluster.Events(g).Reason("FailedCreate").NewestFirst()) {
			newest[cluster.StableOwner(g, event.Subject(g))] = event
		}
		return newest
	})[workload]
	return event, found
}

func rolloutStalled() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/rollout-stalled",
		Title:       "A rollout has exceeded its progress deadline",
		Explanation: "The new pods of a Deployment did not become available in time. The old pods might still serve, but the change has not taken effect.",
		Remedy:      "Find out why the newest pods do not become ready, or roll back to the previous revision.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.AnyOfKinds(graph.Deployment, graph.DeploymentConfig)},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.DaemonSet, graph.Event, graph.Node, graph.Pod, graph.ReplicaSet, graph.ReplicationController, graph.StatefulSet},
		Run: analyzers.ForEach(workloadsWhere(isStalled), func(pass *analyzers.Pass, w cluster.Workload) analyzers.Diagnosis {
			return analyzers.Diagnosis{
				Title:    "The rollout of " + w.String() + " has stalled",
				Summary:  "Its latest revision did not become available in time. It has " + readyCount(w) + ".",
				Commands: []string{cluster.Command(pass.Graph, "rollout history", w.Ref)},
				Subjects: []graph.Ref{w.Ref},
				Evidence: []graph.Evidence{w.ConditionEvidence("Progressing")},
				Since:    w.Condition("Progressing").Since(),
			}
		}),
	}
}

func isStalled(pass *analyzers.Pass, w cluster.Workload) bool {
	const reason = "ProgressDeadlineExceeded"
	if !w.Mentions(reason) || w.Condition("Progressing").Reason != reason || w.Replicas().Wanted == 0 {
		return false
	}
	if w.Replicas().Ready < w.Replicas().Wanted {
		pass.Superseded()
		return false
	}
	return !reportedElsewhere(pass, w)
}

func daemonSetMisscheduled() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/daemonset-misscheduled",
		Title:       "A DaemonSet has pods on nodes where it should not run",
		Explanation: "A NoSchedule taint was added to the nodes after the pods started. The pods keep running, but they are not updated or replaced.",
		Remedy:      "If the pods are needed on those nodes, add a toleration for the taint to the DaemonSet. Otherwise, delete those pods.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.DaemonSet)},
		Reads: []graph.Kind{
			graph.Deployment, graph.DeploymentConfig, graph.Node,
			graph.Pod, graph.ReplicaSet, graph.ReplicationController, graph.StatefulSet,
		},
		Run: analyzers.ForEach(workloadsWhere(isMisscheduled), func(_ *analyzers.Pass, w cluster.Workload) analyzers.Diagnosis {
			return analyzers.Diagnosis{
				Title:    fmt.Sprintf("%s has pods on %s where it should not run", w, prose.Count(w.Replicas().Misscheduled, "node")),
				Subjects: []graph.Ref{w.Ref},
				Evidence: []graph.Evidence{w.Evidence("status", "numberMisscheduled").Noting(w.String())},
			}
		}),
	}
}

func isMisscheduled(pass *analyzers.Pass, w cluster.Workload) bool {
	if w.Kind != graph.DaemonSet || w.Replicas().Misscheduled == 0 {
		return false
	}
	// The taints of a node that is down have the same effect.
	if slices.ContainsFunc(cluster.Nodes(pass.Graph), cluster.Node.Down) {
		pass.Superseded()
		return false
	}
	return settled(pass.Graph, w) == cluster.Yes
}

func operatorScaledToZero() analyzers.Analyzer {
	const remedy = "Find out why the operator was stopped, because it reverts manual changes when it starts. Then scale it back to one replica."
	return analyzers.Analyzer{
		ID:          "workload/operator-scaled-to-zero",
		Title:       "A platform operator is scaled to zero",
		Explanation: "An operator that has no pod does not manage its component. Its status is no longer updated, so it can still look healthy.",
		Remedy:      remedy,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Deployment)},
		Run: func(pass *analyzers.Pass) {
			for _, deployment := range pass.List(graph.Deployment) {
				// A parent operator can scale down an operator that OLM installed, and the cluster version operator has its own check.
				if strings.HasPrefix(deployment.Namespace, "openshift-") && strings.HasSuffix(deployment.Name, "-operator") &&
					deployment.Label("olm.owner") == "" && deployment.Namespace != "openshift-cluster-version" &&
					deployment.Has("spec", "replicas") && cluster.AsWorkload(deployment).Replicas().Wanted == 0 {
					pass.Report(analyzers.Diagnosis{
						Title:    deployment.String() + " is scaled to zero",
						Actions:  changeAction(deployment.Ref, 0, remedy, cluster.Command(pass.Graph, "scale --replicas=1", deployment.Ref)),
						Subjects: []graph.Ref{deployment.Ref},
						Evidence: []graph.Evidence{deployment.Evidence("spec", "replicas").Noting(deployment.String())},
					})
				}
			}
		},
	}
}
