package monitoring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func alertFiring() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "monitoring/alert-firing",
		Title: "An alert is firing",
		Explanation: "The cluster's monitoring reports a firing alert. There is one finding for each alert name and workload or other object, " +
			"with the alert's own severity and runbook. For the platform's alerts, it also says what the alert means for this cluster. " +
			"Pending alerts, and alerts that fire on every new cluster, are not reported.",
		Remedy:   "Investigate the condition that the alert describes. The alert stops firing when that condition ends.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Alerts()},
		Role:     analyzers.Hint,
		Reads:    []graph.Kind{graph.Node, graph.Service},
		Run:      analyzers.ForEach(alertsByKey, describeAlerts),
	}
}

func describeAlerts(pass *analyzers.Pass, alerts []cluster.Alert) analyzers.Diagnosis {
	slices.SortStableFunc(alerts, func(a, b cluster.Alert) int { return cmp.Compare(b.Severity().Rank(), a.Severity().Rank()) })
	primaries := list.Filter(alerts, func(alert cluster.Alert) bool { return isPrimary(alert, alerts) })
	worst := primaries[0]
	d := analyzers.Diagnosis{
		Key:      keyOf(pass.Graph, worst),
		Severity: alerts[0].Severity(),
		Title:    "Alert " + worst.Name() + " is firing",
		Summary:  cmp.Or(prose.OneLine(worst.Message()), "The alert has no description."),
		Evidence: list.Map(alerts, cluster.Alert.Evidence),
	}
	d.References = cluster.Runbooks(slices.Concat(primaries, alerts))
	if _, exists := worst.Runbook(); exists {
		d.Remedy = "Follow the alert's runbook."
	}
	var names []string
	for _, alert := range primaries {
		subjects := objectsOf(pass.Graph, alert)
		d.Subjects = append(d.Subjects, subjects...)
		d.DependsOn = slices.Concat(d.DependsOn, subjects, impliedBy(pass.Graph, alert))
		d.Since = graph.Earliest(d.Since, alert.Since)
		if len(subjects) > 0 {
			names = append(names, subjects[0].String())
		}
	}
	if cv := cluster.ClusterVersion(pass.Graph); cv != nil && worst.Name() == "CannotRetrieveUpdates" && cv.Condition("RetrievedUpdates").False() {
		// Of all that can be wrong with the ClusterVersion, only a finding about this condition explains the alert.
		d.DependsOn, d.Evidence = nil, append(d.Evidence, cv.ConditionEvidence("RetrievedUpdates"))
	}
	if names = list.Distinct(names); len(names) > 0 {
		d.Title += " for " + prose.List(names, 1)
	}
	explainAlert(pass.Graph, worst, &d)
	if len(names) > 1 {
		d.Summary = fmt.Sprintf("%s. The alert is firing for %s.", strings.TrimRight(d.Summary, ". \n"), prose.List(names, 5))
	}
	if related := list.Filter(list.Distinct(list.Map(alerts, cluster.Alert.Name)), func(name string) bool { return name != worst.Name() }); len(related) > 0 {
		d.Summary += " The same problem also raises " + prose.List(related, 3) + "."
	}
	return d
}
