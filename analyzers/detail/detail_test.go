package detail

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"mgtriage/analyzers"
	ct "mgtriage/analyzers/checktest"
	"mgtriage/finding"
	"mgtriage/graph"
)

// A test amends a diagnosis that stands in for the check's own.
type test struct {
	name, check string
	diagnosis   analyzers.Diagnosis
	files       ct.Files
	// says is missing from the finding once nearMiss, which is an old and a new text, has been applied to the files.
	says     string
	nearMiss [2]string
}

func run(t *testing.T, tests []test) {
	t.Helper()
	for _, c := range tests {
		t.Run(c.name, func(t *testing.T) {
			checks := Attach([]analyzers.Analyzer{{ID: c.check, Title: "It fails", Remedy: "Repair it.", Severity: finding.Warning, Run: func(pass *analyzers.Pass) {
				d := c.diagnosis
				d.Evidence = slices.Concat(d.Evidence, []graph.Evidence{{File: "objects.yaml", Line: 1}})
				pass.Report(d)
			}}})
			ct.Run(t, c.files, checks...).Fires(c.check, finding.Warning, c.says)
			changed := maps.Clone(c.files)
			for path, text := range changed {
				changed[path] = strings.ReplaceAll(text, c.nearMiss[0], c.nearMiss[1])
			}
			if f := ct.Run(t, changed, checks...).Fires(c.check, finding.Warning); strings.Contains(f.Title+f.Summary, c.says) {
				t.Errorf("the near miss says %q", c.says)
			}
		})
	}
}

func about(kind graph.Kind, namespace, name string) analyzers.Diagnosis {
	return analyzers.Diagnosis{Subjects: []graph.Ref{{Kind: kind, Namespace: namespace, Name: name}}}
}

func withNode(objects ...string) ct.Files {
	const node = "apiVersion: v1\nkind: Node\nmetadata:\n  name: node-a\n  labels: {master: ''}\n" +
		"  annotations: {machineconfiguration.openshift.io/currentConfig: rendered-master-first}"
	return ct.Objects(append(objects, node)...)
}

func withJournal(unit string, lines ...string) ct.Files {
	var journal strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&journal, "Mar 04 11:4%d:00.000000 node-a %s\n", i, line)
	}
	return withNode().With("host_service_logs/masters/"+unit+"_service.log", journal.String())
}

func TestMachineConfig(t *testing.T) {
	const group = "apiVersion: machineconfiguration.openshift.io/v1\n"
	const files = `{"config":{"storage":{"files":[{"path":"/etc/same","mode":420},{"path":"/etc/mco/proxy.env","contents":{"source":"data:,%s"}}]}}}`
	node := about(graph.Node, "", "node-a")
	installed := withNode(
		group+"kind: MachineConfigPool\nmetadata: {name: master}\nspec: {nodeSelector: {matchLabels: {master: ''}}, configuration: {name: rendered-master-new}}",
		group+"kind: MachineConfig\nmetadata: {name: rendered-master-new}\nspec: "+fmt.Sprintf(files, "new"),
	).With("machine_config_ondisk/node-a/mcs-machine-config-content.json", `{"metadata":{"name":"rendered-master-first"},"spec":`+fmt.Sprintf(files, "old")+"}")
	stalled := about(graph.MachineConfigPool, "", "master")
	stalled.DependsOn = node.Subjects
	run(t, []test{
		{"transaction", "mco/os-update-failed", node,
			withJournal("rpm-ostreed", "rpm-ostree[3]: Txn Rebase on /org/projectatomic/rpmostree1/rhcos failed: Old and new refs are equal"),
			"refs are equal", [2]string{"00 node-a", "00 node-b"}},
		{"termination log", "mco/node-degraded", node, withNode().With("machine_config_termination_logs/node-a/pod/machine-config-daemon/0.log",
			"2026-03-04T09:00:00.000000000+00:00 stderr F E0304 09:00:00.000000    2301 writer.go:226] Marking Degraded due to: exit status 1\n"),
			"exit status 1", [2]string{"2026-03-04", "2026-02-04"}},
		{"the file", "mco/rendered-config-missing", node, installed, "differ in the file /etc/mco/proxy.env", [2]string{"data:,old", "data:,new"}},
		{"updated since", "mco/rendered-config-missing", node, installed, "proxy.env", [2]string{": rendered-master-first", ": rendered-master-second"}},
		{"the part", "mco/rendered-config-missing", node,
			withNode().With("machine_config_ondisk/node-a/bootstrapconfigdiff", "Granular diff:\n &{osUpdate:false kargs:true fips:false} \nRaw diff:\n"),
			"the kernel arguments", [2]string{"kargs:true", "kargs:false"}},
		{"step", "mco/pool-update-stalled", stalled, withNode(group + "kind: MachineConfigNode\nmetadata: {name: node-a}\nstatus: {conditions: [" +
			ct.FlowCondition("RebootedNode", "Unknown", "3h", "RebootedNode", "Upgrade requires a reboot.") + "]}"),
			"has been rebooting", [2]string{"Unknown", "False"}},
	})
}

