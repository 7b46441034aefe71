package olm

import (
	"cmp"
	"fmt"
	"slices"

	"mgtriage/analyzers/checks/olm/catalog"
	"mgtriage/graph"
)

// isManifestOf reports whether a PackageManifest is that of a Subscription's package in its own catalog.
func isManifestOf(manifest *graph.Object, s subscription) bool {
	return cmp.Or(manifest.Text("status", "packageName"), manifest.Name) == s.PackageName() &&
		manifest.Text("status", "catalogSource") == s.Catalog().Name &&
		manifest.Text("status", "catalogSourceNamespace") == s.Catalog().Namespace
}

// manifestChannel shows a channel's head and the names of its entries, but no replaces and no skips.
type manifestChannel struct {
	Name        string `json:"name"`
	Head        string `json:"currentCSV"`
	Description struct {
		Version     string            `json:"version"`
		Annotations map[string]string `json:"annotations"`
	} `json:"currentCSVDesc"`
	Entries []manifestEntry `json:"entries"`
}

type manifestEntry struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// inManifest evaluates a PackageManifest. It can prove that an operator is up to date, but not that an upgrade edge is missing.
func (u upgradePath) inManifest(manifest *graph.Object) upgradePath {
	channels, _ := graph.Field[[]manifestChannel](manifest, "status", "channels")
	u.channel = cmp.Or(u.channel, manifest.Text("status", "defaultChannel"))
	at := slices.IndexFunc(channels, func(channel manifestChannel) bool { return channel.Name == u.channel })
	if at < 0 {
		u.reason = fmt.Sprintf("the PackageManifest of %s does not show channel %s", u.packageName, u.channel)
		return u
	}
	channel := channels[at]
	head := catalog.Entry{Name: channel.Head, SkipRange: channel.Description.Annotations["olm.skipRange"]}
	listed := slices.IndexFunc(channel.Entries, func(entry manifestEntry) bool { return entry.Name == u.installed.Name })
	if u.installed.Version == nil && listed >= 0 {
		u.installed = catalog.NewBundle(u.installed.Name, channel.Entries[listed].Version)
	}
	u.head = catalog.NewBundle(channel.Head, channel.Description.Version)
	u.basis = "This result is based on a PackageManifest, and a PackageManifest does not show replaces or skips."
	u.evidence = append([]graph.Evidence{manifest.Evidence("status", "channels", "name="+u.channel, "currentCSV").Noting("The head of " + u.where())},
		u.evidence...)
	switch {
	case u.head.Name == u.installed.Name:
		u.state = atHead
	case u.installed.Version == nil || u.head.Version == nil:
		u.reason = "the version of " + u.installed.Name + " or of its channel's head is unknown"
	case head.Edge(u.installed) != "":
		u.state, u.path = updatable, catalog.Path{{To: u.head, By: "skipRange"}}
	case u.installed.Compare(u.head) > 0:
		u.state = aheadOfCatalog
	default:
		u.state, u.suspected = noEdge, true
		u.reason = cmp.Or(rangeMistake(head, u.installed), "The head of the channel has no skipRange that includes the installed version.")
		if len(channel.Entries) == 1 {
			u.reason += " The head is the channel's only entry."
		} else if len(channel.Entries) > 0 && listed < 0 {
			u.reason += " The installed version is not among the channel's entries."
		}
	}
	return u
}
