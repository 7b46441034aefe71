package olm

import (
	"slices"
	"strings"
	"time"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// The conditions of a Subscription. Each one matters when it is true.
const (
	catalogsUnhealthy  = "CatalogSourcesUnhealthy"
	resolutionFailed   = "ResolutionFailed"
	installPlanPending = "InstallPlanPending"
	installPlanFailed  = "InstallPlanFailed"
	installPlanMissing = "InstallPlanMissing"
	bundleUnpacking    = "BundleUnpacking"
	bundleUnpackFailed = "BundleUnpackFailed"
)

// subscription is an OLM v0 Subscription.
type subscription struct{ cluster.Subscription }

func asSubscription(object *graph.Object) subscription {
	return subscription{cluster.AsSubscription(object)}
}

func allSubscriptions(g *graph.Graph) []subscription {
	return list.Map(g.List(graph.Subscription), asSubscription)
}

func subscriptionsIn(g *graph.Graph, namespace string) []subscription {
	return list.Map(g.ListIn(graph.Subscription, namespace), asSubscription)
}

// awaitsCSV reports whether OLM has chosen a version and has not yet recorded its CSV as installed.
func (s subscription) awaitsCSV() bool {
	return s.Resolved().Name != "" && s.Resolved() != s.Installed()
}

// hasResolvedCSV reports whether the CSV of the chosen version has been created.
func (s subscription) hasResolvedCSV(g *graph.Graph) bool {
	return s.Installed().Name != "" && !s.awaitsCSV() || g.Get(s.Resolved()) != nil
}

// previousCSV returns the CSV that an unfinished update is to replace. It has no name if no update is known to be under way.
func (s subscription) previousCSV(g *graph.Graph) graph.Ref {
	if previous := predecessorOf(g, g.Get(s.Resolved())); previous != nil {
		return previous.Ref
	}
	if s.awaitsCSV() {
		return s.Installed()
	}
	// If the CSVs were not collected, the resolver's message names both of them.
	message := s.Condition(resolutionFailed).Message
	previous := csvRef(s.Namespace, unreferencedCSV(message))
	if _, presence := g.Lookup(previous); presence == graph.NotCollected && operatorOf(previous.Name) == operatorOf(s.Installed().Name) &&
		strings.Contains(message, "subscription "+s.Name+" requires @existing/") {
		return previous
	}
	return graph.Ref{}
}

// awaitsPlanSteps reports whether the chosen CSV exists and still waits for the other objects of its InstallPlan.
func (s subscription) awaitsPlanSteps(g *graph.Graph) bool {
	if csv := g.Get(s.Resolved()); csv != nil {
		_, hasSucceeded := unhealthySince(csv)
		return csv.Text("status", "reason") == "RequirementsNotMet" && !hasSucceeded
	}
	return !s.awaitsCSV() && s.previousCSV(g).Name != ""
}

// unfinished reports whether the Subscription still needs its InstallPlan.
func (s subscription) unfinished(g *graph.Graph) bool {
	return s.awaitsCSV() || s.Installed().Name == "" || s.awaitsPlanSteps(g)
}

// missesPlan reports whether the InstallPlan was deleted before it had completed.
func (s subscription) missesPlan(g *graph.Graph) bool {
	return s.hasAny(installPlanMissing) && s.unfinished(g)
}

func (s subscription) hasAny(conditions ...string) bool {
	return slices.ContainsFunc(conditions, func(condition string) bool { return s.Condition(condition).True() })
}

// explained reports whether a condition or an InstallPlan says why the Subscription makes no progress.
func (s subscription) explained(g *graph.Graph) bool {
	return s.hasAny(catalogsUnhealthy, resolutionFailed, installPlanFailed, bundleUnpackFailed) || s.missesPlan(g) || anyPlanOf(s, openPlans(g))
}

// changed is when the Subscription was created or its status was last updated.
func (s subscription) changed() time.Time {
	return graph.Latest(s.Created(), s.Time("status", "lastUpdated"))
}

func refsOf(subscriptions []subscription) []graph.Ref {
	return list.Map(subscriptions, func(s subscription) graph.Ref { return s.Ref })
}

func namesOf(subscriptions []subscription) string {
	return prose.Choose(len(subscriptions), "Subscription ", "Subscriptions ") + prose.List(cluster.Paths(refsOf(subscriptions)), 3)
}

// groupByCondition groups the Subscriptions of each namespace on which a condition is true with the same message.
func groupByCondition(g *graph.Graph, condition string) [][]subscription {
	marked := list.Filter(allSubscriptions(g), func(s subscription) bool { return s.hasAny(condition) })
	return list.GroupBy(marked, func(s subscription) [2]string { return [2]string{s.Namespace, s.Condition(condition).Message} })
}

// waitingSubscriptions returns the Subscriptions that are not up to date and give no reason for it.
func waitingSubscriptions(g *graph.Graph) []subscription {
	return list.Filter(allSubscriptions(g), func(s subscription) bool {
		// Some collectors leave out the status, and a manifest that was never applied has none.
		if !s.Has("status") && (!g.Collector.Full || s.Created().IsZero()) {
			return false
		}
		state := s.Text("status", "state")
		current := state == "AtLatestKnown" || state == "" && s.Installed().Name != "" && !s.awaitsCSV()
		return !current && !s.explained(g)
	})
}
