package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const targetRemedy = "In spec.targets, name a cluster with clusterName or select clusters by label with clusterSelector. " +
	"An empty selector, {}, selects every cluster in the workspace."

func noTargets() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "fleet/no-targets",
		Title: "A GitRepo or Bundle targets no cluster",
		Explanation: "Fleet reports no error when the targets match no cluster. The object shows Ready with 0/0 clusters and deploys nothing. " +
			"The usual causes are missing targets outside fleet-local, a null selector, and the placeholder CHANGEME.",
		Remedy:   targetRemedy,
		Severity: finding.Warning,
		Needs:    needsAny(graph.GitRepo, graph.Bundle),
		Reads:    []graph.Kind{clusterKind, groupKind},
		Run:      checkTargets,
	}
}

func checkTargets(pass *analyzers.Pass) {
	for _, object := range slices.Concat(pass.List(graph.GitRepo), pass.List(graph.Bundle)) {
		if d, found := diagnoseTargets(pass, object); found {
			d.Subjects = []graph.Ref{object.Ref}
			d.Commands = []string{cluster.Client(pass.Graph) + shell.Command(" get clusters.fleet.cattle.io --show-labels -n %s", workspace(object))}
			pass.Report(d)
		}
	}
}

// workspace is an object's namespace. A manifest can omit it.
func workspace(object *graph.Object) string { return cmp.Or(object.Namespace, "fleet-default") }

func diagnoseTargets(pass *analyzers.Pass, object *graph.Object) (analyzers.Diagnosis, bool) {
	repo := graph.Ref{Kind: graph.GitRepo, Namespace: object.Namespace, Name: object.Label(repoLabel)}
	targets, readable := graph.Field[[]target](object, "spec", "targets")
	if !readable || pass.Get(repo) != nil || !object.Deleted().IsZero() {
		return analyzers.Diagnosis{}, false
	}
	deploys := desiredClusters(object) > 0 || anyMatches(pass.Graph, workspace(object), targets)
	for i, t := range targets {
		if isPlaceholder(t.String()) && (t.invalid() || !deploys) {
			return diagnosePlaceholder(object, i, t), true
		}
	}
	// Rancher keeps Bundles of its own for clusters that may not exist yet.
	if deploys || object.Kind == graph.Bundle && (len(object.Owners()) > 0 || object.Label("objectset.rio.cattle.io/hash") != "") {
		return analyzers.Diagnosis{}, false
	}
	onlyEmpty := len(targets) > 0 && !slices.ContainsFunc(targets, func(t target) bool { return !t.empty() })
	_, failing := syncFailure(object)
	if failing {
		pass.Superseded()
	}
	idle := object.Condition("Ready").True() && !failing && graceElapsed(object, object.Created())
	if isManifest := !object.Has("status"); !idle && (!isManifest || !onlyEmpty) {
		return analyzers.Diagnosis{}, false
	}
	return diagnoseUnmatched(pass.Graph, object, targets, onlyEmpty), true
}

func desiredClusters(object *graph.Object) int {
	clusters, _ := graph.Field[int](object, "status", "desiredReadyClusters")
	deployments, _ := graph.Field[int](object, "status", "summary", "desiredReady")
	return max(clusters, deployments)
}

func diagnosePlaceholder(object *graph.Object, index int, t target) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:   fmt.Sprintf("%s still has the placeholder %s as its target", object, placeholder),
		Summary: fmt.Sprintf("The target \"%s\" was never filled in. It matches no cluster, so nothing is deployed.", t),
		Remedy:  "Replace the placeholder. " + targetRemedy,
	}
	if t.invalid() {
		d.Summary = fmt.Sprintf("The target \"%s\" was never filled in. A selector must be an object, so the API server will reject this manifest.", t)
	}
	path := []string{"spec", "targets", strconv.Itoa(index)}
	d.Evidence = []graph.Evidence{object.Evidence(append(path, t.placeholderPath()...)...).Noting(object.String())}
	return d
}

func diagnoseUnmatched(g *graph.Graph, object *graph.Object, targets []target, onlyEmpty bool) analyzers.Diagnosis {
	d := analyzers.Diagnosis{Title: object.String() + " targets no cluster"}
	where := object.Evidence("spec", "targets", "0").Noting("Its targets")
	switch {
	case len(targets) == 0:
		d.Summary = "Without targets, Fleet uses the ClusterGroup \"default\", which it creates only for the local cluster."
		where = object.Evidence("spec", "targets").Noting("The spec has no targets")
	case onlyEmpty:
		d.Summary = "Its target has no criteria. A null clusterSelector matches no cluster, unlike the empty selector {}."
	default:
		wanted := list.Map(targets, func(t target) string { return cmp.Or(t.String(), "an empty target") })
		d.Summary = fmt.Sprintf("No cluster matches %s.", prose.List(wanted, 3))
	}
	d.Evidence = []graph.Evidence{where}
	if object.Has("status") {
		d.Summary += " It shows Ready with 0/0 clusters and deploys nothing."
		d.Evidence = append(d.Evidence, object.ConditionEvidence("Ready"))
	}
	names := list.Map(g.ListIn(clusterKind, workspace(object)), func(c *graph.Object) string { return cmp.Or(c.Label(displayNameLabel), c.Name) })
	switch {
	case len(names) > 0:
		d.Summary += fmt.Sprintf(" Workspace %s contains %s %s.", workspace(object), prose.Choose(len(names), "cluster", "clusters"), prose.List(names, 5))
	case g.Collected(clusterKind):
		d.Severity = finding.Info
		d.Summary += fmt.Sprintf(" Workspace %s has no cluster yet.", workspace(object))
		d.Remedy = "Register a cluster in the workspace, or move the object to the workspace of the clusters that it is meant for. " + targetRemedy
	default:
		d.Suspected = true
		d.Summary += " The input lacks Fleet's Clusters, so the workspace might simply be empty."
	}
	return d
}
