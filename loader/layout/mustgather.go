package layout

import (
	"path"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
)

// MustGather is the output of `oc adm must-gather`, which also runs `oc adm inspect`.
var MustGather = graph.Collector{Name: "must-gather", Full: true, OpenShift: true}

func classifyMustGather(parts []string, deepest int) (FileInfo, bool) {
	if info, ok := gatherTopFile(parts); ok {
		return info, true
	}
	return below(parts, deepest, MustGather, underGatherRoot)
}

// gatherTopFile recognises the files that are directly in a gather's root, or in the directory above it.
func gatherTopFile(parts []string) (FileInfo, bool) {
	info := FileInfo{byName: true}
	switch parts[len(parts)-1] {
	case "timestamp":
		info.Content = Timestamps
	case "version":
		info.Content = ImageVersion
	case "must-gather.logs", "gather.logs":
		info.Content, info.Role = Document, graph.GatherLog
	case "aggregated-discovery-api.yaml", "aggregated-discovery-apis.yaml":
		info.Content, info.Role = Document, graph.Discovery
	case "watermark.txt":
		info.Content = Watermark
	case "event-filter.html":
		info.Content = Ignored
	default:
		return FileInfo{}, false
	}
	info.Root = joined(parts[:len(parts)-1])
	return info, true
}

func underGatherRoot(directory string, rest []string) (FileInfo, bool) {
	for _, recognise := range []func(string, []string) (FileInfo, bool){componentDocument, odfFile, virtualizationFile} {
		if info, ok := recognise(directory, rest); ok {
			return info, true
		}
	}
	base := rest[len(rest)-1]
	switch directory {
	case "host_service_logs":
		return hostServiceLog(rest), true
	case "etcd_info":
		return FileInfo{Content: Document, Role: graph.EtcdInfo}, len(rest) == 1 && strings.HasSuffix(base, ".json")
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
		return journal(rest[0], cluster.DaemonTerminationUnit), len(rest) > 1
	case "web_hooks", "pod_network_connectivity_check":
		return FileInfo{Content: Objects, Exhaustive: true}, len(rest) == 1
	case "audit_logs":
		// The script copies whole directories, which hold other logs too.
		if len(rest) > 1 && strings.Contains(base, "audit") {
			return FileInfo{Content: Document, Role: graph.AuditLog}, len(rest) <= 3
		}
		return FileInfo{Content: Ignored}, len(rest) <= 3
	case "network_logs", "node_core_dumps":
		return FileInfo{Content: Ignored, Unread: strings.ReplaceAll(directory, "_", " ")}, len(rest) <= 3
	case "insights-data", "ingress_controllers", "machine_config_ondisk", "virt_info":
		return FileInfo{Content: Ignored}, len(rest) <= 3
	}
	return FileInfo{}, false
}

func hostServiceLog(rest []string) FileInfo {
	if unit, ok := stem(rest[len(rest)-1], "_service.log"); ok {
		return journal("", unit)
	}
	if len(rest) >= 4 && rest[0] == "windows" {
		return journal("windows", rest[2])
	}
	return FileInfo{Content: Ignored}
}

func monitoringFile(rest []string) (FileInfo, bool) {
	switch name := path.Join(rest...); {
	case name == "alerts.json", name == "prometheus/rules.json":
		return FileInfo{Content: Document, Role: graph.AlertRules}, true
	case len(rest) > 1 && (rest[0] == "prometheus" || rest[0] == "alertmanager" || rest[0] == "metrics") && !strings.HasSuffix(name, ".yaml"):
		return FileInfo{Content: Ignored}, len(rest) <= 4
	}
	return FileInfo{}, false
}

func nodeFile(rest []string) (FileInfo, bool) {
	if len(rest) != 2 {
		// "debug" holds the gather's own pod.
		return FileInfo{Content: Ignored}, len(rest) == 1 && rest[0] == "debug"
	}
	node, base := rest[0], rest[1]
	if unit, ok := strings.CutPrefix(base, node+"_logs_"); ok {
		return journal(node, strings.TrimSuffix(unit, ".gz")), true
	}
	switch base {
	case "dmesg":
		return journal(node, base), true
	case "sysinfo.tgz", "sysinfo.log", "cpu_affinities.json", "irq_affinities.json", "podresources.json", "pods_info.json":
		return FileInfo{Content: Ignored}, true
	}
	return FileInfo{}, false
}

// GatheredEverywhere lists the kinds for which the default image saves every object in a file of its own.
// A complete must-gather without such files shows that the cluster has no such objects.
func GatheredEverywhere() []graph.Kind {
	return []graph.Kind{
		graph.ClusterOperator, graph.Node, graph.CSR, graph.PV, graph.StorageClass, graph.VolumeAttachment,
		graph.Subscription, graph.InstallPlan, graph.CSV, graph.CatalogSource, graph.OperatorGroup,
	}
}
