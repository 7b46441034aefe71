package detail

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster/prometheus"
	"mgtriage/graph"
)

func prometheusSeries() detail {
	// On a healthy cluster, the largest metric has about a tenth of the series.
	const dominantPercent = 25
	return detail{checks: []string{"workload/container-oom-killed"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		if !slices.ContainsFunc(d.Subjects, func(ref graph.Ref) bool {
			return ref.Namespace == prometheus.Namespace && strings.HasPrefix(ref.Name, "prometheus-k8s")
		}) {
			return
		}
		series, found := prometheus.MostSeries(pass.Graph)
		if !found {
			return
		}
		largest := series.ByMetric[0]
		percent := 100 * largest.Value / series.Head.Total
		addSentence(d, fmt.Sprintf("The memory that Prometheus needs grows with its number of series. It holds %d, and the largest metric, %s, has %d%% of them.",
			series.Head.Total, largest.Name, percent), series.Evidence("data", "seriesCountByMetricName", "0", "name"))
		if percent >= dominantPercent {
			d.Title += fmt.Sprintf(", and metric %s has %d%% of its series", largest.Name, percent)
			d.Remedy = "Find the target that exposes " + largest.Name + ", and remove the label that has so many values or drop the metric in its monitor."
		}
	}}
}
