package olm

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// planState is how far an unfinished InstallPlan has progressed.
type planState int

const (
	installing planState = iota
	awaitingApproval
	retrying
	failed
)

const retryingPrefix = "retrying execution due to error: "

// openPlan is an installation or update that has not finished. It is read from
// an InstallPlan and its Subscriptions, and either of them may be missing from the input.
type openPlan struct {
	// ref has no name if OLM failed before it created an InstallPlan.
	ref    graph.Ref
	object *graph.Object
	// All Subscriptions of a namespace refer to one InstallPlan. The changing ones are those whose operator it installs or updates.
	subscriptions, changing []subscription
	state                   planState
	message                 string
	since                   time.Time
	evidence                []graph.Evidence
	// lastLogged is set for a failure that only a log shows, and that may therefore have ended.
	lastLogged time.Time
	onlyLogged bool
}

type openPlansKey struct{}

// openPlans returns the InstallPlans that have neither completed nor been replaced.
func openPlans(g *graph.Graph) []openPlan {
	return graph.Memo(g, openPlansKey{}, func() []openPlan {
		var plans []openPlan
		for _, object := range g.List(graph.InstallPlan) {
			if object.Text("status", "phase") == "Complete" || !object.Has("status") {
				continue
			}
			if plan := planOfObject(g, object); len(plan.subscriptions) > 0 || !plan.replaced(g) {
				plans = append(plans, plan)
			}
		}
		withoutPlan := list.Filter(allSubscriptions(g), func(s subscription) bool {
			return g.Get(s.Plan()) == nil && s.hasAny(installPlanFailed, installPlanPending) && !anyPlanOf(s, plans)
		})
		for _, subscriptions := range list.GroupBy(withoutPlan, subscription.Plan) {
			plans = append(plans, planOfSubscriptions(g, subscriptions))
		}
		for _, subscriptions := range groupByCondition(g, bundleUnpackFailed) {
			plan := openPlan{ref: graph.Ref{Namespace: subscriptions[0].Namespace}, state: failed}
			plan.attach(g, subscriptions, bundleUnpackFailed)
			plans = append(plans, plan)
		}
		return plans
	})
}

type subscriptionsByPlanKey struct{}

// subscriptionsOfPlan returns the Subscriptions that refer to an InstallPlan or, for a reference without a name, to none.
func subscriptionsOfPlan(g *graph.Graph, plan graph.Ref) []subscription {
	return graph.Memo(g, subscriptionsByPlanKey{}, func() map[graph.Ref][]subscription {
		index := map[graph.Ref][]subscription{}
		for _, s := range allSubscriptions(g) {
			index[s.Plan()] = append(index[s.Plan()], s)
		}
		return index
	})[plan]
}

func anyPlanOf(s subscription, plans []openPlan) bool {
	return slices.ContainsFunc(plans, func(plan openPlan) bool { return slices.Contains(plan.subscriptions, s) })
}

func planOfObject(g *graph.Graph, object *graph.Object) openPlan {
	installed, phase := object.Condition("Installed"), object.Text("status", "phase")
	plan := openPlan{ref: object.Ref, object: object, since: cmp.Or(installed.Since(), object.Time("status", "startTime"))}
	evidence := object.Evidence("status", "phase")
	if message := object.Text("status", "message"); message != "" {
		plan.message, evidence = message, object.Evidence("status", "message")
	}
	// After an InstallPlan has failed, its condition is newer than its message.
	if installed.False() && installed.Message != "" && (plan.message == "" || phase == "Failed") {
		plan.message, evidence = installed.Message, object.ConditionEvidence("Installed")
	}
	plan.evidence = []graph.Evidence{evidence.Noting(object.String() + " is in phase " + cmp.Or(phase, "unknown"))}

	condition := installPlanPending
	switch {
	case phase == "Failed":
		plan.state, condition = failed, installPlanFailed
	case phase == "RequiresApproval":
		if approved, _ := graph.Field[bool](object, "spec", "approved"); !approved {
			plan.state = awaitingApproval
		}
	case strings.HasPrefix(plan.message, retryingPrefix), installed.False():
		plan.state = retrying
	}
	unnamed := list.Filter(subscriptionsOfPlan(g, graph.Ref{Kind: graph.InstallPlan, Namespace: object.Namespace}), func(s subscription) bool {
		return s.hasAny(installPlanFailed) && s.Condition(installPlanFailed).Message == plan.message
	})
	plan.attach(g, slices.Concat(subscriptionsOfPlan(g, plan.ref), unnamed), condition)
	plan.since = cmp.Or(plan.since, object.Created())
	return plan
}

func planOfSubscriptions(g *graph.Graph, subscriptions []subscription) openPlan {
	plan, condition := openPlan{ref: subscriptions[0].Plan()}, installPlanPending
	switch {
	case subscriptions[0].hasAny(installPlanFailed):
		plan.state, condition = failed, installPlanFailed
	case subscriptions[0].Condition(installPlanPending).Reason == "RequiresApproval":
		plan.state = awaitingApproval
	}
	plan.attach(g, subscriptions, condition)
	return plan
}

