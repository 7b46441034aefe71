package analyzers_test

import (
	"strings"
	"testing"

	"mgtriage/analyzers"
	"mgtriage/analyzers/checktest"
	"mgtriage/cluster"
	"mgtriage/graph"
)

const twoNodes = `apiVersion: v1
kind: Node
metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}
---
apiVersion: v1
kind: Node
metadata: {name: worker-0, labels: {node-role.kubernetes.io/worker: ""}}`

func TestTheGuardFitsARemedyToItsContext(t *testing.T) {
	g := checktest.Objects(twoNodes).Graph(t)
	drain := func(node string) analyzers.Diagnosis {
		return analyzers.Diagnosis{
			Subjects: []graph.Ref{{Kind: graph.Node, Name: node}}, Remedy: "Read the journal.", Commands: []string{"oc adm node-logs " + node},
			Actions: []analyzers.Action{{Text: "Drain and reboot it.", Commands: []string{"oc adm drain " + node}, Risks: analyzers.RebootsNode}},
		}
	}
	only := func(action analyzers.Action) analyzers.Diagnosis {
		return analyzers.Diagnosis{Remedy: "Look first.", Actions: []analyzers.Action{action}}
	}
	restore := only(analyzers.Action{Text: "Restore etcd.", Risks: analyzers.RestoresEtcd})
	recovered := drain("worker-0")
	recovered.Recovered = true
	oneDown, single := cluster.Context{ControlPlaneDown: []string{"master-1"}}, cluster.Context{SingleNode: true, SingleControlPlane: true}
	for name, c := range map[string]struct {
		context     cluster.Context
		diagnosis   analyzers.Diagnosis
		says, omits string
	}{
		"a worker":                 {oneDown, drain("worker-0"), "$ oc adm drain worker-0", "control-plane"},
		"a healthy control plane":  {cluster.Context{}, drain("master-0"), "one control-plane node out of service at a time", "Do not"},
		"another master is down":   {oneDown, drain("master-0"), "Do not reboot or drain another control-plane node until master-1", "$ oc adm drain"},
		"a node of unknown role":   {oneDown, drain("other"), "Recover master-1 first", "Drain and reboot"},
		"the master that is down":  {oneDown, drain("master-1"), "$ oc adm drain master-1", "not safe"},
		"a single node":            {single, drain("master-0"), "plan a maintenance window", "$ oc adm drain"},
		"a managed service":        {cluster.Context{Offering: cluster.ROSA}, drain("worker-0"), "SRE team", "$ oc adm drain"},
		"no API server":            {cluster.Context{Phase: cluster.Bootstrapping}, drain("master-0"), "over SSH", "$ oc"},
		"a problem that has ended": {cluster.Context{}, recovered, "$ oc adm node-logs", "rain"},
		"quorum holds":             {cluster.Context{Quorum: cluster.Yes}, restore, "Look first.", "Restore"},
		"quorum is unknown":        {cluster.Context{}, restore, "Look first.", "Restore"},
		"quorum is lost":           {cluster.Context{Quorum: cluster.No, ControlPlaneDown: []string{"a", "b"}}, restore, "Restore etcd.", "not safe"},
		"a loss of data":           {cluster.Context{}, only(analyzers.Action{Text: "Wipe it.", Loses: "the metrics"}), "permanently deletes the metrics", "SRE"},
		"no other node to move to": {single, only(analyzers.Action{Text: "Move it.", Risks: analyzers.NeedsOtherNodes, Otherwise: "Enlarge it."}),
			"Enlarge", "Move"},
		"a command that declares none": {oneDown, analyzers.Diagnosis{Remedy: "Do it.", Commands: []string{"oc delete machine m -n x"}}, "not safe", "$ oc"},
	} {
		if remedy := analyzers.Guard(g, c.context, c.diagnosis).String(); !strings.Contains(remedy, c.says) || strings.Contains(remedy, c.omits) {
			t.Errorf("%s: want %q and not %q in:\n%s", name, c.says, c.omits, remedy)
		}
	}
}
