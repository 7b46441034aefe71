package logs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/logerror"
	"mgtriage/cluster/product"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	floodWindow = time.Hour
	// maxLeads bounds the floods that are listed only as information, because an outage fills every log.
	maxLeads = 3
)

// flood is the error that fills the end of one container's log.
type flood struct {
	logerror.Repeated
	failure  failure.Failure
	workload graph.Ref
	key      string
	// affects holds the unhealthy components whose log this is.
	affects []graph.Ref
}

func errorFlood() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "logs/error-flood",
		Title: "A component keeps logging one error",
		Explanation: "One error fills the end of the log of a platform container, and was still being logged when the data was collected. " +
			"If the error names no cause and other checks have found a problem, it is listed only as information.",
		Remedy:   "Check whether the component still does its work, and search the Red Hat Knowledgebase and the bug tracker for the text of the error.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Kind(graph.Pod).IfPresent()},
		Role:     analyzers.Symptom,
		Reads:    []graph.Kind{analyzers.AnyKind},
		RunsLast: true,
		Run:      reportFloods,
	}
}

func reportFloods(pass *analyzers.Pass) {
	others, leads := &othersFindings{Pass: pass}, 0
	for _, same := range list.GroupBy(findFloods(pass), func(f flood) string { return f.key }) {
		f, d := same[0], describeFlood(pass.Graph, same)
		isLead := others.explain(f.failure) || isRollingOut(pass.Graph) && len(f.affects) == 0 && (f.failure.Class == nil || followsOutage(f.failure))
		switch {
		case (len(pass.Unhealthy) > 0 || f.failure.Class == nil) && isCounted(pass.Patterns, f.Latest):
			pass.Superseded()
		case !isLead:
			d.Affects = slices.DeleteFunc(append(d.Affects, unhealthyOperatorsOf(others, f.workload.Namespace)...), others.knowCauseOf)
			pass.Report(d)
		// The errors of an unhealthy component have a check of their own.
		case len(f.affects) > 0 || leads == maxLeads || isRollingOut(pass.Graph):
			pass.Superseded()
		default:
			leads++
			d.Severity, d.Suspected, d.Affects = finding.Info, true, nil
			pass.Report(d)
		}
	}
}

// unhealthyOperatorsOf returns the unhealthy ClusterOperators after which a namespace is named.
func unhealthyOperatorsOf(others *othersFindings, namespace string) []graph.Ref {
	name := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(namespace, "openshift-"), "cluster-"), "-operator")
	return list.Filter([]graph.Ref{cluster.OperatorRef(name), cluster.OperatorRef("openshift-" + name)}, func(ref graph.Ref) bool {
		return cluster.IsPlatformNamespace(namespace) && others.IsUnhealthy(ref)
	})
}

func findFloods(pass *analyzers.Pass) []flood {
	unhealthy := map[graph.Ref][]graph.Ref{}
	for _, c := range unhealthyComponents(pass) {
		for _, pod := range c.pods {
			unhealthy[pod] = append(unhealthy[pod], c.Ref, pod)
		}
	}
	var floods []flood
	for _, log := range pass.Logs() {
		affects := unhealthy[log.PodRef()]
		inScope := log.Kind == graph.ContainerLog && log.Instance == graph.Current && (len(affects) > 0 || isSupported(log))
		if !inScope || !logerror.MayFlood(log) {
			continue
		}
		if f, found := floodIn(pass, log, len(affects) > 0); found {
			f.affects = affects
			f.workload, f.key = workloadOf(pass.Graph, log)
			floods = append(floods, f)
		}
	}
	slices.SortStableFunc(floods, func(a, b flood) int { return cmp.Compare(b.weight(), a.weight()) })
	return floods
}

// weight prefers an error that names a cause.
func (f flood) weight() int {
	switch {
	case f.failure.Class == nil:
		return 0
	case followsOutage(f.failure):
		return 1
	}
	return 2
}

func floodIn(pass *analyzers.Pass, log *graph.Log, unhealthy bool) (flood, bool) {
	const minIfUnhealthyOrProduct = 5
	var floods []flood
	inProduct := product.Of(log.PodRef()) != nil
	for _, repeated := range logerror.RepeatedIn([]*graph.Log{log}, pass.SettledWindow(floodWindow), logerror.Mentioned) {
		if !repeated.Floods() && (!unhealthy && !inProduct || repeated.Count < minIfUnhealthyOrProduct || !repeated.Persists()) {
			continue
		}
		f := flood{Repeated: repeated, failure: failure.Read(pass.Graph, repeated.Message(), log.PodRef())}
		// A line that the program does not call an error counts only if it names a cause. So does any line of a
		// layered product whose pod is healthy, because what those log in normal operation is not known.
		if f.Level > logerror.Mentioned && (unhealthy || !inProduct) || f.failure.Class != nil && !followsOutage(f.failure) {
			floods = append(floods, f)
		}
	}
	if len(floods) == 0 {
		return flood{}, false
	}
	return slices.MaxFunc(floods, func(a, b flood) int { return cmp.Compare(a.weight(), b.weight()) }), true
}

func describeFlood(g *graph.Graph, same []flood) analyzers.Diagnosis {
	f := same[0]
	d := analyzers.Diagnosis{
		Key:       f.key,
		Title:     f.workload.String() + " keeps logging an error",
		PastTitle: f.workload.String() + " kept logging an error",
		Summary: fmt.Sprintf("The end of the log of %s has the same error %d times in %s, up to the time of the collection.",
			f.Latest.Log.Label(), f.Count, prose.Duration(f.Last.Sub(f.First))),
		Error:    f.Message(),
		Commands: []string{logsCommand(g, f.Latest.Log)},
		Subjects: []graph.Ref{f.workload},
		// The kept tail does not show when the error began, so there is no Since.
		LastSeen: f.Last,
	}
	for _, other := range same {
		if other.failure.Class != f.failure.Class {
			continue
		}
		d.Subjects, d.Affects = append(d.Subjects, other.Latest.Log.PodRef()), append(d.Affects, other.affects...)
		d.Evidence = append(d.Evidence, other.Latest.Evidence().Noting(fmt.Sprintf("Logged %d times at the end of the log", other.Count)))
	}
	if len(d.Evidence) > 1 {
		d.Summary += fmt.Sprintf(" The logs of %s are affected.", prose.Count(len(d.Evidence), "pod"))
	}
	// An object that the API server keeps rejecting is as much the subject as the controller that writes it.
	if f.failure.Is("invalid-object", "immutable-field") {
		d.Subjects = append(d.Subjects, list.Filter(f.failure.Target.Objects, func(ref graph.Ref) bool { return g.Untraced().Get(ref) != nil })...)
	}
	return d
}