func TestPlatform(t *testing.T) {
	const fairness = "namespaces/openshift-kube-apiserver/pods/kube-apiserver-a/kube-apiserver/kube-apiserver/api_priority_and_fairness/"
	overloaded := withNode().
		With(fairness+"priority_levels", "PriorityLevelName, WaitingRequests, RejectedRequests\nexempt, <none>, <none>\nsystem, 0, 3\nworkload-low, 40, 900\n").
		With(fairness+"requests", "PriorityLevelName, FlowSchemaName, FlowDistingsher\n"+
			strings.Repeat("workload-low, service-accounts, system:serviceaccount:shop:sync\n", 6))
	const bucket = "etcd_disk_wal_fsync_duration_seconds_bucket{le=%q, pod=\"etcd-a\"} %d %d\n"
	var dump string
	for _, bound := range []string{"0.1", "+Inf"} {
		dump += fmt.Sprintf(bucket, bound, 0, 1772625000) + fmt.Sprintf(bucket, bound, 500, 1772625300)
	}
	node := about(graph.Node, "", "node-a")
	renamed := node
	renamed.Key = "node-a.example.com"
	run(t, []test{
		{"level", "apiserver/overloaded", node, overloaded, "at priority level workload-low", [2]string{"40, 900", "2, 9"}},
		{"client", "apiserver/overloaded", node, overloaded, "mostly by system:serviceaccount:shop:sync", [2]string{"workload-low, service", "system, service"}},
		{"FlowSchemas", "apiserver/overloaded", node, overloaded.With("cluster-scoped-resources/flowcontrol.apiserver.k8s.io/flowschemas.yaml",
			flowSchema("batch")+"---\n"+flowSchema("service-accounts")), "batch and service-accounts share", [2]string{"{name: workload-low}", "{name: system}"}},
		{"dropped packets", "etcd/leader-changes", node, withNode().With("etcd_info/etcd-a/interface_stats.txt",
			"2: ens4: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1460\n    RX:  bytes packets errors dropped  missed   mcast\n    9000000 950000 0 50000 0 0\n"),
			"ens4 counts 5% of its incoming", [2]string{" 0 50000", " 0 500"}},
		{"percentile", "etcd/slow-requests", node, withNode().With("etcd_info/metrics.openmetrics", dump), "99 ms for a sync", [2]string{"} 500", "} 5"}},
		{"series", "workload/container-oom-killed", about(graph.Pod, "openshift-monitoring", "prometheus-k8s-0"),
			withNode().With("monitoring/prometheus/prometheus-k8s-1/status/tsdb.json",
				`{"data":{"headStats":{"numSeries":1000},"seriesCountByMetricName":[{"name":"requests_total","value":600}]}}`),
			"and metric requests_total has", [2]string{"600", "90"}},
		{"host name", "machine/node-name-changed", renamed,
			withJournal("NetworkManager", "NetworkManager[1]: <info>  [1.1] policy: set-hostname: set hostname to 'node-a.example.com' (from DHCPv4)"),
			"from DHCPv4", [2]string{".example.com", ""}},
		{"lease", "node/status-unknown", node, withNode("apiVersion: coordination.k8s.io/v1\nkind: Lease\nmetadata: {namespace: kube-node-lease, name: node-a}\n" +
			"spec: {renewTime: '2026-03-04T11:00:00.000000Z'}"), "last renewed its Lease", [2]string{"T11:", "T12:"}},
		{"skipped", "node/not-ready", node,
			withNode().With("nodes/skipped_nodes.txt", "Failed to collect performance data from node node-a due to pod scheduling failure.\n"),
			"no kernel log", [2]string{"node-a due", "node-ab due"}},
	})
}

