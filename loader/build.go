package loader

import (
	"slices"
	"time"

	"mgtriage/graph"
	"mgtriage/loader/layout"
)

// build makes the graph of one cluster's roots.
func build(roots []*root, supplements, all []*file, everyFile bool) *graph.Graph {
	files := slices.Clone(supplements)
	for _, r := range roots {
		files = append(files, r.files...)
	}
	var gaps []graph.Gap
	if everyFile {
		gaps = gapsOf(roots, all)
	}
	var contents graph.Contents
	for _, f := range files {
		contents.Objects = append(contents.Objects, f.Objects...)
		contents.Documents = append(contents.Documents, f.Documents...)
		contents.Complete = append(contents.Complete, f.completes(len(gaps) == 0)...)
		if len(f.Blocks) > 0 || f.scan != nil {
			contents.Files = append(contents.Files, f.File)
		}
		if f.scan != nil {
			contents.Logs = append(contents.Logs, f.scan.Log)
		}
	}
	g := graph.New(contents)
	g.Collection = collectionOf(roots)
	g.Gaps = gaps
	if g.Start.IsZero() {
		g.Start = newestTime(g)
		g.End, g.TimeInferred = g.Start, true
	}
	for _, f := range files {
		if f.scan != nil {
			f.scan.Settle(g.End)
		}
	}
	return g
}

// completes returns the scopes of which the file proves that every object was collected.
func (f *file) completes(wholeGather bool) []graph.Scope {
	var scopes []graph.Scope
	if f.meaning.Exhaustive && f.err == nil {
		for _, kind := range f.Listed {
			scopes = append(scopes, graph.Scope{Kind: kind, Namespace: f.meaning.Namespace})
		}
	}
	if f.image == "openshift/must-gather" && wholeGather {
		for _, kind := range layout.GatheredEverywhere() {
			scopes = append(scopes, graph.Scope{Kind: kind})
		}
	}
	return scopes
}

// collectionOf takes the time from the cluster's own clock: from the first root that has data, with
// those of the same run. The timestamp in a gather's outer directory is the workstation's.
func collectionOf(roots []*root) graph.Collection {
	collection := graph.Collection{Collector: layout.LooseFiles}
	for _, r := range roots {
		if r.collector == "" || r.collector == layout.LooseFiles {
			continue
		}
		if collection.Collector == layout.LooseFiles || r.collector == layout.MustGather {
			collection.Collector = r.collector
		}
		switch {
		case collection.Start.IsZero():
			collection.Start, collection.End = r.start, r.end
		case r.start.After(collection.Start) && r.start.Before(collection.End.Add(sameRunSlack)) && r.end.After(collection.End):
			collection.End = r.end
		}
	}
	for _, r := range roots {
		if collection.Start.IsZero() {
			collection.Start, collection.End = r.start, r.end
		}
	}
	return collection
}

// newestTime stands in for a missing timestamp. It trusts heartbeats and events first, then the
// conditions that the platform's own controllers write, and only then any other object.
func newestTime(g *graph.Graph) time.Time {
	var newest time.Time
	see := func(times ...time.Time) {
		newest = slices.MaxFunc(append(times, newest), time.Time.Compare)
	}
	seeConditions := func(kinds ...graph.Kind) {
		for _, kind := range kinds {
			for _, object := range g.List(kind) {
				see(object.Created())
				for _, condition := range object.Conditions() {
					see(condition.Since(), condition.LastHeartbeatTime.UTC())
				}
			}
		}
	}
	for _, event := range g.List(graph.Event) {
		see(event.Time("lastTimestamp"), event.Created())
	}
	for _, lease := range g.List(graph.Lease) {
		see(lease.Time("spec", "renewTime"))
	}
	seeConditions(graph.Node, graph.ClusterVersion, graph.ClusterOperator, graph.Pod)
	if newest.IsZero() {
		seeConditions(g.Kinds()...)
	}
	return newest
}
