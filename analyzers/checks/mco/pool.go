package mco

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/analyzers/upgrade"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func poolsThatAre(holds func(cluster.Pool) bool) func(*analyzers.Pass) []cluster.Pool {
	return func(pass *analyzers.Pass) []cluster.Pool { return list.Filter(cluster.Pools(pass.Graph), holds) }
}

// progress is "1 of 3 nodes".
func progress(pool cluster.Pool) string {
	return fmt.Sprintf("%d of %s", pool.UpdatedMachines, prose.Count(pool.Machines, "node"))
}

func isDegraded(pool cluster.Pool) bool { return pool.Degraded() || pool.DegradedMachines > 0 }

func isOutdated(pool cluster.Pool) bool {
	empty := pool.Machines == 0 && pool.Has("status", "machineCount")
	return !empty && (pool.UpdatedMachines < pool.Machines || pool.Text("spec", "configuration", "name") != pool.Text("status", "configuration", "name"))
}

func isRollingOut(pool cluster.Pool) bool {
	return pool.Updating() && isOutdated(pool) && !pool.Paused() && !isDegraded(pool)
}

// sourceConfigs lists the MachineConfigs in the config that a pool wants ("spec") or has ("status").
func sourceConfigs(pool *graph.Object, section string) []string {
	refs, _ := graph.Field[[]corev1.ObjectReference](pool, section, "configuration", "source")
	return list.Map(refs, func(ref corev1.ObjectReference) string { return ref.Name })
}

func poolDegraded() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "mco/pool-degraded",
		Title: "A MachineConfigPool is degraded",
		Explanation: "The pool cannot render its config, or some of its nodes cannot apply it. " +
			"A degraded pool prevents a cluster update from finishing, and the next minor update from starting.",
		Remedy:   "Correct the error in the pool's NodeDegraded or RenderDegraded condition. The pool then continues automatically.",
		Severity: finding.Critical,
		Needs:    []analyzers.Need{analyzers.Kind(graph.MachineConfigPool)},
		Role:     analyzers.Symptom,
		Run:      analyzers.ForEach(poolsThatAre(isDegraded), describeDegradedPool),
	}
}

func describeDegradedPool(_ *analyzers.Pass, pool cluster.Pool) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title: pool.String() + " is degraded",
		Summary: fmt.Sprintf("The pool has updated %s, and reports %d as degraded and %d as unavailable.",
			progress(pool), pool.DegradedMachines, pool.UnavailableMachines),
		Subjects: []graph.Ref{pool.Ref},
	}
	for _, condition := range pool.Conditions() {
		if condition.True() && strings.HasSuffix(condition.Type, "Degraded") && (condition.Type != "Degraded" || condition.Message != "") {
			d.Evidence, d.Since = append(d.Evidence, pool.ConditionEvidence(condition.Type)), condition.Since()
		}
	}
	if pool.DegradedMachines > 0 {
		d.Evidence = append(d.Evidence, pool.Evidence("status", "degradedMachineCount").Noting(pool.String()))
	}
	if len(d.Evidence) == 0 {
		d.Evidence = []graph.Evidence{pool.ConditionEvidence("Degraded")}
	}
	return d
}

const checkPause = "Check whether the pool is paused on purpose, for example for a canary or a control-plane-only update."

func poolPaused() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "mco/pool-paused",
		Title: "A MachineConfigPool is paused",
		Explanation: "The nodes of a paused pool receive no new configuration and no new release. On older releases they also miss the renewed " +
			"kubelet CA. This is a warning if a change is pending or the cluster is updating, and otherwise only information.",
		Remedy:     checkPause + " Unpause it when its nodes can be rebooted.",
		Severity:   finding.Warning,
		References: []finding.Reference{finding.Runbook("machine-config-operator/MachineConfigControllerPausedPoolKubeletCA")},
		Needs:      []analyzers.Need{analyzers.Kind(graph.MachineConfigPool)},
		Role:       analyzers.Risk,
		Run:        analyzers.ForEach(poolsThatAre(cluster.Pool.Paused), describePausedPool),
	}
}

func describePausedPool(pass *analyzers.Pass, pool cluster.Pool) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:    pool.String() + " is paused",
		Remedy:   checkPause,
		Actions:  []analyzers.Action{upgrade.Unpause(pool)},
		Subjects: []graph.Ref{pool.Ref},
		Evidence: []graph.Evidence{pool.Evidence("spec", "paused").Noting(pool.String())},
	}
	switch update, updating := cluster.UpdateUnderWay(pass.Graph); {
	case isOutdated(pool):
		d.Title += " with an update pending"
		d.Summary = fmt.Sprintf("The pool has applied %s to %s, and does not continue while it is paused.", pool.Text("spec", "configuration", "name"),
			progress(pool))
		d.Evidence = append(d.Evidence, pool.Evidence("spec", "configuration", "name").Noting("The pending config"))
	case updating && pool.Machines > 0:
		d.Title += " during the update to " + update.Version
		d.Summary = "The pool's nodes stay on the old release for as long as it is paused."
	default:
		d.Severity, d.Summary = finding.Info, "No change is pending yet, but the pool's nodes will not receive the next one."
	}
	return d
}

