// Package layout says what an entry's path means, with a file for each collector.
// Entries arrive in any order, so each is judged by its own path alone.
package layout

import (
	"path"
	"slices"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

// Content is what a file holds.
type Content int

// The contents of files.
const (
	// Unknown leaves it to the file's bytes: a loose file, a nested archive, or nothing of use.
	Unknown Content = iota
	Ignored
	Objects
	// Table is objects of Kind as `kubectl get -o wide` prints them.
	Table
	Document
	Log
	// FramedLogs are the logs of several containers, each between two marker lines.
	FramedLogs
	// Timestamps are the start and end times of a collection.
	Timestamps
	// ImageVersion is a must-gather image's name and version.
	ImageVersion
	// Watermark shows that a cleaning tool may have removed files and objects.
	Watermark
)

// Meaning is what a path says about its file.
type Meaning struct {
	Content Content
	// Collector is empty where the path does not prove that Root is a collector's output.
	Collector string
	// Root is the directory that the collector wrote.
	Root string

	// Kind, and Name, are for objects that leave out their own, where a path tells them.
	Kind graph.Kind
	Name string
	// Group and Resource are the API group and plural that the path names, if Resource is set.
	Group, Resource string
	Namespace       string
	// Exhaustive means that a whole List here holds every object of its kind in Namespace.
	Exhaustive bool
	// Mend undoes what the collector did to the text of objects, and keeps its lines.
	Mend func(text []byte) []byte

	Role graph.Role
	Log  graph.LogSource
	// JoinedName is what Log leaves empty, joined by hyphens: only the cluster's pods can tell the parts.
	JoinedName string
}

// Classify reads a clean, slash-separated path.
func Classify(name string) Meaning {
	parts := strings.Split(name, "/")
	if isLitter(parts) {
		return Meaning{Content: Ignored}
	}
	for _, collector := range []func([]string) (Meaning, bool){
		gatherTopFile, hyperShiftLog, insightsLog, mustGather, insights, troubleshoot, supportKit, bootstrap, rancherLogs, clusterInfo,
	} {
		if meaning, ok := collector(parts); ok {
			return meaning
		}
	}
	return Meaning{}
}

func isLitter(parts []string) bool {
	base := parts[len(parts)-1]
	return strings.HasPrefix(base, "._") || base == ".DS_Store" || slices.Contains(parts, "__MACOSX") || slices.Contains(parts, ".git")
}

// below tries each directory of a path, outermost first, as a child of a collector's root.
// The shapes that read accepts have to be strict, since a wrapper folder can have any name.
func below(parts []string, collector string, read func(directory string, rest []string) (Meaning, bool)) (Meaning, bool) {
	for i, directory := range parts[:len(parts)-1] {
		if meaning, ok := read(directory, parts[i+1:]); ok {
			meaning.Root = joined(parts[:i])
			switch meaning.Collector {
			case unproven:
				meaning.Collector = ""
			case "":
				meaning.Collector = collector
			}
			return meaning, true
		}
	}
	return Meaning{}, false
}

// unproven marks, on the way out of below, a shape that is too common to prove a collector.
const unproven = "?"

func joined(parts []string) string { return strings.Join(parts, "/") }

// stem returns a file name up to the first occurrence of suffix, and whether it has one.
func stem(base, suffix string) (string, bool) {
	before, _, found := strings.Cut(base, suffix)
	return before, found
}

func isStructured(base string) bool {
	extension := path.Ext(strings.TrimSuffix(base, ".gz"))
	return extension == ".yaml" || extension == ".yml" || extension == ".json"
}

func journal(node, unit string) Meaning {
	return Meaning{Content: Log, Log: graph.LogSource{Kind: graph.Journal, Node: node, Unit: unit}}
}

func containerLog(namespace, pod, container string, previous bool) Meaning {
	source := graph.LogSource{Kind: graph.ContainerLog, Namespace: namespace, Pod: pod, Container: container}
	if previous {
		source.Instance = graph.Previous
	}
	return Meaning{Content: Log, Log: source}
}

// StrayLog reads the name of a log that stands where no collector is known to write one.
// It goes by its own name, as a unit, so that no check takes it for another's.
func StrayLog(name string) (Meaning, bool) {
	unit, isLog := strings.CutSuffix(strings.TrimSuffix(path.Base(name), ".gz"), ".log")
	return journal("", unit), isLog
}

var timeInName = lazy.Regexp(`-(\d{4}-\d\d-\d\d)[-_](\d\d)_?(\d\d)_?(\d\d)(\.t[a-z.]+)?$`)

// SplitRootName reads a root that is called "<name>-<time>", as Insights and Rancher call theirs.
func SplitRootName(root string) (name string, when time.Time) {
	base := path.Base(root)
	found := timeInName().FindStringSubmatch(base)
	if found == nil {
		return "", time.Time{}
	}
	when, _ = time.Parse("2006-01-02150405", strings.Join(found[1:5], ""))
	return strings.TrimSuffix(base, found[0]), when
}

// KindCalled returns the well-known kind with that plural or singular in lower case, or "".
func KindCalled(name string) graph.Kind {
	for _, kind := range graph.KnownKinds() {
		if plural := kind.Plural(); name == plural || name == plural+"."+kind.Group() || name == strings.ToLower(kind.Name()) {
			return kind
		}
	}
	return ""
}
