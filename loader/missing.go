package loader

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// unreadableFiles names the files that could not be read in full, apart from those that collectionGaps reports.
// A file that is in no root counts for every cluster of its input, and one that the user named counts for all.
func (l *load) unreadableFiles(c group) []graph.Gap {
	files := c.files()
	for _, f := range l.files {
		if f.inRoot == "" && (f.named || c.hasInput(f.input)) {
			files = append(files, f)
		}
	}
	var gaps []graph.Gap
	for _, f := range files {
		reported := f.inRoot != "" && (f.Truncated || f.empty) || c.hasInput(f.input) && (f.damaged() || f.container)
		if problems := f.problems(); len(problems) > 0 && !reported {
			message, reason := "File %s could not be read in full", reasonOf(f)
			switch {
			case reason == graph.OverLimit:
				message = "File %s exceeds a limit"
			case f.Paginated:
				message, reason = "File %s holds only the first page of a List", graph.CollectionFailed
			case !f.holdsData():
				message = "File %s could not be read"
			}
			gaps = append(gaps, gapAt(f, reason, fmt.Sprintf(message, f.shortPath()), problems[0].Message))
		}
	}
	return gaps
}

// alertsFailure reports whether a document is the error that Prometheus or the client gave in place of the alerts.
func alertsFailure(document *graph.Document) bool {
	if document.Role != graph.AlertRules {
		return false
	}
	data, err := document.JSON("data")
	return err != nil || data == nil || document.Text("status") == "error"
}

// missingData compares a graph with what its collector always writes.
func (c group) missingData(g *graph.Graph) []graph.Gap {
	if len(c) == 0 {
		return nil
	}
	hasPodLogs := slices.ContainsFunc(g.Logs(), func(log *graph.Log) bool { return log.Kind == graph.ContainerLog && log.Size > 0 })
	ranClient := g.Collector.Full || g.Collector.Embedded || len(g.Documents(graph.GatherLog))+len(g.Documents(graph.Discovery)) > 0
	if !c.holdsData() || g.Len() == 0 && ranClient && !hasPodLogs {
		return []graph.Gap{gapAt(c[0].mainFile(), graph.CollectionFailed, "No objects were collected", "The input has no objects and no pod logs")}
	}
	gaps := slices.Concat(undecodableStatuses(g), failedLogs(g))
	if g.Collector.Full && !c.cleaned() {
		gaps = append(gaps, missingNamespaces(g)...)
	}
	at := slices.IndexFunc(c, (*root).isDefaultImage)
	if at < 0 {
		return gaps
	}
	var missing []string
	if cluster.ClusterVersion(g) == nil {
		missing = append(missing, "ClusterVersion")
	}
	for _, kind := range []graph.Kind{graph.Node, graph.ClusterOperator, graph.Pod} {
		if len(g.List(kind)) == 0 {
			missing = append(missing, kind.Name()+"s")
		}
	}
	if !hasPodLogs {
		missing = append(missing, "pod logs")
	}
	if len(missing) > 0 {
		message := "The must-gather has no " + strings.Join(missing, " and no ")
		gaps = append(gaps, gapAt(c[at].mainFile(), graph.CollectionFailed, message, "The default must-gather image always collects "+prose.List(missing, 5)))
	}
	return slices.Concat(gaps, missingOperators(g), missingNodes(g))
}

// undecodableStatuses decodes the conditions on which the verdict depends most. Other fields are decoded only when a check reads them.
func undecodableStatuses(g *graph.Graph) []graph.Gap {
	var gaps []graph.Gap
	for _, object := range slices.Concat(g.List(graph.Node), g.List(graph.ClusterVersion), g.List(graph.ClusterOperator)) {
		if _, ok := graph.Decode[[]graph.Condition](object, "status", "conditions"); !ok {
			message := "The status of " + object.String() + " could not be read"
			gaps = append(gaps, graph.Gap{Reason: graph.Damaged, Message: message, Evidence: object.Evidence("status")})
		}
	}
	return gaps
}

