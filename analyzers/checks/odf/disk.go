package odf

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func diskNotUsable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "odf/disk-not-usable",
		Title: "No OSD is created on a disk",
		Explanation: "Rook creates an OSD only on an empty disk. If the disk holds a file system, partitions or the data of another Ceph cluster, " +
			"the job that prepares it fails, or skips the disk and completes without an error.",
		Remedy:   "Check that these are the disks that were meant for this cluster, and that nothing on them is still needed. Otherwise, provide empty disks.",
		Severity: finding.Critical,
		References: []finding.Reference{
			{Title: "Rook: Ceph common issues", URL: "https://github.com/rook/rook/blob/master/Documentation/Troubleshooting/ceph-common-issues.md"},
		},
		Needs: []analyzers.Need{analyzers.Kind(graph.Pod).IfPresent()},
		Reads: []graph.Kind{analyzers.AnyKind},
		Run:   analyzers.ForEach(refusedDisks, describeDisks),
	}
}

// refusedDisk is the line with which a job that prepares an OSD refused its disk.
type refusedDisk struct {
	pod  cluster.Pod
	line graph.LogLine
	// reason is empty for a disk of another Ceph cluster.
	reason string
}

var refusal = lazy.Regexp(`osd\.?\d+: \S+ (?:belonging to|running on) a different ceph cluster|` +
	`skipping device "[^"]+"(?: because (it contains a filesystem "[^"]+")|: \[(.+)\])`)

func refusedDisks(pass *analyzers.Pass) [][]refusedDisk {
	var disks []refusedDisk
	for _, object := range list.Filter(pass.List(graph.Pod), named([]string{preparePods})) {
		pod := cluster.AsPod(object)
		if disk, found := refusalIn(pass.Graph, pod); found && !hasOSD(pass.Graph, pod) {
			disks = append(disks, disk)
		}
	}
	return list.GroupBy(disks, refusedDisk.key)
}

func (r refusedDisk) key() string {
	if r.reason == "" {
		return r.pod.Namespace + "/other-cluster"
	}
	return r.pod.Namespace + "/not-empty"
}

// refusalIn reads the log however old it is, because the job does not run again by itself.
func refusalIn(g *graph.Graph, pod cluster.Pod) (disk refusedDisk, found bool) {
	for _, log := range g.PodLogs(pod.Ref) {
		for _, line := range log.Tail() {
			if match := refusal().FindStringSubmatch(line.Text); match != nil && (!found || disk.reason != "") {
				disk, found = refusedDisk{pod, line, match[1] + strings.ReplaceAll(match[2], `"`, "")}, true
			}
		}
	}
	return disk, found
}

// hasOSD reports whether an OSD runs on the PVC of a job or, if the job has none, on its node.
func hasOSD(g *graph.Graph, job cluster.Pod) bool {
	const pvcLabel = "ceph.rook.io/pvc"
	return slices.ContainsFunc(podsNamed(g, job.Namespace, osdPods), func(osd cluster.Pod) bool {
		return !strings.HasPrefix(osd.Name, preparePods) && osd.Label(pvcLabel) == job.Label(pvcLabel) && cluster.NodeOf(osd.Object) == cluster.NodeOf(job.Object)
	})
}

func describeDisks(pass *analyzers.Pass, disks []refusedDisk) analyzers.Diagnosis {
	first := disks[0]
	nodes := list.Distinct(list.Map(disks, func(disk refusedDisk) string { return cluster.NodeOf(disk.pod.Object).Name }))
	d := analyzers.Diagnosis{
		Key:   first.key(),
		Title: "No OSD is created on " + prose.Choose(len(disks), "a disk that still belongs", "disks that still belong") + " to an earlier Ceph cluster",
		Summary: "Rook found the BlueStore label of a different Ceph cluster, which is usually left from an earlier installation, " +
			"and does not overwrite it until the disk is wiped.",
		Remedy:  "Check that these are the disks that were meant for this cluster, and that nothing on them is still needed.",
		Caution: "Do not wipe a disk if its data has to be recovered, or if it belongs to a cluster that is still in use.",
		Actions: []analyzers.Action{{
			Text:  "If the data is not needed, wipe each disk completely, including the BlueStore labels, and then restart the rook-ceph-operator pod.",
			Loses: "everything on those disks", Risks: analyzers.RestartsPod,
		}},
		Affects: append(dependentResources(pass.Graph), cluster.Refs(pass.ListIn(cephClusterKind, first.pod.Namespace))...),
	}
	if first.reason != "" {
		d.Title = "No OSD is created on " + prose.Choose(len(disks), "a disk that Rook", "disks that Rook") + " cannot use: " + first.reason
		d.Summary = "Rook needs a raw disk without partitions, LVM or a file system. It skipped the disk for this reason: " + first.reason + "."
	}
	d.Summary += " This affects " + prose.Choose(len(nodes), "node ", "nodes ") + prose.List(nodes, 3) + "."
	for _, disk := range disks {
		d.Subjects = append(d.Subjects, disk.pod.Ref, cluster.StableOwner(pass.Graph, disk.pod.Ref))
		d.Evidence = append(d.Evidence, disk.line.Evidence().Noting("The log of "+disk.pod.String()))
	}
	return d
}
