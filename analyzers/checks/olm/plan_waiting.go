package olm

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

func planAwaitingApproval() analyzers.Analyzer {
	const remedy = "Approve the InstallPlan when you want the change. If the operator is kept at its version on purpose, no action is needed."
	return analyzers.Analyzer{
		ID:    "olm/installplan-awaiting-approval",
		Title: "An InstallPlan is waiting for manual approval",
		Explanation: "Manual approval is often used on purpose to keep an operator at one version. " +
			"One Manual Subscription makes every InstallPlan in its namespace manual, even for Automatic Subscriptions.",
		Remedy:   remedy,
		Severity: finding.Info,
		Needs:    []analyzers.Need{needPlans()},
		Reads:    []graph.Kind{graph.CSV},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) []openPlan {
			return list.Filter(openPlans(pass.Graph), func(p openPlan) bool { return p.state == awaitingApproval })
		}, func(pass *analyzers.Pass, plan openPlan) analyzers.Diagnosis {
			d := plan.diagnosis()
			d.Title, d.Remedy = "Manual approval is pending for "+plan.goal(pass.Graph), remedy
			d.Summary = "OLM has created an InstallPlan in namespace " + plan.ref.Namespace + ", and does not continue until it is approved."
			manual := list.Filter(subscriptionsIn(pass.Graph, plan.ref.Namespace), subscription.IsManual)
			if automatic := list.Filter(plan.changing, func(s subscription) bool { return !s.IsManual() }); len(automatic) > 0 && len(manual) > 0 {
				d.Summary += fmt.Sprintf(" Automatic approval does not apply to %s, because the namespace also has Manual %s.", namesOf(automatic), namesOf(manual))
				d.Remedy += " Install operators that should update automatically in a namespace without Manual Subscriptions."
				d.Evidence = append(d.Evidence, manual[0].Evidence("spec", "installPlanApproval"))
			}
			if plan.ref.Name != "" {
				d.Commands = []string{cluster.Command(pass.Graph, "patch", plan.ref) + ` --type merge -p '{"spec":{"approved":true}}'`}
			}
			return d
		}),
	}
}

func planStuck() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/installplan-stuck",
		Title:       "An InstallPlan neither completes nor fails",
		Explanation: "An InstallPlan normally completes within a few minutes. It waits longer if its bundle is not unpacked or if catalog-operator is not running.",
		Remedy:      "Look for an unpack Job that cannot start in the catalog's namespace, and for errors in the log of catalog-operator.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{needPlans()},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.CSV, graph.Deployment},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) []openPlan {
			return list.Filter(openPlans(pass.Graph), func(p openPlan) bool {
				return p.state == installing && p.reason(pass.Graph) == noPlanError && overdue(p.dated(), p.since)
			})
		}, func(pass *analyzers.Pass, plan openPlan) analyzers.Diagnosis {
			d := plan.diagnosis()
			d.Title = "The InstallPlan for " + plan.goal(pass.Graph) + " does not complete"
			d.Summary = "The InstallPlan has been in progress" + cluster.For(plan.dated(), plan.since) + " and reports no error."
			d.Commands, d.DependsOn = catalogOperatorLog(pass.Graph), []graph.Ref{catalogOperator(pass.Graph)}
			return d
		}),
	}
}

func planMissing() analyzers.Analyzer {
	const remedy = "If the InstallPlan was deleted because it had failed, find its error in the log of catalog-operator and remove that cause first."
	return analyzers.Analyzer{
		ID:          "olm/installplan-missing",
		Title:       "A Subscription is waiting for an InstallPlan that was deleted",
		Explanation: "The InstallPlan was deleted before it had completed, and OLM has not created another one.",
		Remedy:      remedy + thenReinstall,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Subscription)},
		Reads:       []graph.Kind{graph.CSV, graph.Deployment},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) []subscription {
			return list.Filter(allSubscriptions(pass.Graph), func(s subscription) bool {
				return s.missesPlan(pass.Graph) && (s.awaitsPlanSteps(pass.Graph) || pastRaceGrace(s, s.Condition(installPlanMissing).Since()))
			})
		}, func(pass *analyzers.Pass, s subscription) analyzers.Diagnosis {
			g := pass.Graph
			d := analyzers.Diagnosis{
				Title:   fmt.Sprintf("%s is stuck because its InstallPlan was deleted", s.Ref),
				Summary: fmt.Sprintf("InstallPlan %s was deleted before it had installed %s, and OLM has not created another one.", s.Plan().Name, s.PackageName()),
				Remedy:  remedy, Commands: catalogOperatorLog(g), Caution: keepCRDs,
				Subjects: []graph.Ref{s.Ref}, Affects: []graph.Ref{s.Resolved()},
				Evidence: []graph.Evidence{s.ConditionEvidence(installPlanMissing)},
				Since:    s.Condition(installPlanMissing).Since(),
			}
			csvs := []graph.Ref{s.previousCSV(g)}
			if s.awaitsPlanSteps(g) {
				d.Severity, csvs = finding.Critical, append(csvs, s.Resolved())
				d.Summary += " OLM does not plan the same version again while CSV " + s.Resolved().Name + " exists."
			}
			d.Actions = []analyzers.Action{reinstall(g, "When you are sure that no such cause remains,", s, csvs...)}
			return d
		}),
	}
}

func subscriptionStalled() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/subscription-stalled",
		Title:       "A Subscription makes no progress and gives no reason",
		Explanation: "A Subscription normally reaches the state AtLatestKnown within minutes, unless a condition or an InstallPlan reports a problem.",
		Remedy:      "Make sure that the namespace has exactly one OperatorGroup, and look for the namespace in the log of catalog-operator.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Subscription)},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.CSV, graph.Deployment, graph.InstallPlan},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) []subscription {
			return list.Filter(waitingSubscriptions(pass.Graph), func(s subscription) bool { return overdue(s, s.changed()) })
		}, func(pass *analyzers.Pass, s subscription) analyzers.Diagnosis {
			state := "has no state"
			if text := s.Text("status", "state"); text != "" {
				state = "is in state " + text
			}
			return analyzers.Diagnosis{
				Title:     fmt.Sprintf("%s %s and is not progressing", s.Ref, state),
				Summary:   "Its status has not changed" + cluster.For(s, s.changed()) + ", and no condition or InstallPlan gives a reason.",
				Commands:  catalogOperatorLog(pass.Graph),
				Subjects:  []graph.Ref{s.Ref},
				DependsOn: []graph.Ref{s.Catalog(), s.Resolved(), catalogOperator(pass.Graph)},
				Evidence:  []graph.Evidence{s.Evidence("status", "state")},
				Since:     s.changed(),
			}
		}),
	}
}
