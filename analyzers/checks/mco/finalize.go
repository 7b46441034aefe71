package mco

import (
	"strings"
	"sync"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/logfold"
	"mgtriage/internal/logline"
	"mgtriage/internal/prose"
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
			text := string(line)
			return graph.LogDetail{}, strings.Contains(text, " ostree[") || prose.ContainsAny(text, outcomes...)
		},
	}
})

func finalizationsByNode(pass *analyzers.Pass) map[string][]*graph.LogMatch {
	byNode := map[string][]*graph.LogMatch{}
	for _, match := range pass.Matches(finalizations()) {
		for _, name := range list.Distinct([]string{match.Log.Node, pass.NodeOfHost(match.Host).Name, cluster.NodeOfLine(pass.Graph, match.Samples[0])}) {
			if name != "" {
				byNode[name] = append(byNode[name], match)
			}
		}
	}
	return byNode
}

// finalizationError returns the error with which the node's latest OS deployment failed at shutdown, or "".
// The logs decide unless the daemon reports an error of a known class.
func finalizationError(pass *analyzers.Pass, node degradedNode, logged []*graph.LogMatch) (string, []graph.Evidence) {
	reported, evidence := reportedFinalizationError(pass, node)
	tally := graph.Window{}.Tally(logged...)
	if failure.Classify(reported).Class != nil || tally.Count == 0 || strings.Contains(tally.Latest.Text, finalized) {
		return reported, evidence
	}
	return strings.TrimPrefix(logfold.Message(logline.WithoutProgram(tally.Latest.Text)), "error: "), []graph.Evidence{tally.Latest.Evidence()}
}

func reportedFinalizationError(pass *analyzers.Pass, node degradedNode) (string, []graph.Evidence) {
	// Newer daemons add the error to their own.
	if _, cause, found := strings.Cut(node.message, "possible root cause: "); found {
		return cause, nil
	}
	if object := pass.Get(node.Ref); object != nil && object.Annotation(finalizeFailureAnnotation) != "" {
		return object.Annotation(finalizeFailureAnnotation), []graph.Evidence{annotationEvidence(object, finalizeFailureAnnotation)}
	}
	return "", nil
}
