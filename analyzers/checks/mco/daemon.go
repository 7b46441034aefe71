package mco

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const restoreFile = "Find out what changed the file, and restore the content and mode that the MachineConfig specifies."

func contentMismatch() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "mco/on-disk-content-mismatch",
		Title:       "A file that a MachineConfig manages was changed on a node",
		Explanation: "The Machine Config Daemon compares the node's files with its machine config, and stops if something else has changed one of them.",
		Remedy:      restoreFile + " If the change is needed, make it with a MachineConfig.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.KCS("5315421"), finding.Bugzilla("2102004"), finding.KCS("5414371")},
		Needs:       []analyzers.Need{needNodeStates()},
		Reads:       []graph.Kind{graph.Event, graph.MachineConfig, graph.Pod},
		Run:         analyzers.ForEach(degradedWith(configDrift), describeDrift),
	}
}

func describeDrift(pass *analyzers.Pass, group nodeGroup) analyzers.Diagnosis {
	file, short := "A managed file", "a file"
	if _, rest, named := strings.Cut(group[0].message, "mismatch for file"); named && strings.Contains(rest, "/") {
		file, _, _ = strings.Cut(rest[strings.IndexByte(rest, '/'):], `"`)
		path := strings.TrimRight(strings.Fields(file)[0], `\;:`)
		file, short = "The file "+path, "a file ("+path+")"
	}
	return group.diagnosis(pass.Graph, analyzers.Diagnosis{
		Title:   group.String() + prose.Choose(len(group), " has", " have") + " " + short + " that differs from the machine config",
		Summary: file + " on " + group.first() + " no longer has the content or the mode that its machine config specifies.",
		Remedy:  restoreFile,
		Actions: []analyzers.Action{
			group.forceAction("If you cannot restore the file manually, create the daemon's force file."),
			{Text: "If the change is needed, make it with a MachineConfig, which reboots the pool's nodes.", Risks: analyzers.RebootsNode, On: group.pool()},
		},
	})
}

const checkFinalization = "Read the node's journal to find out why the OS deployment was not finalized, and correct that."

func osImageMismatch() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "mco/os-image-mismatch",
		Title:       "A node booted a different OS image than its machine config specifies",
		Explanation: "The new OS deployment was staged but not finalized at shutdown, so the node booted the previous deployment again.",
		Remedy:      checkFinalization + " Then make the Machine Config Daemon apply the config again.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.KCS("5598401"), finding.KCS("4951051"), finding.KCS("5414371")},
		Needs:       []analyzers.Need{needNodeStates(), analyzers.Log(finalizations()).Optional()},
		Reads:       []graph.Kind{graph.Event, graph.MachineConfig, graph.Pod},
		Run:         analyzers.ForEach(degradedWith(wrongOSImage), describeWrongImage),
	}
}

func describeWrongImage(pass *analyzers.Pass, group nodeGroup) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:    group.String() + " booted the wrong OS image",
		Summary:  "After its reboot, " + group.first() + " does not run the OS image that its machine config specifies.",
		Remedy:   checkFinalization,
		Commands: []string{shell.Command("oc adm node-logs %s -u ostree-finalize-staged -u rpm-ostreed", group.nodeArgument())},
		Actions:  []analyzers.Action{group.forceAction("When the cause is corrected, create the daemon's force file.")},
	}
	logged := finalizationsByNode(pass)
	for _, node := range group {
		if d.Error, d.Evidence = finalizationError(pass, node, logged[node.Name]); len(d.Evidence) > 0 {
			introduction := "When " + node.Name + " shut down, ostree could not finalize the new deployment"
			d.Summary += cmp.Or(prose.Quoting(introduction, d.Error), " "+introduction+".")
		}
		if d.Error != "" {
			break
		}
	}
	return group.diagnosis(pass.Graph, d)
}

const restoreRendered = "If the rendered MachineConfig was deleted, create it again from a backup."

func renderedConfigMissing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "mco/rendered-config-missing",
		Title: "A node refers to a rendered MachineConfig that does not exist",
		Explanation: "The rendered MachineConfig was deleted while it was in use. " +
			"On a new cluster, the cause can also be that the bootstrap node rendered a different config than the cluster does.",
		Remedy:     restoreRendered + " Otherwise, point the node at its pool's rendered config, and make the Machine Config Daemon apply it.",
		Severity:   finding.Critical,
		References: []finding.Reference{finding.KCS("4970731")},
		Needs:      []analyzers.Need{needNodeStates()},
		Reads:      []graph.Kind{graph.Event, graph.MachineConfig, graph.Pod},
		Run:        analyzers.ForEach(degradedWith(configMissing), describeMissingConfig),
	}
}

