package prometheus

import (
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Namespace holds the platform's monitoring stack.
const Namespace = "openshift-monitoring"

// Responses returns the documents of a role that are not an error message in place of the response.
func Responses(g *graph.Graph, role graph.Role) []*graph.Document {
	return list.Filter(g.Documents(role), func(document *graph.Document) bool {
		return document.IsJSON && (document.Has("data") || document.Has("cluster"))
	})
}

// Count is the number of series that have a metric name.
type Count struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

// Series is what a replica holds in memory. The counts are in descending order.
type Series struct {
	*graph.Document `json:"-"`
	Head            struct {
		Total int `json:"numSeries"`
	} `json:"headStats"`
	ByMetric []Count `json:"seriesCountByMetricName"`
}

// MostSeries returns the counts of the replica that holds the most. A replica that keeps crashing has none of its own.
func MostSeries(g *graph.Graph) (most Series, found bool) {
	for _, document := range Responses(g, graph.PrometheusSeries) {
		if series, _ := graph.Decode[Series](document, "data"); series.Head.Total > most.Head.Total && len(series.ByMetric) > 0 {
			most, most.Document = series, document
		}
	}
	return most, most.Document != nil
}

// Alertmanagers returns the pods of the platform's Alertmanager.
func Alertmanagers(g *graph.Graph) []cluster.Pod {
	return cluster.PodsOf(g, AlertmanagerRef())
}

// AlertmanagerRef is the StatefulSet of the platform's Alertmanager.
func AlertmanagerRef() graph.Ref {
	return graph.Ref{Kind: graph.StatefulSet, Namespace: Namespace, Name: "alertmanager-main"}
}
