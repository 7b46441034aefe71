package storage

import (
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const checkDiskInUse = "Check whether the disk is still attached to a node or has snapshots."

func pvNotReclaimed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "storage/pv-not-reclaimed",
		Title: "A released volume cannot be reclaimed",
		Explanation: "The volume's PVC has been deleted and its reclaim policy is Delete or Recycle, but the volume is Failed or stays Released. " +
			"A Released volume with the Retain policy is normal and is not reported.",
		Remedy:   checkDiskInUse,
		Severity: finding.Warning,
		Needs:    needs(graph.PV),
		Reads:    []graph.Kind{graph.Event},
		Run: func(pass *analyzers.Pass) {
			for _, pv := range pass.List(graph.PV) {
				if phase := pv.Text("status", "phase"); phase == "Failed" || phase == "Released" && reclaimPolicy(pv) == "Delete" {
					reportUnreclaimed(pass, pv, phase)
				}
			}
		},
	}
}

func reclaimPolicy(pv *graph.Object) string { return pv.Text("spec", "persistentVolumeReclaimPolicy") }

func reportUnreclaimed(pass *analyzers.Pass, pv *graph.Object, phase string) {
	class, message := pv.Text("spec", "storageClassName"), pv.Text("status", "message")
	evidence := []graph.Evidence{pv.Evidence("status", "phase").Noting(pv.String())}
	if message != "" {
		evidence = append(evidence, pv.Evidence("status", "message"))
	}
	stuck := phase == "Failed" || pv.Age(pv.Time("status", "lastPhaseTransitionTime")) > time.Hour
	// Deleting a volume fails once or twice while the disk is still being detached.
	if event, found := cluster.Events(pass.Graph).About(pv.Ref).Reason("VolumeFailedDelete").Newest(); found {
		message, evidence = event.Message(), append(evidence, event.MessageEvidence(""))
		stuck = stuck || cluster.Elapsed(event, event.First(), volume.Grace).Possibly()
	}
	if !stuck {
		return
	}
	volumes := "without a StorageClass"
	if class != "" {
		volumes = "of StorageClass " + class
	}
	pass.Report(analyzers.Diagnosis{
		Key:   "class/" + class,
		Title: "Released volumes " + volumes + " are not reclaimed",
		Summary: "The PVC of PersistentVolume " + pv.Name + " was deleted, but the volume could not be removed, so its storage is still allocated." +
			prose.Quoting("The error is", innermostError(message)),
		Remedy:   checkDiskInUse,
		Actions:  []analyzers.Action{{Text: "If no driver manages the volume, delete the disk and then the PersistentVolume.", Loses: "the data on the disk"}},
		Subjects: []graph.Ref{pv.Ref},
		Evidence: evidence,
	})
}
