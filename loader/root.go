package loader

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/loader/layout"
)

// root is the files that a collector wrote into one directory, or one loose file.
type root struct {
	input int
	path  string
	// location is the path of the input and the root, split into parts.
	location []string
	// collector is zero for the directory above the images of a must-gather, which holds only the client's own files.
	collector graph.Collector
	files     []*file
	clusterID string
	nodes     map[string]bool
	stamps    []timestamp
	host      hostIdentity
	// newest caches the result of newestTime.
	newest *time.Time
	index  groupIndex
	// cleaned means that a tool may have removed files and objects.
	cleaned bool
	// outer is the root whose directory holds this one, if any.
	outer *root
}

type rootPath struct {
	input int
	path  string
}

// rootsOf puts each file into the root that its path names, or else into the root that contains it, or else into a root of its own.
func rootsOf(files []*file, inputs []string) []*root {
	var roots []*root
	newRoot := func(input int, directory string, named bool) *root {
		location := filepath.ToSlash(inputs[input])
		if !named {
			location = path.Join(location, directory)
		}
		roots = append(roots, &root{input: input, path: directory, location: strings.Split(location, "/"), nodes: map[string]bool{}})
		return roots[len(roots)-1]
	}
	byKey := map[rootPath]*root{}
	// Neighbors nearly always name the same root, which then needs no look-up.
	var last *root
	namedBy := func(f *file) *root {
		if last == nil || last.input != f.input || last.path != f.info.Root {
			last = byKey[rootPath{f.input, f.info.Root}]
		}
		return last
	}
	for _, f := range files {
		if namedBy(f) == nil && f.provesRoot() {
			byKey[rootPath{f.input, f.info.Root}] = newRoot(f.input, f.info.Root, false)
		}
	}
	for _, r := range roots {
		r.outer = enclosing(byKey, r.input, r.path)
	}
	for _, f := range files {
		owner := namedBy(f)
		if owner == nil || f.stray || f.info.Content == layout.Unknown && f.info.Root == "" && !f.info.Exhaustive {
			// Only a collector's own files can prove that a list is whole, or name an image.
			owner, f.info.Exhaustive, f.image = enclosing(byKey, f.input, f.Path), false, ""
		}
		// Collectors save tables and descriptions beside the objects themselves, and such files add nothing.
		if f.pasted != nil && owner != nil && !f.named {
			f.pasted, f.scans = nil, nil
		}
		if f.supplements() || owner == nil && !f.holdsData() {
			continue
		}
		if owner == nil {
			owner = newRoot(f.input, f.Path, f.named)
			owner.collector = layout.LooseFiles
		}
		owner.add(f)
	}
	return roots
}

func (f *file) provesRoot() bool {
	return f.info.Collector.Known() || len(f.stamps) > 0 || f.info.Role == graph.GatherLog
}

// enclosing returns the nearest root above a path.
func enclosing(byKey map[rootPath]*root, input int, name string) *root {
	for name != "" && len(byKey) > 0 {
		name = name[:max(0, strings.LastIndexByte(name, '/'))]
		if r := byKey[rootPath{input, name}]; r != nil {
			return r
		}
	}
	return nil
}

func (r *root) add(f *file) {
	r.files, f.inRoot = append(r.files, f), f.Path
	if rest, inside := strings.CutPrefix(f.Path, r.path); inside && strings.HasPrefix(rest, "/") {
		f.inRoot = rest[1:]
	}
	collector := f.info.Collector
	switch {
	case f.image != "" && !strings.Contains(f.image, " version "):
		collector = layout.MustGather
	case f.info.Content == layout.Unknown && len(f.scans) > 0 && f.pasted == nil:
		collector = layout.ClusterInfoDump
	}
	// Other collectors run inspect, or use the same directories.
	if collector.Known() && (!r.collector.Known() || r.collector.Partial) {
		r.collector = collector
	}
	r.cleaned = r.cleaned || f.info.Content == layout.Watermark
	if len(f.stamps) > 0 {
		r.stamps = f.stamps
	}
	for _, document := range f.Documents {
		r.noteHost(document)
	}
	for _, object := range f.Objects {
		if object.Kind == graph.ClusterVersion && r.clusterID == "" {
			r.clusterID = object.Text("spec", "clusterID")
		}
		if object.Kind == graph.Node {
			r.nodes[object.Name] = true
		}
	}
}

