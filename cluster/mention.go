package cluster

import (
	"path"
	"regexp"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

var (
	nameLike     = lazy.Regexp(`[a-z0-9][-a-z0-9./]*[a-z0-9]`)
	nodeNotReady = lazy.Regexp(`node "([-a-z0-9.]+)" not ready`)
	poolNotReady = lazy.Regexp(`(?:MachineConfigPool|[Pp]ool) "?([-a-z0-9.]+)"? (?:is not ready|has not progressed|is degraded)`)
)

// MentionedIn returns the objects that a message names, each once. It understands "namespace/name", "kind/name",
// "name.namespace", and the bare names of nodes, Machines and pods. If the caller gives the namespaces that the message's
// author manages, bare names are looked up in those only, and can also be workloads. Only collected objects are returned,
// except for a node or a MachineConfigPool that the message calls not ready.
func MentionedIn(g *graph.Graph, message string, namespaces ...string) []graph.Ref {
	g = g.Untraced()
	mentioned := append(captured(nodeNotReady(), message, graph.Node), captured(poolNotReady(), message, graph.MachineConfigPool)...)
	for _, word := range list.Distinct(nameLike().FindAllString(message, -1)) {
		for _, ref := range candidatesFor(g, word, namespaces) {
			if g.Get(ref) != nil {
				mentioned = append(mentioned, ref)
			}
		}
	}
	return list.Distinct(mentioned)
}

func captured(pattern *regexp.Regexp, message string, kind graph.Kind) []graph.Ref {
	return list.Map(pattern.FindAllStringSubmatch(message, -1), func(match []string) graph.Ref { return graph.Ref{Kind: kind, Name: match[1]} })
}

// candidatesFor lists the objects that a word may stand for.
func candidatesFor(g *graph.Graph, word string, namespaces []string) []graph.Ref {
	prefix, name := path.Split(word)
	refs := []graph.Ref{{Kind: graph.Node, Name: name}, {Kind: graph.Machine, Namespace: MachineAPINamespace, Name: name}}
	addWorkloads := func(namespace, name string) {
		for _, kind := range []graph.Kind{graph.Deployment, graph.DaemonSet, graph.StatefulSet, graph.Pod} {
			refs = append(refs, graph.Ref{Kind: kind, Namespace: namespace, Name: name})
		}
	}
	if prefix != "" {
		for _, kind := range g.Kinds() {
			refs = append(refs, graph.Ref{Kind: kind, Namespace: path.Base(prefix), Name: name})
		}
	}
	if short, namespace, dotted := strings.Cut(name, "."); dotted {
		addWorkloads(namespace, short)
	}
	// A bare name without a hyphen, such as "console", is more likely an ordinary word.
	if prefix == "" && !strings.Contains(name, "-") {
		return refs
	}
	for _, namespace := range namespaces {
		addWorkloads(namespace, name)
	}
	if len(namespaces) == 0 && len(g.ListIn(graph.Pod, path.Base(prefix))) == 0 {
		refs = append(refs, podsNamed(g, name)...)
	}
	return refs
}

type podsByNameKey struct{}

func podsNamed(g *graph.Graph, name string) []graph.Ref {
	return graph.Memo(g, podsByNameKey{}, func() map[string][]graph.Ref {
		index := map[string][]graph.Ref{}
		for _, pod := range g.List(graph.Pod) {
			index[pod.Name] = append(index[pod.Name], pod.Ref)
		}
		return index
	})[name]
}
