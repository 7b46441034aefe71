package odf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mgtriage/analyzers"
	"mgtriage/analyzers/catalogue"
	"mgtriage/analyzers/cause"
	"mgtriage/analyzers/checks/odf"
	"mgtriage/analyzers/checktest"
	"mgtriage/finding"
)

const namespace = "openshift-storage"

func object(apiVersion, kind, name, rest string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: %s, creationTimestamp: %q}, %s}",
		apiVersion, kind, name, namespace, checktest.Before("48h"), rest)
}

// ceph is a CephCluster whose health changed some time ago. Its checks are pairs of a code and a message.
func ceph(ago string, checks ...string) string {
	health, details := "HEALTH_OK", []string{}
	for pair := range slices.Chunk(checks, 2) {
		health, details = "HEALTH_WARN", append(details, fmt.Sprintf("%s: {severity: HEALTH_WARN, message: %q}", pair[0], pair[1]))
	}
	return object("ceph.rook.io/v1", "CephCluster", "c", fmt.Sprintf("status: {phase: Ready, ceph: {health: %s, lastChanged: %q, details: {%s}}}",
		health, checktest.Before(ago), strings.Join(details, ", ")))
}

func crashing(name, container string) string {
	return object("v1", "Pod", name, fmt.Sprintf(`spec: {nodeName: a, containers: [{name: %s}]}, status: {phase: Running, conditions: [%s],
  containerStatuses: [{name: %[1]s, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}},
  lastState: {terminated: {exitCode: 1, finishedAt: %[3]q}}}]}`,
		container, checktest.FlowCondition("Ready", "False", "40m", "ContainersNotReady", ""), checktest.Before("2m")))
}

func logged(files checktest.Files, pod, container, ago, line string) checktest.Files {
	return files.With(checktest.PodLog(namespace, pod, container, "current"), checktest.Before(ago)+" "+line+"\n")
}

func skipped(line string, others ...string) checktest.Files {
	job := object("v1", "Pod", "rook-ceph-osd-prepare-1", "spec: {nodeName: a}, status: {phase: Succeeded}")
	return logged(checktest.Objects(append(others, job)...), "rook-ceph-osd-prepare-1", "provision", "30h", line)
}

