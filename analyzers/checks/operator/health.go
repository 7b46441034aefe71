package operator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
	"mgtriage/mask/redact"
)

// The thresholds are those of `oc adm upgrade status`.
const (
	unavailableCritical = 20 * time.Minute
	degradedCritical    = 40 * time.Minute
)

const findFailingComponent = "Use the operator's message to identify the component that fails. " +
	"For details, collect the operator's log and the pods and events of its namespaces."

func unavailable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "operator/unavailable",
		Title: "A cluster operator is unavailable",
		Explanation: "The operator reports Available=False, which means that at least part of its component does not work. " +
			"This is a warning at first, and critical after 20 minutes.",
		Remedy:     findFailingComponent,
		Severity:   finding.Critical,
		References: []finding.Reference{finding.Runbook("cluster-monitoring-operator/ClusterOperatorDown")},
		Needs:      []analyzers.Need{analyzers.Kind(graph.ClusterOperator)},
		Role:       analyzers.Symptom,
		Reads:      []graph.Kind{graph.Node},
		Run:        analyzers.ForEach(operatorsThatAre(cluster.Operator.Unavailable), describeUnavailable),
	}
}

func describeUnavailable(pass *analyzers.Pass, operator cluster.Operator) analyzers.Diagnosis {
	condition := operator.Condition("Available")
	d := describeCondition(pass.Graph, operator, condition, "is unavailable", "At least part of its component does not work, and no update can finish.")
	d.Severity = severityByAge(operator, condition, unavailableCritical)
	// Even a short outage rules out "no fault found", unless the operator is still being installed.
	if d.Severity == finding.Info && (cluster.ContextOf(pass.Graph).Phase != cluster.Installing || operator.Degraded()) {
		d.Severity = finding.Warning
		d.Summary += " The condition is recent, so check whether it has cleared since the data was collected."
	}
	return lowerIfStale(pass.Graph, operator, condition, d)
}

func degraded() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "operator/degraded",
		Title: "A cluster operator is degraded",
		Explanation: "The operator reports Degraded=True, which means that its component has not been in the desired state for some time. " +
			"This is a warning after 5 minutes, and critical after 40 minutes.",
		Remedy:     findFailingComponent,
		Severity:   finding.Critical,
		References: []finding.Reference{finding.Runbook("cluster-monitoring-operator/ClusterOperatorDegraded")},
		Needs:      []analyzers.Need{analyzers.Kind(graph.ClusterOperator)},
		Role:       analyzers.Symptom,
		Reads:      []graph.Kind{graph.DaemonSet, graph.Node, graph.Pod},
		Run:        analyzers.ForEach(operatorsThatAre(cluster.Operator.Degraded), describeDegraded),
	}
}

func describeDegraded(pass *analyzers.Pass, operator cluster.Operator) analyzers.Diagnosis {
	condition := operator.Condition("Degraded")
	d := describeCondition(pass.Graph, operator, condition, "is degraded",
		"It cannot bring its component to the desired state, and a cluster update cannot finish until it recovers.")
	d.Severity = severityByAge(operator, condition, degradedCritical)
	return lowerIfStale(pass.Graph, operator, condition, d)
}

// lowerIfStale lowers a diagnosis whose condition only waits for workloads that have since become ready.
// A condition that stays behind for long still blocks updates, so that remains a warning.
func lowerIfStale(g *graph.Graph, operator cluster.Operator, condition graph.Condition, d analyzers.Diagnosis) analyzers.Diagnosis {
	var ready []graph.Ref
	for line := range strings.Lines(condition.Message) {
		workloads := list.Filter(operator.NamedIn(g, line), func(ref graph.Ref) bool { return cluster.IsWorkload(ref.Kind) })
		if !failure.OnlyWaits(line) || len(workloads) == 0 || slices.ContainsFunc(workloads, func(ref graph.Ref) bool { return !rolledOut(g, ref) }) {
			return d
		}
		ready = append(ready, workloads...)
	}
	if len(ready) == 0 || failure.Read(g, d.Error).Class != nil {
		return d
	}
	d.Summary += " However, all pods of " + prose.List(list.Map(list.Distinct(ready), graph.Ref.String), 3) + " are ready now, so the condition is out of date."
	d.Remedy = "Check whether the condition has cleared. If it has not, check that the operator's own pod is running, and read its log."
	d.Error, d.Suspected, d.Severity = "", true, finding.Warning
	if cluster.Elapsed(operator, condition.Since(), unavailableCritical) == cluster.No {
		d.Severity = finding.Info
	}
	return d
}

