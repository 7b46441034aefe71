package mco

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/logfold"
	"mgtriage/internal/logline"
)

const (
	finalizeFailureAnnotation = "machineconfiguration.openshift.io/ostree-finalize-staged-failure"
	finalized                 = "Bootloader updated"
)

// finalizations matches the lines that say whether a new OS image was written at shutdown. The daemon repeats them after the reboot.
var finalizations = sync.OnceValue(func() *graph.LogPattern {
	const anyError = "]: error: "
	outcomes := []string{finalized, "error: Installing kernel", "error: Finalizing deployment", "ostree-finalize-staged.service: Stopping timed out"}
	return &graph.LogPattern{
		Scopes:   append(cluster.MachineConfigLogs(), graph.LogScope{Unit: "ostree-finalize-staged"}),
		Literals: append(outcomes, anyError),
		// Any other error counts only if ostree itself logged it.
		Refine: func(line []byte) (graph.LogDetail, bool) {
			says := func(text string) bool { return bytes.Contains(line, []byte(text)) }
			return graph.LogDetail{}, says(" ostree[") || slices.ContainsFunc(outcomes, says)
		},
	}
})

// finalizationError returns the error with which the node's latest OS deployment failed at shutdown, or "".
func finalizationError(pass *analyzers.Pass, node degradedNode) (string, []graph.Evidence) {
	// Newer daemons add the error to their own.
	if _, cause, found := strings.Cut(node.message, "possible root cause: "); found {
		return cause, nil
	}
	if object := pass.Get(node.Ref); object != nil && object.Annotation(finalizeFailureAnnotation) != "" {
		return object.Annotation(finalizeFailureAnnotation), []graph.Evidence{annotationEvidence(object, finalizeFailureAnnotation)}
	}
	var own []*graph.LogMatch
	for _, match := range pass.Matches(finalizations()) {
		if node.Name != "" && (match.Log.Node == node.Name || pass.NodeOfHost(match.Host) == node.Ref ||
			cluster.NodeOfLine(pass.Graph, match.Samples[0]) == node.Name) {
			own = append(own, match)
		}
	}
	tally := graph.Window{}.Tally(own...)
	if tally.Count == 0 || strings.Contains(tally.Latest.Text, finalized) {
		return "", nil
	}
	return strings.TrimPrefix(logfold.Message(logline.WithoutProgram(tally.Latest.Text)), "error: "), []graph.Evidence{tally.Latest.Evidence()}
}
