package cluster

import (
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

// DrainRetryInterval is how often the Machine Config Controller retries at least, so an error that is older has ended.
const DrainRetryInterval = 15 * time.Minute

// Draining reports whether the node waits for its drain to finish, and returns the annotation that tells.
func (n Node) Draining() (draining bool, annotation string) {
	if wanted := n.Annotation(MachineConfigAnnotation + "desiredDrain"); wanted != "" {
		return strings.HasPrefix(wanted, "drain") && wanted != n.Annotation(MachineConfigAnnotation+"lastAppliedDrain"), MachineConfigAnnotation + "desiredDrain"
	}
	return n.Updating() && n.Cordoned(), MachineConfigAnnotation + "state"
}

// evictionError matches the messages of kubectl's drain, from the older `pod "a"` to the newer `pods/"a" -n "b"`.
var evictionError = lazy.Regexp(`(?i)error when evicting pods?[/ ]\\?"([^"\\]+)\\?"(?: -n \\?"([^"\\]+)\\?")?` +
	`[^"]*(?:disruption budget|more than one PodDisruptionBudget)`)

// EvictionErrors counts refused evictions by "namespace/pod".
var EvictionErrors = sync.OnceValue(func() *graph.LogPattern {
	return &graph.LogPattern{
		Scopes:   MachineConfigLogs(),
		Literals: []string{"error when evicting pod"},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			if match := evictionError().FindSubmatch(line); match != nil {
				return graph.LogDetail{Key: string(match[2]) + "/" + string(match[1])}, true
			}
			return graph.LogDetail{}, false
		},
	}
})

// Eviction is the eviction of a pod that a PDB keeps refusing.
type Eviction struct {
	Pod graph.Ref
	// Node is "" if the input does not show it.
	Node string
	graph.Tally
}

// RefusedEvictions returns the evictions that were still being refused at the end of the window, the oldest first.
func RefusedEvictions(g *graph.Graph, window func(length time.Duration) graph.Window) []Eviction {
	var evictions []Eviction
	for _, matches := range list.GroupBy(g.Matches(EvictionErrors()), func(match *graph.LogMatch) string { return match.Key }) {
		podNamespace, name, named := strings.Cut(matches[0].Key, "/")
		if !named || window(DrainRetryInterval).Tally(matches...).Count == 0 {
			continue
		}
		found := Eviction{Pod: graph.Ref{Kind: graph.Pod, Namespace: podNamespace, Name: name}, Tally: window(24 * time.Hour).Tally(matches...)}
		// Up to 4.10, each node is drained by its own daemon.
		found.Node = NodeOfLine(g, found.Latest)
		if pod := g.Get(found.Pod); pod != nil {
			found.Node = NodeOf(pod).Name
		}
		evictions = append(evictions, found)
	}
	slices.SortStableFunc(evictions, func(a, b Eviction) int { return a.First.Compare(b.First) })
	return evictions
}

// PodsInDrainError returns the pods that older daemons name when a drain fails.
func PodsInDrainError(message string) []graph.Ref {
	return list.Map(evictionError().FindAllStringSubmatch(message, -1), func(match []string) graph.Ref {
		return graph.Ref{Kind: graph.Pod, Namespace: match[2], Name: match[1]}
	})
}

// BlockingPDBs returns the exhausted PDBs that select the refused pods or, if no pod is named, any pod on the nodes.
func BlockingPDBs(g *graph.Graph, nodes, refused []graph.Ref) []PDB {
	blocked := func(pod *graph.Object) bool {
		if len(refused) > 0 {
			return slices.ContainsFunc(refused, func(ref graph.Ref) bool { return ref.Name == pod.Name && (ref.Namespace == "" || ref == pod.Ref) })
		}
		return isEvictedByDrain(g, pod) && AsPod(pod).Phase() == corev1.PodRunning && slices.Contains(nodes, NodeOf(pod))
	}
	return list.Filter(list.Map(g.List(graph.PDB), AsPDB), func(pdb PDB) bool {
		// A must-gather has the PDBs of all namespaces, but the pods of only some.
		notCollected := slices.ContainsFunc(refused, func(pod graph.Ref) bool { return pod.Namespace == pdb.Namespace && g.Get(pod) == nil })
		return pdb.Exhausted() && (notCollected || slices.ContainsFunc(pdb.Pods(g), blocked))
	})
}

// isEvictedByDrain is false for a pod that is already being deleted, for that of a DaemonSet, and for a static pod, which its Node owns.
func isEvictedByDrain(g *graph.Graph, pod *graph.Object) bool {
	owner, _ := g.Controller(pod)
	return owner.Kind != graph.DaemonSet && owner.Kind != graph.Node && pod.Deleted().IsZero()
}

// BlockedDrain is a cordoned node that a drain has emptied of every pod except those that a PDB protects.
type BlockedDrain struct {
	Node Node
	Pod  Pod
	PDB  PDB
}

type blockedDrainsKey struct{}

// BlockedDrains returns the drains that a PDB blocks, given either that PDB or the node.
func BlockedDrains(g *graph.Graph, of graph.Ref) []BlockedDrain {
	return graph.Memo(g, blockedDrainsKey{}, func() map[graph.Ref][]BlockedDrain {
		index := map[graph.Ref][]BlockedDrain{}
		for _, node := range Nodes(g) {
			if node.Cordoned() && !node.Down() {
				for _, drain := range blockedDrainsOf(g, node) {
					index[node.Ref], index[drain.PDB.Ref] = append(index[node.Ref], drain), append(index[drain.PDB.Ref], drain)
				}
			}
		}
		return index
	})[of]
}

// blockedDrainsOf returns nothing if a pod that could be evicted is still there, because then nobody has tried to drain the node.
func blockedDrainsOf(g *graph.Graph, node Node) []BlockedDrain {
	var drains []BlockedDrain
	for _, pod := range list.Map(PodsOn(g, node.Name), AsPod) {
		if !isEvictedByDrain(g, pod.Object) || pod.Finished() {
			continue
		}
		pdbs := list.Map(g.EdgesInto(pod.Ref, graph.PDB), func(edge graph.Edge) PDB { return AsPDB(g.Get(edge.From)) })
		if at := slices.IndexFunc(pdbs, PDB.Exhausted); at >= 0 || len(pdbs) > 1 {
			drains = append(drains, BlockedDrain{node, pod, pdbs[max(at, 0)]})
		} else if !ToleratesCordon(pod.Tolerations()) {
			return nil
		}
	}
	return drains
}
