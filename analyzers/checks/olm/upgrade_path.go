package olm

import (
	"fmt"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/analyzers/checks/olm/catalog"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// upgradeState is what a catalog offers an installed operator.
type upgradeState int

const (
	unknownState upgradeState = iota
	atHead
	updatable
	noEdge
	aheadOfCatalog
	channelBroken
	channelAbsent
)

// upgradePath is the upgrade state of one installed operator, with its evidence.
type upgradePath struct {
	state upgradeState
	// owner is the Subscription or ClusterExtension.
	owner           *graph.Object
	packageName     string
	channel         string
	installed, head catalog.Bundle
	path            catalog.Path
	// basis names the data that was used, and reason says why there is no update.
	basis, reason string
	// otherChannels describes the other channels that do have a path.
	otherChannels []string
	suspected     bool
	evidence      []graph.Evidence
}

type upgradePathsKey struct{}

// upgradePaths evaluates every idle operator. The others are covered by other checks.
func upgradePaths(g *graph.Graph) []upgradePath {
	return graph.Memo(g, upgradePathsKey{}, func() []upgradePath {
		var all []upgradePath
		for _, s := range allSubscriptions(g) {
			if isIdle(g, s) {
				all = append(all, upgradePathOf(g, s))
			}
		}
		for _, extension := range g.List(clusterExtension) {
			if u, evaluated := upgradePathOfExtension(g, extension); evaluated {
				all = append(all, u)
			}
		}
		return all
	})
}

func upgradesIn(state upgradeState) func(*analyzers.Pass) []upgradePath {
	return func(pass *analyzers.Pass) []upgradePath {
		return list.Filter(upgradePaths(pass.Graph), func(u upgradePath) bool { return u.state == state })
	}
}

// isIdle reports whether the operator is installed, and OLM is neither updating it nor reporting an error.
func isIdle(g *graph.Graph, s subscription) bool {
	return s.Installed().Name != "" && !s.awaitsCSV() && !s.explained(g) && !s.hasAny(installPlanPending, bundleUnpacking) &&
		!cluster.CatalogDisconnected(g.Get(s.Catalog()))
}

func upgradePathOf(g *graph.Graph, s subscription) upgradePath {
	u := upgradePath{owner: s.Object, packageName: s.PackageName(), channel: s.Channel(), installed: catalog.Bundle{Name: s.Installed().Name}}
	u.evidence = []graph.Evidence{s.Evidence("status", "installedCSV").Noting(s.String() + " has this version installed")}
	if csv := g.Get(s.Installed()); csv != nil {
		u.installed = catalog.NewBundle(csv.Name, csv.Text("spec", "version"))
	}
	if p := catalog.Find(g, u.packageName); p != nil {
		if u.installed.Version == nil {
			u.installed = p.Bundle(u.installed.Name)
		}
		u.basis = fmt.Sprintf("This assumes that %s serves the catalog that was provided.", s.Catalog())
		return u.inPackage(p)
	}
	for _, manifest := range g.PackageManifests() {
		if isManifestOf(manifest, s) {
			return u.inManifest(manifest)
		}
	}
	return u
}

// inPackage applies the rules of OLM v0.
func (u upgradePath) inPackage(p *catalog.Package) upgradePath {
	names := list.Distinct(list.Map(p.Channels, func(channel catalog.Channel) string { return channel.Name }))
	slices.Sort(names)
	if u.channel == "" {
		return u.inAnyChannel(p, names)
	}
	u = u.inCatalogs(p, u.channel)
	if u.state == channelAbsent {
		u.reason = "The package has these channels: " + prose.List(names, 10) + "."
		u.evidence = append(u.evidence, u.owner.Evidence("spec", "channel"), p.Channels[0].Blob.Evidence("name").Noting("A channel that the catalog has"))
	}
	for _, name := range names {
		if u.state != noEdge && u.state != aheadOfCatalog {
			break
		}
		if other := u.inCatalogs(p, name); other.state == updatable {
			u.otherChannels = append(u.otherChannels, fmt.Sprintf("%s (to %s)", name, other.path[len(other.path)-1].To))
		}
	}
	return u
}

// inAnyChannel is for a Subscription without a channel, which can use all channels and prefers the default one.
func (u upgradePath) inAnyChannel(p *catalog.Package, names []string) upgradePath {
	var inEach []upgradePath
	if slices.Contains(names, p.Default) {
		inEach = append(inEach, u.inCatalogs(p, p.Default))
	}
	for _, name := range names {
		inEach = append(inEach, u.inCatalogs(p, name))
	}
	for _, decisive := range []upgradeState{channelBroken, updatable, unknownState, atHead} {
		if at := slices.IndexFunc(inEach, func(each upgradePath) bool { return each.state == decisive }); at >= 0 {
			return inEach[at]
		}
	}
	return inEach[0]
}

// inCatalogs evaluates a channel in each catalog that has it. The input does not show which one the cluster serves, so they must agree.
func (u upgradePath) inCatalogs(p *catalog.Package, name string) upgradePath {
	u.channel, u.evidence = name, slices.Clip(u.evidence)
	var results []upgradePath
	var files []string
	for _, channel := range p.Channels {
		if channel.Name == name {
			results, files = append(results, u.inChannel(p, channel)), append(files, channel.Blob.File.Path)
		}
	}
	if len(results) == 0 {
		u.state = channelAbsent
		return u
	}
	first := results[0]
	if slices.ContainsFunc(results, func(other upgradePath) bool { return other.state != first.state }) {
		u.state = unknownState
		u.reason = fmt.Sprintf("%d catalogs contain channel %s of %s (%s) and give different results, so provide only the one that the cluster serves",
			len(results), name, u.packageName, prose.List(files, 3))
		return u
	}
	if len(results) > 1 {
		first.basis += fmt.Sprintf(" %d catalogs contain the channel and give the same result. The details are from %s.", len(results), files[0])
	}
	return first
}

func (u upgradePath) inChannel(p *catalog.Package, channel catalog.Channel) upgradePath {
	chain, err := channel.Chain()
	if err != nil {
		u.state, u.reason = channelBroken, err.Error()
		u.evidence = append(u.evidence, channel.Blob.Evidence("name").Noting("The invalid channel"))
		return u
	}
	return u.amongEntries(p, chain, []catalog.Channel{channel})
}

// amongEntries evaluates the operator against the entries that OLM can choose, in order of preference.
func (u upgradePath) amongEntries(p *catalog.Package, candidates []catalog.Entry, channels []catalog.Channel) upgradePath {
	u.head, u.path = p.Bundle(candidates[0].Name), p.Follow(candidates, u.installed)
	switch {
	case u.head.Name == u.installed.Name:
		u.state = atHead
	case len(u.path) > 0:
		u.state = updatable
	case u.installed.Version == nil && slices.ContainsFunc(candidates, func(entry catalog.Entry) bool { return entry.SkipRange != "" }):
		u.state, u.reason = unknownState, "the version of "+u.installed.Name+" is unknown, so no skipRange can be tested"
	case u.head.Version != nil && u.installed.Compare(u.head) > 0:
		u.state = aheadOfCatalog
		u.evidence = append(u.evidence, entryEvidence(channels, candidates[0], "name").Noting("The newest entry in the channel"))
	default:
		var evidence graph.Evidence
		u.state = noEdge
		u.reason, evidence = u.whyNoEdge(candidates, channels)
		u.evidence = append([]graph.Evidence{evidence}, u.evidence...)
	}
	return u
}

// where is "channel stable", or "the catalog" if no channel was chosen.
func (u upgradePath) where() string {
	if u.channel == "" {
		return "the catalog"
	}
	return "channel " + u.channel
}
