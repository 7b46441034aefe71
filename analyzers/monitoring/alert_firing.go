package monitoring

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/analyzers/finding"
	"mgtriage/graph"
	"mgtriage/internal/kube"
	"mgtriage/internal/prose"
)

const mostQuoted = 5

func alertFiring() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "monitoring/alert-firing",
		Title: "An alert is firing",
		Explanation: "Each alert name is one finding, with the alert's own severity and runbook, and folds beneath a finding about the objects that it names. " +
			"Pending alerts are left out, as are those that fire on every new cluster.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Alerts()},
		Generic:  true,
		Run: func(p *analyzers.Pass) {
			byName := map[string][]kube.Alert{}
			for _, alert := range kube.FiringAlerts(p.Graph) {
				if !isRoutine(alert) {
					byName[alert.Name()] = append(byName[alert.Name()], alert)
				}
			}
			for _, name := range slices.Sorted(maps.Keys(byName)) {
				p.Report(diagnoseAlerts(p.Graph, byName[name]))
			}
		},
	}
}

// isRoutine reports whether an alert fires by design, or on a cluster that is merely new.
func isRoutine(alert kube.Alert) bool {
	switch alert.Name() {
	case "", "Watchdog", "InfoInhibitor", "AlertmanagerReceiversNotConfigured", "UpdateAvailable":
		return true
	}
	return alert.Labels["severity"] == "none"
}

func severityOf(alert kube.Alert) finding.Severity {
	if severity := finding.Severity(strings.ToLower(alert.Labels["severity"])); severity.Rank() > 0 {
		return severity
	}
	return finding.Warning
}

func diagnoseAlerts(g *graph.Graph, alerts []kube.Alert) analyzers.Diagnosis {
	slices.SortStableFunc(alerts, func(a, b kube.Alert) int { return cmp.Compare(severityOf(b).Rank(), severityOf(a).Rank()) })
	worst := alerts[0]
	d := analyzers.Diagnosis{
		Key: worst.Name(), Severity: severityOf(worst), Since: worst.Since,
		Title:   "Alert " + worst.Name() + " is firing",
		Summary: cmp.Or(worst.Annotations["summary"], worst.Message(), "The alert has no description."),
		Remedy:  "Deal with what the alert describes.",
	}
	if runbook, given := runbookOf(worst); given {
		d.Remedy, d.References = "Follow the alert's runbook.", []finding.Reference{runbook}
	}
	var names []string
	named := map[graph.Ref]bool{}
	for _, alert := range alerts {
		subjects := subjectsOf(alert)
		d.Subjects = append(d.Subjects, subjects...)
		d.Blames = append(d.Blames, implied(g, alert)...)
		if len(subjects) > 0 && !named[subjects[0]] {
			named[subjects[0]], names = true, append(names, subjects[0].String())
		}
		if len(d.Evidence) < mostQuoted {
			d.Evidence = append(d.Evidence, alert.Evidence())
		}
		if !alert.Since.IsZero() && alert.Since.Before(d.Since) {
			d.Since = alert.Since
		}
	}
	if len(names) > 0 {
		d.Title += " for " + prose.List(names, 1)
	}
	if len(names) > 1 {
		d.Summary = fmt.Sprintf("%s. It fires for %s.", strings.TrimRight(d.Summary, ". \n"), prose.List(names, mostQuoted))
	}
	return d
}

func runbookOf(alert kube.Alert) (finding.Reference, bool) {
	address, err := url.Parse(strings.TrimSpace(alert.Annotations["runbook_url"]))
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.Host == "" {
		return finding.Reference{}, false
	}
	address.User = nil
	return finding.Reference{Title: "Runbook: " + alert.Name(), URL: address.String()}, true
}
