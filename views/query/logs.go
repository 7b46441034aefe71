package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/glob"
	"mgtriage/internal/list"
	"mgtriage/internal/nearest"
	"mgtriage/internal/prose"
	"mgtriage/views/health"
	"mgtriage/views/kinds"
)

// PodsOf returns the pods of a workload, a Service, a namespace or an operator.
// Pods that have logs come first, with the unhealthy ones before the others.
func PodsOf(g *graph.Graph, owner *graph.Object) []*graph.Object {
	pods := slices.DeleteFunc(slices.Clone(g.ListIn(graph.Pod, owner.Namespace)), func(pod *graph.Object) bool {
		controller, _ := g.Controller(pod)
		return controller != owner.Ref && cluster.StableOwner(g, pod.Ref) != owner.Ref
	})
	if namespaces := NamespacesOf(g, owner.Ref); namespaces != nil {
		pods = slices.Concat(list.Map(namespaces, func(namespace string) []*graph.Object { return g.ListIn(graph.Pod, namespace) })...)
	} else if len(pods) == 0 {
		pods = g.Select(graph.Pod, owner.Namespace, podSelector(owner))
	}
	rank := func(pod *graph.Object) int {
		switch {
		case !slices.ContainsFunc(g.PodLogs(pod.Ref), func(log *graph.Log) bool { return log.Size > 0 }):
			return 2
		case health.In(g, pod).State != health.Unhealthy:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(pods, func(a, b *graph.Object) int { return cmp.Compare(rank(a), rank(b)) })
	return pods
}

func podSelector(owner *graph.Object) *metav1.LabelSelector {
	if owner.Has("spec", "selector", "matchLabels") || owner.Has("spec", "selector", "matchExpressions") {
		selector, _ := graph.Field[*metav1.LabelSelector](owner, "spec", "selector")
		return selector
	}
	if labels, _ := graph.Field[map[string]string](owner, "spec", "selector"); len(labels) > 0 {
		return &metav1.LabelSelector{MatchLabels: labels}
	}
	return nil
}

// Containers lists a pod's containers, the init containers first, and says which one oc chooses by default.
func Containers(g *graph.Graph, pod graph.Ref) (all []string, preferred string) {
	if object := g.Get(pod); object != nil {
		for _, list := range []string{"initContainers", "containers", "ephemeralContainers"} {
			containers, _ := graph.Field[[]struct {
				Name string `json:"name"`
			}](object, "spec", list)
			for _, container := range containers {
				if all = append(all, container.Name); list == "containers" {
					preferred = cmp.Or(preferred, container.Name)
				}
			}
		}
		for _, key := range []string{"kubectl.kubernetes.io/default-logs-container", "kubectl.kubernetes.io/default-container"} {
			if name := object.Annotation(key); slices.Contains(all, name) {
				preferred = name
			}
		}
	}
	for _, log := range g.PodLogs(pod) {
		if log.Container != "" && !slices.Contains(all, log.Container) {
			all = append(all, log.Container)
		}
	}
	if len(all) == 0 {
		return []string{""}, ""
	}
	return all, cmp.Or(preferred, all[0])
}

// ContainerLogs returns the files of one run of a container, oldest first. A file with the output of a whole pod counts for each container.
func ContainerLogs(g *graph.Graph, pod graph.Ref, container string, instance graph.Instance) []*graph.Log {
	logs := slices.DeleteFunc(slices.Clone(g.PodLogs(pod)), func(log *graph.Log) bool {
		return log.Container != container && log.Container != "" || log.Instance != instance
	})
	if len(logs) > 1 && instance != graph.Rotated {
		// A second attempt by the collector repeats the same lines, so it is dropped. A copy from an earlier collection is kept.
		best := slices.MaxFunc(logs, func(a, b *graph.Log) int { return cmp.Compare(usefulness(a), usefulness(b)) })
		logs = slices.DeleteFunc(logs, func(log *graph.Log) bool { return log != best && log.Until.IsZero() })
	}
	slices.SortStableFunc(logs, func(a, b *graph.Log) int { return a.First.Compare(b.First) })
	return logs
}

// usefulness ranks the copies of a log. A longer copy is better. One without timestamps is last, because it may be only an error from the
// kubelet.
func usefulness(log *graph.Log) int64 {
	if log.First.IsZero() || !log.Until.IsZero() {
		return min(log.Size, 1)
	}
	return 1 + log.Size
}

// Journals returns the logs of a unit that may hold a node's lines: its own, or else the shared ones.
func Journals(g *graph.Graph, node, unit string) ([]*graph.Log, error) {
	unit = strings.TrimSuffix(unit, ".service")
	var own, shared []*graph.Log
	for _, log := range g.Logs() {
		switch {
		case log.Kind != graph.Journal || !strings.EqualFold(log.Unit, cmp.Or(unit, graph.AllUnits)):
		case log.Node == "":
			shared = append(shared, log)
		case log.Size > 0 && g.NodeOfHost(log.Node).Name == node:
			own = append(own, log)
		}
	}
	if len(own) > 0 {
		return own, nil
	}
	if len(shared) > 0 {
		return shared, nil
	}
	units := Units(g, node)
	switch hint := nearest.Hint(nearest.Matches(unit, units)); {
	case len(units) == 0:
		return nil, fmt.Errorf("the journals of node %s were not collected", node)
	case unit == "":
		return nil, fmt.Errorf("choose a unit with -u; the input has %s", prose.List(units, len(units)))
	case hint != "":
		return nil, fmt.Errorf("the journal of %q on node %s was not collected%s", unit, node, hint)
	}
	return nil, fmt.Errorf("the journal of %q on node %s was not collected; the input has %s", unit, node, prose.List(units, len(units)))
}

// Units lists, in order, the journals that may hold a node's lines.
func Units(g *graph.Graph, node string) []string {
	var units []string
	for _, log := range g.Logs() {
		if log.Kind == graph.Journal && (log.Node == "" || g.NodeOfHost(log.Node).Name == node) {
			units = append(units, log.Unit)
		}
	}
	slices.Sort(units)
	return slices.Compact(units)
}

// BuiltinKind returns the target's kind if it is built in, and otherwise "".
func (t Target) BuiltinKind() graph.Kind {
	info, _ := kinds.Builtin().Resolve(t.Kind)
	return info.Kind
}

// ParseLogTarget reads POD or KIND/NAME.
func ParseLogTarget(arg string) (Target, error) {
	if !strings.Contains(arg, "/") {
		arg = "pod/" + arg
	}
	targets, err := Parse([]string{arg})
	if err != nil {
		return Target{}, err
	}
	return targets[0], nil
}

// FindPods returns the pods that a target stands for, with the most useful first.
func FindPods(g *graph.Graph, target Target, namespace string) ([]graph.Ref, error) {
	if target.BuiltinKind() == graph.Pod {
		pod, err := findPod(g, namespace, target.Name)
		return []graph.Ref{pod}, err
	}
	owner, err := One(g, target, namespace)
	if err != nil {
		return nil, err
	}
	pods := PodsOf(g, owner)
	if len(pods) == 0 {
		return nil, fmt.Errorf("the input has no pod of %s", owner)
	}
	return cluster.Refs(pods), nil
}

// findPod finds a pod by its name, or by a unique end of it. It also finds a pod of which only the logs were collected.
func findPod(g *graph.Graph, namespace, name string) (graph.Ref, error) {
	all := slices.Concat(cluster.Refs(g.List(graph.Pod)), list.Map(g.Logs(), (*graph.Log).PodRef))
	ending := list.Distinct(list.Filter(all, func(pod graph.Ref) bool { return glob.Match(namespace, pod.Namespace) && Abbreviates(name, pod.Name) }))
	switch exact := list.Filter(ending, func(pod graph.Ref) bool { return pod.Name == name }); {
	case len(exact) == 1:
		return exact[0], nil
	case len(exact) > 1:
		return graph.Ref{}, ambiguous(graph.Pod, name, list.Map(exact, func(pod graph.Ref) string { return pod.Namespace }))
	case len(ending) == 1:
		return ending[0], nil
	}
	return graph.Ref{}, NotFound(g, kinds.Builtin().Info(graph.Pod), namespace, name)
}

// FindNode returns the name of the node that a host name, or a unique end of a node's name, stands for. An unknown name is returned as it is.
func FindNode(g *graph.Graph, name string) string {
	if node, err := One(g, Target{Kind: "node", Name: g.NodeOfHost(name).Name}, ""); err == nil && node.Kind == graph.Node {
		return node.Name
	}
	return name
}
