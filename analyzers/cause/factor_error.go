package cause

import (
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func sharedError() factor {
	return factor{
		check: analyzers.Analyzer{
			ID:          "common/error",
			Title:       "Several components fail with the same error",
			Explanation: "Their errors are of one class and about one target, such as a registry, a proxy, a name server or a node. That target is the cause.",
			Remedy:      "Repair the target that the errors name. The components then recover by themselves.",
			Severity:    finding.Warning,
			Needs: []analyzers.Need{analyzers.AnyOf(
				analyzers.Kind(graph.Pod), analyzers.Kind(graph.ClusterOperator), analyzers.Kind(graph.Node), analyzers.Kind(graph.Event),
			).IfPresent()},
		},
		key:      func(_ *graph.Graph, r *report) string { return r.errorKey() },
		describe: describeSharedError,
	}
}

func (r *report) errorKey() string {
	if r.callsItself() {
		return ""
	}
	if r.hasDistinctiveError() {
		return r.Failure.Ending
	}
	return r.Failure.Key()
}

// hasDistinctiveError reports whether an error of no known class says enough that two findings do not share it by chance.
func (r *report) hasDistinctiveError() bool {
	const minLength = 60
	ending := strings.ToLower(r.Failure.Ending)
	return r.Error != "" && r.Failure.Class == nil && len(ending) >= minLength &&
		!prose.ContainsAny(ending, "wait", "availab", "ready", "replica", "timed out", "deadline", "probe failed", "back-off")
}

func describeSharedError(g *graph.Graph, _ string, members []*report) (analyzers.Diagnosis, bool) {
	f := members[0].Failure
	if f.Class == nil {
		return analyzers.Diagnosis{
			Title: "Several components fail with the same error: " + f.Ending, Error: members[0].Error,
			Summary: "The same error is reported for " + firstSubjects(members) + ", so they probably have one cause.",
			Remedy:  members[0].Remedy, Commands: members[0].Commands,
		}, beganTogether(members)
	}
	d := analyzers.Diagnosis{
		Title:    prose.Capitalize(f.Advice().Cause),
		Summary:  "The same error is reported for " + firstSubjects(members) + ".",
		Subjects: list.Filter(f.Target.Objects, func(ref graph.Ref) bool { return ref.Kind != graph.Pod && g.Get(ref) != nil }),
	}
	if f.Target.Place == "" && f.Node != "" && (f.Class.About == failure.AboutNode || f.Class.About == failure.AboutFile) {
		d.Subjects = []graph.Ref{{Kind: graph.Node, Name: f.Node}}
	}
	d.Advise(f)
	return d, true
}
