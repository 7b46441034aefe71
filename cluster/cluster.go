// Package cluster says what the objects of a graph mean. It gives one answer to each question
// that several checks and views ask, and that answer may be "unknown".
package cluster

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/graph"
)

// ConfigNamespace holds the certificates and credentials that administrators give to the platform.
const ConfigNamespace = "openshift-config"

// HistoryEntry is one installation or update in a ClusterVersion's history.
type HistoryEntry struct {
	State          string      `json:"state"`
	Version        string      `json:"version"`
	StartedTime    metav1.Time `json:"startedTime"`
	CompletionTime metav1.Time `json:"completionTime"`
	Verified       bool        `json:"verified"`
	AcceptedRisks  string      `json:"acceptedRisks"`
}

// ClusterVersion returns the cluster's ClusterVersion, or nil.
func ClusterVersion(g *graph.Graph) *graph.Object {
	return g.Get(graph.Ref{Kind: graph.ClusterVersion, Name: "version"})
}

// Config returns a configuration singleton, the object named "cluster", or nil.
func Config(g *graph.Graph, kind graph.Kind) *graph.Object {
	return g.Get(graph.Ref{Kind: kind, Name: "cluster"})
}

// History returns the OpenShift releases that the cluster has run, newest first.
func History(g *graph.Graph) []HistoryEntry {
	version := ClusterVersion(g)
	if version == nil {
		return nil
	}
	history, _ := graph.Field[[]HistoryEntry](version, "status", "history")
	return history
}

// Version is the OpenShift release that last finished installing, or the first one
// while that is still installing. It is "" if the input does not tell.
func Version(g *graph.Graph) string {
	history := History(g)
	for _, entry := range history {
		if entry.State == "Completed" {
			return entry.Version
		}
	}
	if len(history) > 0 {
		return history[len(history)-1].Version
	}
	if version := ClusterVersion(g); version != nil {
		return version.Text("status", "desired", "version")
	}
	return ""
}

// UpdateUnderWay returns the update that has started and not finished. The installation does not count as an update.
func UpdateUnderWay(g *graph.Graph) (HistoryEntry, bool) {
	if history := History(g); len(history) > 1 && history[0].State == "Partial" {
		return history[0], true
	}
	return HistoryEntry{}, false
}

// Platform is the infrastructure provider as OpenShift names it ("AWS", "VSphere", "None"), or "".
func Platform(g *graph.Graph) string {
	infrastructure := Config(g, graph.Infrastructure)
	if infrastructure == nil {
		return ""
	}
	if platform := infrastructure.Text("status", "platformStatus", "type"); platform != "" {
		return platform
	}
	return infrastructure.Text("status", "platform")
}

// Topology is the control plane's: "HighlyAvailable", "SingleReplica", "External", or "".
func Topology(g *graph.Graph) string {
	if infrastructure := Config(g, graph.Infrastructure); infrastructure != nil {
		return infrastructure.Text("status", "controlPlaneTopology")
	}
	return ""
}

// IsPlatformNamespace reports whether a namespace belongs to the platform and not to its users.
func IsPlatformNamespace(namespace string) bool {
	return namespace == "openshift" || strings.HasPrefix(namespace, "openshift-") || strings.HasPrefix(namespace, "kube-")
}

// InstalledAt is when the installation of the cluster finished, or the zero time if it has not or the input does not tell.
func InstalledAt(g *graph.Graph) time.Time {
	if history := History(g); len(history) > 0 {
		return history[len(history)-1].CompletionTime.UTC()
	}
	return time.Time{}
}
