package detail

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/logfold"
	"mgtriage/internal/prose"
)

// transactionError finds why rpm-ostree's daemon failed, which its client does not always pass on.
func transactionError() detail {
	pattern := &graph.LogPattern{
		Scopes:   []graph.LogScope{{Unit: "rpm-ostreed"}},
		Literals: []string{" on /org/projectatomic/rpmostree1"},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			return graph.LogDetail{}, bytes.Contains(line, []byte("]: Txn ")) && bytes.Contains(line, []byte(" failed: "))
		},
	}
	return detail{checks: []string{"mco/os-update-failed", "mco/node-degraded"}, pattern: pattern, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, node := range subjectsOfKind(d, graph.Node) {
			own := list.Filter(pass.Matches(pattern), func(m *graph.LogMatch) bool { return pass.NodeOfHost(m.Host) == node })
			// The Machine Config Daemon retries every minute, so an older failure is of another update.
			failed := pass.Window(time.Hour).Tally(own...)
			if failed.Count == 0 {
				continue
			}
			const introduction = "The journal of rpm-ostreed shows a failed transaction"
			_, message, _ := strings.Cut(failed.Latest.Text, " failed: ")
			addSentence(d, cmp.Or(prose.Quoting(introduction, message), introduction+"."), failed.Latest.Evidence())
			if !hasKnownCause(d.Error) {
				d.Error, d.Remedy = message, "Correct the cause of the error in the journal of "+node.Name+"."
			}
			return
		}
	}}
}

func lastDaemonError() detail {
	checks := []string{"mco/node-degraded", "mco/os-image-mismatch", "mco/pool-update-stalled"}
	return detail{checks: checks, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, node := range slices.Concat(d.Subjects, d.DependsOn) {
			if node.Kind != graph.Node || hasKnownCause(d.Error) {
				continue
			}
			if line, found := cluster.LastDaemonError(pass.Graph, node.Name); found && pass.Window(24*time.Hour).Contains(line.Time) {
				introduction := "Before it was last stopped, the Machine Config Daemon on " + node.Name + " logged an error"
				addSentence(d, cmp.Or(prose.Quoting(introduction, logfold.Message(line.Text)), introduction+"."), line.Evidence())
				d.Suspect = cmp.Or(d.Suspect, line.Evidence())
				return
			}
		}
	}}
}

func bootstrapDifferences() detail {
	return detail{checks: []string{"mco/rendered-config-missing"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, node := range subjectsOfKind(d, graph.Node) {
			// On a node that has been updated since, the first config differs in any case.
			first, object := cluster.DocumentAbout(pass.Graph, graph.FirstMachineConfig, node), pass.Get(node)
			if first != nil && first.IsJSON && object != nil && !object.Mentions(first.Text("metadata", "name")) {
				continue
			}
			differences := cluster.BootstrapDifferences(pass.Graph, node)
			if len(differences) == 0 {
				continue
			}
			names := list.Map(differences, func(c cluster.ConfigDifference) string { return c.Name })
			evidence := list.Map(differences[:min(len(differences), maxNamed)], func(c cluster.ConfigDifference) graph.Evidence {
				return c.Evidence.Noting("The configs differ in " + c.Name)
			})
			d.Title += ", because the installation's config and the cluster's differ in " + prose.List(names, 1)
			addSentence(d, "The config with which "+node.Name+" was installed differs from the cluster's in "+prose.List(names, maxNamed)+".", evidence...)
			d.Remedy = "Find the installation manifest or the cluster setting that produces " + prose.List(names, maxNamed) +
				". Make it the same as it was on the bootstrap node, so that the cluster renders the config that the nodes have."
			return
		}
	}}
}

// updateStep reads the MachineConfigNode, in which the step that is under way has the status Unknown.
func updateStep() detail {
	const kind graph.Kind = "MachineConfigNode.machineconfiguration.openshift.io"
	steps := [][2]string{
		{"RebootedNode", "rebooting"}, {"ImagePulledFromRegistry", "pulling the OS image"}, {"AppliedOSImage", "applying the OS image"},
		{"AppliedFiles", "writing its files"}, {"AppliedFilesAndOS", "applying the files and the OS image"}, {"Drained", "draining"},
	}
	return detail{checks: []string{"mco/pool-update-stalled"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, node := range d.DependsOn {
			state := pass.Get(graph.Ref{Kind: kind, Name: node.Name})
			if state == nil {
				continue
			}
			for _, step := range steps {
				// A drain that is not needed keeps the status Unknown.
				if c := state.Condition(step[0]); c.Status == "Unknown" && !strings.Contains(c.Message, "Not required") {
					addSentence(d, node.String()+" has been "+step[1]+cluster.For(state, c.Since())+".", state.ConditionEvidence(c.Type))
					return
				}
			}
		}
	}}
}
