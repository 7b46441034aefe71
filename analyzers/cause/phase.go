package cause

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
	"mgtriage/internal/list"
	"mgtriage/internal/order"
)

//go:embed phases.yaml
var phasesYAML []byte

// phaseTable is described in phases.yaml.
type phaseTable struct {
	Lasting   Patterns
	RunLevels [][]string `yaml:"runLevels"`
}

var phases = embedded.Table[phaseTable](phasesYAML)

const (
	// maxPhaseCauses bounds the causes about the platform during an installation or an update.
	maxPhaseCauses = 4
	// updateGrace is how long a component can look unhealthy because an update replaces its pods or reboots their node.
	updateGrace = 10 * time.Minute

	installationInProgress = "cluster-version/installation-in-progress"
)

// tree is a first cause with everything that it explains, itself included.
type tree struct {
	*report
	members []*report
}

// platformTrees returns the trees that show a present problem of the platform, with the best causes first.
func platformTrees(reports []*report) []tree {
	var trees []tree
	for _, members := range list.GroupBy(reports, (*report).root) {
		t := tree{members[0].root(), members}
		if t.has(func(r *report) bool { return r.Severity != finding.Info && !r.Recovered && r.isOfPlatform() }) {
			trees = append(trees, t)
		}
	}
	slices.SortFunc(trees, func(a, b tree) int { return compareAsCauses(a.report, b.report) })
	return trees
}

func (r *report) isOfPlatform() bool {
	return r.Check.Area() != "gather" && (r.scope() == platform || cluster.IsPlatformNamespace(r.Subjects[0].Namespace))
}

func (t tree) has(holds func(*report) bool) bool { return slices.ContainsFunc(t.members, holds) }

// lasts reports whether waiting does not heal a finding. A timeout does not count, because healthy installations also have some.
func (r *report) lasts() bool {
	return r.Severity != finding.Info && !r.Recovered &&
		(r.isProvenBug() || phases().Lasting.Match(r.Check.ID) || r.Failure.Lasts() && !r.Failure.Class.Unreachable)
}

// arrangeByPhase keeps an installation or an update from looking like many separate faults.
func arrangeByPhase(g *graph.Graph, reports []*report) {
	progress, underWay := cluster.ProgressOf(g)
	if !underWay {
		return
	}
	trees := platformTrees(reports)
	if cluster.ContextOf(g).Phase == cluster.Updating {
		arrangeUpdate(g, progress, trees)
		return
	}
	if at := slices.IndexFunc(reports, func(r *report) bool { return r.Check.ID == installationInProgress }); at >= 0 {
		trees = slices.DeleteFunc(trees, func(t tree) bool { return t.countAsProgress(reports[at]) })
	}
	arrangeInstallation(g, progress, trees)
}

// countAsProgress puts a tree beneath the finding about a young installation, unless waiting does not heal it.
func (t tree) countAsProgress(installation *report) bool {
	if t.has((*report).lasts) {
		return false
	}
	for _, r := range t.members {
		r.Severity = finding.Info
	}
	t.foldUnder(installation)
	return true
}

func (t tree) foldUnder(cause *report) {
	if !cause.descendsFrom(t.report) {
		t.cause, t.via = cause, finding.ByComponent
	}
}

func arrangeInstallation(g *graph.Graph, progress cluster.Progress, trees []tree) {
	steps := list.Filter(trees, func(t tree) bool { return t.Check.Role != analyzers.Risk && t.lowest() != nil && t.blocks() })
	if len(steps) == 0 {
		return
	}
	first := slices.MinFunc(steps, func(a, b tree) int {
		return cmp.Or(order.TrueFirst(a.has((*report).lasts), b.has((*report).lasts)), cmp.Compare(a.level(), b.level()))
	})
	first.describePhase(g, "installation of", progress, "This is the earliest step that has stalled.")
	first.stallsPhase = true
	fold(first, trees, func(t tree) bool {
		if t.has((*report).lasts) || t.Check.Role == analyzers.Risk {
			return false
		}
		needsFirst := t.component != nil && (t.component.below[first.lowest().Name] || first.lowest().PerNode && t.component.below[networkComponent])
		return t.onlyWaits() || needsFirst && (t.Failure.Class == nil || t.Failure.Is("object-not-found"))
	})
}

// blocks reports whether a tree shows that a step does not finish, and not only that it is slow or noisy.
func (t tree) blocks() bool {
	return t.has(func(r *report) bool {
		return r.Severity == finding.Critical || r.Severity != finding.Info && r.operator() != ""
	})
}

