package readiness

import (
	"fmt"
	"slices"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
)

func (u update) pools() finding.Gate {
	const name = "Machine config pools"
	if !u.Collected(graph.MachineConfigPool) {
		if cluster.ContextOf(u.Graph).Hosted {
			return gate(name, finding.Go, "A hosted cluster has no machine config pools. Its node pools are updated from the management cluster.")
		}
		return lacking(name, "MachineConfigPool objects", "oc get machineconfigpools -o yaml > pools.yaml")
	}
	var found objections
	for _, pool := range cluster.Pools(u.Graph) {
		switch {
		case pool.Degraded():
			found.add(finding.NoGo, "Pool "+pool.Name+" is degraded.", pool.ConditionEvidence("Degraded"))
		case pool.Machines == 0 && pool.Has("status", "machineCount"):
		case pool.Paused() && pool.Name == "master":
			found.add(finding.NoGo, "Pool master is paused, and no update can finish until it is unpaused.", pool.Evidence("spec", "paused"))
		case pool.Paused():
			found.add(finding.Caution, "Pool "+pool.Name+" is paused, so its nodes are not updated until it is unpaused.", pool.Evidence("spec", "paused"))
		case pool.Updating():
			found.add(finding.Caution, "Pool "+pool.Name+" is still updating.", pool.ConditionEvidence("Updating"))
		}
	}
	if len(found) > 0 {
		return found.gate(name, "")
	}
	return gate(name, finding.Go, "No pool is paused, degraded or updating.")
}

func (u update) disruptionBudgets() finding.Gate {
	const name = "Pod disruption budgets"
	if cluster.ContextOf(u.Graph).SingleNode {
		return gate(name, finding.Go, "A single-node cluster is not drained during an update.")
	}
	if found := slices.Concat(u.exhaustedPDBs(), u.pdbsInAlerts()); len(found) > 0 {
		return found.gate(name, "A node that runs such a pod cannot be drained. Make the pods healthy, add a replica, or relax the PodDisruptionBudget.")
	}
	const allowed = "No PodDisruptionBudget in the input would block a drain"
	beyondPlatform := slices.ContainsFunc(u.List(graph.PDB), func(pdb *graph.Object) bool { return !cluster.IsPlatformNamespace(pdb.Namespace) })
	switch {
	case beyondPlatform || u.Complete(graph.PDB, ""):
		return gate(name, finding.Go, allowed+".")
	case u.hasAlerts():
		return gate(name, finding.Go, allowed+", and no alert reports one that would.")
	}
	return lacking(name, "the PodDisruptionBudgets of the application namespaces", "oc get poddisruptionbudgets -A -o yaml > poddisruptionbudgets.yaml")
}

func (u update) exhaustedPDBs() (found objections) {
	for _, object := range u.List(graph.PDB) {
		switch pdb := cluster.AsPDB(object); {
		case pdb.BlocksDrain(u.Graph):
			found.add(finding.NoGo, pdb.Path()+" allows no disruption, even when all of its pods are healthy.", pdb.AllowanceEvidence())
		case pdb.Exhausted() && !pdb.LiftedForDrains():
			detail := fmt.Sprintf("%s allows no disruption now, with %d of its %d pods healthy.", pdb.Path(), pdb.Healthy, pdb.Expected)
			found.add(finding.Caution, detail, pdb.AllowanceEvidence())
		}
	}
	return found
}

// pdbsInAlerts covers the namespaces that were not collected.
func (u update) pdbsInAlerts() (found objections) {
	for _, alert := range cluster.FiringAlerts(u.Graph) {
		pdb := graph.Ref{Kind: graph.PDB, Namespace: alert.Labels["namespace"], Name: alert.Labels["poddisruptionbudget"]}
		atLimit := alert.Name() == "PodDisruptionBudgetAtLimit" || alert.Name() == "PodDisruptionBudgetLimit"
		if atLimit && u.Get(pdb) == nil && !cluster.NamesLiftedPDB(pdb) {
			found.add(finding.NoGo, pdb.Path()+" allows no disruption, according to the alert "+alert.Name()+".", alert.Evidence())
		}
	}
	return found
}