func rolledOut(g *graph.Graph, ref graph.Ref) bool {
	workload, pods := g.Get(ref), cluster.PodsOf(g, ref)
	return workload != nil && len(pods) > 0 && len(pods) >= cluster.AsWorkload(workload).Replicas().Wanted &&
		!slices.ContainsFunc(pods, func(pod cluster.Pod) bool { return pod.Ready() != cluster.Yes })
}

func operatorsThatAre(holds func(cluster.Operator) bool) func(*analyzers.Pass) []cluster.Operator {
	return func(pass *analyzers.Pass) []cluster.Operator {
		return list.Filter(cluster.Operators(pass.Graph), holds)
	}
}

func severityByAge(operator cluster.Operator, condition graph.Condition, critical time.Duration) finding.Severity {
	switch since := condition.Since(); {
	case since.IsZero(), cluster.Elapsed(operator, since, critical) == cluster.Yes:
		return finding.Critical
	case cluster.Elapsed(operator, since, cluster.ConditionGrace).Possibly():
		return finding.Warning
	}
	return finding.Info
}

func describeCondition(g *graph.Graph, operator cluster.Operator, condition graph.Condition, state, consequence string) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:     fmt.Sprintf("Operator %s %s", operator.Name, state),
		Summary:   fmt.Sprintf("The %s operator has reported %s%s. %s", operator.Name, condition, cluster.For(operator, condition.Since()), consequence),
		Commands:  []string{inspectCommand(operator)},
		Subjects:  []graph.Ref{operator.Ref},
		DependsOn: operator.WaitsForIn(g, condition),
		Evidence:  []graph.Evidence{operator.ConditionEvidence(condition.Type)},
		Since:     condition.Since(),
	}
	d.Error = failure.BestLine(g, redact.Line(condition.Message))
	// An operator says that its component is unavailable or still rolling out, and gives the reason in its Degraded condition.
	if degraded := operator.Condition("Degraded"); degraded.True() && condition.Type != degraded.Type && failure.Read(g, d.Error).Class == nil {
		if line := failure.BestLine(g, redact.Line(degraded.Message)); failure.Read(g, line).Class != nil {
			d.Error, d.Evidence = line, append(d.Evidence, operator.ConditionEvidence(degraded.Type))
		}
	}
	d.Summary += prose.Quoting("The message is", d.Error)
	switch f := failure.Read(g, d.Error); {
	case f.Class == nil:
		d.Suspect, _ = failure.Suspect(g, operator)
	case f.Is("route-not-admitted") && operator.Name != "ingress":
		d.DependsOn = append(d.DependsOn, cluster.OperatorRef("ingress"))
	case f.Is("refused") && (f.Target.Place == failure.API || f.Target.Place == failure.InternalAPI) &&
		cluster.ContextOf(g).Phase == cluster.Updating && cluster.Elapsed(operator, condition.Since(), unavailableCritical) != cluster.Yes:
		d.Summary += " The API server refused its connection, probably because the update was restarting that server."
		d.Error, d.Suspected, d.Remedy = "", true, "Check whether the condition has cleared. It does when the operator next reaches the API server."
	}
	if named := operator.NamedIn(g, condition.Message); len(named) > 0 {
		d.Remedy = "Start with " + prose.List(list.Map(named, graph.Ref.String), 3) + ", which the operator's message names. " +
			"The operator recovers automatically when the cause is fixed."
		d.Commands = []string{cluster.Command(g, "describe", named[0])}
	}
	if isOutsideRelease(g, operator) {
		d.Title = fmt.Sprintf("Operator %s, which is not a part of the OpenShift release, %s", operator.Name, state)
		d.Summary = strings.Replace(d.Summary, consequence, "Other software created this ClusterOperator, but its state still raises the platform's alerts.", 1)
		d.Remedy = "Repair the software that created the ClusterOperator, or ask its vendor."
		d.Actions = []analyzers.Action{{Text: "If that software has been uninstalled, delete the leftover ClusterOperator.", Risks: analyzers.ChangesPlatform}}
	}
	return d
}

// isOutsideRelease reports whether a ClusterOperator lacks every mark of the release, in an input that shows those marks for others.
func isOutsideRelease(g *graph.Graph, operator cluster.Operator) bool {
	marked := func(o cluster.Operator) bool { return o.Mentions("include.release.openshift.io/") }
	released := func(entry cluster.HistoryEntry) bool { return entry.Version == operator.Version() }
	history := cluster.History(g)
	return !operator.Created().IsZero() && !marked(operator) && !operator.Has("metadata", "ownerReferences") &&
		len(history) > 0 && !slices.ContainsFunc(history, released) && !operator.Mentions("openshift-"+operator.Name) &&
		slices.ContainsFunc(cluster.Operators(g), marked)
}

func inspectCommand(operator cluster.Operator) string {
	return shell.Command("oc adm inspect %s", "clusteroperator/"+operator.Name)
}
