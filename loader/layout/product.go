package layout

import (
	"path"
	"strings"

	"mgtriage/graph"
)

// productFile recognises the files that the must-gathers of layered products add to the directory of a namespace.
func productFile(namespace string, rest []string) (FileInfo, bool) {
	switch {
	// Logging has its own implementation of inspect.
	case len(rest) == 1 && rest[0] == "namespace.yaml":
		return FileInfo{Content: Objects, Resource: "namespaces", Kind: graph.Namespace}, true
	case len(rest) == 6 && rest[0] == "core" && rest[1] == "pods" && rest[4] == "logs":
		return podLog(graph.LogSource{Kind: graph.ContainerLog, Namespace: namespace, Pod: rest[2], Container: rest[3]}, rest[5]), true
	case len(rest) == 3 && rest[0] == "velero.io":
		return veleroFile(namespace, rest[1], rest[2])
	// These are about the hosts of another cluster, which multicluster engine installs.
	case len(rest) == 3 && rest[1] == "agentclusterinstalls" && (strings.HasSuffix(rest[2], ".logs.tar") || path.Ext(rest[2]) == ".events"):
		return FileInfo{Content: Ignored, Namespace: namespace}, true
	}
	return FileInfo{}, false
}

func veleroFile(namespace, resource, base string) (FileInfo, bool) {
	kind := map[string]graph.Kind{"backups": graph.VeleroBackup, "restores": graph.VeleroRestore}[resource]
	if name, isLog := strings.CutSuffix(base, ".log"); isLog && kind != "" {
		return journal("", "velero-"+strings.ToLower(kind.Name())+"-"+name), true
	}
	name, isDescription := strings.CutPrefix(strings.TrimSuffix(base, ".txt"), "describe-")
	info := auxiliaryIn(namespace, graph.VeleroDescription, graph.Ref{Kind: kind, Namespace: namespace, Name: name})
	return info, isDescription && kind != "" && path.Ext(base) == ".txt"
}
