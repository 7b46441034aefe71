package olm

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func catalogRef(namespace, name string) graph.Ref {
	return graph.Ref{Kind: graph.CatalogSource, Namespace: namespace, Name: name}
}

func catalogPods(g *graph.Graph, source graph.Ref) []*graph.Object {
	return list.Filter(g.ListIn(graph.Pod, source.Namespace), func(pod *graph.Object) bool { return pod.Label("olm.catalogSource") == source.Name })
}

// isStarting reports whether a CatalogSource, or each of its pods, is too new to be serving yet.
func isStarting(g *graph.Graph, source *graph.Object) bool {
	old := func(object *graph.Object) bool {
		elapsed := cluster.Elapsed(object, object.Created(), catalogGrace)
		return elapsed == cluster.Yes || elapsed.Possibly() && cluster.CatalogState(source) == "TRANSIENT_FAILURE"
	}
	pods := catalogPods(g, source.Ref)
	return !old(source) || len(pods) > 0 && !slices.ContainsFunc(pods, old)
}

func catalogUnreachable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "olm/catalog-unreachable",
		Title: "OLM cannot reach a catalog",
		Explanation: "OLM reads every catalog that is available to a namespace. While one of them is unreachable, " +
			"OLM does not install or update any operator in that namespace, even from other catalogs.",
		Remedy:   "Find out why the catalog's pod is not serving, or delete the CatalogSource if you do not need it.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.AnyOfKinds(graph.CatalogSource, graph.Subscription)},
		Reads:    []graph.Kind{graph.CSV, graph.Deployment, graph.InstallPlan, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, source := range pass.List(graph.CatalogSource) {
				if cluster.CatalogDisconnected(source) && !isStarting(pass.Graph, source) {
					d := describeUnreachable(pass.Graph, source.Ref, nil)
					d.Evidence = []graph.Evidence{source.Evidence("status", "connectionState", "lastObservedState").Noting(source.String())}
					pass.Report(d)
				}
			}
			for _, resolutions := range list.GroupBy(resolutionsWith(catalogDown)(pass), failedResolution.unreachableCatalog) {
				ref := resolutions[0].unreachableCatalog()
				if source := pass.Get(ref); !cluster.CatalogDisconnected(source) || !isStarting(pass.Graph, source) {
					pass.Report(describeUnreachable(pass.Graph, ref, resolutions))
				}
			}
		},
	}
}

func describeUnreachable(g *graph.Graph, ref graph.Ref, resolutions []failedResolution) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:     ref.String() + " is not reachable",
		Commands:  []string{cluster.Client(g) + shell.Command(" describe pods -n %s -l %s", ref.Namespace, "olm.catalogSource="+ref.Name)},
		Subjects:  []graph.Ref{ref},
		DependsOn: cluster.Refs(catalogPods(g, ref)),
	}
	for _, r := range resolutions {
		blocked := r.diagnosis("", "")
		d.Severity, d.Subjects, d.Evidence = finding.Critical, append(d.Subjects, blocked.Subjects...), append(d.Evidence, blocked.Evidence...)
	}
	if len(resolutions) > 0 {
		d.Title += " and blocks " + prose.Count(len(d.Subjects)-1, "Subscription")
	}
	switch source := g.Get(ref); {
	case source == nil:
	case cluster.CatalogState(source) == "READY":
		d.Severity, d.Suspected, d.DependsOn = finding.Info, true, nil
		d.Title = ref.String() + " was unreachable during the last resolution"
		d.Summary = "The catalog is READY now, so the error on the Subscriptions is probably left from a restart of its pod."
		d.Remedy, d.Commands = "If the condition does not clear, look for new errors in the log of catalog-operator.", catalogOperatorLog(g)
	case source.Annotation("operatorframework.io/managed-by") == "marketplace-operator":
		d.Remedy = "Find out why the catalog's pod is not serving. This is a default catalog, so on a disconnected cluster, disable it in the OperatorHub object."
	case source.Text("spec", "address") != "" && source.Text("spec", "image") == "":
		d.Remedy = "Make sure that a catalog server is listening at " + source.Text("spec", "address") + ". " +
			"Otherwise, correct spec.address, or delete the CatalogSource if you do not need it."
		d.Commands = []string{cluster.Command(g, "edit", ref)}
	}
	return d
}

// unreachableCatalog is the catalog that the message names. It need not be the Subscription's own catalog.
func (r failedResolution) unreachableCatalog() graph.Ref {
	if namespace, name, found := strings.Cut(wordAfter(r.message, "error using catalogsource "), "/"); found {
		return catalogRef(namespace, strings.TrimSuffix(name, ":"))
	}
	if name := wordAfter(r.message, "error using catalog "); name != "" {
		return catalogRef(strings.TrimRight(wordAfter(r.message, "(in namespace "), "):"), name)
	}
	// This message prints the resolver's key, which has the name first.
	if name, namespace, found := strings.Cut(wordAfter(r.message, "resolver cache from source "), "/"); found {
		return catalogRef(strings.TrimSuffix(namespace, ":"), name)
	}
	return r.named[0].Catalog()
}

