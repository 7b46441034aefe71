package image

import (
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func needPodsOrEvents() analyzers.Need {
	return analyzers.AnyOfKinds(graph.Pod, graph.Event)
}

// grace is how long a failure may last before it is reported. Waiting does not change a name or a policy.
func (f failedPull) grace() time.Duration {
	switch f.Reason {
	case failure.PullRateLimited:
		return 10 * time.Minute
	case failure.PullBlocked, failure.PullAmbiguous, failure.PullWrongArchitecture:
		return 0
	case failure.PullNotInRegistry:
		// A build may be about to push to the cluster's own registry, and a mirror's unknown error may pass.
		if f.Class != nil && !strings.Contains(f.registry(), ".svc") {
			return 0
		}
	}
	return 2 * time.Minute
}

// forFailures returns a Run function for the failures with one reason. Failures whose diagnoses
// have the same key, such as those of one registry, become one finding that names all their workloads.
func forFailures(of failure.PullReason, describe func(*graph.Graph, failedPull) analyzers.Diagnosis) func(*analyzers.Pass) {
	return func(pass *analyzers.Pass) {
		lasting := list.Filter(failures(pass), func(f failedPull) bool {
			return f.Reason == of && cluster.Elapsed(f.source, f.since, f.grace()).Possibly()
		})
		groups := list.GroupBy(lasting, func(f failedPull) string { return describe(pass.Graph, f).Key })
		slices.SortStableFunc(groups, func(a, b []failedPull) int { return len(b) - len(a) })
		diagnoses := list.Map(groups, func(group []failedPull) analyzers.Diagnosis {
			// A pod of the platform shows that the cluster's own settings are at fault.
			first := max(0, slices.IndexFunc(group, func(f failedPull) bool { return cluster.IsPlatformNamespace(f.pod.Namespace) }))
			group[0], group[first] = group[first], group[0]
			return withWorkloads(pass.Graph, describe(pass.Graph, group[0]), group)
		})
		for _, same := range list.GroupBy(diagnoses, func(d analyzers.Diagnosis) graph.Ref { return d.Subjects[0] }) {
			reportUnderFirst(pass, same)
		}
	}
}

// reportUnderFirst makes one cause of the findings about several registries that one setting of the cluster explains.
func reportUnderFirst(pass *analyzers.Pass, same []analyzers.Diagnosis) {
	if setting := same[0].Subjects[0]; len(same) > 1 && (setting == globalPullSecret() || setting == imageConfig()) {
		same[0].Summary += " Pulls from " + prose.List(list.Map(same[1:], func(d analyzers.Diagnosis) string { return d.Key }), 3) + " fail in the same way."
		for i := 1; i < len(same); i++ {
			same[i].Subjects = same[i].Subjects[1:]
			same[0].Affects = append(same[0].Affects, same[i].Subjects...)
		}
	}
	for _, d := range same {
		pass.Report(d)
	}
}

func globalPullSecret() graph.Ref {
	return graph.Ref{Kind: graph.Secret, Namespace: "openshift-config", Name: "pull-secret"}
}

func imageConfig() graph.Ref { return graph.Ref{Kind: "Image.config.openshift.io", Name: "cluster"} }

func withWorkloads(g *graph.Graph, d analyzers.Diagnosis, group []failedPull) analyzers.Diagnosis {
	var owners []string
	settings := d.Evidence
	d.Evidence = nil
	for _, ofOwner := range list.GroupBy(group, func(f failedPull) graph.Ref { return cluster.StableOwner(g, f.pod) }) {
		owner := cluster.StableOwner(g, ofOwner[0].pod)
		owners, d.Evidence = append(owners, owner.String()), append(d.Evidence, ofOwner[0].evidence())
		for _, f := range ofOwner {
			d.Subjects, d.Since = append(d.Subjects, owner, f.pod), graph.Earliest(d.Since, f.since)
			d.LastSeen = graph.Latest(d.LastSeen, f.last)
		}
		if g.Get(ofOwner[0].pod) != nil && cluster.Down(g, owner).Possibly() {
			d.Severity = finding.Critical
		}
	}
	d.Evidence = slices.Insert(d.Evidence, 1, settings...)
	// An event alone does not show that the pod is still waiting.
	d.Suspected = d.Suspected || !slices.ContainsFunc(group, func(f failedPull) bool { return g.Get(f.pod) != nil })
	if first := group[0]; first.Mirror != "" {
		d.Summary += prose.Quoting("Mirror "+first.Mirror+" answered", first.Ending) +
			prose.Quoting("The pull from the source registry then ended with", first.Source)
	}
	d.Summary += " As a result, " + prose.List(owners, 3) + " cannot start."
	d.PastSummary = prose.List(owners, 3) + " could not pull " + group[0].image + "."
	d.Confirm = cluster.Command(g, "describe", group[0].pod)
	return d
}

// onAllNodes returns a step whose change the Machine Config Operator rolls out to every node.
func onAllNodes(text string) []analyzers.Action {
	return []analyzers.Action{{
		Text:  text + " On OpenShift, this change can drain and reboot every node in turn.",
		Risks: analyzers.RebootsNode, On: graph.Ref{Kind: graph.MachineConfigPool, Name: "master"},
	}}
}
