package workload

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

// podEvents selects the events that show a problem of a pod that was not collected.
type podEvents struct {
	reason  string
	matches func(message string) bool
	// present and past complete "A pod in namespace shop".
	present, past string
}

// after returns a Run function that first reports the collected pods, and then the repeated events by namespace.
func (e podEvents) after(reportPods func(*analyzers.Pass)) func(*analyzers.Pass) {
	return func(pass *analyzers.Pass) {
		reportPods(pass)
		if pods := analyzers.Kind(graph.Pod); !pods.Met(pass.Graph) {
			pass.Lacks(pods)
		}
		for _, event := range cluster.Events(pass.Graph).Reason(e.reason).In(pass.SettledWindow(backOffCycle)).List() {
			pod := event.About()
			if _, presence := pass.Lookup(pod); pod.Kind != graph.Pod || presence != graph.NotCollected || event.Count() < minLoopRestarts ||
				event.Last().Sub(event.First()) < rolloutGrace(pass.Graph) || e.matches != nil && !e.matches(event.Message()) {
				continue
			}
			summary := fmt.Sprintf("Pod %s had %d %s events.", pod.Name, event.Count(), e.reason) + prose.Quoting("The message is", event.Message())
			pass.Report(analyzers.Diagnosis{
				Key: pod.Namespace, Severity: finding.Warning, Suspected: true, Since: event.First(), LastSeen: event.Last(),
				Title: "A pod in namespace " + pod.Namespace + " " + e.present, PastTitle: "A pod in namespace " + pod.Namespace + " " + e.past,
				Summary: summary + " The pod is not in the input, so it might have recovered.", PastSummary: summary,
				Remedy:   "Collect the pods of the namespace, and analyze them together with this input.",
				Commands: []string{cluster.Client(pass.Graph) + shell.Command(" get pods -n %s -o yaml > pods.yaml", pod.Namespace)},
				Subjects: []graph.Ref{pod},
				Evidence: []graph.Evidence{event.MessageEvidence("")},
			})
		}
	}
}
