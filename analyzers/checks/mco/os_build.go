package mco

import (
	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
)

func osBuildFailed() analyzers.Analyzer {
	const kind graph.Kind = "MachineOSBuild.machineconfiguration.openshift.io"
	return analyzers.Analyzer{
		ID:          "mco/os-build-failed",
		Title:       "The OS image of a pool cannot be built",
		Explanation: "The latest on-cluster build for the pool's config has failed, so its nodes have no image to update to.",
		Remedy:      "Read the log of the build's pod, and correct the Containerfile or the pull and push secrets in the MachineOSConfig.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(kind).IfPresent(), analyzers.Kind(graph.MachineConfigPool)},
		Run: func(pass *analyzers.Pass) {
			for _, pool := range pass.List(graph.MachineConfigPool) {
				var latest *graph.Object
				for _, build := range pass.List(kind) {
					config := build.Text("spec", "machineConfig", "name")
					if config != "" && config == pool.Text("spec", "configuration", "name") && (latest == nil || build.Created().After(latest.Created())) {
						latest = build
					}
				}
				if latest != nil && latest.Condition("Failed").True() {
					pass.Report(analyzers.Diagnosis{
						Title:    "The OS image of pool " + pool.Name + " cannot be built",
						Commands: []string{"oc get pods,jobs -n " + namespace},
						Subjects: []graph.Ref{pool.Ref, latest.Ref},
						Evidence: []graph.Evidence{latest.ConditionEvidence("Failed")},
						Since:    latest.Condition("Failed").Since(),
					})
				}
			}
		},
	}
}
