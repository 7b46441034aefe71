package layout

import (
	"strings"

	"mgtriage/graph"
)

// inspect is the output of `oc adm inspect`.
var inspect = graph.Collector{Name: "oc adm inspect", Partial: true, Embedded: true}

func classifyInspect(parts []string, deepest int) (FileInfo, bool) {
	return below(parts, deepest, inspect, func(directory string, rest []string) (FileInfo, bool) {
		switch directory {
		case "namespaces":
			info, ok := inNamespace(rest[0], rest[1:])
			return info, ok && !isInspectDirectory(rest[0])
		case "cluster-scoped-resources":
			return resourceFile("", rest)
		case "pods":
			// The input is the directory of one namespace, so only the Pod object can tell its name.
			info, ok := inNamespace("", append([]string{directory}, rest...))
			info.common = true
			return info, ok && info.Content == Log
		}
		return FileInfo{}, false
	})
}

func isInspectDirectory(name string) bool {
	return name == "namespaces" || name == "cluster-scoped-resources"
}

func inNamespace(namespace string, rest []string) (FileInfo, bool) {
	if info, ok := productFile(namespace, rest); ok {
		return info, true
	}
	switch {
	case len(rest) == 1 && rest[0] == namespace+".yaml":
		return FileInfo{Content: Objects, Resource: "namespaces", Kind: graph.Namespace}, true
	case len(rest) == 3 && rest[0] == "pods" && isStructured(rest[2]):
		// Some gather scripts save other data beside the pod's own file.
		if !strings.HasPrefix(rest[2], rest[1]+".") {
			return FileInfo{Content: Ignored, Namespace: namespace}, true
		}
		return FileInfo{Content: Objects, Resource: "pods", Namespace: namespace, Kind: graph.Pod}, true
	case len(rest) == 3 && rest[0] == "pods" && rest[2] == "dmesg":
		// The SR-IOV script saves the kernel's journal of the pod's node, and each line names its host.
		return journal("", "dmesg"), true
	case len(rest) == 3 && rest[0] == "pods" && rest[2] == "kernel-cmdline":
		return auxiliaryIn(namespace, graph.KernelCommandLine, podRef(namespace, rest[1])), true
	case len(rest) == 2 && rest[1] == "debug-syncz.json":
		return auxiliaryIn(namespace, graph.IstioSyncStatus, graph.Ref{}), true
	case len(rest) == 6 && rest[0] == "pods" && containerDocument(rest[4], rest[5]) != "":
		return auxiliaryIn(namespace, containerDocument(rest[4], rest[5]), podRef(namespace, rest[1])), true
	case len(rest) >= 6 && rest[0] == "pods" && rest[4] == "logs":
		return podLog(graph.LogSource{Kind: graph.ContainerLog, Namespace: namespace, Pod: rest[1], Container: rest[2]}, rest[5]), true
	case len(rest) >= 5 && rest[0] == "pods" && rest[2] == rest[3]:
		return FileInfo{Content: Ignored, Namespace: namespace}, true
	}
	return resourceFile(namespace, rest)
}

// containerDocument returns the role of a file that a gather script saves in a container's directory, or "".
func containerDocument(directory, name string) graph.Role {
	switch {
	case directory == "api_priority_and_fairness" && name == "priority_levels":
		return graph.PriorityLevels
	case directory == "api_priority_and_fairness" && name == "requests":
		return graph.QueuedRequests
	case directory == "logs" && name == "dump_frr":
		return graph.FRRState
	}
	return ""
}

// resourceFile recognises "<group>/<plural>.yaml", which holds a List, and "<group>/<plural>/<name>.yaml".
func resourceFile(namespace string, rest []string) (FileInfo, bool) {
	if len(rest) < 2 || len(rest) > 3 || !isStructured(rest[len(rest)-1]) {
		return FileInfo{}, false
	}
	info := FileInfo{Content: Objects, Namespace: namespace, Group: rest[0], Resource: rest[1], Exhaustive: len(rest) == 2}
	if info.Exhaustive {
		info.Resource, _, _ = strings.Cut(rest[1], ".")
	}
	if info.Group == "core" {
		info.Group = ""
	}
	return info, true
}

// podLog classifies an entry of a container's logs directory, where some gather scripts also save configuration files.
func podLog(source graph.LogSource, name string) FileInfo {
	switch {
	case name == "rotated":
		source.Instance = graph.Rotated
	case strings.HasPrefix(name, "previous"):
		source.Instance = graph.Previous
	case !strings.HasPrefix(name, "current"):
		return FileInfo{Content: Ignored, Namespace: source.Namespace}
	}
	source.Insecure = strings.Contains(name, ".insecure.")
	return FileInfo{Content: Log, Log: source}
}
