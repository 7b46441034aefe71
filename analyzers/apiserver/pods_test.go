package apiserver

import (
	"fmt"
	"testing"

	"mgtriage/analyzers/finding"
	"mgtriage/internal/checktest"
)

func TestLeaderElectionLost(t *testing.T) {
	const id = "apiserver/leader-election-lost"
	type exit struct {
		clock, node string
		restarts    int
	}
	run := func(exits ...exit) checktest.Outcome {
		files := checktest.Objects("apiVersion: v1\nkind: Node\nmetadata: {name: a}", "apiVersion: v1\nkind: Node\nmetadata: {name: b}")
		for n, e := range exits {
			name := fmt.Sprint("controller-", n)
			files[name+".yaml"] = fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata: {name: %s, namespace: openshift-example}\nspec: {nodeName: %s}\nstatus: {containerStatuses: [{name: main, restartCount: %d}]}", name, e.node, e.restarts)
			files[checktest.PodLog("openshift-example", name, "main", "previous")] = "2026-03-04T" + e.clock + ":00Z F0304 controllermanager.go:320] leaderelection lost\n"
		}
		return checktest.Run(t, files, leaderElectionLost())
	}
	run(exit{"11:40", "a", 1}, exit{"11:41", "b", 1}, exit{"11:42", "a", 1}).Fires(id, finding.Warning, "3 controllers", "11:40")
	run(exit{"11:40", "a", 40}).Fires(id, finding.Warning, "controller-0 restarts often")
	run(exit{"11:40", "a", 1}, exit{"11:41", "a", 1}, exit{"11:42", "a", 1}).Quiet()
	run(exit{"11:05", "a", 1}, exit{"11:25", "b", 1}, exit{"11:45", "a", 1}).Quiet()
}

func TestPlatformPodUnderForeignSCC(t *testing.T) {
	run := func(namespace, scc, ready string) checktest.Outcome {
		return checktest.Run(t, checktest.Objects(
			"apiVersion: config.openshift.io/v1\nkind: ClusterOperator\nmetadata: {name: console}\nstatus: {relatedObjects: [{group: '', resource: namespaces, name: openshift-console}]}",
			fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata: {name: web, namespace: %s, annotations: {openshift.io/scc: %s}}\nstatus: {conditions: [{type: Ready, status: %q}]}", namespace, scc, ready),
		), platformPodUnderForeignSCC())
	}
	run("openshift-console", "scanner", "False").Fires("apiserver/platform-pod-under-foreign-scc", finding.Warning, "added SCC scanner")
	run("openshift-console", "scanner", "True").Quiet()
	run("openshift-console", "restricted-v2", "False").Quiet()
	run("openshift-storage", "rook-ceph", "False").Quiet()
}
