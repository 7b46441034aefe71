package installer

import (
	"fmt"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/installlog"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func stageStalled() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "installer/stage-stalled",
		Title: "An installation has stalled at one of its stages",
		Explanation: "An installation pulls the release image, renders the manifests, starts etcd and a temporary control plane, " +
			"waits for the control-plane hosts to join, and then starts the operators. Each stage needs the ones before it.",
		Remedy:   "Correct the error that the earliest stalled stage keeps repeating. The later stages fail only because they wait for it.",
		Severity: finding.Critical,
		Needs: []analyzers.Need{
			analyzers.AnyOf(analyzers.Log(installlog.StagePattern()), analyzers.Document(graph.InstallLog)).IfPresent(),
			analyzers.Log(installlog.IgnitionPattern()).IfPresent().Optional(),
		},
		Reads: []graph.Kind{graph.Node, graph.ClusterOperator},
		Run:   reportStall,
	}
}

// reportStall prefers the journals of the bootstrap host, which show in detail what the installer only waits for.
func reportStall(pass *analyzers.Pass) {
	stall, stalled := installlog.BootstrapStall(pass.Graph)
	fromHost := stalled
	for _, log := range pass.Documents(graph.InstallLog) {
		if !stalled {
			stall, stalled = installlog.StallIn(pass.Graph, log)
		}
	}
	if !stalled {
		return
	}
	// Once the cluster has nodes and operators, the checks that read those find the cause.
	if len(pass.List(graph.ClusterOperator)) > 0 && (!fromHost || slices.Contains([]string{"operators", "etcd-members"}, stall.Name)) {
		pass.Superseded()
		return
	}
	d := describeStall(pass.Graph, stall)
	if !fromHost && stall.Name != "operators" && stall.Name != "infrastructure" {
		d.Commands = []string{"openshift-install gather bootstrap --dir INSTALL_DIR"}
	}
	pass.Report(d)
}

func describeStall(g *graph.Graph, stall installlog.Stall) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Key: stall.Name, Suspected: !stall.Certain, Title: stall.Title, Summary: stall.Summary, Remedy: stall.Remedy, Error: stall.Error.Message,
	}
	if stall.Operator != "" {
		d.Title = "The installation stalled at the " + stall.Operator + " operator"
		d.Summary += " Of the operators that are failing, " + stall.Operator + " is the one to repair first."
	}
	if absent := len(stall.Absent); absent > 0 {
		d.Summary += fmt.Sprintf(" %s %s running but %s not joined the cluster.",
			prose.Choose(absent, "Host ", "Hosts ")+prose.List(stall.Absent, 3), prose.Choose(absent, "is", "are"), prose.Choose(absent, "has", "have"))
	}
	if !stall.Certain {
		d.Summary += " The log does not rule out that this stage finished later."
	}
	switch count := stall.Error.Count; {
	case count > 1:
		d.Evidence = append(d.Evidence, stall.Error.Evidence.Noting(fmt.Sprintf("The latest of at least %d lines with this error", count)))
	case count == 1:
		d.Evidence = append(d.Evidence, stall.Error.Evidence.Noting("The error"))
	}
	if stall.Proof != stall.Error.Evidence {
		d.Evidence = append(d.Evidence, stall.Proof.Noting("The last stage that the log shows"))
	}
	if log := stall.NoIgnitionRequest; log != nil && d.Error == "" {
		d.Suspected = true
		d.Title = "The installation stalled because no control-plane host has fetched its Ignition config"
		d.Summary += " The machine config server on the bootstrap host has logged no request for the master pool."
		d.Remedy = "Check that the control-plane hosts are powered on and boot with master.ign, that they can resolve the cluster's api-int name, " +
			"and that the load balancer forwards port 22623 to the bootstrap host. The console of each host shows why its request fails."
		d.Evidence = append(d.Evidence, graph.Evidence{File: log.File.Path, Line: 1, Note: "The log of the machine config server"})
	}
	// The class's remedy replaces the stage's, and does not say how the installation goes on.
	if f := failure.Read(g, d.Error); f.Class != nil && stall.AnyError && !f.Class.Unreachable {
		d.Actions = []analyzers.Action{{Text: "If you change install-config.yaml or a manifest, install again from a new, empty installation directory."}}
	}
	return d
}
