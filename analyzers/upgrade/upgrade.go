// Package upgrade holds what the checks of several areas share when they report something that blocks an update.
package upgrade

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

// NeedsBlockers is what a check needs in order to read release.UpgradeBlockers.
func NeedsBlockers() analyzers.Need {
	return analyzers.AnyOfKinds(graph.ClusterOperator, graph.ClusterVersion)
}

// Blocking completes the diagnosis of something that blocks minor updates. It says what
// that means at present, and makes the diagnosis critical while an update is being refused.
func Blocking(g *graph.Graph, diagnosis analyzers.Diagnosis) analyzers.Diagnosis {
	if refusal, refused := release.MinorRefused(g); refused {
		diagnosis = Refusing(g, refusal, diagnosis)
	} else {
		diagnosis.Summary += " The cluster would refuse an update to " + NextMinor(g) + "."
	}
	diagnosis.Summary += " Patch updates are not affected."
	return diagnosis
}

// Refusing marks a diagnosis as a reason why the cluster refuses the requested update.
func Refusing(g *graph.Graph, refusal graph.Condition, diagnosis analyzers.Diagnosis) analyzers.Diagnosis {
	cv := cluster.ClusterVersion(g)
	diagnosis.Severity = finding.Critical
	diagnosis.Summary += " The " + Requested(g) + " is being refused now."
	diagnosis.Subjects = append(diagnosis.Subjects, cv.Ref)
	diagnosis.Evidence = append(diagnosis.Evidence, cv.ConditionEvidence(refusal.Type))
	return diagnosis
}

// Requested names the requested update in a sentence: "update to 4.17.3".
func Requested(g *graph.Graph) string {
	if requested := release.Requested(g); requested != "" {
		return "update to " + requested
	}
	return "requested update"
}

// NextMinor names the minor version that a blocker keeps the cluster from reaching.
func NextMinor(g *graph.Graph) string {
	next, _ := release.NextMinor(g)
	// During a minor update, a blocker applies to the update after it. Before 4.10, the history also lists a refused update.
	update, _ := cluster.UpdateUnderWay(g)
	_, refused := release.MinorRefused(g)
	if next.Known() && (refused && release.MinorOf(release.Requested(g)) == next || next.After(release.MinorOf(update.Version))) {
		return next.String()
	}
	return "the next minor version"
}

// Blocker finds, for analyzers.ForEach, the first blocker whose reason or message contains one of the fragments.
func Blocker(fragments ...string) func(*analyzers.Pass) []release.UpgradeBlocker {
	return func(pass *analyzers.Pass) []release.UpgradeBlocker {
		if blocker, found := release.FindBlocker(pass.Graph, fragments...); found {
			return []release.UpgradeBlocker{blocker}
		}
		return nil
	}
}

// Unpause is the step that lets a paused MachineConfigPool update its nodes.
func Unpause(pool cluster.Pool) analyzers.Action {
	return analyzers.Action{
		Text:     "Unpause " + pool.String() + " when its nodes can be rebooted. Each node that has a pending configuration then reboots in turn.",
		Commands: []string{shell.Command(`oc patch machineconfigpool %s --type=merge -p '{"spec":{"paused":false}}'`, pool.Name)},
		Risks:    analyzers.RebootsNode,
		On:       pool.Ref,
	}
}
