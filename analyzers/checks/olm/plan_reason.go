package olm

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/analyzers/checks/olm/crd"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// planReason is why an InstallPlan has stopped. Each reason has one check, so that an InstallPlan gets one finding.
type planReason int

const (
	noPlanError planReason = iota
	resourceRejected
	resourcesNotListed
	storedVersionRemoved
	bundleNotUnpacked
	apiNotServed
	planForbidden
	planWithoutGroup
	planWithManyGroups
	otherPlanError
)

const (
	validationFailed = "error validating existing CRs against new CRD's schema for "
	dataLossRisked   = "risk of data loss updating "
)

func needPlans() analyzers.Need {
	return analyzers.AnyOfKinds(graph.Subscription, graph.InstallPlan)
}

// stoppedPlans returns the InstallPlans with an error that waiting will not clear.
func stoppedPlans(g *graph.Graph) []openPlan {
	return list.Filter(openPlans(g), func(p openPlan) bool {
		reason := p.reason(g)
		return reason != noPlanError && (p.state == failed || reason == resourceRejected || reason == storedVersionRemoved || pastRaceGrace(p.dated(), p.since))
	})
}

func plansWith(reason planReason) func(*analyzers.Pass) []openPlan {
	return func(pass *analyzers.Pass) []openPlan {
		return withReason(pass, stoppedPlans(pass.Graph), reason == otherPlanError, func(p openPlan) bool { return p.reason(pass.Graph) == reason })
	}
}

// planStopped reports whether the InstallPlan that should complete a CSV has stopped or was deleted.
func planStopped(g *graph.Graph, csv graph.Ref) bool {
	return slices.ContainsFunc(stoppedPlans(g), func(p openPlan) bool { return slices.Contains(p.targets(), csv) }) ||
		slices.ContainsFunc(subscriptionsIn(g, csv.Namespace), func(s subscription) bool { return s.Resolved() == csv && s.missesPlan(g) })
}

func (p openPlan) reason(g *graph.Graph) planReason {
	message := strings.ToLower(p.message)
	says := func(fragment string) bool { return strings.Contains(message, strings.ToLower(fragment)) }
	rejection, rejected := crd.ParseRejection(p.message)
	switch {
	case p.state == awaitingApproval:
		return noPlanError
	case says("no operator group found that is managing this namespace"):
		return planWithoutGroup
	case says("more than one operator group(s) are managing this namespace"):
		return planWithManyGroups
	case p.state == installing:
		return noPlanError
	case rejected && (says(validationFailed) || rejection.Group != ""):
		return resourceRejected
	case says(validationFailed) && !says("error creating validator") && !says("too restrictive"):
		return resourcesNotListed
	case says(dataLossRisked) && !p.storedVersionsMigrated(g):
		return storedVersionRemoved
	case says("bundle unpacking failed"), p.ref.Kind == "":
		return bundleNotUnpacked
	case says("api-server resource not found installing"):
		return apiNotServed
	case says("is forbidden"):
		return planForbidden
	}
	return otherPlanError
}

// crdNamed returns the update of the CRD whose quoted name follows a phrase in the InstallPlan's message.
func (p openPlan) crdNamed(g *graph.Graph, phrase string) crdUpdate {
	return crdUpdateOf(g, p.ref, strings.Trim(wordAfter(p.message, phrase), `":`))
}

// storedVersionsMigrated reports whether the two CRDs show that an error about stored versions no longer applies.
func (p openPlan) storedVersionsMigrated(g *graph.Graph) bool {
	update := p.crdNamed(g, dataLossRisked)
	return update.Old != nil && update.New != nil && len(update.Old.Status.StoredVersions) > 0 && len(update.DroppedVersions()) == 0
}
