package cluster

import (
	"bytes"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Phase is the stage of its life that a cluster is in.
type Phase string

// The phases. The phase is empty if the input does not tell.
const (
	// Bootstrapping is the phase of a bootstrap bundle, or of an install log that ends before bootstrap does. The cluster has no API server of its own yet.
	Bootstrapping Phase = "bootstrapping"
	Installing    Phase = "installing"
	Updating      Phase = "updating"
	Running       Phase = "running"
)

// Context says what kind of cluster this is and what state it is in. Checks, severities and remedies all ask it.
type Context struct {
	Phase Phase
	// Compact is set when the control-plane nodes are the only nodes. Hosted is set when the control plane runs in another cluster.
	SingleNode, Compact, Hosted bool
	// SingleControlPlane is set when there is one control-plane node, with or without workers.
	SingleControlPlane bool
	// Offering says whether a managed service runs the cluster, and OfferingEvidence is the mark that shows it.
	Offering         Offering
	OfferingEvidence []graph.Evidence
	OKD              bool
	// Proxied is set when a cluster-wide proxy is configured. Mirrored is set when the release
	// images are pulled from a mirror registry, as in a disconnected cluster.
	Proxied, Mirrored bool
	// ControlPlaneDown names the control-plane nodes that are not ready or whose etcd member is unhealthy, in order.
	// A member whose node is not known is listed by its address.
	ControlPlaneDown []string
	// Quorum says whether etcd has a working majority. It is No only on evidence about etcd itself.
	Quorum Answer
}

type contextKey struct{}

// ContextOf works out the context of a cluster, once for each graph.
func ContextOf(g *graph.Graph) Context {
	g = g.Untraced()
	return graph.Memo(g, contextKey{}, func() Context {
		nodes := Nodes(g)
		allNodes, topology := g.Complete(graph.Node, ""), Topology(g)
		c := Context{
			Phase:            phaseOf(g),
			SingleNode:       topology == "SingleReplica" && len(nodes) <= 1 || topology != "External" && allNodes && len(nodes) == 1 && nodes[0].IsControlPlane(),
			Compact:          allNodes && len(nodes) > 1 && !slices.ContainsFunc(nodes, func(node Node) bool { return !node.IsControlPlane() }),
			Hosted:           topology == "External",
			OKD:              strings.Contains(Version(g), "okd"),
			Mirrored:         mirrorsRelease(g),
			ControlPlaneDown: controlPlaneDown(g),
		}
		c.SingleControlPlane = c.SingleNode || topology == "SingleReplica"
		c.Offering, c.OfferingEvidence = offeringOf(g)
		c.Quorum = quorumOf(g, c)
		if proxy := Config(g, graph.Proxy); proxy != nil {
			c.Proxied = proxy.Text("spec", "httpProxy")+proxy.Text("spec", "httpsProxy") != ""
		}
		return c
	})
}

func phaseOf(g *graph.Graph) Phase {
	history := History(g)
	switch {
	case g.Collector.Bootstrap, g.Len() == 0 && len(g.Documents(graph.InstallLog)) == 0 && slices.ContainsFunc(g.Logs(), (*graph.Log).OfBootstrapService):
		return Bootstrapping
	case g.Len() == 0 && len(g.Documents(graph.InstallLog)) > 0:
		if slices.ContainsFunc(g.Documents(graph.InstallLog), bootstrapFinished) {
			return Installing
		}
		return Bootstrapping
	case len(history) == 0:
		return ""
	case history[0].State != "Partial":
		return Running
	case len(history) == 1:
		return Installing
	}
	return Updating
}

// bootstrapFinished reads the last attempt in an install log, to which every command appends.
func bootstrapFinished(log *graph.Document) bool {
	last := func(phrases ...string) int {
		return slices.Max(list.Map(phrases, func(phrase string) int { return bytes.LastIndex(log.Raw(), []byte(phrase)) }))
	}
	return last("safe to remove the bootstrap resources", "Destroying the bootstrap resources", "failed to initialize the cluster") >
		last("Consuming Install Config", "Creating infrastructure resources", "for bootstrapping to complete")
}

func mirrorsRelease(g *graph.Graph) bool {
	return slices.ContainsFunc(slices.Concat(g.List(graph.ImageDigestMirrorSet), g.List(graph.ImageContentSourcePolicy)),
		func(mirrors *graph.Object) bool { return mirrors.Mentions("openshift-release-dev") })
}
