package fleet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func bundleNotReady() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "fleet/bundle-not-ready",
		Title: "A Fleet Bundle is not ready on its clusters",
		Explanation: "Fleet repeats the failure of a BundleDeployment in its Bundle and its GitRepo. " +
			"They are reported as one finding, with the worst state and the affected resources.",
		Remedy:   "On the affected cluster, check the status and events of the resources that are not ready. The Bundle recovers when they do.",
		Severity: finding.Warning,
		Needs:    needsAny(graph.Bundle, graph.BundleDeployment, graph.GitRepo),
		Run:      checkBundles,
	}
}

func checkBundles(pass *analyzers.Pass) {
	statuses := statusesByBundle(pass.Graph)
	for _, bundle := range slices.SortedFunc(maps.Keys(statuses), graph.Ref.Compare) {
		slices.SortStableFunc(statuses[bundle], func(a, b bundleStatus) int { return cmp.Compare(b.State.rank(), a.State.rank()) })
		if !isExpected(pass, bundle, statuses[bundle][0]) {
			pass.Report(diagnoseBundle(pass.Graph, bundle, statuses[bundle]))
		}
	}
}

// statusesByBundle reads the states other than Ready from the BundleDeployments, or else from the Bundle or its GitRepo.
func statusesByBundle(g *graph.Graph) map[graph.Ref][]bundleStatus {
	statuses := map[graph.Ref][]bundleStatus{}
	for _, deployment := range g.List(graph.BundleDeployment) {
		if b := statusOf(deployment); b.State != ready && deployment.Deleted().IsZero() {
			bundle := graph.Ref{
				Kind:      graph.Bundle,
				Namespace: cmp.Or(deployment.Label("fleet.cattle.io/bundle-namespace"), deployment.Namespace),
				Name:      cmp.Or(deployment.Label("fleet.cattle.io/bundle-name"), deployment.Name),
			}
			statuses[bundle] = append(statuses[bundle], b)
		}
	}
	for _, bundle := range g.List(graph.Bundle) {
		for _, read := range []func(*graph.Object) []bundleStatus{fromSummary, fromCondition} {
			if len(statuses[bundle.Ref]) == 0 && bundle.Deleted().IsZero() {
				statuses[bundle.Ref] = read(bundle)
			}
		}
	}
	maps.DeleteFunc(statuses, func(_ graph.Ref, found []bundleStatus) bool { return len(found) == 0 })
	for _, repo := range g.List(graph.GitRepo) {
		for _, b := range fromGitRepo(repo) {
			if bundle := (graph.Ref{Kind: graph.Bundle, Namespace: repo.Namespace, Name: b.Name}); g.Get(bundle) == nil && len(statuses[bundle]) == 0 {
				b.Name = ""
				statuses[bundle] = []bundleStatus{b}
			}
		}
	}
	return statuses
}

// fromGitRepo returns the statuses of the Bundles that a GitRepo names in its summary, or else in its Ready message.
func fromGitRepo(repo *graph.Object) []bundleStatus {
	// A name with a slash is a cluster's.
	if listed := list.Filter(fromSummary(repo), func(b bundleStatus) bool { return !strings.Contains(b.Name, "/") }); len(listed) > 0 {
		return listed
	}
	for _, b := range fromCondition(repo) {
		_, rest, _ := strings.Cut(b.Message, "[Bundle ")
		if end := strings.IndexAny(rest, ":]"); end > 0 {
			b.Name = rest[:end]
			return []bundleStatus{b}
		}
	}
	return nil
}

// isExpected reports whether the state is normal, because the rollout has just started or is paused.
func isExpected(pass *analyzers.Pass, ref graph.Ref, worst bundleStatus) bool {
	bundle := cmp.Or(pass.Get(ref), worst.source)
	if paused, _ := graph.Field[bool](bundle, "spec", "paused"); paused && (worst.State == outOfSync || worst.State == waitApplied) {
		return true
	}
	failed := worst.State == errApplied && len(dependencies(ref, worst)) == 0
	return !failed && worst.State != modified && !graceElapsed(bundle, cmp.Or(cluster.ConditionChanged(bundle, "Ready"), bundle.Created()))
}

