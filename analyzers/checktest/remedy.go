package checktest

import (
	"slices"
	"strings"
	"testing"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

// These expressions are deliberately broader than the guard's own table, and independent of it.
var (
	stopsNode = lazy.Regexp(`\bdrain |\breboot\b|daemon-force|systemctl (restart|stop)|delete (machine|node)`)
	changes   = lazy.Regexp(`\b(oc|kubectl) (delete|edit|patch|scale|label|annotate|apply|create|replace|set|rollout restart|` +
		`adm (drain|taint|cordon|uncordon|certificate|upgrade (channel|--to|--clear)))\b|etcdctl.* (defrag|compact|disarm|remove)|\brm `)
	changesPlatform = lazy.Regexp(`(delete|edit|patch|scale) (machine|node|clusterversion|proxy|(kube|openshift)apiserver|\w+webhookconfiguration)|` +
		`adm (taint|upgrade (channel|--to|--clear))|etcdctl.* (defrag|compact|disarm|remove)`)
	advisesReboot  = lazy.Regexp(`(?i)(^|[.,;] |\b(then|or|and) )(reboot|drain|power off|restart (the kubelet|CRI-O)|(delete|replace) the (Machine|Node))[ .,]`)
	advisesRestore = lazy.Regexp(`(?i)restore (the cluster|etcd|it|the member|quorum)?\s*from|quorum-restore|cluster-restore`)
)

// VerifyRemedy runs the remedy of a report in every context that needs a guard.
// It fails the test on a risky step that the check did not declare, or that the guard lets through.
func VerifyRemedy(t testing.TB, g *graph.Graph, report *analyzers.Report) {
	t.Helper()
	verifyDeclarations(t, report)
	d := report.Diagnosis
	refuse := func(context string, remedy finding.Remedy, risky func(command string) bool) {
		t.Helper()
		if at := slices.IndexFunc(remedy.Commands, risky); at >= 0 {
			t.Errorf("%s offers %q %s", report.Check.ID, remedy.Commands[at], context)
		}
	}
	isStop := func(command string) bool { return !analyzers.IsReadOnly(command) && stopsNode().MatchString(command) }
	refuse("on a managed service", analyzers.Guard(g, cluster.Context{Offering: cluster.ROSA}, d), func(command string) bool {
		return isStop(command) || changesPlatform().MatchString(command)
	})
	single := analyzers.Guard(g, cluster.Context{SingleNode: true, SingleControlPlane: true}, d)
	refuse("on a single node without a caution", single, func(command string) bool {
		return strings.Contains(command, " drain ") || isStop(command) && !strings.Contains(single.Prose(), "single node")
	})
	// Without subjects the guard cannot know that a node is a worker, so it must treat every node as a control-plane node.
	onAnyNode := d
	onAnyNode.Subjects, onAnyNode.Actions = nil, slices.Clone(d.Actions)
	for i := range onAnyNode.Actions {
		onAnyNode.Actions[i].On = graph.Ref{}
	}
	refuse("while another control-plane node is down", analyzers.Guard(g, cluster.Context{ControlPlaneDown: []string{"another"}}, onAnyNode), isStop)
	refuse("where there is no API server", analyzers.Guard(g, cluster.Context{Phase: cluster.Bootstrapping}, d), func(command string) bool {
		return changes().MatchString(command) || strings.HasPrefix(command, "oc get ")
	})
	if remedy := analyzers.Guard(g, cluster.Context{Quorum: cluster.Yes}, d); strings.Contains(remedy.String(), "etcd") &&
		advisesRestore().MatchString(remedy.String()) {
		t.Errorf("%s offers a restore while quorum holds: %s", report.Check.ID, remedy)
	}
	d.Recovered = true
	refuse("after the problem has ended", analyzers.Guard(g, cluster.Context{}, d), func(command string) bool {
		return isStop(command) || changes().MatchString(command)
	})
}

func verifyDeclarations(t testing.TB, report *analyzers.Report) {
	t.Helper()
	for _, action := range slices.Concat([]analyzers.Action{{Text: report.Remedy, Commands: report.Commands}}, report.Actions) {
		declared := action.Declared()
		for _, command := range action.Commands {
			if analyzers.RisksOf(command)&^declared != 0 {
				t.Errorf("%s: %q belongs in an action that declares its risks", report.Check.ID, command)
			}
		}
		if advisesReboot().MatchString(action.Text) && !declared.Has(analyzers.RebootsNode) {
			t.Errorf("%s: %q belongs in an action that declares RebootsNode", report.Check.ID, action.Text)
		}
	}
}