// failedLogs finds the containers for which the collector saved an error message and no log.
// It is normal that the kubelet has removed the log of a previous container or of a finished pod.
func failedLogs(g *graph.Graph) []graph.Gap {
	var gaps []graph.Gap
	for _, log := range g.Logs() {
		if log.Failure == "" || log.Instance != graph.Current {
			continue
		}
		pod := g.Get(log.PodRef())
		retried := slices.ContainsFunc(g.PodLogs(log.PodRef()), func(other *graph.Log) bool {
			return other.Container == log.Container && other.Instance == graph.Current && other.Size > 0
		})
		if !retried && (pod == nil || !cluster.AsPod(pod).Finished()) {
			evidence := graph.Evidence{File: log.File.Path, Line: log.Ending.FirstLine, Excerpt: log.Failure, Note: "The file holds only this error message"}
			gaps = append(gaps, graph.Gap{Message: "The log of " + log.Label() + " was not collected", Evidence: evidence, Log: log})
		}
	}
	return gaps
}

// missingNamespaces finds the namespaces that operators name and the must-gather lacks. A healthy operator may
// name one that does not exist, so one or two prove nothing, unless it is the operator's own.
func missingNamespaces(g *graph.Graph) []graph.Gap {
	const many, some = 10, 3
	var missing []string
	var evidence graph.Evidence
	lacksOwn := false
	for _, operator := range g.List(graph.ClusterOperator) {
		for _, edge := range g.Edges(operator) {
			if name := edge.To.Name; edge.To.Kind == graph.Namespace && g.Get(edge.To) == nil && !slices.Contains(missing, name) {
				own := name == "openshift-"+strings.TrimPrefix(operator.Name, "openshift-")
				if missing = append(missing, name); len(missing) == 1 || own && !lacksOwn {
					evidence = operator.Evidence("status", "relatedObjects", "name="+name)
				}
				lacksOwn = lacksOwn || own
			}
		}
	}
	if len(missing) < many && (len(g.List(graph.Namespace)) < many || len(missing) < some && !lacksOwn) {
		return nil
	}
	return []graph.Gap{{Message: "Namespaces of cluster operators are missing", Evidence: evidence.Noting("Missing: " + prose.List(missing, 5))}}
}

// missingOperators finds the ClusterOperators whose namespace was collected without them.
func missingOperators(g *graph.Graph) []graph.Gap {
	var gaps []graph.Gap
	for _, name := range []string{
		"authentication", "cloud-credential", "console", "dns", "etcd", "ingress", "kube-apiserver", "kube-controller-manager",
		"kube-scheduler", "machine-config", "network", "openshift-apiserver", "openshift-controller-manager", "service-ca",
	} {
		namespace := g.Get(graph.Ref{Kind: graph.Namespace, Name: "openshift-" + strings.TrimPrefix(name, "openshift-") + "-operator"})
		if namespace != nil && len(g.List(graph.ClusterOperator)) > 0 && g.Get(graph.Ref{Kind: graph.ClusterOperator, Name: name}) == nil {
			evidence := namespace.Evidence("metadata", "name").Noting("The namespace of the operator was collected")
			gaps = append(gaps, graph.Gap{Message: "ClusterOperator " + name + " is missing", Evidence: evidence})
		}
	}
	return gaps
}

// missingNodes compares the Nodes with the number that the MachineConfigPools count.
func missingNodes(g *graph.Graph) []graph.Gap {
	nodes, counted := len(g.List(graph.Node)), 0
	var evidence graph.Evidence
	for _, pool := range g.List(graph.MachineConfigPool) {
		count, _ := graph.Field[int](pool, "status", "machineCount")
		if counted += count; count > 0 {
			evidence = pool.Evidence("status", "machineCount").Noting("The number of nodes in " + pool.String())
		}
	}
	if nodes == 0 || counted <= nodes {
		return nil
	}
	message := fmt.Sprintf("The MachineConfigPools count %d nodes, but the must-gather has only %s", counted, prose.Count(nodes, "Node"))
	return []graph.Gap{{Message: message, Evidence: evidence}}
}
