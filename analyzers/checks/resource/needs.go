package resource

import (
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/logerror"
	"mgtriage/cluster/status"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

func classesOf(problems []problem) map[graph.Ref]*failure.Class {
	classes := map[graph.Ref]*failure.Class{}
	for _, p := range problems {
		classes[p.Ref] = p.cause.Class
	}
	return classes
}

// followNeeds relates resources to the objects that they need, and looks in the logs of those for a cause that the status does not give.
func followNeeds(pass *analyzers.Pass, same []problem, classes map[graph.Ref]*failure.Class, d *analyzers.Diagnosis) {
	first := same[0]
	listed, named := status.Needs(pass.Graph, first.Object)
	class := first.cause.Class
	if class == nil || class.Unreachable && first.cause.Target.Place != failure.Outside {
		d.DependsOn = slices.Concat(d.DependsOn, listed, named)
		suspectLoggedError(pass, first, named, d)
		return
	}
	// An error that names its own cause has to do only with what reports that error too.
	for _, ref := range slices.Concat(listed, named) {
		if classes[ref] == class {
			d.DependsOn = append(d.DependsOn, ref)
		}
	}
	for _, ref := range named {
		if slices.ContainsFunc(loggedErrors(pass, ref), func(e loggedError) bool { return e.class == class }) {
			d.Affects = append(d.Affects, ref)
		}
	}
}

// suspectLoggedError offers the error that the resource's workloads repeat most, and prefers one that names a cause.
func suspectLoggedError(pass *analyzers.Pass, p problem, named []graph.Ref, d *analyzers.Diagnosis) {
	// Velero's errors are read in full, by the run that they belong to.
	if p.Kind == graph.VeleroBackup || p.Kind == graph.VeleroRestore {
		return
	}
	// A controller with several resources can be logging about another one.
	alone := len(pass.ListIn(p.Kind, p.Namespace)) == 1
	var errors []loggedError
	for _, ref := range named {
		errors = append(errors, list.Filter(loggedErrors(pass, ref), func(e loggedError) bool { return alone || strings.Contains(e.Latest.Text, p.Name) })...)
	}
	if len(errors) == 0 {
		return
	}
	slices.SortStableFunc(errors, func(a, b loggedError) int { return b.Count - a.Count })
	if at := slices.IndexFunc(errors, func(e loggedError) bool { return e.class != nil }); at >= 0 {
		d.Suspect = errors[at].Latest.Evidence()
		return
	}
	line := errors[0].Latest
	d.Summary += analyzers.QuoteError("The log of "+line.Log.Label()+" repeats", errors[0].Message())
	d.Evidence = append(d.Evidence, line.Evidence())
}

type loggedError struct {
	logerror.Repeated
	class *failure.Class
}

type loggedErrorsKey struct {
	workload graph.Ref
	window   graph.Window
}

// loggedErrors returns the errors that the end of the logs of a workload repeats. It returns none for any other object.
func loggedErrors(pass *analyzers.Pass, workload graph.Ref) []loggedError {
	// Replicas log the same errors.
	const maxPods, minRepeats = 3, 2
	if !cluster.IsWorkload(workload.Kind) {
		return nil
	}
	window := pass.Window(time.Hour)
	return graph.Memo(pass.Graph, loggedErrorsKey{workload, window}, func() (errors []loggedError) {
		pods := cluster.PodsOf(pass.Graph, workload)
		for _, repeated := range logerror.InPods(pass.Graph, window, pods[:min(len(pods), maxPods)]...) {
			if repeated.Count >= minRepeats {
				errors = append(errors, loggedError{repeated, failure.Classify(repeated.Latest.Text).Class})
			}
		}
		return errors
	})
}