// name is the root's own directory name, even where the input is that directory.
func (r *root) name() string { return r.location[len(r.location)-1] }

// directory is the root's own directory, or the one that holds a loose file.
func (r *root) directory() string {
	if r.collector.Loose {
		return path.Join(r.location[:len(r.location)-1]...)
	}
	return path.Join(r.location...)
}

// isCollected reports whether a known tool wrote the root.
func (r *root) isCollected() bool { return r.collector.Known() && !r.collector.Loose }

func (r *root) isNamedFile() bool { return r.collector.Loose && r.files[0].named }

// isRunDirectory reports whether the root, which may be nil, is the directory above the images of a must-gather.
func (r *root) isRunDirectory() bool { return r != nil && !r.collector.Known() }

// isDated reports whether the root, which may be nil, has a timestamp file.
func (r *root) isDated() bool { return r != nil && len(r.stamps) > 0 }

// isPartOfOuter reports whether the root is only a subdirectory of another collection, with no time of its own.
func (r *root) isPartOfOuter() bool {
	return !r.isDated() && r.outer != nil && (r.outer.isDated() || r.outer.isCollected())
}

// image is the name in a must-gather's version file, or "".
func (r *root) image() string {
	if at := slices.IndexFunc(r.files, func(f *file) bool { return f.image != "" }); at >= 0 {
		return r.files[at].image
	}
	return ""
}

func (r *root) isDefaultImage() bool { return r.image() == "openshift/must-gather" }

// mainFile is the file that evidence about the whole root points at.
func (r *root) mainFile() *file {
	return r.files[max(0, slices.IndexFunc(r.files, func(f *file) bool { return len(f.stamps) > 0 }))]
}

// timestamps returns those of the last run. An image's file is always from one run, whose steps can have long pauses between them.
func (r *root) timestamps() []timestamp {
	if r.isDated() && (r.collector.Embedded || r.isRunDirectory()) && !r.outer.isDated() {
		return lastRun(r.stamps)
	}
	return r.stamps
}

// statedTime is when the collector says that it ran, or zero.
func (r *root) statedTime() (start, end time.Time) {
	for _, stamp := range r.timestamps() {
		start, end = graph.Earliest(start, stamp.at), graph.Latest(end, stamp.at)
	}
	if start.IsZero() && r.collector.TimeInName {
		_, start = layout.SplitRootName(r.path)
		end = start
	}
	return start, end
}

// span is the stated time of the collection, or else the time of the newest object.
func (r *root) span() (start, end time.Time) {
	if start, end = r.statedTime(); !start.IsZero() {
		return start, end
	}
	return r.newestTime(), r.newestTime()
}

func (r *root) newestTime() time.Time {
	if r.newest == nil {
		r.newest = new(newestTime(r.files...))
	}
	return *r.newest
}

// holdsData reports whether the root shows anything of a cluster. A log of unknown origin does not.
func (r *root) holdsData() bool {
	return slices.ContainsFunc(r.files, func(f *file) bool {
		return f.holdsData() && f.info.Role != graph.GatherLog && (!f.stray || len(f.scans) == 0 || f.info.Log.OfBootstrapService())
	})
}

// closeness counts the directories that two roots share.
func (r *root) closeness(other *root) int {
	shared := 0
	for shared < min(len(r.location), len(other.location)) && r.location[shared] == other.location[shared] {
		shared++
	}
	return shared
}

// otherCluster returns the nearest root, this one or an outer one, that holds a different cluster than the rest of its dump.
func (r *root) otherCluster() *root {
	for r != nil && !layout.IsOtherCluster(r.path) {
		r = r.outer
	}
	return r
}
