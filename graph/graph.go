// Package graph holds one cluster as the input shows it: objects, the edges between them,
// documents, summaries of logs, and what was and was not collected. It does not know the
// layout of any collector, and it opens no file. A Graph is safe for concurrent reads.
package graph

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"
	"time"

	"mgtriage/internal/list"
	"mgtriage/internal/parallel"
)

// Collection says how and when a cluster's data was collected.
type Collection struct {
	Collector Collector
	// Start and End bound the collection. Both are zero if nothing in the input tells the time.
	Start, End time.Time
	// TimeInferred is set when the time is that of the newest object, and so only a lower bound.
	TimeInferred bool
	// Images names the must-gather images that collected the data, as far as the input shows them.
	Images []string
	// Client is set if the input shows which command-line client its user has.
	Client string
	// OnlyProse is set if the input is sentences that do not look like output or an error. A check may still know one as a message.
	OnlyProse bool
	// Gaps are the signs that the input is incomplete.
	Gaps []Gap
}

// Gap is one sign that data is missing from the input.
type Gap struct {
	Reason GapReason
	// Message says what is missing, as a sentence without its full stop.
	Message  string
	Evidence Evidence
	// Log is set if the gap is a log that holds only an error message.
	Log *Log
}

// GapReason says why data is missing, which decides how to get it.
type GapReason int

// The reasons for a gap.
const (
	// CollectionFailed means that the collector stopped early, or failed to collect something.
	CollectionFailed GapReason = iota
	// TimedOut, VolumeFull and Unauthorized are failures of the collector whose cause is known.
	TimedOut
	VolumeFull
	Unauthorized
	// Damaged means that a file was collected but cannot be read.
	Damaged
	// OverLimit means that a file was skipped because of a limit that the user can raise.
	OverLimit
)

// Problem is a file, or a part of one, that could not be read.
type Problem struct {
	File    string
	Message string
}

// Contents is what a Graph is built from.
type Contents struct {
	// Objects may hold several copies of one object. The newest copy wins, so the clocks of their files must be set.
	Objects   []*Object
	Documents []*Document
	Logs      []*Log
	Texts     []*Log
	Files     []*File
	// Complete lists the scopes of which every object was collected.
	Complete []Scope
}

// Graph is one cluster at one time.
type Graph struct {
	Collection

	byKind    map[Kind][]*Object
	kinds     []Kind
	manifests []*Object
	count     int
	complete  map[Scope]bool
	listed    map[Kind]bool
	documents map[Role][]*Document
	logs      []*Log
	texts     []*Log
	lastLine  time.Time
	files     []*File
	memos     *sync.Map

	// onRead and untraced are set only in a copy that Traced made.
	onRead   func(Kind)
	untraced *Graph
}

// New indexes contents.
func New(contents Contents) *Graph {
	g := &Graph{
		byKind:    map[Kind][]*Object{},
		complete:  map[Scope]bool{},
		listed:    map[Kind]bool{},
		documents: map[Role][]*Document{},
		logs:      contents.Logs,
		texts:     contents.Texts,
		memos:     &sync.Map{},
		files:     append(slices.Clip(contents.Files), list.Map(contents.Texts, func(text *Log) *File { return text.File })...),
	}
	kinds := list.GroupBy(contents.Objects, func(object *Object) Kind { return object.Kind })
	sorted := parallel.Map(kinds, func(objects []*Object) []*Object {
		slices.SortStableFunc(objects, func(a, b *Object) int { return a.Compare(b.Ref) })
		if objects[0].Kind == PackageManifest {
			g.manifests = slices.Clone(objects)
		}
		return mergeCopies(objects)
	})
	for _, objects := range sorted {
		g.byKind[objects[0].Kind] = objects
		g.count += len(objects)
	}
	g.kinds = slices.Sorted(maps.Keys(g.byKind))
	for _, scope := range contents.Complete {
		g.complete[scope], g.listed[scope.Kind] = true, true
	}
	for _, document := range contents.Documents {
		g.documents[document.Role] = append(g.documents[document.Role], document)
	}
	for _, log := range contents.Logs {
		g.lastLine = Latest(g.lastLine, log.Last)
	}
	return g
}

// Now is the start of the main collection. A file that was added later has its own Clock.
func (g *Graph) Now() time.Time { return g.Start }

// Len counts the distinct objects.
func (g *Graph) Len() int { return g.count }

