package olm

import (
	"cmp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// csvReason is why a CSV has not succeeded. Each reason has one check, so that a CSV gets one finding.
type csvReason string

// The values are those of status.reason.
const (
	deploymentUnavailable  csvReason = "InstallCheckFailed"
	requirementsUnmet      csvReason = "RequirementsNotMet"
	csvWithoutGroup        csvReason = "NoOperatorGroup"
	csvWithManyGroups      csvReason = "TooManyOperatorGroups"
	installModeUnsupported csvReason = "UnsupportedOperatorGroup"
	groupsIntersect        csvReason = "InterOperatorGroupOwnerConflict"
	ownerConflict          csvReason = "OwnerConflict"
	notUpgradeable         csvReason = "OperatorConditionNotUpgradeable"
	otherCSVReason         csvReason = ""
)

func csvReasonOf(text string) csvReason {
	switch reason := csvReason(text); reason {
	case deploymentUnavailable, "InstallWaiting", "ComponentUnhealthy":
		return deploymentUnavailable
	case requirementsUnmet, csvWithoutGroup, csvWithManyGroups, installModeUnsupported, groupsIntersect, ownerConflict, notUpgradeable:
		return reason
	default:
		return otherCSVReason
	}
}

func csvRef(namespace, name string) graph.Ref {
	return graph.Ref{Kind: graph.CSV, Namespace: namespace, Name: name}
}

// operatorOf is the name of a CSV without its version.
func operatorOf(csv string) string {
	operator, _, _ := strings.Cut(csv, ".")
	return operator
}

func succeeded(csv *graph.Object) bool {
	return csv != nil && csv.Text("status", "phase") == "Succeeded"
}

// predecessorOf returns the CSV that a CSV is to replace, or nil if either was not collected.
func predecessorOf(g *graph.Graph, csv *graph.Object) *graph.Object {
	if csv == nil {
		return nil
	}
	return g.Get(csvRef(csv.Namespace, csv.Text("spec", "replaces")))
}

// unhealthyCSV is a ClusterServiceVersion, other than a copy, that is not in the phase Succeeded.
type unhealthyCSV struct {
	*graph.Object
	phase, reason string
	since         time.Time
	predecessor   *graph.Object
	// planStopped is set if the CSV waits for objects that its InstallPlan will not create.
	planStopped bool
}

type unhealthyCSVsKey struct{}

// unhealthyCSVs leaves out the CSVs that are still being installed, and those that only wait for their successor.
func unhealthyCSVs(g *graph.Graph) []unhealthyCSV {
	return graph.Memo(g, unhealthyCSVsKey{}, func() []unhealthyCSV {
		var unhealthy []unhealthyCSV
		hasSuccessor := map[*graph.Object]bool{}
		for _, object := range g.List(graph.CSV) {
			csv := unhealthyCSV{Object: object, phase: object.Text("status", "phase"), reason: object.Text("status", "reason")}
			if csv.phase == "Succeeded" || csv.phase == "" || csv.reason == "Copied" || object.Label("olm.copiedFrom") != "" {
				continue
			}
			csv.since, _ = unhealthySince(object)
			csv.predecessor, csv.planStopped = predecessorOf(g, object), csv.reason == string(requirementsUnmet) && planStopped(g, csv.Ref)
			hasSuccessor[csv.predecessor] = true
			unhealthy = append(unhealthy, csv)
		}
		return list.Filter(unhealthy, func(csv unhealthyCSV) bool {
			return csv.stuck() && (csv.phase != "Replacing" || !hasSuccessor[csv.Object])
		})
	})
}

func (c unhealthyCSV) stuck() bool {
	// A restart, or objects that are applied together, can cause these two reasons for a moment.
	canBeRace := c.reason == "ComponentUnhealthy" || c.reason == string(csvWithoutGroup)
	// A stopped update is reported at once. Someone may still be working on a first installation.
	stoppedUpdate := c.planStopped && c.predecessor != nil
	return stoppedUpdate || severityAfter(c, c.since) == finding.Critical || c.phase == "Failed" && (!canBeRace || pastRaceGrace(c, c.since))
}

// unhealthySince reads the CSV's history, because a CSV that fails to install starts again every five minutes.
func unhealthySince(csv *graph.Object) (since time.Time, hasSucceeded bool) {
	history, _ := graph.Field[[]struct {
		Phase string      `json:"phase"`
		Time  metav1.Time `json:"lastTransitionTime"`
	}](csv, "status", "conditions")
	since = csv.Time("status", "lastTransitionTime")
	for _, past := range slices.Backward(history) {
		if hasSucceeded = past.Phase == "Succeeded"; hasSucceeded {
			break
		}
		since = graph.Earliest(since, past.Time.UTC())
	}
	return cmp.Or(since, csv.Created()), hasSucceeded
}

func csvsWith(reason csvReason) func(*analyzers.Pass) []unhealthyCSV {
	return func(pass *analyzers.Pass) []unhealthyCSV {
		return withReason(pass, unhealthyCSVs(pass.Graph), reason == otherCSVReason, func(csv unhealthyCSV) bool { return csvReasonOf(csv.reason) == reason })
	}
}

// diagnosis returns the fields that all findings about a CSV share. The title ends with the given words.
func (c unhealthyCSV) diagnosis(ending string) analyzers.Diagnosis {
	field, state := "phase", "CSV "+c.Path()+" is in phase "+c.phase
	if c.Has("status", "message") {
		field = "message"
	}
	d := analyzers.Diagnosis{
		// The key has no version, so that a failure of the next version is the same finding.
		Key:       c.Namespace + "/" + operatorOf(c.Name),
		Title:     state + ending,
		Severity:  severityAfter(c, c.since),
		Suspected: c.phase != "Failed" && !c.planStopped && !overdue(c, c.since),
		Subjects:  []graph.Ref{c.Ref},
		Evidence:  []graph.Evidence{c.Evidence("status", field).Noting(state + " (" + cmp.Or(c.reason, "no reason") + ")")},
		Since:     c.since,
	}
	if d.Suspected {
		d.Severity = finding.Warning
	}
	if c.predecessor != nil && !succeeded(c.predecessor) {
		d.Subjects = append(d.Subjects, c.predecessor.Ref)
	}
	return d
}
