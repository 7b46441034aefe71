package mco

import (
	"testing"

	"mgtriage/internal/checktest"
)

func TestNodesThatCannotApplyTheirConfig(t *testing.T) {
	const validating = "unexpected on-disk state validating against rendered-worker-1: "
	gather := checktest.Objects
	wanted := object("MachineConfig", "name: rendered-worker-new", "")
	daemonLog := checktest.PodLog(namespace, "machine-config-daemon-x", "machine-config-daemon", "current")
	checktest.Cases(t, Checks(), []checktest.Case{
		{Name: "drift", ID: "mco/on-disk-content-mismatch", Severity: critical, Says: []string{"/etc/chrony.conf on worker-1"}, Files: gather(degradedBy(validating + `content mismatch for file "/etc/chrony.conf"`))},
		{Name: "drift that is over", Files: gather(node(worker, "", "state=Done", `reason=content mismatch for file "/etc/chrony.conf"`))},
		{Name: "drift in the log", ID: "mco/on-disk-content-mismatch", Severity: critical, Says: []string{"/etc/motd on"},
			Files: gather(degradedBy(validating), pod(namespace, "machine-config-daemon-x", "")).With(daemonLog, `mode mismatch for file: "/etc/motd"; expected: -rw-r--r--`)},
		{Name: "image", ID: "mco/os-image-mismatch", Severity: critical, Files: gather(degradedBy(validating + `expected target osImageURL "a", have "b"`))},
		{Name: "neither", ID: "mco/node-degraded", Severity: critical, Files: gather(degradedBy(validating + "could not stat file"))},
		{Name: "OS update", ID: "mco/os-update-failed", Severity: critical, Files: gather(degradedBy("Failed to update OS to registry.example.com/os: no space left"))},
		{Name: "unreconcilable", ID: "mco/unreconcilable-change", Severity: critical, Files: gather(node(worker, "", "state=Unreconcilable"))},
		{Name: "config not found", ID: "mco/rendered-config-missing", Severity: critical, Files: gather(degradedBy(`machineconfig.machineconfiguration.openshift.io "rendered-worker-1" not found`))},
		{Name: "config deleted", ID: "mco/rendered-config-missing", Severity: warning,
			Files: gather(node(worker, "", "currentConfig=rendered-worker-old"), pool("worker", "", ""), wanted).With("version", "must-gather\n4.16.0\n").With("etcd_info/alarm_list.json", "{}")},
		{Name: "configs not collected", Files: gather(node(worker, "", "currentConfig=rendered-worker-old"), pool("worker", "", ""))},
	})
}

func TestAPoolAloneTellsOfItsNodes(t *testing.T) {
	message := `Node a is reporting: "content mismatch for file \"/etc/motd\"", Node b is reporting: "failed to drain node: b after 1 hour", Node c is reporting: "failed to drain node: c after 1 hour"`
	outcome := checktest.Run(t, checktest.Objects(pool("infra", "", "degradedMachineCount: 3", checktest.FlowCondition("NodeDegraded", "True", "1h", "", message))), Checks()...)
	outcome.Fires("mco/on-disk-content-mismatch", critical, "Node a", "/etc/motd")
	drain := outcome.Fires("mco/drain-blocked-by-pdb", critical, "2 nodes of pool infra")
	if outcome.Fires("mco/pool-degraded", critical).CausedBy != drain.Fingerprint {
		t.Error("the pool is not beneath the fault that most of its nodes have")
	}
}
