package loader

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/loader/layout"
)

const nothingInInput = "it holds no data that mgtriage recognizes"

// assemble runs after every entry has been read, and decides which files make up which cluster.
func (l *load) assemble(inputs []string) *Bundle {
	files := l.files
	sortFiles(files)
	clusters := groupRoots(rootsOf(files, inputs))
	l.placeTexts(slices.Concat(clusters...))
	if len(inputs) > 1 {
		makePathsUnique(append(list.Filter(files, func(f *file) bool { return f.asText == nil }), l.texts...), inputs)
	}
	supplements := list.Filter(files, (*file).supplements)
	// A look-up can search any text file that the user names.
	searchable := l.Select != nil && slices.ContainsFunc(l.texts, func(f *file) bool { return f.named })
	if len(clusters) == 0 && (searchable || len(supplements) > 0 || slices.ContainsFunc(files, (*file).damaged)) {
		clusters = []group{nil}
	}
	bundle := &Bundle{spool: l.spool, Files: l.inputFiles(), Problems: l.problems(inputs, clusters, supplements)}
	for _, c := range clusters {
		bundle.Clusters = append(bundle.Clusters, l.build(c, supplements))
	}
	slices.SortStableFunc(bundle.Clusters, func(a, b *graph.Graph) int { return b.Start.Compare(a.Start) })
	return bundle
}

// sortFiles sorts by input and path. It compares copies of those, because following the pointers of many files is slow.
func sortFiles(files []*file) {
	type key struct {
		input int
		path  string
		file  *file
	}
	keys := list.Map(files, func(f *file) key { return key{f.input, f.Path, f} })
	slices.SortFunc(keys, func(a, b key) int {
		if order := cmp.Or(cmp.Compare(a.input, b.input), strings.Compare(a.path, b.path)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.file.info.Collector.Name, b.file.info.Collector.Name), cmp.Compare(b.file.size, a.file.size))
	})
	for i, key := range keys {
		files[i] = key.file
	}
}

// makePathsUnique prefixes a file's path with its input's path if an earlier input has a file with the same path.
func makePathsUnique(files []*file, inputs []string) {
	inputOf := map[string]int{}
	for _, f := range files {
		if input, taken := inputOf[f.Path]; !taken || input == f.input {
			inputOf[f.Path] = f.input
		} else if f.named {
			f.Path = inputs[f.input]
		} else {
			f.Path = path.Join(inputs[f.input], f.Path)
		}
		for _, scan := range f.scans {
			scan.Log.File.Path = f.Path
		}
	}
}

func (l *load) problems(inputs []string, clusters []group, supplements []*file) []graph.Problem {
	var problems []graph.Problem
	accountedFor := make([]bool, len(inputs))
	for _, f := range l.files {
		problems = append(problems, f.problems()...)
		accountedFor[f.input] = accountedFor[f.input] || f.named && f.err != nil
	}
	for _, f := range supplements {
		accountedFor[f.input] = true
	}
	for _, r := range slices.Concat(clusters...) {
		accountedFor[r.input] = true
	}
	for input, accounted := range accountedFor {
		if !accounted && l.Select == nil {
			problems = append(problems, graph.Problem{File: inputs[input], Message: nothingInInput})
		}
	}
	if l.spool.err != nil && l.Browse {
		problems = append(problems, graph.Problem{Message: "some logs cannot be shown: " + l.spool.err.Error()})
	}
	return problems
}

// build makes the graph of one cluster.
func (l *load) build(c group, supplements []*file) *graph.Graph {
	c.nameHosts()
	collection := c.withoutSosreports().collection()
	contents := graph.Contents{Texts: l.textsOf(c)}
	var gaps []graph.Gap
	var covering sync.WaitGroup
	covering.Go(func() { gaps, contents.Complete = l.coverage(c) })
	files := slices.Concat(supplements, c.files())
	contents.Objects = objectsIn(files)
	contents.Files = list.Map(files, func(f *file) *graph.File { return f.File })
	for _, f := range files {
		if slices.ContainsFunc(f.Documents, alertsFailure) {
			gap := gapAt(f, graph.CollectionFailed, "The alerts were not collected", "The file holds an error message in place of the alerts")
			collection.Gaps = append(collection.Gaps, gap)
		} else {
			contents.Documents = append(contents.Documents, f.Documents...)
		}
	}
	nameLogs(files, contents.Objects)
	c.setClocks(collection)
	covering.Wait()
	collection.Gaps = append(gaps, collection.Gaps...)
	if pastes := list.Filter(files, func(f *file) bool { return f.pasted != nil }); len(pastes) > 0 {
		addPastes(pastes, &collection, &contents)
	}
	contents.Logs = mergeLogs(files)
	g := graph.New(contents)
	g.Collection = collection
	if l.Select == nil {
		g.Gaps = append(g.Gaps, c.missingData(g)...)
	}
	return g
}

// coverage returns what a cluster's files lack, and the scopes that they hold whole.
func (l *load) coverage(c group) (gaps []graph.Gap, complete []graph.Scope) {
	gaps = l.collectionGaps(c)
	if !c.cleaned() {
		for _, r := range c {
			complete = append(complete, r.completeScopes(len(gaps) == 0, l.Select == nil)...)
		}
	}
	return append(gaps, l.unreadableFiles(c)...), complete
}

// completeScopes returns the scopes of which the root proves that every object was collected.
func (r *root) completeScopes(whole, everyFileRead bool) []graph.Scope {
	var scopes []graph.Scope
	seen, unreadable := map[graph.Kind]bool{}, map[string]bool{}
	for _, f := range r.files {
		if f.err != nil || len(f.Problems) > 0 {
			unreadable[f.info.Resource] = true
		} else if f.info.Exhaustive && r.collector.Known() && (f.info.Content != layout.Unknown || r.collector.CommonNames) {
			for _, kind := range f.Listed {
				scopes = append(scopes, graph.Scope{Kind: kind, Namespace: f.info.Namespace})
			}
		}
		if len(f.Objects) > 0 {
			seen[f.Objects[0].Kind] = true
		}
	}
	// Every cluster has nodes and operators, so a must-gather without them is incomplete.
	if whole && r.isDefaultImage() && (!everyFileRead || seen[graph.Node] && seen[graph.ClusterOperator]) {
		for _, kind := range layout.GatheredEverywhere() {
			if !unreadable[kind.Plural()] && !unreadable[""] {
				scopes = append(scopes, graph.Scope{Kind: kind})
			}
		}
	}
	return scopes
}