// lowest returns the lowest component that a tree is about, or nil.
func (t tree) lowest() *component {
	lowest := t.component
	for _, r := range t.members {
		if t.component == nil && r.component != nil && (lowest == nil || r.component.level < lowest.level) {
			lowest = r.component
		}
	}
	return lowest
}

func (t tree) level() int {
	if lowest := t.lowest(); lowest != nil {
		return lowest.level
	}
	return len(components())
}

// onlyWaits reports whether a finding names no cause, or only says that another part of the cluster does not answer.
func (r *report) onlyWaits() bool {
	f := r.Failure
	return !r.Check.Role.IsSpecific() && (f.Class == nil || f.Class.Unreachable && f.Target.Place != failure.Outside)
}

func arrangeUpdate(g *graph.Graph, progress cluster.Progress, trees []tree) {
	trees = slices.DeleteFunc(trees, func(t tree) bool {
		if t.has(func(r *report) bool { return r.Severity != finding.Info && !r.isTransient(g) }) {
			return false
		}
		for _, r := range t.members {
			r.Severity = finding.Info
		}
		t.Summary += " This is recent, and is expected for a few minutes while the update to " + progress.Version + " replaces pods and reboots nodes."
		return true
	})
	first, step := earliestUpdateStep(g, progress, trees)
	if step == "" {
		return
	}
	first.describePhase(g, "update to", progress, step)
	fold(first, trees, func(t tree) bool {
		// What began before the update or before the stalled step has a cause of its own, and an older fault is not what the update broke.
		during := func(t tree) bool { return t.Since.After(progress.StartedTime.Time) }
		return t.onlyWaits() && t.Failure.Class == nil && t.component != nil && during(t) && during(first) && !t.beganBefore(first.report)
	})
}

func (r *report) isTransient(g *graph.Graph) bool {
	cv := cluster.ClusterVersion(g)
	return r.onlyWaits() && r.Severity != finding.Critical && r.component != nil && cluster.Elapsed(cv, r.Since, updateGrace) == cluster.No
}

// earliestUpdateStep returns the tree that holds up the first run level which has not finished, and a sentence that says so.
func earliestUpdateStep(g *graph.Graph, progress cluster.Progress, trees []tree) (tree, string) {
	behind := list.Filter(cluster.Operators(g), func(o cluster.Operator) bool { return o.Version() != progress.Version })
	slices.SortStableFunc(behind, func(a, b cluster.Operator) int { return cmp.Compare(runLevel(a.Name), runLevel(b.Name)) })
	for _, operator := range behind {
		// The update has not come to the later operators yet, so it does not wait for them.
		if runLevel(operator.Name) > runLevel(behind[0].Name) {
			break
		}
		for _, t := range trees {
			if t.has(func(r *report) bool { return r.operator() == operator.Name && r.canExplain() }) {
				return t, "This problem stops it at the " + operator.Name + " operator."
			}
		}
	}
	for _, t := range trees {
		if t.has(func(r *report) bool {
			return r != t.report && r.Check.Area() == "cluster-version" && r.Check.Role == analyzers.Symptom && r.canExplain()
		}) {
			return t, "This problem keeps it from finishing."
		}
	}
	return tree{}, ""
}

func runLevel(operator string) int {
	levelOf := func(name string) int {
		return slices.IndexFunc(phases().RunLevels, func(level []string) bool { return slices.Contains(level, name) })
	}
	if level := levelOf(operator); level >= 0 {
		return level
	}
	return levelOf("*")
}

func (t tree) describePhase(g *graph.Graph, activity string, progress cluster.Progress, step string) {
	t.Summary += fmt.Sprintf(" The %s %s has been running%s.", activity, progress.Version, cluster.For(cluster.ClusterVersion(g), progress.StartedTime.Time))
	t.Summary += " " + step
}

// fold puts beneath the earliest stalled step the trees that only wait for it, and then the weakest of the rest until few enough remain.
func fold(first tree, trees []tree, waitsForFirst func(tree) bool) {
	var others []tree
	for _, t := range trees {
		switch {
		case t.report == first.report:
		case waitsForFirst(t):
			t.foldUnder(first.report)
		default:
			others = append(others, t)
		}
	}
	slices.SortStableFunc(others, func(a, b tree) int {
		return cmp.Or(order.TrueFirst(a.has((*report).lasts), b.has((*report).lasts)), order.TrueFirst(a.blocks(), b.blocks()), cmp.Compare(a.level(), b.level()))
	})
	for _, t := range others[min(len(others), maxPhaseCauses-1):] {
		t.foldUnder(first.report)
	}
}
