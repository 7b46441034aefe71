// Package layout tells from a file's path what the file holds. Each collector is defined in a file of its own, and listed in collectors.
// The entries of an archive arrive in any order, so each is classified by its own path alone.
package layout

import (
	"cmp"
	"path"
	"strings"
	"sync"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

// Content is what a file holds.
type Content int

// The contents of files.
const (
	// Unknown means that only the file's bytes can tell. It is a loose file, a nested archive, or nothing of use.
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

// FileInfo is what a path says about its file.
type FileInfo struct {
	Content Content
	// Collector is zero where the path does not prove that Root is a collector's output.
	Collector graph.Collector
	// Root is the directory that the collector wrote.
	Root string

	// Kind and Name are set if the path tells them. They are used for objects that leave out their own.
	Kind graph.Kind
	Name string
	// Group and Resource are the API group and plural that the path names, if Resource is set.
	Group, Resource string
	Namespace       string
	// Exhaustive means that a whole List here holds every object of its kind in Namespace.
	Exhaustive bool
	// Normalize undoes the collector's changes to the text of objects, without changing line numbers.
	Normalize func(text []byte) []byte

	// Unread names the data in an Ignored file, if a user can collect that data alone and expect it to be read.
	Unread string
	// SystemMetadata marks an Ignored file that an operating system or Git added, and that is no part of the input.
	SystemMetadata bool

	// Auxiliary marks a Document that only adds to a collection's objects, and is of no use without them.
	Auxiliary bool
	// About is the object that a Document was taken from.
	About graph.Ref

	Role graph.Role
	Log  graph.LogSource
	// JoinedName holds the names that Log lacks, joined by hyphens. Splitting it requires the names of the cluster's pods.
	JoinedName string

	// common marks a path that is too common to prove its collector.
	common bool
	// byName marks a file that is recognised by its exact name, in any directory.
	byName bool
}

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

func auxiliary(role graph.Role, about graph.Ref) FileInfo { return auxiliaryIn("", role, about) }

// auxiliaryIn is auxiliary for a file in the directory of a namespace.
func auxiliaryIn(namespace string, role graph.Role, about graph.Ref) FileInfo {
	return FileInfo{Content: Document, Role: role, Auxiliary: true, About: about, Namespace: namespace}
}

func podRef(namespace, name string) graph.Ref {
	return graph.Ref{Kind: graph.Pod, Namespace: namespace, Name: name}
}

func journal(node, unit string) FileInfo {
	return FileInfo{Content: Log, Log: graph.LogSource{Kind: graph.Journal, Node: node, Unit: unit}}
}

func containerLog(namespace, pod, container string, previous bool) FileInfo {
	source := graph.LogSource{Kind: graph.ContainerLog, Namespace: namespace, Pod: pod, Container: container}
	if previous {
		source.Instance = graph.Previous
	}
	return FileInfo{Content: Log, Log: source}
}

// StrayLog classifies a *.log file in a location where no known collector writes one.
// Its file name becomes its unit, so that no check mistakes it for another log.
func StrayLog(name string) (FileInfo, bool) {
	unit, isLog := strings.CutSuffix(strings.TrimSuffix(path.Base(name), ".gz"), ".log")
	return journal("", unit), isLog
}

var timeInName = lazy.Regexp(`-(\d{4}-\d\d-\d\d)[-_](\d\d)_?(\d\d)_?(\d\d)(\.t[a-z.]+)?$`)

// SplitRootName parses a directory name of the form "<name>-<time>", which Insights and Rancher use.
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
func KindCalled(name string) graph.Kind { return kindsByName()[name] }

var kindsByName = sync.OnceValue(func() map[string]graph.Kind {
	byName := map[string]graph.Kind{}
	for _, kind := range graph.KnownKinds() {
		for _, name := range []string{kind.Plural(), kind.Plural() + "." + kind.Group(), strings.ToLower(kind.Name())} {
			byName[name] = cmp.Or(byName[name], kind)
		}
	}
	return byName
})
