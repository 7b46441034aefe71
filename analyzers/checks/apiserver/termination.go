package apiserver

import (
	"cmp"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// eventLifetime is how long OpenShift keeps an event.
const eventLifetime = 3 * time.Hour

func ungracefulTermination() analyzers.Analyzer {
	const title = "A kube-apiserver was stopped without a graceful shutdown"
	return analyzers.Analyzer{
		ID:          "apiserver/ungraceful-termination",
		Title:       title,
		Explanation: "The process ended without its shutdown sequence, so the requests that it was serving were interrupted.",
		Remedy:      "Check whether the node was reset at that time, and whether its kernel killed processes because it was out of memory.",
		Severity:    finding.Info,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Event)},
		Role:        analyzers.Risk,
		Reads:       []graph.Kind{graph.Pod},
		Run: func(pass *analyzers.Pass) {
			d, count := analyzers.Diagnosis{Key: "cluster", Title: title}, 0
			for _, event := range cluster.Events(pass.Graph).Reason("NonGracefulTermination").In(pass.SettledWindow(eventLifetime)).NewestFirst() {
				if event.Namespace == "openshift-kube-apiserver" {
					count += event.Count()
					d.Since, d.LastSeen = graph.Earliest(d.Since, event.First()), cmp.Or(d.LastSeen, event.Last())
					d.Subjects, d.Evidence = append(d.Subjects, event.About()), append(d.Evidence, event.MessageEvidence(""))
				}
			}
			if count > 1 {
				d.Severity, d.Title = finding.Warning, "kube-apiserver pods were stopped "+prose.Count(count, "time")+" without a graceful shutdown"
			}
			addTerminationLogs(pass, &d)
			if d.PastTitle = d.Title; len(d.Subjects) > 0 {
				pass.Report(d)
			}
		},
	}
}

// addTerminationLogs adds the kube-apiserver pods whose latest start, in the past day, followed an ungraceful stop. Their events may have expired.
func addTerminationLogs(pass *analyzers.Pass, d *analyzers.Diagnosis) {
	hasEvents := len(d.Subjects) > 0
	for _, stop := range cluster.UngracefulStops(pass.Graph) {
		if pass.SettledWindow(24 * time.Hour).Contains(stop.Restarted) {
			d.Subjects = append(d.Subjects, stop.Pod)
			d.Evidence = append(d.Evidence, stop.Evidence.Noting("The pod started again at "+prose.Time(stop.Restarted)))
			d.Since, d.LastSeen = graph.Earliest(d.Since, stop.Restarted), graph.Latest(d.LastSeen, stop.Restarted)
		}
	}
	d.Recovered = !hasEvents && pass.Now().Sub(d.LastSeen) > eventLifetime
}
