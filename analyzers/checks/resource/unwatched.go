package resource

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/status"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/glob"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func notWatched() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "resource/not-watched",
		Title: "A custom resource is in a namespace that its controller does not watch",
		Explanation: "Argo CD and Velero handle only the resources in their own namespace, or in the source namespaces of an Argo CD instance. " +
			"A resource elsewhere gets no status and no error.",
		Remedy:   "Create the resource in the namespace of its controller.",
		Severity: finding.Warning,
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: func(pass *analyzers.Pass) {
			for _, kind := range pass.Kinds() {
				if watchers := pass.List(status.WatchedBy(kind)); len(watchers) > 0 {
					reportUnwatched(pass, pass.List(kind), watchers)
				}
			}
		},
	}
}

func reportUnwatched(pass *analyzers.Pass, resources, watchers []*graph.Object) {
	var watched []string
	for _, watcher := range watchers {
		further, _ := graph.Field[[]string](watcher, "spec", "sourceNamespaces")
		watched = append(append(watched, watcher.Namespace), further...)
	}
	namespaces := prose.List(list.Distinct(watched), 3)
	for _, resource := range resources {
		isWatched := glob.Any(watched, resource.Namespace)
		if isWatched || resource.Has("status") || cluster.Elapsed(resource, resource.Created(), notReadyGrace) != cluster.Yes {
			continue
		}
		pass.Report(analyzers.Diagnosis{
			Key:   string(resource.Kind) + "/" + resource.Namespace,
			Title: resource.String() + " is ignored because no " + watchers[0].Kind.Name() + " watches its namespace",
			Summary: "It has had no status" + cluster.For(resource, resource.Created()) + ". Its controller handles only the resources in " + namespaces +
				", and reports no error for one in another namespace.",
			Subjects: []graph.Ref{resource.Ref},
			Evidence: []graph.Evidence{resource.Evidence("metadata", "namespace"), watchers[0].Evidence("metadata", "namespace").Noting(watchers[0].String())},
			Since:    resource.Created(),
		})
	}
}
