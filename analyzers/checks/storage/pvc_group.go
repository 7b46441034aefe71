package storage

import (
	"fmt"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

type unboundKey struct{}

func unboundPVCs(g *graph.Graph) []volume.PendingClaim {
	return graph.Memo(g, unboundKey{}, func() []volume.PendingClaim {
		var pvcs []volume.PendingClaim
		for _, pvc := range g.List(graph.PVC) {
			if pvc.Text("status", "phase") != "Pending" || !pvc.Deleted().IsZero() || volume.IsBeingPopulated(g, pvc) {
				continue
			}
			if pending := volume.AsPending(g, pvc); pending.IsStuck(g) {
				pvcs = append(pvcs, pending)
			}
		}
		return pvcs
	})
}

// groupKey groups PVCs by StorageClass. Those that are Pending for an unknown reason are grouped within a namespace.
func groupKey(pvc volume.PendingClaim) string {
	if pvc.Reason == volume.Unexplained {
		return pvc.Namespace + "/class/" + pvc.Class
	}
	return "class/" + pvc.Class
}

// pvcGroup is the PVCs with one key and reason. The embedded PVC is the first that has an error, or else the first.
type pvcGroup struct {
	volume.PendingClaim
	all []volume.PendingClaim
}

func pendingFor(reason volume.PendingReason) func(*analyzers.Pass) []pvcGroup {
	return func(pass *analyzers.Pass) []pvcGroup {
		all := unboundPVCs(pass.Graph)
		if reason == volume.Unexplained && slices.ContainsFunc(all, func(pvc volume.PendingClaim) bool { return pvc.Reason > volume.NoConsumer }) {
			pass.Superseded()
		}
		groups := list.GroupBy(list.Filter(all, func(pvc volume.PendingClaim) bool { return pvc.Reason == reason }), groupKey)
		return list.Map(groups, func(group []volume.PendingClaim) pvcGroup {
			return pvcGroup{group[max(0, slices.IndexFunc(group, volume.PendingClaim.ProvisioningFailed))], group}
		})
	}
}

func (p pvcGroup) String() string {
	if len(p.all) > 1 {
		return fmt.Sprintf("PVC %s and %d more", p.Path(), len(p.all)-1)
	}
	return "PVC " + p.Path()
}

// diagnosis adds the PVCs, their evidence and the pods that wait for them.
func (p pvcGroup) diagnosis(g *graph.Graph, d analyzers.Diagnosis) analyzers.Diagnosis {
	d.Key, d.Subjects = groupKey(p.PendingClaim), []graph.Ref{p.Ref}
	if p.Logged.Log != nil {
		d.Evidence = slices.Insert(d.Evidence, 0, p.Logged.Evidence().Noting("The provisioner's log"))
	}
	if p.Event.Object != nil {
		d.Evidence = append(d.Evidence, p.Event.MessageEvidence(""))
	}
	for _, pvc := range p.all {
		d.Subjects, d.Affects, d.Since = append(d.Subjects, pvc.Ref), append(d.Affects, volume.PodsUsing(g, pvc.Ref)...), graph.Earliest(d.Since, pvc.Created())
		d.Evidence = append(d.Evidence, pvc.Evidence("status", "phase").Noting(pvc.String()))
	}
	if d.Affects = list.Distinct(d.Affects); len(d.Affects) > 0 {
		d.Summary += fmt.Sprintf(" %s %s cannot start without a volume.", prose.Choose(len(d.Affects), "Pod", "Pods"), prose.List(cluster.Paths(d.Affects), 3))
	}
	if slices.ContainsFunc(d.Affects, func(pod graph.Ref) bool { return cluster.Down(g, pod).Possibly() }) {
		d.Severity = finding.Critical
	}
	// A PVC that has no error and might be new can still get its volume.
	mayBind := p.Reason == volume.Unexplained || p.Reason == volume.NotProvisioned && !p.ProvisioningFailed()
	d.Suspected = d.Suspected || mayBind && !d.Since.IsZero() && cluster.Elapsed(p, d.Since, volume.Grace) != cluster.Yes
	return d
}
