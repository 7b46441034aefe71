package cluster

import (
	"cmp"
	"strings"
	"time"

	"mgtriage/finding"
	"mgtriage/graph"
)

// Alert is one alert that is firing, or pending until its condition has held for long enough.
type Alert struct {
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	// Since is when its condition began to hold.
	Since time.Time `json:"activeAt"`
	// State is "firing" or "pending".
	State string `json:"state"`

	document *graph.Document
	path     []string
}

// Name is the alert's name.
func (a Alert) Name() string { return a.Labels["alertname"] }

// Message is the alert's own description.
func (a Alert) Message() string { return a.Annotations[a.messageKey()] }

// Clock returns the time at which the alert was collected.
func (a Alert) Clock() graph.Clock { return a.document.Clock() }

// Age is how long before the alert was collected something happened.
func (a Alert) Age(since time.Time) time.Duration { return a.document.Age(since) }

func (a Alert) messageKey() string {
	for _, key := range []string{"description", "message", "summary"} {
		if a.Annotations[key] != "" {
			return key
		}
	}
	return ""
}

// Evidence points at the alert's description, or else at its name.
func (a Alert) Evidence() graph.Evidence {
	field := []string{"labels", "alertname"}
	if key := a.messageKey(); key != "" {
		field = []string{"annotations", key}
	}
	return a.document.Evidence(append(a.path[:len(a.path):len(a.path)], field...)...).Noting("Alert " + a.Name() + " is " + a.State)
}

// Subjects are the objects that the alert's labels name, the most specific first.
func (a Alert) Subjects() []graph.Ref {
	var subjects []graph.Ref
	add := func(kind graph.Kind, namespace, name string) {
		if name != "" {
			subjects = append(subjects, graph.Ref{Kind: kind, Namespace: namespace, Name: name})
		}
	}
	namespace := a.Labels["namespace"]
	add(graph.Deployment, namespace, a.Labels["deployment"])
	add(graph.DaemonSet, namespace, a.Labels["daemonset"])
	add(graph.StatefulSet, namespace, a.Labels["statefulset"])
	add(graph.Job, namespace, a.Labels["job_name"])
	add(graph.PDB, namespace, a.Labels["poddisruptionbudget"])
	add(graph.PVC, namespace, a.Labels["persistentvolumeclaim"])
	add(graph.MachineConfigPool, "", a.Labels["pool"])
	if name := a.Name(); name == "ClusterOperatorDown" || name == "ClusterOperatorDegraded" || name == "ClusterOperatorFlapping" {
		if a.Labels["name"] == "version" {
			add(graph.ClusterVersion, "", "version")
		} else {
			add(graph.ClusterOperator, "", a.Labels["name"])
		}
	}
	// If the alert names another object, its "pod" label names only the exporter that reports on that object.
	if len(subjects) == 0 && a.Labels["node"] == "" {
		add(graph.Pod, namespace, a.Labels["pod"])
	}
	add(graph.Node, "", cmp.Or(a.Labels["exported_node"], a.Labels["node"]))
	return subjects
}

// IsRoutine reports whether an alert fires by design, or only because the cluster is new.
func (a Alert) IsRoutine() bool {
	switch a.Name() {
	case "", "Watchdog", "InfoInhibitor", "AlertmanagerReceiversNotConfigured", "UpdateAvailable":
		return true
	}
	return a.Labels["severity"] == "none"
}

// Severity is the alert's own, or a warning if that is not a known severity.
func (a Alert) Severity() finding.Severity {
	if severity := finding.Severity(strings.ToLower(a.Labels["severity"])); severity.Rank() > 0 {
		return severity
	}
	return finding.Warning
}

// About is Subjects, corrected for the alerts whose names say which of their labels hold the object.
func (a Alert) About() []graph.Ref {
	labels := a.Labels
	var ref graph.Ref
	switch name := a.Name(); {
	case strings.HasPrefix(name, "CsvAbnormal"):
		ref = graph.Ref{Kind: graph.CSV, Namespace: cmp.Or(labels["exported_namespace"], labels["namespace"]), Name: labels["name"]}
	case name == "MachineWithoutValidNode", name == "MachineWithNoRunningPhase", name == "MachineNotYetDeleted":
		ref = graph.Ref{Kind: graph.Machine, Namespace: MachineAPINamespace, Name: labels["name"]}
	case name == "TargetDown":
		ref = graph.Ref{Kind: graph.Service, Namespace: labels["namespace"], Name: labels["service"]}
	case name == "TechPreviewNoUpgrade":
		ref = graph.Ref{Kind: graph.FeatureGate, Name: "cluster"}
	case name == "ClusterNotUpgradeable", name == "CannotRetrieveUpdates", name == "ClusterReleaseNotAccepted":
		ref = graph.Ref{Kind: graph.ClusterVersion, Name: "version"}
	case strings.HasPrefix(name, "Node") && labels["job"] == "node-exporter" && !strings.Contains(labels["instance"], ":"):
		ref = graph.Ref{Kind: graph.Node, Name: labels["instance"]}
	}
	if ref.Name == "" {
		return a.Subjects()
	}
	return []graph.Ref{ref}
}

// Firing is false for a pending alert.
func (a Alert) Firing() bool { return a.State == "firing" }
