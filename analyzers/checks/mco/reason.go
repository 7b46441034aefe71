package mco

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// reason is why a node cannot apply its machine config.
type reason int

const (
	otherReason reason = iota
	drainFailed
	wrongOSImage
	configDrift
	osUpdateError
	unreconcilable
	configMissing
)

// reasonMessages holds the daemon's messages for each reason, in lower case. An earlier reason takes precedence.
func reasonMessages() [][]string {
	return [][]string{
		drainFailed:    {"failed to drain node", "drain exceeded timeout", "error when evicting pod", "cannot evict pod"},
		wrongOSImage:   {"expected target osimageurl"},
		configDrift:    {"content mismatch for file", "mode mismatch for file"},
		osUpdateError:  {"failed to update os"},
		unreconcilable: {"can't reconcile config", "section contains changes", "contains unsupported changes", "refusing to modify fips"},
		configMissing:  {"missing machineconfig", "bootstrap generated mc"},
	}
}

func reasonOf(message string) reason {
	message = strings.ToLower(message)
	for known, fragments := range reasonMessages() {
		if prose.ContainsAny(message, fragments...) {
			return reason(known)
		}
	}
	if strings.Contains(message, `"rendered-`) && strings.Contains(message, "not found") {
		return configMissing
	}
	return otherReason
}

// daemonErrors counts, by reason, the errors that the daemons and the drain controller log when they give up.
var daemonErrors = sync.OnceValue(func() *graph.LogPattern {
	return &graph.LogPattern{
		Scopes:   append(cluster.MachineConfigLogs(), graph.LogScope{Unit: cluster.DaemonTerminationUnit}),
		Literals: append(slices.Concat(reasonMessages()...), "marking degraded due to"),
		Refine: func(line []byte) (graph.LogDetail, bool) {
			found := reasonOf(string(line))
			return graph.LogDetail{Key: strconv.Itoa(int(found))}, found != otherReason && !strings.Contains(string(line), "(will retry")
		},
	}
})

// reportedErrors returns the degraded nodes that recent events and logs show. A short-lived error counts only
// for a node that is known to be degraded, because older releases do not record the reason on the Node.
func reportedErrors(pass *analyzers.Pass, known map[string]degradedNode) []degradedNode {
	const minDuration = 5 * time.Minute
	var nodes []degradedNode
	add := func(name string, found degradedNode, lasting bool) {
		found.Ref, found.reason = graph.Ref{Kind: graph.Node, Name: name}, reasonOf(found.message)
		_, degraded := known[name]
		node := pass.Get(found.Ref)
		recovered := node != nil && node.Annotation(stateAnnotation) == "Done" || node == nil && len(pass.List(graph.Node)) > 0
		if found.reason != otherReason && (degraded || lasting && !recovered || name == "" && len(known) > 0) {
			nodes = append(nodes, found)
		}
	}
	for _, event := range cluster.Events(pass.Graph).Reason("ConfigDriftDetected", "FailedToDrain").In(pass.SettledWindow(time.Hour)).NewestFirst() {
		add(event.About().Name, degradedNode{message: event.Message(), evidence: event.MessageEvidence(""), first: event.First(), last: event.Last()}, true)
	}
	for _, logged := range pass.Recurring(daemonErrors(), 0) {
		add(cluster.NodeOfLine(pass.Graph, logged.Latest),
			degradedNode{message: logged.Latest.Text, evidence: logged.Latest.Evidence(), first: logged.First, last: logged.Last},
			logged.Last.Sub(logged.First) >= minDuration)
	}
	return nodes
}
