package workload

import (
	"fmt"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func podNotReady(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/pod-not-ready",
		Title:       "A pod is running but is not ready",
		Explanation: "The pod has not been ready for longer than a rollout takes. Services send it no traffic, and rollouts wait for it.",
		Remedy:      "Check that the readiness probe uses the port and path that the application serves, and read the log to see what it is waiting for.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.Runbook("cluster-monitoring-operator/KubePodNotReady")},
		Needs:       needPods(),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(pods, func(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
			failures := p.probeFailures(pass.Graph, "Readiness", "Startup")
			d := analyzers.Diagnosis{
				Title:    p.owner.String() + " is not ready",
				Summary:  fmt.Sprintf("Pod %s has not been ready%s.", p.pod.Name, cluster.For(p.pod, p.since)),
				Commands: []string{p.logsCommand(pass.Graph)},
				Evidence: append([]graph.Evidence{p.readinessEvidence()}, failures.evidence()...),
			}
			switch {
			case p.container.State.Terminated != nil:
				d.Remedy = fixLoggedError
				p.explainExit(pass.Graph, &d)
			case p.container.State.Running != nil:
				d.Summary += " " + p.container.String() + " is running but does not pass its probes." + failures.quoting("The latest probe failure is")
				p.explainProbe(pass.Graph, failures, &d)
			}
			if d = p.diagnosis(pass, d); len(failures) == 0 {
				p.explainProbeDelay(&d)
			}
			return d
		}),
	}
}

// explainProbeDelay words a diagnosis for a container whose readiness probe has a long delay and has not run yet.
func (p podProblem) explainProbeDelay(d *analyzers.Diagnosis) {
	probe, running := p.container.Spec().ReadinessProbe, p.container.State.Running
	if probe == nil || running == nil {
		return
	}
	if delay := time.Duration(probe.InitialDelaySeconds) * time.Second; delay >= startGrace && p.pod.Age(running.StartedAt.Time) < delay {
		d.Title = fmt.Sprintf("%s is not ready because its readiness probe waits %s before its first check", p.owner, prose.Duration(delay))
		d.Summary = "The pod receives no traffic until initialDelaySeconds has passed, however early the application starts."
		d.Remedy = "Lower initialDelaySeconds of the readinessProbe. If the application sometimes starts slowly, give it a startupProbe instead."
		d.Severity, d.Suspected = finding.Warning, true
		d.Evidence = append(d.Evidence, p.pod.Evidence(p.container.SpecPath("readinessProbe")...).Noting("The readiness probe"))
	}
}

func (p podProblem) readinessEvidence() graph.Evidence {
	switch ready := p.pod.Condition("Ready"); {
	case !p.pod.Deleted().IsZero():
		return p.pod.Evidence("metadata", "deletionTimestamp").Noting(p.pod.String() + " should have been deleted by this time")
	case p.pod.Finished():
		return p.failureEvidence()
	case ready.True():
		return p.pod.Evidence("spec", "nodeName").Noting(p.pod.String() + " still shows the status that its node last reported")
	case ready.Status != "":
		return p.pod.ConditionEvidence("Ready")
	case p.container.Pod.Object != nil:
		return p.container.Evidence("ready")
	}
	return p.phaseEvidence()
}
