package olm

import (
	"cmp"
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/analyzers/checks/olm/catalog"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func needInstalledOperators() analyzers.Need {
	return analyzers.AnyOfKinds(graph.Subscription, clusterExtension)
}

func noUpgradeEdge() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "olm/no-upgrade-edge",
		Title: "An operator has no upgrade path to the newer version in its channel",
		Explanation: "OLM updates an operator only to a catalog entry that names the installed version in replaces or skips, or includes it in a skipRange. " +
			"Without such an entry, the Subscription shows AtLatestKnown and no error. This check needs the PackageManifests or the output of opm render.",
		Remedy:     "Ask the catalog's publisher to add an upgrade edge from the installed version, or mirror the versions in between.",
		Severity:   finding.Warning,
		References: []finding.Reference{finding.Bugzilla("2102344")},
		Needs:      []analyzers.Need{needInstalledOperators()},
		Role:       analyzers.Risk,
		Reads:      []graph.Kind{graph.CSV, graph.CatalogSource, graph.InstallPlan},
		Run: func(pass *analyzers.Pass) {
			analyzers.ForEach(upgradesIn(noEdge), describeNoEdge)(pass)
			for _, u := range upgradesIn(updatable)(pass) {
				pass.Note(u.note())
			}
			listUnknownPaths(pass)
			if len(upgradePaths(pass.Graph)) < len(pass.List(graph.Subscription)) {
				pass.Superseded()
			}
		},
	}
}

func (u upgradePath) diagnosis(title, summary string) analyzers.Diagnosis {
	d := analyzers.Diagnosis{Title: title, Summary: summary, Subjects: []graph.Ref{u.owner.Ref}, Evidence: u.evidence, Suspected: u.suspected}
	if u.owner.Kind == graph.Subscription {
		d.Subjects = append(d.Subjects, asSubscription(u.owner).Installed())
	}
	return d
}

func describeNoEdge(pass *analyzers.Pass, u upgradePath) analyzers.Diagnosis {
	if u.head.Name == "" {
		d := u.diagnosis(fmt.Sprintf("OLM finds no update from version %s for %s", u.installed, u.owner.Ref), u.reason)
		d.Remedy = "Make sure that the version and channels in the ClusterExtension exist, and update through the versions that the catalog links. " +
			"Setting upgradeConstraintPolicy to SelfCertified ignores the upgrade edges, but the vendor may not have tested such an update."
		return d
	}
	d := u.diagnosis(fmt.Sprintf("%s stays on %s because no upgrade edge leads to %s", u.packageName, u.installed, u.head),
		fmt.Sprintf("The newest version in %s is %s, but %s is still on %s. %s %s", u.where(), u.head.Name, u.owner.Ref, u.installed.Name, u.reason, u.basis))
	edge := "skips: [" + u.installed.Name + "]"
	if skipRange := catalog.RangeTo(u.installed, u.head); skipRange != "" {
		edge = "skipRange: '" + skipRange + "'"
	}
	if u.suspected {
		d.Remedy = "To confirm this, render the catalog and analyze the result together with this input. "
		d.Commands = []string{renderCommand(pass.Graph, asSubscription(u.owner).Catalog())}
	}
	d.Remedy += fmt.Sprintf("Ask the catalog's publisher to add %s to the entry %s, if that update is supported. "+
		"If the catalog is a filtered mirror, mirror the versions in between.%s", edge, u.head.Name, u.otherChannelsSentence())
	if u.owner.Kind == graph.Subscription {
		d.Actions, d.Caution = []analyzers.Action{{Text: "If the vendor supports a reinstallation instead, " + reinstallSteps,
			Risks: analyzers.RestartsPod}}, keepCRDs
	}
	return d
}

func (u upgradePath) otherChannelsSentence() string {
	if len(u.otherChannels) == 0 {
		return ""
	}
	return " An upgrade path exists in " + prose.Choose(len(u.otherChannels), "channel ", "channels ") + prose.List(u.otherChannels, 6) + "."
}

func (u upgradePath) note() string {
	note := fmt.Sprintf("%s has an upgrade path from %s in %s: %s.", u.owner.Ref, u.installed, u.where(), u.path)
	if last := u.path[len(u.path)-1].To; last.Name != u.head.Name {
		note += fmt.Sprintf(" No upgrade edge leads from there to %s.", u.head)
	}
	return note + " If OLM does not follow the path, a dependency may be missing, or the cluster may serve a different catalog."
}

// listUnknownPaths says what to collect, once for each catalog.
func listUnknownPaths(pass *analyzers.Pass) {
	var withoutCatalog []subscription
	for _, u := range upgradesIn(unknownState)(pass) {
		switch s := asSubscription(u.owner); {
		case u.owner.Kind == clusterExtension:
			pass.NotChecked(cmp.Or(u.reason, "the input does not contain the catalog of "+u.owner.String()), "opm render CATALOG_IMAGE > catalog.json")
		case u.reason == "":
			withoutCatalog = append(withoutCatalog, s)
		case u.installed.Version == nil:
			pass.NotChecked(u.reason, cluster.Command(pass.Graph, "get", s.Installed())+" -o yaml > csv.yaml")
		default:
			pass.NotChecked(u.reason, renderCommand(pass.Graph, s.Catalog()))
		}
	}
	for _, subscriptions := range list.GroupBy(withoutCatalog, subscription.Catalog) {
		source := subscriptions[0].Catalog()
		pass.NotChecked(fmt.Sprintf("to check the upgrade path of %s, collect the PackageManifests of %s or, better, the output of opm render",
			namesOf(subscriptions), source), cluster.Client(pass.Graph)+shell.Command(" get packagemanifests -n %s -o yaml > packagemanifests.yaml", source.Namespace))
	}
}

func renderCommand(g *graph.Graph, source graph.Ref) string {
	image := "CATALOG_IMAGE"
	if object := g.Get(source); object != nil {
		image = cmp.Or(object.Text("spec", "image"), image)
	}
	return shell.Command("opm render %s > catalog.json", image)
}

func catalogBehind() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/catalog-behind",
		Title:       "An operator is newer than every version in its channel",
		Explanation: "The installed version is higher than the head of the channel. This happens after a change to an older channel or to an outdated mirror.",
		Remedy:      "Update the catalog, or choose a channel that has the installed version.",
		Severity:    finding.Info,
		Needs:       []analyzers.Need{needInstalledOperators()},
		Reads:       []graph.Kind{graph.CSV, graph.CatalogSource, graph.InstallPlan},
		Run: analyzers.ForEach(upgradesIn(aheadOfCatalog), func(_ *analyzers.Pass, u upgradePath) analyzers.Diagnosis {
			return u.diagnosis(fmt.Sprintf("%s %s is newer than every version in %s", u.packageName, u.installed, u.where()),
				fmt.Sprintf("%s gets no updates, because %s ends at %s.%s %s", u.owner.Ref, u.where(), u.head, u.otherChannelsSentence(), u.basis))
		}),
	}
}
