package layout

import (
	"path"
	"strings"

	"mgtriage/graph"
)

// hyperShiftLog reads the logs of `hypershift dump cluster`. Its objects lie as inspect writes them.
func hyperShiftLog(parts []string) (Meaning, bool) {
	if parts[len(parts)-1] == "worker.nodes.log" {
		meaning := journal("", graph.AllUnits)
		meaning.Root = joined(parts[:len(parts)-1])
		return meaning, true
	}
	return below(parts, graph.HyperShiftDump, func(directory string, rest []string) (Meaning, bool) {
		if directory != "namespaces" || len(rest) != 5 || path.Join(rest[1:4]...) != "core/pods/logs" {
			return Meaning{}, false
		}
		name, previous := strings.CutSuffix(strings.TrimSuffix(strings.TrimSuffix(rest[4], ".gz"), ".log"), "-previous")
		meaning := containerLog(rest[0], "", "", previous)
		meaning.JoinedName = name
		return meaning, true
	})
}

// IsOtherCluster reports whether a root is one that a HyperShift dump holds of another cluster than its own.
func IsOtherCluster(root string) bool {
	return strings.HasPrefix(path.Base(root), "hostedcluster-") || path.Base(path.Dir(root)) == "external-infra-clusters"
}
