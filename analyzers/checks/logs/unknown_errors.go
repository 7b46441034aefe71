package logs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/logerror"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/logfold"
	"mgtriage/internal/prose"
)

const (
	// Replicas log the same errors, and many unhealthy components usually have one common cause.
	maxPodsRead, maxComponents = 3, 10
	minRepeats, maxErrors      = 3, 3
	errorWindow                = 6 * time.Hour
	// An operator reports a problem only after it has lasted for a while.
	onsetSlack = 15 * time.Minute
)

// component is something unhealthy that has logs.
type component struct {
	graph.Ref
	pods []graph.Ref
	// since is when it became unhealthy, if its earlier errors are not relevant.
	since time.Time
}

func unknownErrors() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "workload/unknown-errors",
		Title: "An unhealthy component repeatedly logs errors that match no known issue",
		Explanation: "These are the most repeated errors at the end of the logs of a workload, operator or node that is unhealthy for an unknown reason. " +
			"They might point to the cause. Each * replaces a part that varies, so that you can search for the text.",
		Remedy:   "Search the Red Hat Knowledgebase and the bug tracker for the text of the errors.",
		Severity: finding.Info,
		Needs:    []analyzers.Need{analyzers.Kind(graph.Pod).IfPresent()},
		Role:     analyzers.Hint,
		Reads:    []graph.Kind{analyzers.AnyKind},
		RunsLast: true,
		Run: func(pass *analyzers.Pass) {
			reported := 0
			for _, c := range unhealthyComponents(pass) {
				if errors := repeatedErrors(pass, c); len(errors) > 0 {
					pass.Report(describeErrors(c, errors))
					if reported++; reported == maxComponents {
						return
					}
				}
			}
		},
	}
}

// unhealthyComponents lists operators and nodes first, then the platform's workloads, then the users'.
func unhealthyComponents(pass *analyzers.Pass) []component {
	var components []component
	workloads := map[graph.Ref]int{}
	for _, ref := range pass.Unhealthy {
		switch object := pass.Get(ref); {
		case object == nil:
		case ref.Kind == graph.Node && cluster.AsNode(object).Down():
			components = append(components, component{Ref: ref})
		case ref.Kind == graph.ClusterOperator && (object.Condition("Degraded").True() || object.Condition("Available").False()):
			since := object.Condition("Available").Since()
			if degraded := object.Condition("Degraded"); degraded.True() {
				since = degraded.Since()
			}
			components = append(components, component{ref, operatorPods(pass.Graph, object), since})
		case ref.Kind == graph.Pod:
			// The pods of a node that is down have no fault of their own.
			if node := pass.Get(cluster.NodeOf(object)); node != nil && cluster.AsNode(node).Down() {
				continue
			}
			owner := cluster.StableOwner(pass.Graph, ref)
			if _, known := workloads[owner]; !known {
				workloads[owner] = len(components)
				components = append(components, component{Ref: owner})
			}
			components[workloads[owner]].pods = append(components[workloads[owner]].pods, ref)
		}
	}
	tier := func(c component) int {
		if c.Namespace == "" || cluster.IsPlatformNamespace(c.Namespace) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(components, func(a, b component) int { return cmp.Compare(tier(a), tier(b)) })
	return components
}

// operatorPods finds the pods named after a ClusterOperator in the namespaces that it relates to.
func operatorPods(g *graph.Graph, operator *graph.Object) []graph.Ref {
	var pods []graph.Ref
	for _, edge := range g.Edges(operator) {
		if edge.To.Kind != graph.Namespace {
			continue
		}
		for _, pod := range g.ListIn(graph.Pod, edge.To.Name) {
			if strings.Contains(pod.Name, operator.Name+"-operator") {
				pods = append(pods, pod.Ref)
			}
		}
	}
	return pods
}

func (c component) logs(g *graph.Graph) []*graph.Log {
	if c.Kind == graph.Node {
		return list.Filter(g.Logs(), func(log *graph.Log) bool { return log.Node == c.Name && log.Unit == "kubelet" })
	}
	var logs []*graph.Log
	for _, pod := range c.pods[:min(len(c.pods), maxPodsRead)] {
		logs = append(logs, g.PodLogs(pod)...)
	}
	return slices.DeleteFunc(logs, func(log *graph.Log) bool { return log.Instance == graph.Rotated })
}

func repeatedErrors(pass *analyzers.Pass, c component) []logerror.Repeated {
	window := pass.SettledWindow(errorWindow)
	if onset := c.since.Add(-onsetSlack); onset.After(window.From) && !pass.HasUserWindow() {
		window.From = onset
	}
	errors := slices.DeleteFunc(logerror.RepeatedIn(c.logs(pass.Graph), window, logerror.Error), func(e logerror.Repeated) bool {
		return e.Count < minRepeats || isCounted(pass.Patterns, e.Latest)
	})
	return errors[:min(len(errors), maxErrors)]
}

func describeErrors(c component, errors []logerror.Repeated) analyzers.Diagnosis {
	what := prose.Choose(len(errors), "an error that matches", fmt.Sprint(len(errors), " errors that match")) + " no known issue"
	// Beneath its cause only the title is shown. Cutting a long error could hide a credential from masking.
	const maxLength = 160
	if commonest := logfold.Template(errors[0].Latest.Text); len(commonest) <= maxLength {
		what += ": “" + commonest + "”"
	}
	d := analyzers.Diagnosis{
		Suspected: true, Since: errors[0].First, LastSeen: errors[0].Last,
		Title:     c.String() + " repeatedly logs " + what,
		PastTitle: c.String() + " repeatedly logged " + what,
		Summary:   "The counts are from the last lines of its logs. Each * replaces a part that varies.",
		Subjects:  []graph.Ref{c.Ref},
		DependsOn: append([]graph.Ref{c.Ref}, c.pods...),
		Table:     &finding.Table{Columns: []string{"Count", "Error"}},
	}
	for _, e := range errors {
		d.Table.Rows = append(d.Table.Rows, []string{strconv.Itoa(e.Count), logfold.Template(e.Latest.Text)})
		d.Evidence = append(d.Evidence, e.Latest.Evidence())
	}
	return d
}
