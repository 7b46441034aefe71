package cluster

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/graph"
)

// PDB is a view of a PodDisruptionBudget, with its status.
type PDB struct {
	*graph.Object `json:"-"`

	Allowed  int `json:"disruptionsAllowed"`
	Healthy  int `json:"currentHealthy"`
	Required int `json:"desiredHealthy"`
	Expected int `json:"expectedPods"`
}

// AsPDB returns the view of a PodDisruptionBudget.
func AsPDB(object *graph.Object) PDB {
	pdb, _ := graph.Field[PDB](object, "status")
	pdb.Object = object
	return pdb
}

// Exhausted reports whether the PDB covers pods and lets none of them be evicted now.
func (p PDB) Exhausted() bool { return p.Allowed == 0 && p.Expected > 0 }

// BlocksDrain reports whether the PDB would stop a drain even with all of its pods healthy.
func (p PDB) BlocksDrain(g *graph.Graph) bool {
	// The platform's operators add and remove the pods under their PDBs as nodes come and go.
	adjusting := IsPlatformNamespace(p.Namespace) && (p.Healthy < p.Expected || p.Required > p.Expected)
	return p.Exhausted() && p.Required >= p.Expected && !adjusting && !p.LiftedForDrains() && !ContextOf(g).SingleNode
}

// LiftedForDrains recognises the PDBs with which KubeVirt, Rook, Longhorn and CloudNativePG
// hold a drain only until they have moved a virtual machine, data or a primary.
func (p PDB) LiftedForDrains() bool {
	return NamesLiftedPDB(p.Ref) || p.Mentions("kubevirt.io", "rook-ceph-osd", "cnpg.io")
}

// NamesLiftedPDB is LiftedForDrains for a PDB of which only the name is known.
func NamesLiftedPDB(ref graph.Ref) bool {
	return ref.Namespace == "longhorn-system" ||
		strings.HasPrefix(ref.Name, "kubevirt-disruption-budget-") || strings.HasPrefix(ref.Name, "rook-ceph-osd")
}

// Pods returns the collected pods that the PDB selects.
func (p PDB) Pods(g *graph.Graph) []*graph.Object {
	selector, _ := graph.Field[*metav1.LabelSelector](p, "spec", "selector")
	return g.Select(graph.Pod, p.Namespace, selector)
}

// AllowanceEvidence points at the number of disruptions allowed.
func (p PDB) AllowanceEvidence() graph.Evidence {
	return p.Evidence("status", "disruptionsAllowed").
		Noting(fmt.Sprintf("%s: %d of %d pods healthy, %d required", p.Ref, p.Healthy, p.Expected, p.Required))
}
