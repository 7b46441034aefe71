// Package odf checks OpenShift Data Foundation, and the Ceph clusters that Rook runs for it.
package odf

import (
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const (
	cephClusterKind    graph.Kind = "CephCluster.ceph.rook.io"
	storageClusterKind graph.Kind = "StorageCluster.ocs.openshift.io"

	osdPods     = "rook-ceph-osd-"
	preparePods = "rook-ceph-osd-prepare-"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return append(list.Map(conditions(), (*condition).analyzer), diskNotUsable(), reconcileFailing())
}

// podsNamed returns the pods of a namespace whose names start with one of the prefixes.
func podsNamed(g *graph.Graph, namespace string, prefixes ...string) []cluster.Pod {
	return list.Map(list.Filter(g.ListIn(graph.Pod, namespace), named(prefixes)), cluster.AsPod)
}

func named(prefixes []string) func(*graph.Object) bool {
	return func(object *graph.Object) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(object.Name, prefix) })
	}
}

// daemons returns the workloads and PVCs whose names start with one of the prefixes, and their pods that do not work.
func daemons(g *graph.Graph, namespace string, prefixes ...string) []graph.Ref {
	var refs []graph.Ref
	for _, kind := range []graph.Kind{graph.Deployment, graph.StatefulSet, graph.Job, graph.PVC} {
		refs = append(refs, cluster.Refs(list.Filter(g.ListIn(kind, namespace), named(prefixes)))...)
	}
	for _, pod := range podsNamed(g, namespace, prefixes...) {
		if pod.Ready() != cluster.Yes {
			refs = append(refs, pod.Ref, cluster.StableOwner(g, pod.Ref))
		}
	}
	return refs
}

// dependentResources returns the custom resources that need a working Ceph cluster.
func dependentResources(g *graph.Graph) []graph.Ref {
	groups := []string{"ceph.rook.io", "ocs.openshift.io", "odf.openshift.io", "noobaa.io", "objectbucket.io"}
	var refs []graph.Ref
	for _, kind := range g.Kinds() {
		if kind != cephClusterKind && slices.Contains(groups, kind.Group()) {
			refs = append(refs, cluster.Refs(g.List(kind))...)
		}
	}
	return refs
}

// consumers returns the PVCs of the Ceph CSI drivers whose names contain a text, and what uses them.
// It leaves out what was already failing well before the given time.
func consumers(g *graph.Graph, driver string, since time.Time) []graph.Ref {
	const slack = time.Hour
	var refs []graph.Ref
	for _, pvc := range g.List(graph.PVC) {
		provisioner := pvc.Annotation("volume.kubernetes.io/storage-provisioner")
		if class := g.Get(graph.Ref{Kind: graph.StorageClass, Name: cluster.StorageClassOf(pvc)}); class != nil {
			provisioner = class.Text("provisioner")
		}
		if !strings.Contains(provisioner, driver) {
			continue
		}
		refs = append(refs, pvc.Ref)
		for _, edge := range g.EdgesInto(pvc.Ref, graph.Pod, graph.VirtualMachine, graph.VirtualMachineInstance, graph.DataVolume) {
			if ready := g.Get(edge.From).Condition("Ready"); !ready.False() || ready.Since().IsZero() || ready.Since().After(since.Add(-slack)) {
				refs = append(refs, edge.From)
			}
		}
	}
	return refs
}