// unhealthyCatalog is the catalog that causes CatalogSourcesUnhealthy. It can be any catalog that is available to the namespace.
func (s subscription) unhealthyCatalog() graph.Ref {
	entries, _ := graph.Field[[]struct {
		Source  objectRef `json:"catalogSourceRef"`
		Healthy bool      `json:"healthy"`
	}](s.Object, "status", "catalogHealth")
	unhealthy, ownIsHealthy := s.Catalog(), false
	for _, entry := range entries {
		if source := catalogRef(entry.Source.Namespace, entry.Source.Name); !entry.Healthy {
			unhealthy = source
		} else if source == s.Catalog() {
			ownIsHealthy = true
		}
	}
	if !ownIsHealthy {
		return s.Catalog()
	}
	return unhealthy
}

func catalogMissing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/catalog-missing",
		Title:       "A Subscription's catalog is missing or unhealthy",
		Explanation: "The CatalogSource that a Subscription names was deleted or renamed, is not running, or is in a namespace that the Subscription cannot use.",
		Remedy:      "Restore or repair the CatalogSource, or change the Subscription to a catalog that has the package.",
		Severity:    finding.Warning,
		References:  []finding.Reference{finding.KCS("7092548")},
		Needs:       []analyzers.Need{analyzers.Kind(graph.Subscription)},
		Reads:       []graph.Kind{graph.CSV, graph.CatalogSource, graph.InstallPlan, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, r := range resolutionsWith(catalogEmpty)(pass) {
				namespace := cmp.Or(wordAfter(r.message, " in namespace "), r.named[0].Catalog().Namespace)
				d := describeCatalog(pass.Graph, catalogRef(namespace, wordAfter(r.message, "no operators found from catalog ")), r.named, r.diagnosis("", ""))
				d.Severity, d.Title = finding.Critical, "Resolution failed because "+d.Title
				pass.Report(d)
			}
			affected := list.Filter(allSubscriptions(pass.Graph), func(s subscription) bool {
				if !s.hasAny(catalogsUnhealthy) || !pastRaceGrace(s, s.Condition(catalogsUnhealthy).Since()) {
					return false
				}
				source := pass.Get(s.unhealthyCatalog())
				return source == nil || !isStarting(pass.Graph, source)
			})
			for _, subscriptions := range list.GroupBy(affected, subscription.unhealthyCatalog) {
				pass.Report(describeUnhealthyCatalog(pass.Graph, subscriptions))
			}
		},
	}
}

func describeUnhealthyCatalog(g *graph.Graph, subscriptions []subscription) analyzers.Diagnosis {
	first, source := subscriptions[0], subscriptions[0].unhealthyCatalog()
	d := describeCatalog(g, source, subscriptions, analyzers.Diagnosis{
		Summary:  "No operator updates arrive from this catalog.",
		Subjects: refsOf(subscriptions),
		Evidence: []graph.Evidence{first.ConditionEvidence(catalogsUnhealthy)},
		Since:    first.Condition(catalogsUnhealthy).Since(),
	})
	if source != first.Catalog() {
		d.Title = source.String() + " is unhealthy"
		d.Summary = "OLM reads every catalog that is available to a namespace, so this one can block " + namesOf(subscriptions) + ", whose own catalog is healthy."
		d.Remedy, d.Commands = "Repair the CatalogSource, or delete it if you do not need it.", []string{cluster.Command(g, "describe", source)}
	}
	return d
}

// describeCatalog completes a diagnosis about the catalog that the Subscriptions use. The summary that is passed in gives the effect.
func describeCatalog(g *graph.Graph, source graph.Ref, users []subscription, d analyzers.Diagnosis) analyzers.Diagnosis {
	message, state := users[0].Condition(catalogsUnhealthy).Message, " offers no operators"
	switch _, presence := g.Lookup(source); {
	case users[0].hasAny(catalogsUnhealthy) && strings.HasSuffix(message, "unhealthy"):
		state = " is unhealthy"
	case presence == graph.Absent, strings.HasSuffix(message, "missing"):
		state = " is missing"
		d.Remedy = "Restore the CatalogSource, or correct spec.source and spec.sourceNamespace in the Subscription. " +
			"The CatalogSource must be in the Subscription's namespace or in the namespace of the global catalogs."
	}
	d.Key, d.DependsOn = source.Path(), []graph.Ref{source}
	d.Title, d.Summary = source.String()+state, "It is the catalog of "+namesOf(users)+". "+d.Summary
	d.Commands = []string{cluster.Client(g) + " get catalogsources -A", cluster.Command(g, "edit", users[0].Ref)}
	return d
}
