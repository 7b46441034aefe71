package olm

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// resolutionReason is why OLM cannot decide what to install in a namespace. Each reason has one check.
type resolutionReason int

const (
	otherResolutionError resolutionReason = iota
	catalogDown
	catalogEmpty
	contentNotFound
	brokenChain
	csvOrphaned
	dependencyUnmet
	providersConflict
)

func resolutionReasonOf(message string) resolutionReason {
	says := func(fragments ...string) bool { return prose.ContainsAny(message, fragments...) }
	switch {
	case says("error using catalog", "failed to populate resolver cache from source", "failed to list bundles"):
		return catalogDown
	case says("no operators found from catalog"):
		return catalogEmpty
	case says("no operators found in channel", "no operators found in package", "no operators found with name"):
		return contentNotFound
	case says("no channel heads", "a cycle exists in the chain of replacement", "a unique replacement chain", "found multiple channel heads"):
		return brokenChain
	case says("exists and is not referenced by a subscription"):
		return csvOrphaned
	case says(" requires an operator "):
		return dependencyUnmet
	case says("originate from package"):
		return csvOrphaned
	case says(" provide "):
		return providersConflict
	}
	return otherResolutionError
}

// unreferencedCSV is the name of the CSV that, according to the resolver, belongs to no Subscription.
func unreferencedCSV(message string) string { return wordAfter(message, "clusterserviceversion ") }

// failedResolution is one message, which OLM puts on every Subscription of a namespace.
type failedResolution struct {
	message string
	reason  resolutionReason
	// marked have the condition. named are those that the message is about or, if it names none, all marked ones.
	marked, named []subscription
	// updating is set if the message is only about the old and the new CSV of the first named Subscription.
	// Both exist during every update, so the old one is not orphaned and must not be deleted.
	updating bool
}

func newFailedResolution(g *graph.Graph, marked []subscription) failedResolution {
	r := failedResolution{message: marked[0].Condition(resolutionFailed).Message, marked: marked}
	r.reason = resolutionReasonOf(r.message)
	// The Subscription that causes the error may have been collected without the condition, or not at all.
	all := subscriptionsIn(g, marked[0].Namespace)
	if r.named = list.Filter(all, r.names); len(r.named) == 0 {
		r.named = marked
	}
	words := strings.Fields(strings.ReplaceAll(r.message, ",", " "))
	exists := func(csv graph.Ref) bool { return slices.Contains(words, "@existing/"+csv.Namespace+"//"+csv.Name) }
	if updating := list.Filter(all, func(s subscription) bool { return exists(s.Resolved()) && exists(s.previousCSV(g)) }); len(updating) > 0 {
		r.reason, r.named, r.updating = otherResolutionError, updating[:1], true
	}
	return r
}

// lasting reports whether the error is more than a passing step of an installation or update.
func (r failedResolution) lasting(g *graph.Graph) bool {
	s := r.named[0]
	switch {
	case r.updating && g.Get(s.Resolved()) == nil:
		return planStopped(g, s.Resolved()) || overdue(s, s.changed())
	case r.updating:
		return slices.ContainsFunc(unhealthyCSVs(g), func(csv unhealthyCSV) bool { return csv.Ref == s.Resolved() })
	case r.reason == contentNotFound, r.reason == brokenChain:
		// OLM has read the catalog, so waiting changes nothing.
		return true
	}
	// The condition seldom has a time, but it cannot be older than the Subscription that causes it.
	return pastRaceGrace(s, s.Created()) && pastRaceGrace(r.marked[0], r.marked[0].Condition(resolutionFailed).Since())
}

type resolutionsKey struct{}

func resolutionsWith(reason resolutionReason) func(*analyzers.Pass) []failedResolution {
	return func(pass *analyzers.Pass) []failedResolution {
		g := pass.Graph
		all := graph.Memo(g, resolutionsKey{}, func() []failedResolution {
			resolutions := list.Map(groupByCondition(g, resolutionFailed), func(marked []subscription) failedResolution { return newFailedResolution(g, marked) })
			return list.Filter(resolutions, func(r failedResolution) bool { return r.lasting(g) })
		})
		return withReason(pass, all, reason == otherResolutionError, func(r failedResolution) bool { return r.reason == reason })
	}
}

func (r failedResolution) names(s subscription) bool {
	return strings.Contains(strings.ReplaceAll(r.message, ",", " ")+" ", "subscription "+s.Name+" ") ||
		strings.Contains(r.message, fmt.Sprintf("of package %q", s.PackageName()))
}

// diagnosis returns a finding whose summary gives the cause and then its effect on the namespace.
func (r failedResolution) diagnosis(title, cause string) analyzers.Diagnosis {
	first := r.marked[0]
	if at := slices.IndexFunc(r.marked, r.names); at >= 0 {
		first = r.marked[at]
	}
	d := analyzers.Diagnosis{
		Title:    title,
		Summary:  cause + " OLM does not install or update any operator in namespace " + first.Namespace + " until resolution succeeds.",
		Subjects: list.Distinct(refsOf(slices.Concat(r.named, r.marked))),
		Evidence: []graph.Evidence{first.ConditionEvidence(resolutionFailed)},
		Since:    first.Condition(resolutionFailed).Since(),
	}
	if others := len(d.Subjects) - len(r.named); others > 0 {
		d.Summary += " This also blocks " + prose.Count(others, "other Subscription") + " in the namespace."
	}
	return d
}
