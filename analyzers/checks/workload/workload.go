// Package workload checks pods, the controllers that own them, PodDisruptionBudgets and autoscalers.
package workload

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	checks := []analyzers.Analyzer{
		replicasUnavailable(), podsNotCreated(), rolloutStalled(), daemonSetMisscheduled(), operatorScaledToZero(),
		noWorkerNodes(), placementSetting(),
		jobFailed(), pdbBlocksEviction(), pdbViolated(), pdbsOverlap(), hpaCannotScale(),
		serviceAddressWrong(),
	}
	for i, rule := range podRules() {
		checks = append(checks, rule.check(podsOfRule(i)))
	}
	return checks
}

// podRules lists the pod checks. A pod is reported once, by the first rule that matches it,
// so a specific rule stands before the general rule for the same state.
func podRules() []podRule {
	return []podRule{
		{isOOMKilled, oomKilled},
		{isKilledByProbe, probeRestarts},
		{lacksGlibc, glibcMismatch},
		{inState(crashLooping), crashLoop},
		{restartsOften, frequentRestarts},

		{cannotPull, imagePull},
		{waitsWith("InvalidImageName"), imageNameInvalid},
		{lacksNumericUser, containerConfigError},
		{lacksReference, containerReferenceMissing},
		{waitsWith("CreateContainerConfigError", "CreateContainerError", "RunContainerError", "PreCreateHookError", "PreStartHookError",
			"PostStartHookError"), containerStartFailed},

		{isGated, schedulingGated},
		{refusedFor(lacksResources), unschedulableResources},
		{refusedFor(failsPlacement), unschedulablePlacement},
		{inState(pending), podPending},

		{inState(notReady), podNotReady},
		{inState(onDownNode), podsOnDownNode},
		{inState(terminating), stuckTerminating},

		{inState(rejected), admissionRejected},
		{isEvicted, podEvicted},
		{inState(failed), podFailed},
		{inState(leftover), failedPodLeftovers},
	}
}

func needPods() []analyzers.Need { return []analyzers.Need{analyzers.Kind(graph.Pod)} }

// changeAction returns the step that changes an object. On a managed service, only the SRE team may change the platform's namespaces.
func changeAction(ref graph.Ref, risks analyzers.Risks, text string, commands ...string) []analyzers.Action {
	if cluster.IsPlatformNamespace(ref.Namespace) {
		risks |= analyzers.ChangesPlatform
	}
	return []analyzers.Action{{Text: text, Commands: commands, Risks: risks}}
}

func needPodsOrEvents() []analyzers.Need {
	return []analyzers.Need{analyzers.AnyOfKinds(graph.Pod, graph.Event)}
}
