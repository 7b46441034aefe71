package layout

import (
	"path"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
)

// componentDocument recognises the files that a must-gather's scripts save for single components.
func componentDocument(directory string, rest []string) (FileInfo, bool) {
	var role graph.Role
	var about graph.Ref
	switch base := rest[len(rest)-1]; {
	case base == "metrics.openmetrics":
		return FileInfo{Content: Document, Role: graph.EtcdMetrics},
			directory == "etcd_info" && len(rest) == 1 || directory == "monitoring" && len(rest) == 2 && rest[0] == "metrics"
	case directory == "monitoring":
		role, about = monitoringDocument(rest)
	case directory == "network_logs":
		info := auxiliary(networkDocument(rest))
		info.Unread = "network logs"
		return info, info.Role != ""
	case directory == "node_core_dumps" && len(rest) == 2 && strings.HasPrefix(base, "core."):
		info := auxiliary(graph.CoreDump, graph.Ref{Kind: graph.Node, Name: strings.TrimSuffix(rest[0], "_core_dump")})
		info.Unread = "node core dumps"
		return info, true
	case directory == "machine_config_ondisk" && len(rest) == 2:
		role = map[string]graph.Role{"bootstrapconfigdiff": graph.BootstrapDiff, "mcs-machine-config-content.json": graph.FirstMachineConfig}[base]
		about = graph.Ref{Kind: graph.Node, Name: rest[0]}
	case directory == "ingress_controllers" && len(rest) == 3 && base == "haproxy.config":
		role, about = graph.HAProxyConfig, podRef(cluster.RouterNamespace, rest[1])
	case directory == "insights-data" && len(rest) <= 2 && strings.HasPrefix(base, "insights-") && strings.HasSuffix(base, ".tar.gz"):
		role = graph.EarlierArchive
	default:
		role, about = plainDocument(directory, rest)
	}
	return auxiliary(role, about), role != ""
}

func plainDocument(directory string, rest []string) (graph.Role, graph.Ref) {
	switch base := rest[len(rest)-1]; {
	case directory == "nodes" && len(rest) == 1 && base == "skipped_nodes.txt":
		return graph.SkippedNodes, graph.Ref{}
	case directory == "nodes" && len(rest) == 2 && base == "proc_cmdline":
		return graph.KernelCommandLine, graph.Ref{Kind: graph.Node, Name: rest[0]}
	case directory == "etcd_info" && len(rest) == 2 && base == "interface_stats.txt":
		return graph.InterfaceStatistics, podRef(cluster.EtcdNamespace, rest[0])
	case directory == "virt_info" && len(rest) == 2 && base == "virtualmachines.kubevirt.io.count":
		return graph.VirtualMachineCount, graph.Ref{}
	}
	return "", graph.Ref{}
}

func monitoringDocument(rest []string) (graph.Role, graph.Ref) {
	switch path.Join(rest...) {
	case "prometheus/rules.stderr", "alert.stderr":
		return graph.AlertsError, graph.Ref{}
	case "prometheus/alertmanagers.json":
		return graph.AlertmanagersInUse, graph.Ref{}
	case "alertmanager/status.json":
		return graph.AlertmanagerStatus, graph.Ref{}
	}
	if len(rest) < 3 || rest[0] != "prometheus" {
		return "", graph.Ref{}
	}
	return map[string]graph.Role{
		"active-targets.json": graph.ScrapeTargets, "status/runtimeinfo.json": graph.PrometheusRuntime, "status/tsdb.json": graph.PrometheusSeries,
	}[path.Join(rest[2:]...)], podRef("openshift-monitoring", rest[1])
}

func networkDocument(rest []string) (graph.Role, graph.Ref) {
	if len(rest) == 3 && rest[0] == "ipsec" && rest[1] == "status" {
		return graph.IPsecStatus, podRef("openshift-ovn-kubernetes", strings.TrimSuffix(rest[2], ".log"))
	}
	return map[string]graph.Role{"cluster_scale": graph.ClusterScale, "ovn_kubernetes_top_pods": graph.OVNUsage}[path.Join(rest...)], graph.Ref{}
}
