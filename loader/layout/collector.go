package layout

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/order"
)

// collector is a tool's traits together with the function that recognises its paths.
type collector struct {
	graph.Collector
	// classify gets a path in parts. It sets the result's Collector only if the path is specific enough to prove it.
	// It need not look for a root of more than deepest parts.
	classify func(parts []string, deepest int) (FileInfo, bool)
}

// collectors lists every known collector. The order affects only the speed, so the most common ones come first.
var collectors = []collector{
	{inspect, classifyInspect},
	{MustGather, classifyMustGather},
	{bootstrapBundle, classifyBootstrap},
	{ClusterInfoDump, classifyClusterInfo},
	{hyperShiftDump, classifyHyperShift},
	{insightsArchive, classifyInsights},
	{rancherLogs, classifyRancherLogs},
	{Sosreport, classifySosreport},
	{supportKit, classifySupportKit},
	{troubleshootBundle, classifyTroubleshoot},
}

// LooseFiles stands for the files that are in no collector's directory.
var LooseFiles = graph.Collector{Name: "loose files", Partial: true, Loose: true}

// PastedText stands for text that was copied from a terminal or a ticket.
var PastedText = graph.Collector{Name: "pasted text", Partial: true, Loose: true}

// CollectorNamed returns the collector that a report names, or the zero value.
func CollectorNamed(name string) graph.Collector {
	if at := slices.IndexFunc(collectors, func(c collector) bool { return c.Name == name }); at >= 0 {
		return collectors[at].Collector
	}
	for _, loose := range []graph.Collector{LooseFiles, PastedText} {
		if name == loose.Name {
			return loose
		}
	}
	return graph.Collector{}
}

// Classify returns what a clean, slash-separated path says about its file.
func Classify(name string) FileInfo { return classify(collectors, name) }

func classify(collectors []collector, name string) FileInfo {
	parts := strings.Split(name, "/")
	if isSystemMetadata(parts) {
		return FileInfo{Content: Ignored, SystemMetadata: true}
	}
	var best FileInfo
	var bestName string
	deepest := len(parts)
	for _, c := range collectors {
		if info, ok := c.classify(parts, deepest); ok && (bestName == "" || cmp.Or(compareMatches(&info, &best), cmp.Compare(c.Name, bestName)) < 0) {
			if best, bestName = info, c.Name; best.Collector.Known() {
				deepest = strings.Count(best.Root, "/") + 1
			}
		}
	}
	return best
}

// compareMatches orders the matches of two collectors for one path. An exact file name comes first, then a match that proves
// its collector, then the outermost root, which explains more of the path, and then a match that knows the content.
func compareMatches(a, b *FileInfo) int {
	return cmp.Or(
		order.TrueFirst(a.byName, b.byName),
		order.TrueFirst(a.Collector.Known(), b.Collector.Known()),
		cmp.Compare(len(a.Root), len(b.Root)),
		order.TrueFirst(a.Content != Unknown, b.Content != Unknown),
	)
}

// isSystemMetadata reports whether a file was added by macOS or Git.
func isSystemMetadata(parts []string) bool {
	base := parts[len(parts)-1]
	return strings.HasPrefix(base, "._") || base == ".DS_Store" || slices.Contains(parts, "__MACOSX") || slices.Contains(parts, ".git")
}

// below tries each directory of a path, outermost first, as a child of a collector's root.
// The patterns that match accepts have to be strict, because a wrapper folder can have any name.
func below(parts []string, deepest int, collector graph.Collector, match func(directory string, rest []string) (FileInfo, bool)) (FileInfo, bool) {
	for i, directory := range parts[:min(deepest+1, len(parts)-1)] {
		if info, ok := match(directory, parts[i+1:]); ok {
			if info.Root = joined(parts[:i]); !info.common {
				info.Collector = collector
			}
			return info, true
		}
	}
	return FileInfo{}, false
}
