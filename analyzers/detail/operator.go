package detail

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// foreignOperator notes a ClusterOperator that is not part of the release. In newer versions, the ClusterVersion owns those that are.
func foreignOperator() detail {
	const minOwned, maxForeign = 20, 3
	checks := []string{"operator/degraded", "operator/unavailable", "operator/no-status"}
	return detail{checks: checks, reads: []graph.Kind{graph.ClusterOperator}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		operators := pass.List(graph.ClusterOperator)
		foreign := list.Filter(operators, func(operator *graph.Object) bool {
			// Azure Red Hat OpenShift adds an operator of its own.
			return operator.Name != "aro" && !operator.Mentions("release.openshift.io/") &&
				!slices.ContainsFunc(operator.Owners(), func(owner graph.Owner) bool { return owner.Kind == "ClusterVersion" })
		})
		at := slices.IndexFunc(foreign, func(operator *graph.Object) bool { return operator.Ref == d.Subjects[0] })
		if at >= 0 && len(foreign) <= maxForeign && len(operators)-len(foreign) >= minOwned {
			addSentence(d, "Unlike the others, this ClusterOperator does not belong to the ClusterVersion, so it was probably added by a product that is not part of "+
				"OpenShift. It can still block an update.", foreign[at].Evidence("metadata").Noting("No ClusterVersion owns it"))
		}
	}}
}

// earlierOnset leaves the start of the finding as it is, because the causes of the present period began with that period.
func earlierOnset(check, conditionType string) detail {
	return detail{checks: []string{check}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, ref := range subjectsOfKind(d, graph.ClusterOperator) {
			operator := pass.Get(ref)
			if operator == nil {
				continue
			}
			if onset, found := cluster.EarlierOnset(pass.Graph, operator, operator.Condition(conditionType)); found {
				addSentence(d, "The problem comes and goes: an earlier Insights archive shows the same condition and reason from "+prose.Time(onset.Since())+".",
					onset.Evidence().Noting("The earlier condition"))
			}
		}
	}}
}
