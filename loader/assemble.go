package loader

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/loader/layout"
)

// sameRunSlack is how far apart in time two roots of one cluster may lie and still be one run.
const sameRunSlack = 15 * time.Minute

// root is the files that a collector wrote into one directory, or one loose file.
type root struct {
	input      int
	path       string
	collector  string
	files      []*file
	clusterID  string
	start, end time.Time
}

// assemble settles, once every entry has been seen, which files make up which cluster.
// Without every file it cannot judge what is missing.
func assemble(files []*file, inputs []string, everyFile bool) *Bundle {
	slices.SortStableFunc(files, func(a, b *file) int { return cmp.Or(cmp.Compare(a.input, b.input), cmp.Compare(a.Path, b.Path)) })
	nameApart(files, inputs)
	bundle := &Bundle{}
	var supplements []*file
	for _, f := range files {
		bundle.Problems = append(bundle.Problems, f.problems()...)
		if len(f.Documents) > 0 && len(f.Objects) == 0 && f.Documents[0].Role.Supplements() {
			supplements = append(supplements, f)
		}
	}
	clusters := clustersOf(rootsOf(files))
	if len(clusters) == 0 && len(supplements) > 0 {
		clusters = [][]*root{nil}
	}
	for _, roots := range clusters {
		bundle.Clusters = append(bundle.Clusters, build(roots, supplements, files, everyFile))
	}
	slices.SortStableFunc(bundle.Clusters, func(a, b *graph.Graph) int { return b.Start.Compare(a.Start) })
	return bundle
}

// nameApart puts its input's path before a file's where an earlier input has the same one.
func nameApart(files []*file, inputs []string) {
	if len(inputs) < 2 {
		return
	}
	inputOf := map[string]int{}
	for _, f := range files {
		if input, taken := inputOf[f.Path]; !taken || input == f.input {
			inputOf[f.Path] = f.input
		} else if f.named {
			f.Path = inputs[f.input]
		} else {
			f.Path = path.Join(inputs[f.input], f.Path)
		}
	}
}

func (f *file) problems() []graph.Problem {
	var problems []graph.Problem
	if f.err != nil {
		problems = append(problems, graph.Problem{File: f.Path, Message: f.err.Error()})
	}
	for _, message := range f.Problems {
		problems = append(problems, graph.Problem{File: f.Path, Message: message})
	}
	return problems
}

func rootsOf(files []*file) []*root {
	type place struct {
		input int
		path  string
	}
	var roots []*root
	byPlace := map[place]*root{}
	for _, f := range files {
		at := place{f.input, f.meaning.Root}
		if f.meaning.Collector == "" && len(f.stamps) == 0 && f.meaning.Role != graph.GatherLog {
			continue
		}
		if byPlace[at] == nil {
			byPlace[at] = &root{input: f.input, path: at.path}
			roots = append(roots, byPlace[at])
		}
	}
	for _, f := range files {
		owner := byPlace[place{f.input, f.meaning.Root}]
		if f.meaning.Content == layout.Unknown || f.meaning.Role == graph.InstallLog {
			owner = nil
			for directory := f.Path; owner == nil && directory != "" && !f.named; {
				directory = directory[:max(0, strings.LastIndexByte(directory, '/'))]
				owner = byPlace[place{f.input, directory}]
			}
		}
		if len(f.Objects) == 0 && len(f.Documents) > 0 && f.Documents[0].Role.Supplements() {
			continue
		}
		if owner == nil && len(f.Objects)+len(f.Documents)+len(f.Listed) > 0 {
			owner = &root{input: f.input, path: f.Path, collector: layout.LooseFiles}
			roots = append(roots, owner)
		}
		if owner != nil {
			owner.add(f)
		}
	}
	return roots
}

func (r *root) add(f *file) {
	r.files = append(r.files, f)
	if collector := f.meaning.Collector; collector != "" && (r.collector == "" || r.collector == layout.Inspect) {
		r.collector = collector
	}
	if f.image != "" {
		r.collector = layout.MustGather
	}
	if len(f.stamps) > 0 {
		r.start, r.end = slices.MinFunc(f.stamps, time.Time.Compare), slices.MaxFunc(f.stamps, time.Time.Compare)
	}
	for _, object := range f.Objects {
		if object.Kind == graph.ClusterVersion && r.clusterID == "" {
			r.clusterID = object.Text("spec", "clusterID")
		}
	}
}

// clustersOf groups roots: by cluster ID and time where they have an ID, and else with their nearest neighbour.
func clustersOf(roots []*root) [][]*root {
	var clusters [][]*root
	var rest []*root
	for _, r := range roots {
		if r.clusterID == "" || r.collector == layout.LooseFiles {
			rest = append(rest, r)
		} else if at := slices.IndexFunc(clusters, func(c []*root) bool { return c[0].sameRun(r) }); at >= 0 {
			clusters[at] = append(clusters[at], r)
		} else {
			clusters = append(clusters, []*root{r})
		}
	}
	slices.SortStableFunc(clusters, func(a, b []*root) int { return b[0].start.Compare(a[0].start) })
	slices.SortStableFunc(rest, func(a, b *root) int { return cmp.Compare(min(1, len(b.clusterID)), min(1, len(a.clusterID))) })
	for _, r := range rest {
		best, bestCloseness := -1, -1
		for at, cluster := range clusters {
			if closeness := r.closeness(cluster[0]); closeness > bestCloseness && (r.clusterID == "" || r.clusterID == cluster[0].clusterID) {
				best, bestCloseness = at, closeness
			}
		}
		if best < 0 {
			clusters = append(clusters, []*root{r})
		} else {
			clusters[best] = append(clusters[best], r)
		}
	}
	return clusters
}

func (r *root) sameRun(other *root) bool {
	return r.clusterID == other.clusterID && (r.start.IsZero() || other.start.IsZero() ||
		!r.start.After(other.end.Add(sameRunSlack)) && !other.start.After(r.end.Add(sameRunSlack)))
}

// closeness counts the directories that two roots share, and 1 for a shared input.
func (r *root) closeness(other *root) int {
	if r.input != other.input {
		return 0
	}
	ours, theirs := strings.Split(r.path, "/"), strings.Split(other.path, "/")
	shared := 0
	for shared < min(len(ours), len(theirs)) && ours[shared] == theirs[shared] {
		shared++
	}
	return 1 + shared
}