// attach adds the Subscriptions, with the changing ones first, and the message of their condition.
func (p *openPlan) attach(g *graph.Graph, subscriptions []subscription, conditionType string) {
	targets := p.targets()
	p.changing = list.Filter(subscriptions, func(s subscription) bool {
		return slices.Contains(targets, s.Resolved()) || s.unfinished(g) && (len(targets) == 0 || s.Resolved().Name == "")
	})
	p.subscriptions = list.Distinct(slices.Concat(p.changing, subscriptions))
	if len(p.subscriptions) == 0 || !p.subscriptions[0].hasAny(conditionType) {
		return
	}
	first := p.subscriptions[0]
	condition, evidence := first.Condition(conditionType), first.ConditionEvidence(conditionType)
	if condition.Message == p.message || condition.Message == "" {
		// The message has been quoted already, or there is none.
		evidence = first.Evidence("status", "conditions", "type="+conditionType, "reason").Noting(evidence.Note)
	}
	p.message, p.evidence, p.since = cmp.Or(p.message, condition.Message), append(p.evidence, evidence), cmp.Or(p.since, condition.Since())
}

// replaced reports whether an InstallPlan to which no Subscription refers is one of the old ones that OLM keeps.
func (p openPlan) replaced(g *graph.Graph) bool {
	targets, owners := p.targets(), p.object.Owners()
	if len(targets) > 0 && !slices.ContainsFunc(targets, func(csv graph.Ref) bool { return !succeeded(g.Get(csv)) }) {
		return true
	}
	return slices.ContainsFunc(subscriptionsIn(g, p.ref.Namespace), func(s subscription) bool {
		owns := slices.ContainsFunc(owners, func(owner graph.Owner) bool { return owner.Name == s.Name })
		return (owns || len(owners) == 0) && (s.Plan().Name != "" || succeeded(g.Get(s.Installed())) && !s.awaitsCSV())
	})
}

// targets are the CSVs that the InstallPlan installs.
func (p openPlan) targets() []graph.Ref {
	if p.object == nil {
		return list.Filter(list.Map(p.changing, subscription.Resolved), func(csv graph.Ref) bool { return csv.Name != "" })
	}
	names, _ := graph.Field[[]string](p.object, "spec", "clusterServiceVersionNames")
	return list.Map(names, func(name string) graph.Ref { return csvRef(p.ref.Namespace, name) })
}

// dated is the object by whose collection time the InstallPlan's age is measured.
func (p openPlan) dated() cluster.Dated {
	if p.object == nil {
		return p.subscriptions[0]
	}
	return p.object
}

// updates reports whether the InstallPlan replaces a version that is already installed.
func (p openPlan) updates(g *graph.Graph) bool {
	return slices.ContainsFunc(p.changing, func(s subscription) bool { return s.previousCSV(g).Name != "" }) ||
		slices.ContainsFunc(p.targets(), func(csv graph.Ref) bool { return predecessorOf(g, g.Get(csv)) != nil })
}

// goal says what the InstallPlan is for, such as "the update to widgets.v2.0.0".
func (p openPlan) goal(g *graph.Graph) string {
	names := prose.List(list.Map(p.targets(), func(csv graph.Ref) string { return csv.Name }), 2)
	switch {
	case p.updates(g):
		return "the update to " + names
	case names != "":
		return "the installation of " + names
	case len(p.changing) > 0:
		return "the installation of " + p.changing[0].PackageName()
	case len(p.subscriptions) == 1 && p.ref.Name != "":
		return "the installation of " + p.subscriptions[0].Installed().Name
	case len(p.subscriptions) == 1:
		return "the update of " + p.subscriptions[0].PackageName()
	}
	return "an operator in namespace " + p.ref.Namespace
}

// status says in whole sentences whether OLM will try again, and what runs in the meantime.
func (p openPlan) status(g *graph.Graph) string {
	name := "The InstallPlan"
	if p.ref.Name != "" {
		name = p.ref.String()
	}
	switch {
	case p.onlyLogged:
		return name + " failed according to a log, and a later InstallPlan may have succeeded."
	case p.state != failed:
		return name + " is still retrying."
	case p.updates(g):
		return name + " has failed, and OLM does not retry it. The previous version of the operator stays in place."
	}
	return name + " has failed, and OLM does not retry it."
}

// diagnosis returns the fields that all findings about an InstallPlan share.
func (p openPlan) diagnosis() analyzers.Diagnosis {
	subjects := refsOf(p.subscriptions)
	if p.ref.Name != "" {
		subjects = append(subjects, p.ref)
	}
	return analyzers.Diagnosis{Subjects: subjects, Affects: p.targets(), Evidence: slices.Clone(p.evidence), Since: p.since}
}

// failure is a diagnosis that is critical at once for a failed update. Someone may still be working on a first installation.
func (p openPlan) failure(g *graph.Graph) analyzers.Diagnosis {
	d := p.diagnosis()
	if d.Severity = severityAfter(p.dated(), p.since); p.state == failed && p.updates(g) {
		d.Severity = finding.Critical
	}
	return d
}
