package odf

import (
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/logerror"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func reconcileFailing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "odf/reconcile-failing",
		Title: "The operator cannot set up a storage resource",
		Explanation: "A StorageCluster or a Ceph resource is not ready, and its operator keeps failing with an error. " +
			"The error is taken from the resource's status, its events or the operator's log.",
		Remedy:   "Correct what the error reports. The operator tries again automatically.",
		Severity: finding.Warning,
		Role:     analyzers.Symptom,
		Needs:    []analyzers.Need{analyzers.AnyOfKinds(cephClusterKind, storageClusterKind).IfPresent()},
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run:      analyzers.ForEach(failingResources, describeReconcile),
	}
}

// failingResource is a resource that is not ready, with the error of its operator.
type failingResource struct {
	*graph.Object
	err      string
	evidence graph.Evidence
}

func failingResources(pass *analyzers.Pass) []failingResource {
	// The operators log errors while they wait for the daemons of a new cluster.
	const grace = 10 * time.Minute
	var failing []failingResource
	for _, kind := range pass.Kinds() {
		if kind != storageClusterKind && kind.Group() != cephClusterKind.Group() {
			continue
		}
		for _, object := range pass.List(kind) {
			if !object.Has("status") || slices.Contains([]string{"Ready", "Connected", "Ignored"}, object.Text("status", "phase")) ||
				!object.Deleted().IsZero() || cluster.Elapsed(object, object.Created(), grace) == cluster.No {
				continue
			}
			if f := operatorError(pass, object); f.err != "" {
				failing = append(failing, f)
			}
		}
	}
	return failing
}

func operatorError(pass *analyzers.Pass, object *graph.Object) failingResource {
	for _, condition := range object.Conditions() {
		if condition.False() && (condition.Type == "ReconcileComplete" && condition.Reason != "Init" || strings.Contains(condition.Message, "failed ")) {
			return failingResource{object, condition.Message, object.ConditionEvidence(condition.Type)}
		}
	}
	if text := object.Text("status", "message"); strings.Contains(text, "failed ") {
		return failingResource{object, text, object.Evidence("status", "message").Noting(object.String())}
	}
	window := pass.Window(time.Hour)
	if event, found := cluster.Events(pass.Graph).About(object.Ref).Warnings().In(window).Newest(); found {
		return failingResource{object, event.Message(), event.MessageEvidence("")}
	}
	operator := "rook-ceph-operator-"
	if object.Kind == storageClusterKind {
		operator = "ocs-operator-"
	}
	for _, logged := range logerror.InPods(pass.Graph, window, podsNamed(pass.Graph, object.Namespace, operator)...) {
		if prose.ContainsAny(logged.Latest.Text, object.Name+`"`, object.Name+`\"`) {
			return failingResource{object, logged.Message(), logged.PodEvidence()}
		}
	}
	return failingResource{}
}

func describeReconcile(pass *analyzers.Pass, f failingResource) analyzers.Diagnosis {
	g := pass.Graph
	d := analyzers.Diagnosis{
		Title:    f.String() + " cannot be set up",
		Summary:  "Its operator keeps failing." + prose.Quoting("The error is", f.err),
		Error:    f.err,
		Subjects: []graph.Ref{f.Ref}, Evidence: []graph.Evidence{f.evidence},
	}
	parts := cluster.Refs(g.ListIn(cephClusterKind, f.Namespace))
	var dependents []graph.Ref
	switch f.Kind {
	case storageClusterKind, cephClusterKind:
		d.Severity, dependents = finding.Critical, dependentResources(g)
		d.DependsOn = daemons(g, f.Namespace, "rook-ceph-mon", "rook-ceph-mgr-", osdPods, "rook-ceph-detect-version", "rook-ceph-operator")
	case "CephObjectStore.ceph.rook.io":
		d.DependsOn = daemons(g, f.Namespace, "rook-ceph-rgw-")
	case "CephFilesystem.ceph.rook.io":
		d.DependsOn = daemons(g, f.Namespace, "rook-ceph-mds-")
	}
	// An operator that only waits for Ceph reflects the state of Ceph. Any other error of a cluster is the reason for that state.
	class := analyzers.ReadError(g, f.err).Class
	waits := prose.ContainsAny(f.err, "timed out", "timeout", "not healthy", "quorum", "not ready", "failed to get status")
	switch {
	case class != nil && !class.Unreachable && !waits:
		d.DependsOn, d.Affects = nil, dependents
		if len(dependents) > 0 {
			d.Affects = append(d.Affects, parts...)
		}
	case f.Kind == cephClusterKind && !waits:
		d.Affects = append(dependents, f.Ref)
	default:
		d.DependsOn = append(d.DependsOn, parts...)
	}
	return d
}
