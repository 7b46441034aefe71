package layout

import (
	"path"
	"strings"

	"mgtriage/graph"
)

// mustGather reads the paths of `oc adm must-gather` and of `oc adm inspect`, which it runs.
func mustGather(parts []string) (Meaning, bool) {
	return below(parts, graph.MustGather, underGatherRoot)
}

// gatherTopFile reads the files that stand directly in a gather's root, or in the directory above it.
func gatherTopFile(parts []string) (Meaning, bool) {
	var meaning Meaning
	switch parts[len(parts)-1] {
	case "timestamp":
		meaning.Content = Timestamps
	case "version":
		meaning.Content = ImageVersion
	case "must-gather.logs", "gather.logs":
		meaning.Content, meaning.Role = Document, graph.GatherLog
	case "aggregated-discovery-api.yaml", "aggregated-discovery-apis.yaml":
		meaning.Content, meaning.Role = Document, graph.Discovery
	case "watermark.txt":
		meaning.Content = Watermark
	case "event-filter.html":
		meaning.Content = Ignored
	default:
		return Meaning{}, false
	}
	meaning.Root = joined(parts[:len(parts)-1])
	return meaning, true
}

func underGatherRoot(directory string, rest []string) (Meaning, bool) {
	base := rest[len(rest)-1]
	switch directory {
	case "namespaces":
		meaning, ok := inspected(inNamespace(rest[0], rest[1:]))
		return meaning, ok && rest[0] != "namespaces" && rest[0] != "cluster-scoped-resources"
	case "cluster-scoped-resources":
		return inspected(resourceFile("", rest))
	case "pods":
		// The input is one namespace's directory, so only the pod can tell which.
		meaning, ok := inNamespace("", append([]string{directory}, rest...))
		meaning.Collector = unproven
		return meaning, ok && meaning.Content == Log
	case "host_service_logs":
		return hostServiceLog(rest), true
	case "etcd_info":
		return Meaning{Content: Document, Role: graph.EtcdInfo}, len(rest) == 1 && strings.HasSuffix(base, ".json")
	case "monitoring":
		return monitoringFile(rest)
	case "nodes":
		return nodeFile(rest)
	case "static-pods":
		node, ok := stem(base, "-termination.log")
		if !ok {
			node, ok = stem(base, "-startup")
		}
		return journal(node, rest[0]+"-static-pod"), ok && len(rest) == 2
	case "machine_config_termination_logs":
		return journal(rest[0], "machine-config-daemon-termination"), len(rest) > 1
	case "web_hooks", "pod_network_connectivity_check":
		return Meaning{Content: Objects, Exhaustive: true}, len(rest) == 1
	case "audit_logs", "network_logs", "insights-data", "ingress_controllers", "machine_config_ondisk", "node_core_dumps", "virt_info":
		return Meaning{Content: Ignored}, len(rest) <= 3
	}
	return Meaning{}, false
}

func inspected(meaning Meaning, ok bool) (Meaning, bool) {
	meaning.Collector = graph.Inspect
	return meaning, ok
}

func inNamespace(namespace string, rest []string) (Meaning, bool) {
	switch {
	case len(rest) == 1 && rest[0] == namespace+".yaml":
		return Meaning{Content: Objects, Resource: "namespaces", Kind: graph.Namespace}, true
	case len(rest) == 3 && rest[0] == "pods" && isStructured(rest[2]):
		return Meaning{Content: Objects, Resource: "pods", Namespace: namespace, Kind: graph.Pod}, true
	case len(rest) >= 6 && rest[0] == "pods" && rest[4] == "logs":
		return podLog(graph.LogSource{Kind: graph.ContainerLog, Namespace: namespace, Pod: rest[1], Container: rest[2]}, rest[5:]), true
	case len(rest) >= 5 && rest[0] == "pods" && rest[2] == rest[3]:
		return Meaning{Content: Ignored}, true
	}
	return resourceFile(namespace, rest)
}

// resourceFile reads "<group>/<plural>.yaml", a List, and "<group>/<plural>/<name>.yaml".
func resourceFile(namespace string, rest []string) (Meaning, bool) {
	if len(rest) < 2 || len(rest) > 3 || !isStructured(rest[len(rest)-1]) {
		return Meaning{}, false
	}
	meaning := Meaning{Content: Objects, Namespace: namespace, Group: rest[0], Resource: rest[1], Exhaustive: len(rest) == 2}
	if meaning.Exhaustive {
		meaning.Resource, _, _ = strings.Cut(rest[1], ".")
	}
	if meaning.Group == "core" {
		meaning.Group = ""
	}
	return meaning, true
}

func podLog(source graph.LogSource, rest []string) Meaning {
	switch {
	case rest[0] == "rotated":
		source.Instance = graph.Rotated
	case strings.HasPrefix(rest[0], "previous"):
		source.Instance = graph.Previous
	}
	source.Insecure = strings.Contains(rest[0], ".insecure.")
	return Meaning{Content: Log, Log: source}
}

func hostServiceLog(rest []string) Meaning {
	if unit, ok := stem(rest[len(rest)-1], "_service.log"); ok {
		return journal("", unit)
	}
	if len(rest) >= 4 && rest[0] == "windows" {
		return journal("windows", rest[2])
	}
	return Meaning{Content: Ignored}
}

func monitoringFile(rest []string) (Meaning, bool) {
	switch name := path.Join(rest...); {
	case name == "alerts.json", name == "prometheus/rules.json":
		return Meaning{Content: Document, Role: graph.AlertRules}, true
	case len(rest) > 1 && (rest[0] == "prometheus" || rest[0] == "alertmanager" || rest[0] == "metrics") && !strings.HasSuffix(name, ".yaml"):
		return Meaning{Content: Ignored}, len(rest) <= 4
	}
	return Meaning{}, false
}

func nodeFile(rest []string) (Meaning, bool) {
	if len(rest) != 2 {
		// "debug" holds the gather's own pod.
		return Meaning{Content: Ignored}, len(rest) == 1 && rest[0] == "debug"
	}
	node, base := rest[0], rest[1]
	if unit, ok := strings.CutPrefix(base, node+"_logs_"); ok {
		return journal(node, strings.TrimSuffix(unit, ".gz")), true
	}
	switch base {
	case "dmesg":
		return journal(node, base), true
	case "sysinfo.tgz", "sysinfo.log", "cpu_affinities.json", "irq_affinities.json", "podresources.json", "pods_info.json":
		return Meaning{Content: Ignored}, true
	}
	return Meaning{}, false
}

// GatheredEverywhere lists the kinds of which the default image collects every object, a file
// each, so that a whole gather without such a file shows that there are none.
func GatheredEverywhere() []graph.Kind {
	return []graph.Kind{
		graph.ClusterOperator, graph.Node, graph.CSR, graph.PV, graph.StorageClass, graph.VolumeAttachment,
		graph.Subscription, graph.InstallPlan, graph.CSV, graph.CatalogSource, graph.OperatorGroup,
	}
}
