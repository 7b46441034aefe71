package olm

import (
	"fmt"
	"slices"

	"mgtriage/analyzers/checks/olm/catalog"
	"mgtriage/graph"
)

// whyNoEdge describes the entry that comes closest to providing an upgrade edge.
func (u upgradePath) whyNoEdge(candidates []catalog.Entry, channels []catalog.Channel) (string, graph.Evidence) {
	installed, whyIgnored := u.installed, "OLM v0 never chooses an entry that is skipped or is outside the head's chain of replaces. OLM v1 would choose it."
	if u.owner.Kind == clusterExtension {
		whyIgnored = "it is deprecated or older, so OLM v1 prefers the installed bundle."
	}
	for _, entry := range candidates {
		if reason := rangeMistake(entry, installed); reason != "" {
			return reason, entryEvidence(channels, entry, "skipRange").Noting("The skipRange of " + entry.Name)
		}
	}
	for _, channel := range channels {
		for _, entry := range channel.Entries {
			if field := entry.Edge(installed); field != "" {
				return fmt.Sprintf("%s has an edge from the installed version (%s), but %s", entry.Name, field, whyIgnored),
					channel.Evidence(entry, field).Noting("The unusable edge of " + entry.Name)
			}
		}
	}
	head := candidates[0]
	if head.SkipRange != "" {
		return fmt.Sprintf("No entry names the installed version in replaces or skips, and the skipRange %q of %s does not include it.", head.SkipRange, head.Name),
			entryEvidence(channels, head, "skipRange").Noting("The skipRange of " + head.Name)
	}
	return "No entry names the installed version in replaces or skips, or includes it in a skipRange.",
		entryEvidence(channels, head, "name").Noting("The newest entry, with no edge from " + installed.Name)
}

// rangeMistake describes a skipRange that was probably meant to cover a bundle, or returns "".
func rangeMistake(entry catalog.Entry, installed catalog.Bundle) string {
	if entry.RangeInvalid() {
		return fmt.Sprintf("The skipRange %q of %s is invalid, so OLM ignores it. "+
			"Each bound needs a full version without a leading v, and a space must separate the bounds.", entry.SkipRange, entry.Name)
	}
	if installed.Version == nil || len(installed.Version.Pre) == 0 {
		return ""
	}
	release := *installed.Version
	release.Pre, release.Build = nil, nil
	if !entry.Covers(release) {
		return ""
	}
	return fmt.Sprintf("The skipRange %q of %s does not include %s, because a pre-release sorts before %s. A lower bound of %s-0 would include it.",
		entry.SkipRange, entry.Name, installed, release, release)
}

func entryEvidence(channels []catalog.Channel, entry catalog.Entry, field string) graph.Evidence {
	at := slices.IndexFunc(channels, func(channel catalog.Channel) bool {
		return slices.ContainsFunc(channel.Entries, func(other catalog.Entry) bool { return other.Name == entry.Name && other.SkipRange == entry.SkipRange })
	})
	return channels[at].Evidence(entry, field)
}