const readUpdateLogs = "Read the log of the Machine Config Controller, and the logs of the Machine Config Daemons on the nodes that are updating."

func poolStalled() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "mco/pool-update-stalled",
		Title: "The update of a MachineConfigPool makes no progress",
		Explanation: "The pool is neither paused nor degraded. Either nodes that are not ready or cordoned already reach its maxUnavailable, " +
			"or the update has taken much longer than is normal for the pool's size.",
		Remedy:   "Recover or uncordon any nodes of the pool that are unavailable. " + readUpdateLogs,
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Kind(graph.MachineConfigPool)},
		Role:     analyzers.Symptom,
		Reads:    []graph.Kind{graph.Node, graph.Pod},
		Run: func(pass *analyzers.Pass) {
			for _, pool := range poolsThatAre(isRollingOut)(pass) {
				if d, stalled := describeStall(pass.Graph, pool); stalled {
					pass.Report(d)
				}
			}
		},
	}
}

func describeStall(g *graph.Graph, pool cluster.Pool) (d analyzers.Diagnosis, stalled bool) {
	// One round consists of a drain, which can take an hour before the node is marked as degraded, and a reboot.
	const grace, round = 30 * time.Minute, 90 * time.Minute
	since := pool.Condition("Updating").Since()
	if cluster.Elapsed(pool, since, grace) != cluster.Yes {
		return d, false
	}
	var unavailable, updating []graph.Ref
	for _, edge := range g.EdgesInto(pool.Ref, graph.Node) {
		switch node := cluster.AsNode(g.Get(edge.From)); {
		case node.Down() && !node.InTransition(g), node.Cordoned() && !node.Updating():
			unavailable = append(unavailable, node.Ref)
		case node.Updating():
			updating = append(updating, node.Ref)
		}
	}
	d = analyzers.Diagnosis{
		Title:     "The update of " + pool.String() + " has stalled",
		Summary:   "The pool has been updating" + cluster.For(pool, since) + ", and has updated " + progress(pool) + ".",
		Subjects:  []graph.Ref{pool.Ref},
		DependsOn: append(unavailable, updating...),
		Evidence:  []graph.Evidence{pool.ConditionEvidence("Updating"), pool.Evidence("status", "updatedMachineCount")},
		Since:     since,
	}
	allowed := pool.MaxUnavailable()
	if len(unavailable) >= allowed && len(updating) == 0 {
		names := prose.List(cluster.Paths(unavailable), 3)
		d.Summary += fmt.Sprintf(" Its maxUnavailable is %d, and %s %s not ready or cordoned, so it cannot start on another node.",
			allowed, names, prose.Choose(len(unavailable), "is", "are"))
		d.Actions = []analyzers.Action{{Text: "Recover or uncordon " + names + ". The pool then continues automatically.", Risks: analyzers.ChangesPlatform}}
		return d, true
	}
	d.Suspected, d.Remedy, d.Commands = true, readUpdateLogs, []string{controllerLogCommand}
	if len(updating) > 0 {
		d.Summary += " It is now updating " + prose.List(cluster.Paths(updating), 3) + "."
		d.Suspect, _ = failure.RepeatedInLog(g, func(log graph.LogSource) bool {
			return log.Container == "machine-config-daemon" && g.Get(log.PodRef()) != nil && slices.Contains(updating, cluster.NodeOf(g.Get(log.PodRef())))
		})
	}
	return d, pool.Age(since) > time.Duration(pool.UpdatedMachines/allowed+1)*round
}

func poolUpdating() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "mco/pool-updating",
		Title:       "A MachineConfigPool is rolling out a config",
		Explanation: "The pool's nodes are drained and rebooted in turn, so pods move and operators can report brief outages.",
		Remedy:      "No action is needed. Wait for the rollout to finish.",
		Severity:    finding.Info,
		Needs:       []analyzers.Need{analyzers.Kind(graph.MachineConfigPool)},
		Reads:       []graph.Kind{graph.Node, graph.Pod},
		Run:         reportRollouts,
	}
}

func reportRollouts(pass *analyzers.Pass) {
	for _, pool := range poolsThatAre(isRollingOut)(pass) {
		if _, stalled := describeStall(pass.Graph, pool); stalled {
			pass.Superseded()
			continue
		}
		pass.Report(analyzers.Diagnosis{
			Title:    pool.String() + " is rolling out a config, and has updated " + progress(pool),
			Subjects: []graph.Ref{pool.Ref},
			Evidence: []graph.Evidence{pool.ConditionEvidence("Updating")},
			Since:    pool.Condition("Updating").Since(),
		})
	}
}
