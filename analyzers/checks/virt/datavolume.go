package virt

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func dataVolumeFailing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "virt/data-volume-failing",
		Title: "The disk of a virtual machine cannot be imported, cloned or created",
		Explanation: "The DataVolume has failed, its pod keeps restarting, or its work has not begun after a grace period. " +
			"A DataVolume that is being filled, or that waits for its first virtual machine or for an upload, is not reported.",
		Remedy:     "Correct what the error reports. The events of the DataVolume and the log of its importer pod have more detail.",
		Severity:   finding.Warning,
		Role:       analyzers.Symptom,
		References: []finding.Reference{finding.Runbook("openshift-virtualization-operator/CDIDataVolumeUnusualRestartCount")},
		Needs:      needs(graph.DataVolume),
		Reads:      []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) []*graph.Object {
			return list.Filter(pass.List(graph.DataVolume), isFailing)
		}, describeDataVolume),
	}
}

func isInProgress(volume *graph.Object) bool {
	phase := volume.Text("status", "phase")
	return strings.HasSuffix(phase, "InProgress") || phase == "UploadReady"
}

func isFailing(volume *graph.Object) bool {
	lasted := cluster.Elapsed(volume, volume.Created(), startGrace) == cluster.Yes
	running := volume.Condition("Running")
	restarts, _ := graph.Field[int](volume, "status", "restartCount")
	switch phase := volume.Text("status", "phase"); {
	case slices.Contains([]string{"Succeeded", "WaitForFirstConsumer", "PendingPopulation", "Paused"}, phase) || !volume.Deleted().IsZero():
		return false
	case phase == "Failed":
		return true
	case len(volumeErrors(volume)) > 0:
		return cluster.Elapsed(volume, volume.Created(), failureGrace).Possibly()
	case isInProgress(volume):
		// The runbook counts more than three restarts as unusual.
		return restarts > 3 || running.False() && running.Reason == "ContainerCreating" && lasted
	}
	return lasted
}

func volumeErrors(volume *graph.Object) []statement {
	var statements []statement
	for _, c := range volume.Conditions() {
		if !c.True() && (prose.ContainsAny(c.Reason, "Err", "Failed", "BackOff", "OOMKilled", "WithoutSource") || strings.HasPrefix(c.Message, "Unable to ")) {
			statements = append(statements, statement{cmp.Or(c.Message, c.Reason), volume.ConditionEvidence(c.Type)})
		}
	}
	return statements
}

// workerResources returns the PVCs and the pods that CDI creates to fill a DataVolume, which own each other in a chain.
func workerResources(g *graph.Graph, volume *graph.Object) (claims []graph.Ref, pods []cluster.Pod) {
	const maxResources = 16
	owners := []graph.Ref{volume.Ref, {Kind: graph.PVC, Namespace: volume.Namespace, Name: volume.Name}}
	for i := 0; i < len(owners) && i < maxResources; i++ {
		for _, edge := range g.EdgesInto(owners[i], graph.PVC, graph.Pod) {
			isLauncher := strings.HasPrefix(edge.From.Name, "virt-launcher-")
			if (edge.Relation == graph.OwnedBy || edge.Relation == graph.Uses && !isLauncher) && !slices.Contains(owners, edge.From) {
				owners = append(owners, edge.From)
			}
		}
	}
	for _, ref := range owners[1:] {
		if ref.Kind == graph.Pod {
			pods = append(pods, cluster.AsPod(g.Get(ref)))
		} else {
			claims = append(claims, ref)
		}
	}
	return claims, pods
}

func describeDataVolume(pass *analyzers.Pass, volume *graph.Object) analyzers.Diagnosis {
	g := pass.Graph
	claims, pods := workerResources(g, volume)
	d := analyzers.Diagnosis{
		Title:    volume.String() + " cannot be " + operationOf(volume),
		Summary:  "Its phase is " + cmp.Or(volume.Text("status", "phase"), "not set") + ".",
		Subjects: []graph.Ref{volume.Ref}, Since: volume.Created(),
		Evidence: []graph.Evidence{volume.Evidence("status", "phase").Noting(volume.String())},
	}
	parts := slices.Concat(claims, list.Map(pods, func(pod cluster.Pod) graph.Ref { return pod.Ref }))
	logged := slices.Concat(loggedErrors(pass, pods), errorsAbout(pass, volume.Ref, "cdi-deployment"))
	best, known := bestStatement(g, slices.Concat(volumeErrors(volume), warnings(pass, volume.Ref), logged))
	best.explain(&d)
	if known && !slices.ContainsFunc(pods, func(pod cluster.Pod) bool { return pod.Phase() == corev1.PodPending }) {
		// The boot sources of a cluster all fail for the same reason.
		d.Key, d.Affects = analyzers.ReadError(g, best.message).Advice().Cause, parts
	} else {
		d.DependsOn = append(parts, brokenPods(g, anywhere, "cdi-deployment", "cdi-apiserver")...)
	}
	return d
}

func operationOf(volume *graph.Object) string {
	switch {
	case volume.Has("spec", "sourceRef") || volume.Has("spec", "source", "pvc") || volume.Has("spec", "source", "snapshot"):
		return "cloned"
	case volume.Has("spec", "source", "blank") || volume.Has("spec", "source", "upload"):
		return "created"
	}
	return "imported"
}
