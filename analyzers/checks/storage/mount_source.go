package storage

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

func volumeSourceMissing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "storage/volume-secret-or-configmap-missing",
		Title: "A pod mounts a Secret or ConfigMap that does not exist",
		Explanation: "The pod stays in ContainerCreating until the object exists. " +
			"A short wait for an object that an operator is about to create is normal and is not reported.",
		Remedy:   "Create the missing object, correct the volume's reference, or repair the operator that should create it. The pod then starts automatically.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.AnyOfKinds(graph.Event, graph.Pod)},
		Reads:    []graph.Kind{"ServiceAccount", graph.ConfigMap, graph.Deployment, graph.PVC, graph.Secret},
		Run: func(pass *analyzers.Pass) {
			hasEvent := map[graph.Ref]bool{}
			for _, f := range mountFailures(pass) {
				hasEvent[f.pod] = f.reason > timedOut
				if source, _ := sourceIn(f.event); f.reason == sourceMissing {
					d := f.diagnosis(pass.Graph, describeMissingSource(pass.Graph, f.owner, source))
					d.Suspected = d.Suspected && !sourceStaysMissing(pass.Graph, f.event)
					pass.Report(d)
				}
			}
			// Events expire, and not every input has them.
			for _, pod := range cluster.Pods(pass.Graph) {
				if !hasEvent[pod.Ref] && awaitsVolumes(pod) && cluster.NodeOf(pod.Object).Name != "" {
					reportMissingSources(pass, pod)
				}
			}
		},
	}
}

func describeMissingSource(g *graph.Graph, owner, source graph.Ref) analyzers.Diagnosis {
	return analyzers.Diagnosis{
		Key:       source.String(),
		Title:     fmt.Sprintf("%s does not exist, but %s mounts it", source, owner),
		PastTitle: fmt.Sprintf("%s did not exist when %s tried to mount it", source, owner),
		Summary:   cluster.Reference{Ref: source}.Alternatives(g),
		DependsOn: []graph.Ref{source},
	}
}

func reportMissingSources(pass *analyzers.Pass, pod cluster.Pod) {
	g, owner := pass.Graph, cluster.StableOwner(pass.Graph, pod.Ref)
	missing := list.Filter(cluster.MissingReferences(g, pod), func(source cluster.Reference) bool {
		// A list without any object may have been emptied to protect its data.
		return source.Volume != "" && source.Key == "" && source.Kind != graph.PVC && len(g.ListIn(source.Kind, pod.Namespace)) > 0 &&
			(cluster.Elapsed(pod, pod.Created(), volume.Grace) == cluster.Yes || !cluster.MayBeWritten(g, pod.Object, source.Ref))
	})
	for _, source := range missing {
		d := describeMissingSource(g, owner, source.Ref)
		d.Summary = "Pod " + pod.Name + " cannot start without the volume " + source.Volume + "." + d.Summary
		d.Subjects, d.Since = []graph.Ref{owner, pod.Ref}, pod.Created()
		d.Evidence = []graph.Evidence{pod.Evidence("spec", "volumes", "name="+source.Volume, "name").Noting("The volume of " + pod.String())}
		if cluster.Down(g, pod.Ref).Possibly() {
			d.Severity = finding.Critical
		}
		pass.Report(d)
	}
}

// sourceStaysMissing reports whether an event is about a missing Secret or ConfigMap that nothing is about to create.
func sourceStaysMissing(g *graph.Graph, event cluster.Event) bool {
	source, missing := sourceIn(event)
	pod := g.Get(event.About())
	return missing && pod != nil && !cluster.MayBeWritten(g, pod, source)
}
