package cluster

import (
	"slices"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

type (
	alertsKey struct{}
	firingKey struct{}
)

// FiringAlerts returns the alerts that were firing when the data was collected.
func FiringAlerts(g *graph.Graph) []Alert {
	return graph.Memo(g, firingKey{}, func() []Alert { return list.Filter(Alerts(g), Alert.Firing) })
}

// Alerts returns the firing and the pending alerts.
func Alerts(g *graph.Graph) []Alert {
	return graph.Memo(g, alertsKey{}, func() []Alert {
		var alerts []Alert
		for _, document := range newestDocuments(g, graph.AlertRules) {
			alerts = append(alerts, alertsOfRules(document)...)
		}
		for _, document := range newestDocuments(g, graph.AlertList) {
			alerts = append(alerts, alertsOfList(document)...)
		}
		return alerts
	})
}

// newestDocuments leaves out the documents that a later collection has replaced.
func newestDocuments(g *graph.Graph, role graph.Role) []*graph.Document {
	var newest time.Time
	for _, document := range g.Documents(role) {
		newest = graph.Latest(newest, document.Clock().Now)
	}
	return list.Filter(g.Documents(role), func(document *graph.Document) bool { return document.Clock().Now.Equal(newest) })
}

func alertsOfRules(document *graph.Document) []Alert {
	data, _ := graph.Decode[struct {
		Groups []struct {
			Rules []struct {
				Alerts []Alert `json:"alerts"`
			} `json:"rules"`
		} `json:"groups"`
		// The response to a request for the alerts alone has no rules.
		Alerts []Alert `json:"alerts"`
	}](document, "data")
	var alerts []Alert
	addActive := func(listed []Alert, path ...string) {
		for i, alert := range listed {
			if alert.Firing() || alert.State == "pending" {
				alert.document, alert.path = document, slices.Concat([]string{"data"}, path, []string{"alerts", strconv.Itoa(i)})
				alerts = append(alerts, alert)
			}
		}
	}
	addActive(data.Alerts)
	for g, group := range data.Groups {
		for r, rule := range group.Rules {
			addActive(rule.Alerts, "groups", strconv.Itoa(g), "rules", strconv.Itoa(r))
		}
	}
	return alerts
}

func alertsOfList(document *graph.Document) []Alert {
	listed, _ := graph.Decode[[]struct {
		Alert
		StartsAt time.Time `json:"startsAt"`
	}](document)
	var alerts []Alert
	for i, alert := range listed {
		alert.document, alert.path, alert.Since, alert.State = document, []string{strconv.Itoa(i)}, alert.StartsAt, "firing"
		alerts = append(alerts, alert.Alert)
	}
	return alerts
}

// AlertCollectionError returns the last line of the error with which the collection of the alerts failed, or "".
func AlertCollectionError(g *graph.Graph) (message string) {
	const maxLength = 300
	for _, document := range g.Documents(graph.AlertsError) {
		for line := range document.Lines() {
			if len(line.Excerpt) <= maxLength {
				message = line.Excerpt
			}
		}
	}
	return message
}

// FailingRule is an alerting or recording rule that Prometheus cannot evaluate.
type FailingRule struct {
	Group, Name, Error string
	Evidence           graph.Evidence
}

// FailingRules returns the rules whose last evaluation failed, and whether the input has the rules at all.
func FailingRules(g *graph.Graph) (failing []FailingRule, collected bool) {
	for _, document := range newestDocuments(g, graph.AlertRules) {
		if collected = collected || document.Mentions(`"groups"`); !document.Mentions(`"lastError"`) {
			continue
		}
		groups, _ := document.JSON("data", "groups")
		for i, group := range gjson.ParseBytes(groups).Array() {
			for j, rule := range group.Get("rules").Array() {
				if name, message := rule.Get("name").Str, rule.Get("lastError").Str; message != "" {
					evidence := document.Evidence("data", "groups", strconv.Itoa(i), "rules", strconv.Itoa(j), "lastError").Noting("The error of rule " + name)
					failing = append(failing, FailingRule{group.Get("name").Str, name, message, evidence})
				}
			}
		}
	}
	return failing, collected
}