func TestChecks(t *testing.T) {
	const (
		text       = "ceph/must_gather_commands/ceph_health_detail"
		asJSON     = "ceph/must_gather_commands_json_output/ceph_status_--format_json-pretty"
		fileSystem = `I | cephosd: skipping device "/mnt/set-0" because it contains a filesystem "xfs"`
	)
	fires := func(name string, files checktest.Files, id string, severity finding.Severity, says ...string) checktest.Case {
		return checktest.Case{Name: name, Files: files, ID: "odf/" + id, Severity: severity, Says: says}
	}
	summary := func(health string) checktest.Files {
		return checktest.Objects(ceph("1h")).With("ceph/must_gather_commands/ceph_status", "cluster:\n health: "+health+"\n\nservices:\n mon: 3 daemons\n")
	}
	pool := func(phase string) checktest.Files {
		return logged(checktest.Objects(ceph("1h"), object("ceph.rook.io/v1", "CephBlockPool", "p", "status: {phase: "+phase+"}"),
			checktest.ReadyPod(namespace, "rook-ceph-operator-a", "operator", "a", "2h")), "rook-ceph-operator-a", "operator", "3m",
			`E | ceph-block-pool-controller: failed to reconcile CephBlockPool "openshift-storage/p". error pool size is 1 and requireSafeReplicaSize is true`)
	}
	checktest.Cases(t, odf.Checks(), []checktest.Case{
		fires("quota", checktest.Objects(ceph("1h", "POOL_FULL", "1 pool(s) full")), "ceph-pool-quota", finding.Critical, "quota"),
		fires("full", checktest.Objects(ceph("1h", "POOL_FULL", "4 pool(s) full", "OSD_FULL", "1 full osd(s)")), "ceph-full", finding.Critical, "POOL_FULL"),
		fires("outage", checktest.Objects(ceph("1h", "OSD_DOWN", "2 osds down", "PG_AVAILABILITY", "Reduced data availability")), "ceph-osd-down", finding.Critical),
		fires("paused", checktest.Objects(ceph("1m", "OSDMAP_FLAGS", "pauserd,pausewr flag(s) set")), "ceph-paused", finding.Critical),
		fires("unknown code", checktest.Objects(ceph("1h", "LARGE_OMAP_OBJECTS", "1 large omap objects")), "ceph-health-warning", finding.Warning, "omap"),
		{Name: "a drain", Files: checktest.Objects(ceph("3m", "OSD_DOWN", "1 osds down", "OSD_FLAGS", "1 OSDs have flags set", "PG_DEGRADED", "Degraded"))},
		fires("text", checktest.Objects(ceph("1h")).With(text, "HEALTH_WARN 1 nearfull osd(s)\n[WRN] OSD_NEARFULL: 1 nearfull osd(s)\n    osd.2 is near full\n"),
			"ceph-nearly-full", finding.Warning, "osd.2 is near full"),
		{Name: "muted", Files: checktest.Objects(ceph("1h")).With(text, "HEALTH_OK (muted: OSD_DOWN)\n(MUTED) [WRN] OSD_DOWN: 1 osds down\n    osd.1 is down\n")},
		{Name: "muted, and still in the status", Files: checktest.Objects(ceph("1h", "OSD_DOWN", "1 osds down")).With(text, "(MUTED) [WRN] OSD_DOWN: 1 osds down\n")},
		{Name: "all muted", Files: checktest.Objects(strings.Replace(ceph("1h", "OSD_DOWN", "1 osds down"), "health: HEALTH_WARN", "health: HEALTH_OK", 1))},
		fires("ceph status", summary("HEALTH_WARN\n  1 nearfull osd(s)\n  4 pool(s) nearfull"), "ceph-nearly-full", finding.Warning, "POOL_NEARFULL"),
		{Name: "ceph status of a healthy cluster", Files: summary("HEALTH_OK\n  (muted: POOL_NO_REDUNDANCY)")},
		fires("JSON without a CephCluster", checktest.Objects(object("v1", "ConfigMap", "a", "data: {}")).With(asJSON,
			`{"health": {"checks": {"MON_DISK_LOW": {"severity": "HEALTH_WARN", "summary": {"message": "mon a is low on available space"}}}}}`),
			"ceph-monitor-disk-low", finding.Warning, "mon a"),
		fires("file system", skipped(fileSystem), "disk-not-usable", finding.Critical, "xfs"),
		fires("earlier cluster", skipped(`I | cephosd: skipping osd.0: "38d9" belonging to a different ceph cluster "7226"`),
			"disk-not-usable", finding.Critical, "earlier Ceph cluster"),
		{Name: "the node has an OSD", Files: skipped(fileSystem, checktest.ReadyPod(namespace, "rook-ceph-osd-0-a", "osd", "a", "2h"))},
		fires("operator's log", pool("Failure"), "reconcile-failing", finding.Warning, "requireSafeReplicaSize"),
		{Name: "an error that has passed", Files: pool("Ready")},
	})
}

func everyCheck(t *testing.T, files checktest.Files) []finding.Finding {
	t.Helper()
	all, err := catalogue.With(nil)
	if err != nil {
		t.Fatal(err)
	}
	g := files.Graph(t, all.Checks...)
	return slices.DeleteFunc(cause.Explain(g, analyzers.Run(g, all.Checks, analyzers.Options{}), cause.Options{Rules: all.Rules}).Findings,
		func(f finding.Finding) bool { return f.Severity == finding.Info })
}

func storageCluster(phase, condition string) string {
	return object("ocs.openshift.io/v1", "StorageCluster", "s", "status: {phase: "+phase+", conditions: ["+condition+"]}")
}

