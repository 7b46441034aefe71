package analyzers

import (
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// maxReleases bounds the fixed releases that one sentence lists.
const maxReleases = 8

// nameBug adds a known bug and its fix to the finding of the bug's check.
func nameBug(f *finding.Finding, bug release.Exposure) {
	name, fixedIn := bug.Fix.ID, bug.Releases()
	if f.Confidence == finding.Suspected {
		name = "possibly " + name
	}
	if bug.Fix.Release != "" {
		fixedIn = []string{bug.Fix.Release}
	}
	if len(fixedIn) == 1 {
		f.FixedIn = fixedIn[0]
	}
	f.Title += " (" + name + ", fixed in " + strings.TrimSpace(bug.Operator+" "+prose.List(fixedIn, maxReleases)) + ")"
	f.Summary += " " + describeBug(bug, f.Confidence)
	f.References = list.Distinct(append(linksOf(bug), f.References...))
}

// MentionBug adds a suspected bug to a report as a lead.
func (r *Report) MentionBug(g *graph.Graph, suspect *Analyzer) {
	bug := suspect.Bug.On(g)
	r.Summary += " A known bug can also cause this. " + suspect.Explanation + " " + describeBug(bug, finding.Suspected)
	if r.References == nil {
		r.References = r.Check.References
	}
	r.References = list.Distinct(slices.Concat(r.References, linksOf(bug)))
}

func linksOf(bug release.Exposure) []finding.Reference {
	var links []finding.Reference
	for _, id := range []string{bug.Fix.ID, bug.ID} {
		if link, known := bug.Link(id); known {
			links = append(links, link)
		}
	}
	return links
}

func describeBug(bug release.Exposure, confidence finding.Confidence) string {
	text := "This is the known bug " + bug.Fix.ID
	if confidence == finding.Suspected {
		text = "This may be the known bug " + bug.Fix.ID
	}
	if bug.Fix.ID != bug.ID {
		text += " (also tracked as " + bug.ID + ")"
	}
	text += ", which is fixed in " + productOf(bug.Bug) + " " + prose.List(bug.Releases(), maxReleases) + ". "
	switch {
	case bug.Fix.Release == "":
		return text + "The input does not show which release of " + productOf(bug.Bug) + " the cluster runs."
	// Release notes do not list every backport, and those of old minor versions were not available.
	case release.MinorOf(bug.Version) != release.MinorOf(bug.Fix.Release):
		return text + "The cluster runs " + bug.Version + ", and it is not known whether a " + release.MinorOf(bug.Version).String() + " release has the fix."
	case bug.Affected == cluster.Yes:
		return text + "The cluster runs " + bug.Version + ", which does not have the fix."
	}
	return text + "The cluster runs " + bug.Version + ", and it is not certain whether the affected component has the fix."
}

func productOf(bug *release.Bug) string {
	if bug.Operator != "" {
		return bug.Operator
	}
	return "OpenShift"
}

// FixAdvice says in general how to get the fix of a bug, for the catalogue.
func FixAdvice(bug *release.Bug) string {
	return "Update " + productOf(bug) + " to a release that has the fix. The first such " +
		prose.Choose(len(bug.FixedIn), "release is ", "releases are ") + prose.List(bug.Releases(), maxReleases) + "."
}

// fixAdvice says how this cluster can get the fix of a bug.
func fixAdvice(g *graph.Graph, context cluster.Context, bug release.Exposure, recovered bool) string {
	if bug.Fix.Release == "" {
		return "Check which release of " + productOf(bug.Bug) + " the cluster runs. If it does not have the fix, update to a release that does."
	}
	minor := release.MinorOf(bug.Fix.Release)
	fixed := bug.Fix.Release + " or a later " + minor.String() + " release"
	purpose := "To get the fix, "
	if recovered {
		purpose = "To keep the bug from occurring again, "
	}
	update, updating := cluster.UpdateUnderWay(g)
	switch {
	case bug.Operator != "":
		return purpose + "update the operator " + bug.Operator + " to " + fixed + "."
	case context.OKD:
		return purpose + "move to an OKD release that was built after OpenShift " + bug.Fix.Release + "."
	case context.Phase == cluster.Bootstrapping, context.Phase == cluster.Installing:
		return "If the installation cannot finish, install the cluster again with " + fixed + ". Otherwise, update to such a release afterwards."
	case updating && bug.IsFixedIn(update.Version):
		return "The update to " + update.Version + " that is in progress includes the fix. If this bug keeps that update from finishing, open a support case."
	case updating:
		return "The update to " + update.Version + " that is in progress is not known to include the fix. When it has finished, " + howToUpdate(context, fixed) +
			" If this bug keeps the update from finishing, open a support case before you change its target, and do not roll it back."
	}
	advice := purpose + howToUpdate(context, fixed)
	if own := release.MinorOf(bug.Version); own != minor {
		advice += " Before you move to another minor version, check in the bug whether a later " + own.String() + " release also has the fix."
	}
	if context.Hosted {
		return advice
	}
	return advice + " " + describeAvailableFix(g, bug)
}

func howToUpdate(context cluster.Context, fixed string) string {
	switch {
	case context.Offering.Managed():
		return "schedule an update to " + fixed + " through the " + string(context.Offering) + " service."
	case context.Hosted:
		return "update the HostedCluster and its NodePools to " + fixed + " on the management cluster."
	case context.SingleNode:
		return "update the cluster to " + fixed + " in a maintenance window, because the update reboots its only node."
	}
	return "update the cluster to " + fixed + "."
}

// describeAvailableFix says whether the updates that the cluster lists include one with the fix.
func describeAvailableFix(g *graph.Graph, bug release.Exposure) string {
	recommended, conditionals := release.Recommended(g), release.Conditionals(g)
	// The updates are listed newest first, and the newest of the nearest minor version is the one to name.
	fixed := list.Filter(recommended, bug.IsFixedIn)
	slices.SortStableFunc(fixed, func(a, b string) int {
		return release.Compare(release.MinorOf(a).String()+".0", release.MinorOf(b).String()+".0")
	})
	conditional := slices.IndexFunc(conditionals, func(update release.Conditional) bool { return bug.IsFixedIn(update.Version) })
	cv := cluster.ClusterVersion(g)
	switch {
	case slices.Contains(fixed, bug.Fix.Release):
		return "The cluster's available updates include " + bug.Fix.Release + "."
	case len(fixed) > 0:
		return "The cluster's available updates include " + fixed[0] + ", which has the fix."
	case conditional >= 0:
		update := conditionals[conditional]
		return "The cluster lists " + update.Version + ", which has the fix, only as a conditional update, so first review its known risks (" +
			prose.List(release.RiskNames(update.Exposures()), 3) + ")."
	case len(recommended)+len(conditionals) > 0, cv != nil && cv.Condition("RetrievedUpdates").True():
		return "The cluster's available updates do not include a release with the fix, so check its update channel."
	}
	return "The input lists no available updates, so it does not show whether the cluster is offered such a release."
}
