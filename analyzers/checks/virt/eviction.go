package virt

import (
	"cmp"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const (
	whyNotEvicted = "A virtual machine whose evictionStrategy is LiveMigrate refuses to be evicted until it has moved to another node. " +
		"If it cannot be migrated, its node can never be drained, and updates stall."
	allowEviction = "If a drain may shut the virtual machine down, set its evictionStrategy to LiveMigrateIfPossible or None."
)

func blocksDrain() analyzers.Analyzer {
	return evictionCheck(true, analyzers.Analyzer{
		ID: "virt/vm-blocks-drain", Title: "A virtual machine that cannot be migrated blocks the drain of its node", Severity: finding.Critical,
	})
}

func notMigratable() analyzers.Analyzer {
	return evictionCheck(false, analyzers.Analyzer{
		ID: "virt/vm-not-migratable", Title: "A virtual machine cannot be migrated, and will block the drain of its node", Severity: finding.Warning,
		Role: analyzers.Risk,
	})
}

func evictionCheck(draining bool, check analyzers.Analyzer) analyzers.Analyzer {
	check.Explanation, check.Remedy = whyNotEvicted, "Remove what keeps the virtual machine from being migrated. "+allowEviction
	check.References = []finding.Reference{finding.Runbook("openshift-virtualization-operator/VMCannotBeEvicted")}
	check.Needs, check.Reads = needs(graph.VirtualMachine, graph.VirtualMachineInstance), []graph.Kind{analyzers.AnyKind}
	check.Run = func(pass *analyzers.Pass) {
		for _, m := range machines(pass.Graph) {
			if m.refusesEviction(pass.Graph) && m.isBeingDrained(pass.Graph) == draining {
				pass.Report(describeObstacle(pass.Graph, m, draining))
			}
		}
	}
	return check
}

func (m machine) refusesEviction(g *graph.Graph) bool {
	migratable, _ := m.condition("LiveMigratable")
	if status, _ := m.status(); !migratable.False() || status != "Running" && status != "Paused" {
		return false
	}
	strategy := setting[string](m, "evictionStrategy")
	for _, hco := range g.List("HyperConverged.hco.kubevirt.io") {
		strategy = cmp.Or(strategy, hco.Text("spec", "evictionStrategy"))
	}
	return strategy == "LiveMigrate"
}

func (m machine) isBeingDrained(g *graph.Graph) bool {
	node := g.Get(m.node())
	return node != nil && cluster.AsNode(node).Cordoned()
}

// waitingForEviction returns what waits for a machine to leave its node.
func (m machine) waitingForEviction(g *graph.Graph) []graph.Ref {
	refs := []graph.Ref{m.node()}
	for _, edge := range g.EdgesInto(m.instance.Ref, graph.PDB) {
		refs = append(refs, edge.From)
	}
	return refs
}

func describeObstacle(g *graph.Graph, m machine, draining bool) analyzers.Diagnosis {
	migratable, holder := m.condition("LiveMigratable")
	obstacles := tables().Obstacles
	obstacle := obstacles[max(0, slices.IndexFunc(obstacles, func(row advice) bool { return row.Key == "" || prose.ContainsAny(migratable.Message, row.Key) }))]
	d := analyzers.Diagnosis{
		Key:      obstacle.Key,
		Title:    m.main().String() + " cannot be live migrated because " + obstacle.Cause,
		Summary:  whyNotEvicted + prose.Quoting("KubeVirt reports", migratable.Message),
		Remedy:   obstacle.Remedy + " " + allowEviction,
		Subjects: cluster.Refs(m.objects()), Evidence: []graph.Evidence{holder.ConditionEvidence("LiveMigratable")},
	}
	if draining {
		d.Key = m.node().Name + "/" + d.Key
		d.Title = m.main().String() + " blocks the drain of " + m.node().Name + ": it cannot be live migrated because " + obstacle.Cause
		d.Affects, d.Evidence = m.waitingForEviction(g), append(d.Evidence, g.Get(m.node()).Evidence("spec", "unschedulable").Noting(m.node().String()))
		d.Caution = "Do not force the drain or delete the virt-launcher pod, because that powers the virtual machine off without warning."
		d.Actions = []analyzers.Action{{
			Text: "To let the present drain go on, ask its owner to shut down the virtual machine and then start it again.", Risks: analyzers.RestartsPod,
		}}
	}
	return d
}
