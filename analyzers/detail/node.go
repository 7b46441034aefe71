package detail

import (
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/prose"
)

// hostNameSource finds where NetworkManager got the name that a kubelet now uses, which is the key of the diagnosis.
func hostNameSource() detail {
	assignment := lazy.Regexp(`set hostname to '([^']+)' \((.+)\)`)
	pattern := &graph.LogPattern{
		Scopes:   []graph.LogScope{{Unit: "NetworkManager"}},
		Literals: []string{"set-hostname: set hostname to"},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			if found := assignment().FindSubmatch(line); found != nil {
				return graph.LogDetail{Key: strings.ToLower(string(found[1]))}, true
			}
			return graph.LogDetail{}, false
		},
	}
	return detail{checks: []string{"machine/node-name-changed"}, pattern: pattern, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, match := range pass.Matches(pattern) {
			// Any host can be called localhost for a moment while it boots.
			line := match.Samples[len(match.Samples)-1]
			if found := assignment().FindStringSubmatch(line.Text); found != nil && match.Key == d.Key && !strings.HasPrefix(d.Key, "localhost") {
				addSentence(d, "NetworkManager set this host name at "+prose.Time(line.Time)+" ("+found[2]+").", line.Evidence())
				return
			}
		}
	}}
}

func kubeletLease() detail {
	// A kubelet renews its Lease every ten seconds, and reports its status only every five minutes.
	const grace = time.Minute
	return detail{checks: []string{"node/status-unknown"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, node := range subjectsOfKind(d, graph.Node) {
			lease := cluster.Lease{Object: pass.Get(graph.Ref{Kind: graph.Lease, Namespace: "kube-node-lease", Name: node.Name})}
			if lease.Object != nil && !lease.Renewed().IsZero() && cluster.Elapsed(lease, lease.Renewed(), grace) == cluster.Yes {
				addSentence(d, "The kubelet of "+node.Name+" last renewed its Lease at "+prose.Time(lease.Renewed())+".", lease.Evidence("spec", "renewTime"))
				return
			}
		}
	}}
}

func skippedNode() detail {
	return detail{checks: []string{"node/not-ready", "node/status-unknown"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, document := range pass.Documents(graph.SkippedNodes) {
			for line := range document.Lines() {
				if nodes := subjectsOfKind(d, graph.Node); len(nodes) > 0 && strings.Contains(line.Excerpt, " node "+nodes[0].Name+" ") {
					d.Summary += " The must-gather has no kernel log of " + nodes[0].Name + ", because its collector pod could not run there."
					d.Evidence = append(d.Evidence, line)
					return
				}
			}
		}
	}}
}