// dependencies are the Bundles that a message says this one waits for.
func dependencies(bundle graph.Ref, b bundleStatus) []graph.Ref {
	_, rest, _ := strings.Cut(b.Message, "dependent bundle(s) are not ready: [")
	names, _, _ := strings.Cut(rest, "]")
	return list.Map(strings.Fields(names), func(name string) graph.Ref {
		return graph.Ref{Kind: graph.Bundle, Namespace: bundle.Namespace, Name: name}
	})
}

func diagnoseBundle(g *graph.Graph, bundle graph.Ref, statuses []bundleStatus) analyzers.Diagnosis {
	worst := statuses[0]
	d, waitsFor := worst.State.describe(), dependencies(bundle, worst)
	if len(waitsFor) > 0 {
		d = analyzers.Diagnosis{Summary: "The Bundle is waiting for " + waitsFor[0].String() + ".", Remedy: "Repair the Bundles in its dependsOn list first."}
	}
	d.Title, d.Subjects, d.DependsOn = fmt.Sprintf("Fleet %s is in state %s", bundle, worst.State), []graph.Ref{bundle}, waitsFor
	clauses, resourceEvidence := worst.details()
	if len(clauses) > 0 {
		d.Summary += " " + prose.List(clauses, 3) + "."
	}
	d.Evidence = slices.Insert(resourceEvidence, 0, worst.source.Evidence(worst.statePath...).Noting(fmt.Sprintf("%s: %s", worst.source, worst.State)))

	table := &finding.Table{Columns: []string{"Cluster", "State"}}
	var clusters []string
	for _, b := range statuses {
		d.Subjects = append(d.Subjects, b.source.Ref)
		if b.Name != "" {
			d.DependsOn = append(d.DependsOn, b.possibleCauses()...)
			table.Rows = append(table.Rows, []string{b.Name, string(b.State)})
			if b.State == worst.State {
				clusters = append(clusters, b.Name)
			}
		}
	}
	if len(clusters) > 0 {
		d.Title += " on " + prose.Choose(len(clusters), "cluster "+clusters[0], prose.Count(len(clusters), "cluster"))
	}
	if len(table.Rows) > 1 {
		d.Table = table
	}
	described := cmp.Or(g.Get(bundle), worst.source)
	d.Since = cluster.ConditionChanged(described, "Ready")
	if repo := described.Label(repoLabel); repo != "" {
		d.Subjects = append(d.Subjects, graph.Ref{Kind: graph.GitRepo, Namespace: bundle.Namespace, Name: repo})
		d.Summary += fmt.Sprintf(" The Bundle comes from GitRepo %s.", repo)
	}
	return d
}

// possibleCauses are the objects whose problems would explain the state. Only the local cluster's resources can be in the same input.
func (b bundleStatus) possibleCauses() []graph.Ref {
	workspace, name, _ := strings.Cut(b.Name, "/")
	if b.State == waitApplied {
		return []graph.Ref{{Kind: clusterKind, Namespace: workspace, Name: name}}
	}
	if workspace == "fleet-local" {
		return list.Map(b.Unready, resource.ref)
	}
	return nil
}

// describe returns a diagnosis with the wording for a state.
func (s state) describe() (d analyzers.Diagnosis) {
	switch s {
	case errApplied:
		d.Summary, d.Severity = "The Fleet agent could not install the Bundle.", finding.Critical
		d.Remedy = "Correct the chart, values or manifests in the Bundle's source. Fleet then retries automatically."
	case waitApplied:
		d.Summary = "The cluster's Fleet agent has not applied the current revision."
		d.Remedy = "Make sure that the fleet-agent pod is running on that cluster and can reach the management cluster."
	case modified:
		d.Summary = "The Bundle is installed, but the resources on the cluster no longer match it."
		d.Remedy = "If another controller is expected to change these resources, exclude the fields that it changes with diff.comparePatches."
		d.Actions = []analyzers.Action{{Text: "If the changes are not wanted, redeploy the Bundle. This can restart its pods.", Risks: analyzers.RestartsPod}}
	case outOfSync, pending:
		d.Summary = "Fleet has not yet rolled out a newer revision to the cluster."
		d.Remedy = "Check whether the cluster is paused, and whether the number of clusters that are not ready has reached rolloutStrategy.maxUnavailable."
	default:
		d.Summary = "The Bundle is installed, but some of its resources are not ready."
	}
	return d
}
