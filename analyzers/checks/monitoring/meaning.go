package monitoring

import (
	"cmp"
	_ "embed"
	"os"
	"slices"
	"strings"
	"sync"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
	"mgtriage/internal/list"
)

//go:embed alerts.yaml
var alertsYAML []byte

// maxDescription is the length from which the description of an alert is general advice, which the remedy replaces.
const maxDescription = 250

// meaning is an entry of alerts.yaml, which describes the fields.
type meaning struct {
	Names, Pods, Logged                  []string
	Meaning, Detail, Remedy, Node, Facts string
	About                                struct{ Kind, Name string }
	Follows                              []struct{ Kind, Namespace, Name string }
	Action                               failure.Action
}

var meanings = sync.OnceValue(func() map[string]meaning {
	all := embedded.Decode[[]meaning](alertsYAML)
	byName := map[string]meaning{}
	for _, m := range all {
		for _, name := range m.Names {
			byName[name] = m
		}
	}
	return byName
})

// explainAlert adds to a diagnosis what the alert means, and what the cluster shows about its cause.
func explainAlert(g *graph.Graph, alert cluster.Alert, d *analyzers.Diagnosis) {
	m, known := meanings()[alert.Name()]
	if !known {
		return
	}
	expand := func(text string) string {
		return os.Expand(text, func(label string) string { return cmp.Or(alert.Labels[label], "(unknown "+label+")") })
	}
	for _, object := range m.Follows {
		d.DependsOn = append(d.DependsOn, graph.Ref{Kind: graph.Kind(object.Kind), Namespace: expand(object.Namespace), Name: expand(object.Name)})
	}
	// These reads only add detail, so the check does not need them.
	g = g.Untraced()
	if len(m.Pods) > 0 && len(m.Logged) == 0 {
		for _, pod := range cluster.Pods(g) {
			if m.concerns(pod.Ref) {
				d.DependsOn = append(d.DependsOn, pod.Ref, cluster.StableOwner(g, pod.Ref))
			}
		}
	}
	if m.Meaning == "" {
		return
	}
	if len(d.Summary) > maxDescription {
		d.Summary = cmp.Or(alert.Annotations["summary"], d.Summary)
	}
	d.Title += ": " + expand(m.Meaning)
	d.Summary = strings.TrimSpace(strings.TrimRight(d.Summary, ". ") + ". " + expand(m.Detail))
	d.Remedy = expand(m.Remedy)
	d.Actions = analyzers.ActionsOf(m.Action)
	m.addFacts(g, d)
	m.addLoggedError(g, d)
}

// addLoggedError quotes the latest error that the alert's component has logged about it.
func (m meaning) addLoggedError(g *graph.Graph, d *analyzers.Diagnosis) {
	logs := list.Filter(g.Logs(), func(log *graph.Log) bool { return log.Instance == graph.Current && m.concerns(log.PodRef()) })
	for _, log := range logs {
		for _, line := range slices.Backward(log.Tail()) {
			if !m.mentionedIn(line.Text) {
				continue
			}
			d.Evidence, d.DependsOn = append([]graph.Evidence{line.Evidence()}, d.Evidence...), append(d.DependsOn, log.PodRef())
			d.Subjects = append(d.Subjects, log.PodRef())
			quoteError(line.Text, d)
			return
		}
	}
}

func (m meaning) concerns(pod graph.Ref) bool {
	return slices.ContainsFunc(m.Pods, func(prefix string) bool { return strings.HasPrefix(pod.Path(), prefix) })
}

func (m meaning) mentionedIn(text string) bool {
	return slices.ContainsFunc(m.Logged, func(literal string) bool { return strings.Contains(strings.ToLower(text), literal) })
}

// quoteError leaves an error of a known class to the runner. The alert stays certain even if its error is unknown.
func quoteError(message string, d *analyzers.Diagnosis) {
	if err := failure.Classify(message); err.Class != nil {
		d.Error = message
	} else {
		d.Summary += ` The error ends with "` + err.Ending + `".`
	}
}
