package storage

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/volume"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const capacityKind graph.Kind = "CSIStorageCapacity.storage.k8s.io"

func pvcExceedsCapacity() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "storage/pvc-exceeds-capacity",
		Title:       "The storage has no room for a PVC",
		Explanation: "The PVC is larger than any volume for which its driver reports room, so the scheduler does not place its pod.",
		Remedy:      "Add capacity to the storage behind the StorageClass, or create the PVC again with a smaller size. The PVC holds no data yet.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(capacityKind).IfPresent(), analyzers.Kind(graph.PVC).IfPresent()},
		Reads:       []graph.Kind{graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, pvc := range pass.List(graph.PVC) {
				if pvc.Text("status", "phase") == "Pending" && pvc.Text("spec", "volumeName") == "" {
					compareWithCapacity(pass, pvc)
				}
			}
		},
	}
}

func compareWithCapacity(pass *analyzers.Pass, pvc *graph.Object) {
	// The scheduler considers the capacity only for some drivers, and its message shows that it does here.
	unscheduled := list.Filter(volume.PodsUsing(pass.Graph, pvc.Ref), func(pod graph.Ref) bool {
		return strings.Contains(pass.Get(pod).Condition("PodScheduled").Message, "did not have enough free storage")
	})
	if len(unscheduled) == 0 {
		return
	}
	class := pvc.Text("spec", "storageClassName")
	request, _ := graph.Field[resource.Quantity](pvc, "spec", "resources", "requests", "storage")
	largest, evidence, found := largestVolume(pass, class)
	if !found || largest.Cmp(request) >= 0 {
		return
	}
	pass.Report(analyzers.Diagnosis{
		Title: "StorageClass " + class + " has no room for " + pvc.String(),
		Summary: "The PVC requests " + request.String() + ", but the largest volume for which the driver reports room is " + largest.String() +
			", so " + unscheduled[0].String() + " cannot be scheduled.",
		Commands: []string{cluster.Client(pass.Graph) + " get csistoragecapacities -A -o yaml"},
		Subjects: []graph.Ref{pvc.Ref}, Affects: unscheduled,
		Evidence: []graph.Evidence{evidence, pvc.Evidence("spec", "resources", "requests", "storage").Noting(pvc.String())},
	})
}

// largestVolume prefers maximumVolumeSize to capacity, as the scheduler does.
func largestVolume(pass *analyzers.Pass, class string) (largest resource.Quantity, evidence graph.Evidence, found bool) {
	for _, capacity := range pass.List(capacityKind) {
		field := "capacity"
		if capacity.Has("maximumVolumeSize") {
			field = "maximumVolumeSize"
		}
		size, known := graph.Field[resource.Quantity](capacity, field)
		if known && capacity.Text("storageClassName") == class && (!found || size.Cmp(largest) > 0) {
			largest, evidence, found = size, capacity.Evidence(field).Noting(capacity.String()), true
		}
	}
	return largest, evidence, found
}
