package etcd

import (
	"cmp"
	"fmt"
	"strconv"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const (
	// Large, healthy clusters hold tens of thousands of Secrets, pods and events.
	manyObjects    = 50_000
	tooManyObjects = 150_000
	largeKindBytes = gibibyte

	findCreator = "Count the objects in each namespace to find out what creates them, and stop it from creating more."
)

func objectCountHigh() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "etcd/object-count-high",
		Title:       "etcd holds too many objects of one kind",
		Explanation: "Very many or very large objects of one kind fill the database. Each request that lists them costs etcd and the API servers time and memory.",
		Remedy:      findCreator + " Then take an etcd backup, delete the objects that are not needed, and defragment etcd.",
		Severity:    finding.Info,
		Needs:       []analyzers.Need{analyzers.Document(graph.EtcdInfo)},
		Run: func(pass *analyzers.Pass) {
			if _, collected := cluster.EtcdKinds(pass.Graph); collected {
				reportLargeKinds(pass)
				return
			}
			pass.NotChecked("the etcd_info directory has no object_count.json, which only OpenShift 4.14 and later collect, in releases after July 2024; "+
				"read the counts from the API server's metrics yourself, because mgtriage cannot analyze them",
				cluster.CountObjectsCommand)
		},
	}
}

// largeKinds returns the kinds that take much of the database, with the most numerous first.
func largeKinds(g *graph.Graph) []cluster.EtcdKind {
	kinds, _ := cluster.EtcdKinds(g)
	return list.Filter(kinds, func(k cluster.EtcdKind) bool { return k.Count >= manyObjects || k.Bytes() >= largeKindBytes })
}

// nameLargestKind says in the finding about a full database what fills it.
func nameLargestKind(pass *analyzers.Pass, d *analyzers.Diagnosis) {
	if kinds := largeKinds(pass.Graph); len(kinds) > 0 {
		d.Summary += fmt.Sprintf(" It holds %d %s.", kinds[0].Count, kinds[0].Name)
		d.Remedy, d.Evidence = findCreator, append(d.Evidence, kinds[0].Evidence())
	}
}

func reportLargeKinds(pass *analyzers.Pass) {
	kinds := largeKinds(pass.Graph)
	if len(kinds) == 0 {
		return
	}
	// The finding about the full database names the largest kind, and its remedy also disarms the alarm.
	if members, _ := alarmed(cluster.EtcdInfoOf(pass.Graph), cluster.EtcdNoSpace); len(members) > 0 {
		pass.Superseded()
		return
	}
	d := analyzers.Diagnosis{
		Title:    fmt.Sprintf("etcd holds %d %s", kinds[0].Count, kinds[0].Name),
		Remedy:   findCreator,
		Actions:  afterBackup(deleteUnneededObjects(), defragment(pass.Graph)),
		Subjects: []graph.Ref{databaseRef()},
		Table:    &finding.Table{Columns: []string{"Kind", "Objects", "Size"}},
	}
	for _, kind := range kinds {
		if kind.Count >= tooManyObjects || kind.Bytes() >= largeKindBytes {
			d.Severity = finding.Warning
		}
		d.Table.Rows = append(d.Table.Rows, []string{kind.Name, strconv.FormatInt(kind.Count, 10), cmp.Or(kind.Size, "-")})
		d.Evidence = append(d.Evidence, kind.Evidence())
	}
	pass.Report(d)
}