func TestNetwork(t *testing.T) {
	const reserved = "apiVersion: whereabouts.cni.cncf.io/v1alpha1\nkind: IPPool\nmetadata: {namespace: openshift-multus, name: 192.0.2.0-24}\n" +
		"spec: {range: 192.0.2.0/24, allocations: {'1': {podref: shop/gone}}}"
	node, exhausted := about(graph.Node, "", "node-a"), about(graph.Pod, "shop", "web")
	exhausted.Evidence = []graph.Evidence{{File: "objects.yaml", Line: 1, Excerpt: "apiVersion range: 192.0.2.0/24"}}
	thrashing := about(graph.Pod, "openshift-ovn-kubernetes", "ovnkube-node-x")
	thrashing.Evidence = []graph.Evidence{{File: "ovn.log", Line: 1, Excerpt: "Changing chassis for lport cr-rtos-w-0 from 1f0e to 9c2d."}}
	run(t, []test{
		{"chassis", "network/ovn-port-thrashing", thrashing,
			ct.Objects("apiVersion: v1\nkind: Node\nmetadata: {name: node-a, annotations: {k8s.ovn.org/node-chassis-id: 9c2d}}").
				With("ovn.log", thrashing.Evidence[0].Excerpt+"\n"),
			"1f0e belongs to none", [2]string{"id: 9c2d", "id: 1f0e"}},
		{"HAProxy", "ingress/router-reload-failed", about(graph.Pod, "openshift-ingress", "router-1"), withNode().
			With(ct.PodLog("openshift-ingress", "router-1", "router", "current"),
				ct.Before("1m")+" [ALERT]    (35) : config : parsing [/var/lib/haproxy/conf/haproxy.config:4] : unknown keyword 'x' in 'backend' section\n").
			With("ingress_controllers/default/router-1/haproxy.config", "global\n\nbackend be_http:shop:web\n  x\n"),
			"because of Route shop/web", [2]string{"config:4", "config:1"}},
		{"NMState", "network/nmstate-policy-failed", about("NodeNetworkConfigurationPolicy.nmstate.io", "", "vlan"),
			withNode("apiVersion: nmstate.io/v1beta1\nkind: NodeNetworkConfigurationEnactment\nmetadata: {name: node-a.vlan}\nstatus: {conditions: [" +
				ct.FlowCondition("Failing", "True", "1h", "FailedToConfigure", "failed checking DNS connectivity") + "]}"),
			"failed checking DNS", [2]string{"node-a.vlan", "node-a.other"}},
		{"Whereabouts", "network/whereabouts-range-exhausted", exhausted, withNode(reserved).With("namespaces/shop/core/pods.yaml",
			"apiVersion: v1\nkind: PodList\nitems:\n- {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: web}}"),
			"reserved for deleted pods", [2]string{"shop/gone", "uncollected/gone"}},
		{"scale", "network/ovs-long-poll-interval", node, withNode().With("network_logs/cluster_scale", "services amount: 90\npods amount: 321\n"),
			"90 services and 321 pods", [2]string{" amount: ", " "}},
		{"usage", "network/ovn-port-binding-timeout", node, withNode(ct.ReadyPod("openshift-ovn-kubernetes", "ovnkube-node-x", "ovn-controller", "node-a", "1h")).
			With("network_logs/ovn_kubernetes_top_pods", "POD NAME CPU(cores) MEMORY(bytes)\novnkube-node-x ovn-controller 998m 900Mi\n"),
			"998m of CPU", [2]string{"nodeName: node-a", "nodeName: node-b"}},
		{"IPsec", "network/node-unreachable", node,
			withNode().With("network_logs/ipsec/status/ovn-ipsec-host-x.log", "000 Total IPsec connections: loaded 10, active 8\n"),
			"ovn-ipsec-host-x are not active", [2]string{"active 8", "active 10"}},
	})
}