// Kinds lists the kinds of which the graph has an object, in order.
func (g *Graph) Kinds() []Kind { return slices.Clone(g.kinds) }

// List returns the objects of a kind, by namespace and name. Callers must not change the slice.
func (g *Graph) List(kind Kind) []*Object {
	g.noteRead(kind)
	return slices.Clip(g.byKind[kind])
}

// PackageManifests is List with every copy, since each catalog has its own under the same name.
func (g *Graph) PackageManifests() []*Object { return slices.Clip(g.manifests) }

// ListIn returns the objects of a kind in one namespace, by name.
func (g *Graph) ListIn(kind Kind, namespace string) []*Object {
	start, _ := g.search(Ref{Kind: kind, Namespace: namespace})
	end, _ := g.search(Ref{Kind: kind, Namespace: namespace + "\x00"})
	return g.byKind[kind][start:end:end]
}

// ByNamespace returns the objects of a kind in one list for each namespace.
func (g *Graph) ByNamespace(kind Kind) [][]*Object {
	var lists [][]*Object
	for rest := g.List(kind); len(rest) > 0; {
		objects := g.ListIn(kind, rest[0].Namespace)
		lists, rest = append(lists, objects), rest[len(objects):]
	}
	return lists
}

// Get returns an object, or nil. Lookup says why there is none.
func (g *Graph) Get(ref Ref) *Object {
	if at, found := g.search(ref); found {
		return g.byKind[ref.Kind][at]
	}
	return nil
}

func (g *Graph) search(ref Ref) (int, bool) {
	g.noteRead(ref.Kind)
	objects := g.byKind[ref.Kind]
	return sort.Find(len(objects), func(i int) int {
		if other := objects[i]; other.Namespace != ref.Namespace {
			return strings.Compare(ref.Namespace, other.Namespace)
		}
		return strings.Compare(ref.Name, objects[i].Name)
	})
}

// Documents returns the documents of a role, in the order of their paths.
func (g *Graph) Documents(role Role) []*Document { return slices.Clip(g.documents[role]) }

// Logs returns every log, in the order of their paths. Older copies of a log come last.
func (g *Graph) Logs() []*Log { return slices.Clip(g.logs) }

// Texts returns the text files that are neither logs nor objects, in the order of their paths. They are only for browsing,
// and there are none unless the load asked for them.
func (g *Graph) Texts() []*Log { return slices.Clip(g.texts) }

// LastLogLine is the time of the newest line of any log. It is after End if a follow-up has logs.
func (g *Graph) LastLogLine() time.Time { return g.lastLine }

// PodLogs returns the logs of all of a pod's containers.
func (g *Graph) PodLogs(pod Ref) []*Log {
	return slices.Clip(Memo(g, logsByPod{}, func() map[Ref][]*Log {
		byPod := map[Ref][]*Log{}
		for _, log := range g.logs {
			if log.Kind == ContainerLog {
				byPod[log.PodRef()] = append(byPod[log.PodRef()], log)
			}
		}
		return byPod
	})[pod])
}

type (
	logsByPod   struct{}
	filesByPath struct{}
)

// File returns the file that evidence names, or nil.
func (g *Graph) File(path string) *File {
	byPath := Memo(g, filesByPath{}, func() map[string]*File {
		byPath := make(map[string]*File, len(g.files))
		for _, file := range g.files {
			byPath[file.Path] = file
		}
		return byPath
	})
	if file := byPath[path]; file != nil {
		return file
	}
	for _, archive := range g.documents[EarlierArchive] {
		if inside, found := strings.CutPrefix(path, archive.File.Path+"/"); found && archive.Earlier() != nil {
			return archive.Earlier().File(inside)
		}
	}
	return nil
}

// Problems lists the fields that have been asked for so far and could not be decoded.
func (g *Graph) Problems() []Problem {
	var problems []Problem
	for _, file := range g.files {
		file.mu.Lock()
		for _, message := range file.malformed {
			problems = append(problems, Problem{File: file.Path, Message: message})
		}
		file.mu.Unlock()
	}
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(problems)
}

// Memo computes a value once per graph and key, for work that several readers share.
// As with context keys, a key should be of a type private to its package.
func Memo[K comparable, T any](g *Graph, key K, compute func() T) T {
	once, ok := g.memos.Load(key)
	if !ok {
		once, _ = g.memos.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() T)()
}
