package workload

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func stuckTerminating(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/pod-stuck-terminating",
		Title:       "A pod is stuck in Terminating",
		Explanation: "The pod still exists ten minutes after its grace period ended. It blocks drains, StatefulSet rollouts and the deletion of its namespace.",
		Remedy: "Read the journals of the kubelet and the container runtime on the pod's node. " +
			"A process that is waiting for unreachable network storage cannot exit until that storage is available again.",
		Severity: finding.Warning,
		Needs:    needPodsOrEvents(),
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: podEvents{reason: "FailedKillPod", present: "cannot be stopped", past: "could not be stopped"}.
			after(analyzers.ForEach(pods, describeTerminating)),
	}
}

func describeTerminating(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
	failures := latestWarnings(pass.Graph, p.pod.Ref, "FailedKillPod")
	d := analyzers.Diagnosis{
		Title:    p.owner.String() + " is stuck in Terminating",
		Summary:  fmt.Sprintf("Pod %s has been past the end of its grace period%s.", p.pod.Name, cluster.For(p.pod, p.since)),
		Evidence: append([]graph.Evidence{p.readinessEvidence()}, failures.evidence()...),
	}
	switch finalizers, _ := graph.Decode[[]string](p.pod, "metadata", "finalizers"); {
	case len(failures) > 0:
		d.Summary += " The kubelet on node " + p.node() + " cannot stop it." + failures.quoting("The error is")
		d.Error = failures.message()
	case len(finalizers) > 0:
		d.Summary += " Its deletion is waiting for finalizer " + prose.List(finalizers, 3) + "."
		d.Remedy = "Repair the controller that owns the finalizer. Remove the finalizer manually only if that controller has been uninstalled."
		d.Evidence = append(d.Evidence, p.pod.Evidence("metadata", "finalizers", "0"))
	}
	return p.diagnosis(pass, d)
}
