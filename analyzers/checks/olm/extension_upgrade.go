package olm

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers/checks/olm/catalog"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func reportsNoSuccessor(extension *graph.Object) bool {
	progressing, failing := progressError(extension)
	return failing && strings.Contains(progressing.Message, "error upgrading from currently installed version") &&
		strings.Contains(progressing.Message, "no bundles found for package")
}

// upgradePathOfExtension applies the rules of OLM v1. It skips an extension that ignores edges, is pinned, or has another error.
func upgradePathOfExtension(g *graph.Graph, extension *graph.Object) (upgradePath, bool) {
	filter, _ := graph.Field[struct {
		Package  string   `json:"packageName"`
		Version  string   `json:"version"`
		Channels []string `json:"channels"`
		Policy   string   `json:"upgradeConstraintPolicy"`
	}](extension, "spec", "source", "catalog")
	bundle := func(field string) string { return extension.Text("status", "install", "bundle", field) }
	_, failing := progressError(extension)
	refused := reportsNoSuccessor(extension)
	if bundle("name") == "" || filter.Policy == "SelfCertified" || !refused && (failing || filter.Version != "") {
		return upgradePath{}, false
	}
	u := upgradePath{owner: extension, packageName: filter.Package, channel: prose.List(filter.Channels, 3)}
	u.installed = catalog.NewBundle(bundle("name"), bundle("version"))
	u.evidence = []graph.Evidence{extension.Evidence("status", "install", "bundle", "name").Noting("The installed bundle")}
	if refused {
		u.evidence = []graph.Evidence{extension.ConditionEvidence("Progressing"), u.evidence[0]}
	}
	result := u
	if p := catalog.Find(g, filter.Package); p != nil {
		result = u.inExtensionChannels(p, filter.Channels)
	}
	if refused && result.state != noEdge {
		// OLM gives the same message if the requested version or channel does not exist.
		u.state, u.suspected = noEdge, true
		u.reason = "No bundle both matches the extension's version and channels and has an upgrade edge from the installed version."
		if result.state == updatable {
			u.reason += fmt.Sprintf(" The provided catalog has a path to %s, so update to that first.", result.path)
		}
		return u, true
	}
	return result, true
}

// inExtensionChannels combines the chosen channels, or all if none is chosen. OLM v1 uses every catalog, so several catalogs do not conflict.
func (u upgradePath) inExtensionChannels(p *catalog.Package, chosen []string) upgradePath {
	channels := slices.DeleteFunc(slices.Clone(p.Channels), func(channel catalog.Channel) bool {
		return len(chosen) > 0 && !slices.Contains(chosen, channel.Name)
	})
	if len(channels) == 0 {
		u.reason = "the provided catalog does not have " + u.where() + " of " + u.packageName
		return u
	}
	u.basis = "This assumes that the ClusterCatalogs serve the catalog that was provided."
	candidates := p.Ranked(channels)
	if slices.ContainsFunc(candidates, func(entry catalog.Entry) bool { return p.Bundle(entry.Name).Version == nil }) {
		u.reason = "OLM v1 orders bundles by version, and the provided catalog does not have all bundles of " + u.packageName
		return u
	}
	// The installed bundle competes with its successors, for as long as the catalog has it.
	if at := slices.IndexFunc(candidates, func(entry catalog.Entry) bool { return entry.Name == u.installed.Name }); at >= 0 {
		candidates = candidates[:at+1]
	}
	return u.amongEntries(p, candidates, channels)
}