func degradedOperator(reason, ago string) string {
	return fmt.Sprintf(`{"apiVersion":"config.openshift.io/v1","kind":"ClusterOperator","metadata":{"name":"dns"},`+
		`"status":{"conditions":[{"type":"Degraded","status":"True","reason":%q,"lastTransitionTime":%q}]}}`, reason, ct.Before(ago))
}

func archiveOf(t *testing.T, operator string) string {
	t.Helper()
	var archive bytes.Buffer
	compressed := gzip.NewWriter(&archive)
	files := tar.NewWriter(compressed)
	headerErr := files.WriteHeader(&tar.Header{Name: "config/clusteroperator/dns.json", Size: int64(len(operator))})
	_, err := files.Write([]byte(operator))
	if err := errors.Join(headerErr, err, files.Close(), compressed.Close()); err != nil {
		t.Fatal(err)
	}
	return archive.String()
}

func TestEarlierArchivesAreOnlyHistory(t *testing.T) {
	const archive = "insights-data/insights-operator/insights-2026-03-04-080000.tar.gz"
	files := ct.Objects(degradedOperator("DNSDegraded", "1h")).With(archive, archiveOf(t, degradedOperator("DNSDegraded", "5h")))
	run(t, []test{
		{"onset", "operator/degraded", about(graph.ClusterOperator, "", "dns"), files, "comes and goes", [2]string{"DNSDegraded", "Other"}},
		{"damaged", "operator/degraded", about(graph.ClusterOperator, "", "dns"), files, "comes and goes", [2]string{files[archive][40:], ""}},
	})
	if g := withNode().With(archive, files[archive]).Graph(t); g.Len() != 1 {
		t.Errorf("the graph has %d objects, want only the Node", g.Len())
	}
}

func flowSchema(name string) string {
	return "apiVersion: flowcontrol.apiserver.k8s.io/v1\nkind: FlowSchema\nmetadata: {name: " + name + "}\n" +
		"spec: {priorityLevelConfiguration: {name: workload-low}}\n"
}

func TestIOMMU(t *testing.T) {
	const namespace = "openshift-sriov-network-operator"
	state := about("SriovNetworkNodeState.sriovnetwork.openshift.io", namespace, "node-a")
	files := withNode(ct.ReadyPod(namespace, "daemon-x", "daemon", "node-a", "1h"), "apiVersion: sriovnetwork.openshift.io/v1\nkind: SriovNetworkNodeState\n"+
		"metadata: {namespace: "+namespace+", name: node-a}\nspec: {interfaces: [{vfGroups: [{deviceType: vfio-pci}]}]}").
		With("namespaces/"+namespace+"/pods/daemon-x/kernel-cmdline", "rw psi=0\n")
	run(t, []test{
		{"argument", "network/sriov-sync-failed", state, files, "without the IOMMU", [2]string{"psi=0", "intel_iommu=on iommu=pt"}},
		{"driver", "network/sriov-sync-failed", state, files, "without the IOMMU", [2]string{"vfio-pci", "netdevice"}},
	})
}

func TestForeignOperator(t *testing.T) {
	const operator = "{apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: %s, ownerReferences: [%s]}}"
	const owner = "{apiVersion: config.openshift.io/v1, kind: ClusterVersion, name: version}"
	operators := []string{fmt.Sprintf(operator, "extra", "")}
	for i := range 20 {
		operators = append(operators, fmt.Sprintf(operator, fmt.Sprint("o", i), owner))
	}
	extra, files := about(graph.ClusterOperator, "", "extra"), ct.Objects(operators...)
	run(t, []test{
		{"owned", "operator/unavailable", extra, files, "not part of OpenShift", [2]string{"[]", "[" + owner + "]"}},
		{"older release", "operator/unavailable", extra, files, "not part of OpenShift", [2]string{owner, ""}},
	})
}