func describeMissingConfig(pass *analyzers.Pass, group nodeGroup) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:    group.String() + prose.Choose(len(group), " refers", " refer") + " to a rendered MachineConfig that does not exist",
		Summary:  "The Machine Config Daemon needs that config to determine what to change on the node.",
		Commands: []string{"oc get machineconfig --sort-by=.metadata.creationTimestamp"},
		Actions:  []analyzers.Action{{Text: restoreRendered, Risks: analyzers.ChangesPlatform}},
	}
	if !slices.ContainsFunc(group, func(node degradedNode) bool { return node.message != "" }) {
		d.Severity, d.Summary = finding.Warning, "The Machine Config Daemon has not reported an error yet, but it needs that config for the next update."
		return group.diagnosis(pass.Graph, d)
	}
	pool := pass.Get(group.pool())
	neverUpdated := pool != nil && pool.Has("status", "machineCount") && pool.Text("status", "configuration", "name") == ""
	if cluster.ContextOf(pass.Graph).Phase == cluster.Installing || neverUpdated || strings.Contains(strings.ToLower(group[0].message), "bootstrap generated") {
		d.Summary += " The nodes still have the config of the installation, so the bootstrap node probably rendered a different config than the cluster does."
		d.Remedy, d.Actions = "Compare the config that the bootstrap node rendered with the pool's rendered config, "+
			"and correct the installation manifest or setting that makes them differ.", nil
	} else if cluster.ContextOf(pass.Graph).Phase == "" {
		d.Remedy = "First find out whether the installation of this cluster ever finished. If it did not, the bootstrap node probably rendered " +
			"a different config than the cluster does, and the installation manifest or setting that makes them differ has to be corrected."
		d.Commands = append([]string{"oc get clusterversion"}, d.Commands...)
	}
	d.Actions = append(d.Actions, group.forceAction("As a last resort, set the node's currentConfig and desiredConfig annotations "+
		"to the rendered config of its pool, and create the daemon's force file."))
	return group.diagnosis(pass.Graph, d)
}

func osUpdateFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "mco/os-update-failed",
		Title:       "A node cannot update its operating system",
		Explanation: "rpm-ostree cannot download or deploy the OS image on the node.",
		Remedy:      "Correct the cause of the rpm-ostree error on the node. The Machine Config Daemon retries the update automatically.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.Runbook("machine-config-operator/MachineConfigDaemonPivotError")},
		Needs:       []analyzers.Need{needNodeStates()},
		Reads:       []graph.Kind{graph.Event, graph.MachineConfig, graph.Pod},
		Run:         analyzers.ForEach(degradedWith(osUpdateError), describeOSUpdate),
	}
}

func describeOSUpdate(pass *analyzers.Pass, group nodeGroup) analyzers.Diagnosis {
	// The daemon's message repeats the whole command before the error that rpm-ostree printed.
	message := group[0].message[max(0, strings.LastIndex(group[0].message, "error: ")):]
	return group.diagnosis(pass.Graph, analyzers.Diagnosis{
		Title:    group.String() + " cannot update the operating system",
		Summary:  "rpm-ostree cannot download or deploy the new OS image on " + group.first() + "." + prose.Quoting("It reports", message),
		Error:    group[0].message,
		Commands: []string{group.daemonLogCommand(pass.Graph), shell.Command("oc adm node-logs %s -u rpm-ostreed", group.nodeArgument())},
	})
}

const revertChange = "Revert or delete the MachineConfig that makes the change. If the result differs from the config that the nodes run, they reboot in turn."

func unreconcilableChange() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "mco/unreconcilable-change",
		Title: "A MachineConfig changes a setting that cannot change after installation",
		Explanation: "Disks, file systems, users other than core, and FIPS mode are set when a node is installed. " +
			"The Machine Config Operator rejects a config that changes them.",
		Remedy:   revertChange,
		Severity: finding.Critical,
		Needs:    []analyzers.Need{needNodeStates()},
		Reads:    []graph.Kind{graph.Event, graph.MachineConfig, graph.Pod},
		Run:      analyzers.ForEach(degradedWith(unreconcilable), describeUnreconcilable),
	}
}

func describeUnreconcilable(pass *analyzers.Pass, group nodeGroup) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:    group.String() + " cannot apply an unreconcilable change",
		Summary:  "The new config changes a setting that cannot be changed on an installed node." + prose.Quoting("The error is", group[0].message),
		Remedy:   "Find the MachineConfig that makes the change.",
		Commands: []string{"oc get machineconfig --sort-by=.metadata.creationTimestamp | grep -v '^rendered-'"},
		Actions:  []analyzers.Action{{Text: revertChange, Risks: analyzers.RebootsNode, On: group.pool()}},
		Caution:  "Never delete a MachineConfig whose name starts with rendered-, because the nodes depend on it.",
	}
	if pool := pass.Get(group.pool()); pool != nil {
		applied := sourceConfigs(pool, "status")
		if added := slices.DeleteFunc(sourceConfigs(pool, "spec"), func(name string) bool { return slices.Contains(applied, name) }); len(added) > 0 {
			d.Remedy += " The new config adds " + prose.List(added, 4) + "."
		}
	}
	return group.diagnosis(pass.Graph, d)
}

func nodeDegraded() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "mco/node-degraded",
		Title:       "A node cannot apply its machine config",
		Explanation: "The Machine Config Daemon has marked the node as degraded.",
		Remedy:      "Read the log of the Machine Config Daemon, starting where it first marks the node as degraded.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{needNodeStates()},
		Reads:       []graph.Kind{graph.Event, graph.MachineConfig, graph.Pod},
		Run:         reportOtherReasons,
	}
}

func reportOtherReasons(pass *analyzers.Pass) {
	if len(degradedNodes(pass)) > 0 {
		pass.Superseded()
	}
	for _, group := range groupByPool(degradedNodes(pass), otherReason) {
		pass.Report(group.diagnosis(pass.Graph, analyzers.Diagnosis{
			Title:    group.String() + " cannot apply the machine config",
			Summary:  "The Machine Config Daemon has marked " + group.first() + " as degraded." + prose.Quoting("The error is", group[0].message),
			Error:    group[0].message,
			Commands: []string{group.daemonLogCommand(pass.Graph)},
		}))
	}
}
