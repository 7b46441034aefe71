package storage

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func clausesOf(binding cluster.Binding) string {
	return prose.List(list.Map(binding.Conflicts, func(c cluster.Conflict) string { return c.Clause }), len(binding.Conflicts))
}

// mentionNearestVolume adds the volume that almost matches to a diagnosis that has a cause of its own.
func (p pvcGroup) mentionNearestVolume(g *graph.Graph, d *analyzers.Diagnosis) {
	if binding, found := p.NearestVolume(g); found {
		d.Summary += fmt.Sprintf(" It cannot bind to %s because %s.", binding.Volume, clausesOf(binding))
		d.Evidence = append(d.Evidence, conflictEvidence(binding))
	}
}

func conflictEvidence(binding cluster.Binding) graph.Evidence {
	if field := binding.Conflicts[0].Field; binding.Volume.Has("spec", field) {
		return binding.Volume.Evidence("spec", field).Noting(binding.Volume.String())
	}
	return binding.Volume.Evidence("metadata", "name")
}

// explainBinding says why no existing volume is bound to the PVCs, and reports whether the input shows that.
func (p pvcGroup) explainBinding(g *graph.Graph, d *analyzers.Diagnosis) bool {
	named := p.Text("spec", "volumeName")
	_, presence := g.Lookup(graph.Ref{Kind: graph.PV, Name: named})
	binding, found := p.NearestVolume(g)
	switch {
	case found:
		d.Title = fmt.Sprintf("%s cannot bind to %s because %s", p, binding.Volume, binding.Conflicts[0].Clause)
		d.Summary = fmt.Sprintf("%s comes closest to the PVC, but %s.", binding.Volume, clausesOf(binding))
		d.Evidence = append(d.Evidence, conflictEvidence(binding))
		d.Remedy = "Create a volume that matches the PVC, or create the PVC again with values that the volume meets. The PVC holds no data yet."
		if binding.Has("claimRef") && binding.Volume.Text("status", "phase") == "Released" {
			d.Remedy = "If this PVC should get the data that is on the volume, check that the volume's reclaim policy is Retain, " +
				"and then remove uid and resourceVersion from its spec.claimRef and make it name this PVC. Otherwise, create another volume."
		}
	case named != "" && presence == graph.Absent:
		d.Title = fmt.Sprintf("%s requests PersistentVolume %s, which does not exist", p, named)
		d.Summary = "A PVC that sets spec.volumeName binds to no other volume, and none is provisioned for it. A PVC that was copied or restored keeps this field."
		d.Remedy = "Create the PersistentVolume, or create the PVC again without spec.volumeName to get a new, empty volume."
	case named == "" && !p.Shows("spec", "resources") && p.HasMatch(g):
		describeHiddenRequest(g, p, d)
	case named == "" && p.Provisioner == volume.NoProvisioner && g.Complete(graph.PV, "") && !p.HasMatch(g):
		d.Title = fmt.Sprintf("StorageClass %s has no free volume for %s", p.Class, p)
		d.Summary = "The StorageClass does not provision volumes, and none of its PersistentVolumes is Available."
		d.Remedy = "Add a PersistentVolume, or a disk for the operator that creates them. A Released volume is not used again until it has been cleaned up."
		if taken := cluster.Bindings(g, p.Object); len(taken) > 0 && taken[0].Has("claimRef") && !taken[0].Has("storageClassName") {
			d.Summary += fmt.Sprintf(" The PVC cannot bind to %s because %s.", taken[0].Volume, clausesOf(taken[0]))
			d.Evidence = append(d.Evidence, conflictEvidence(taken[0]))
		}
	default:
		return false
	}
	return true
}

// describeHiddenRequest is for pasted text, in which the client does not print the size, the access modes or the selector of a pending PVC.
func describeHiddenRequest(g *graph.Graph, p pvcGroup, d *analyzers.Diagnosis) {
	pv := cluster.Bindings(g, p.Object)[0].Volume
	modes, _ := graph.Field[[]string](pv, "spec", "accessModes")
	offer := pv.Text("spec", "capacity", "storage") + " with access mode " + prose.List(modes, len(modes))
	d.Title = fmt.Sprintf("%s requests a capacity, an access mode or labels that %s (%s) does not match", p, pv, offer)
	d.Summary = fmt.Sprintf("%s is free and has the PVC's StorageClass, so the two differ in something else. "+
		"The text does not show what the PVC requests.", pv)
	d.Remedy = "Compare the size, the access modes and the selector of the PVC with the volume. " +
		"Then create a volume that matches the PVC, or create the PVC again with values that the volume meets."
	d.Evidence, d.Suspected = append(d.Evidence, pv.Evidence("spec", "capacity").Noting(pv.String())), true
	d.Confirm = cluster.Command(g, "get", p.Ref) + " -o yaml"
}