func TestOneCauseExplainsTheRest(t *testing.T) {
	waiting := []string{
		storageCluster("Progressing", checktest.FlowCondition("Available", "False", "40m", "CephClusterStatus", "CephCluster resource is not reporting status")),
		object("noobaa.io/v1alpha1", "NooBaa", "noobaa", "status: {phase: Rejected}"),
		"{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: rbd}, provisioner: openshift-storage.rbd.csi.ceph.com}",
		object("v1", "PersistentVolumeClaim", "data", "spec: {storageClassName: rbd}, status: {phase: Pending}"),
	}
	with := func(objects ...string) checktest.Files { return checktest.Objects(append(objects, waiting...)...) }
	down := ceph("40m", "OSD_DOWN", "2 osds down", "PG_AVAILABILITY", "Reduced data availability")
	for want, files := range map[string]checktest.Files{
		"is completely full": logged(with(down, crashing("rook-ceph-osd-0-a", "osd")), "rook-ceph-osd-0-a", "osd", "2m", `ceph_abort_msg("bluefs enospc")`),
		"disk on a is full": logged(with(ceph("40m", "error", "failed to get status. . timed out: exit status 1"), crashing("rook-ceph-mon-a-a", "mon")),
			"rook-ceph-mon-a-a", "mon", "2m", "-1 error: monitor data filesystem reached concerning levels of available storage space"),
		"is scaled to zero":  with(down, object("apps/v1", "Deployment", "rook-ceph-osd-0", "spec: {replicas: 0}")),
		"refuses all writes": with(ceph("40m", "OSD_FULL", "1 full osd(s)"), crashing("rook-ceph-mds-a", "mds")),
		"has only 2": checktest.Objects(waiting[1], storageCluster("Error",
			checktest.FlowCondition("ReconcileComplete", "False", "40m", "ReconcileFailed", "Error while reconciling: not enough nodes found: expected 3, found 2"))),
	} {
		for i, f := range everyCheck(t, files) {
			if i == 0 && !strings.Contains(f.Title, want) || i > 0 && f.CausedBy == "" {
				t.Errorf("want only the cause %q, but finding %d is %q", want, i, f.Title)
			}
		}
	}
}

func TestImpact(t *testing.T) {
	for want, checks := range map[string][]string{
		"Applications cannot write to their volumes or buckets on this storage.":    {"OSD_FULL", "1 full osd(s)", "POOL_FULL", "4 pool(s) full"},
		"Applications hang when they read or write the data that is not available.": {"OSD_DOWN", "2 osds down", "PG_AVAILABILITY", "Reduced data availability"},
		"": {"OSD_DOWN", "1 osds down", "PG_DEGRADED", "Degraded data redundancy"},
	} {
		if got := everyCheck(t, checktest.Objects(ceph("1h", checks...)))[0].Outage; got != want {
			t.Errorf("%s: the impact is %q, want %q", checks[0], got, want)
		}
	}
}

func TestAHealthyStorageClusterIsQuiet(t *testing.T) {
	conditions := checktest.FlowCondition("ReconcileComplete", "True", "9h", "ReconcileCompleted", "Reconcile completed successfully") + ", " +
		checktest.FlowCondition("VersionMismatch", "False", "9h", "VersionMatched", "Version check successful") + ", " +
		checktest.FlowCondition("Degraded", "False", "9h", "ReconcileCompleted", "Reconcile completed successfully")
	files := checktest.Objects(ceph("9h"), storageCluster("Ready", conditions),
		object("ceph.rook.io/v1", "CephBlockPool", "p", "status: {phase: Ready}"),
		object("ceph.rook.io/v1", "CephObjectStore", "o", "status: {phase: Connected}"),
		object("noobaa.io/v1alpha1", "BackingStore", "b", "status: {phase: Ready, mode: {modeCode: OPTIMAL}}"),
		object("objectbucket.io/v1alpha1", "ObjectBucketClaim", "b", "status: {phase: Bound}"),
		checktest.ReadyPod(namespace, "rook-ceph-osd-0-a", "osd", "a", "9h"),
	).With("ceph/must_gather_commands/ceph_health_detail", "HEALTH_OK\n")
	for _, f := range everyCheck(t, logged(files, "rook-ceph-osd-0-a", "osd", "5m", "-1 osd.0 39 heartbeat_check: no reply from 10.132.0.8:6804 osd.2")) {
		t.Errorf("%s: %s", f.ID, f.Title)
	}
}
