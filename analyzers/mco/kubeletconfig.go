package mco

import (
	"slices"
	"strconv"

	"mgtriage/analyzers"
	"mgtriage/analyzers/finding"
	"mgtriage/graph"
	"mgtriage/internal/kube"
)

const (
	kubeletConfig graph.Kind = "KubeletConfig.machineconfiguration.openshift.io"
	runtimeConfig graph.Kind = "ContainerRuntimeConfig.machineconfiguration.openshift.io"
)

func kubeletConfigRejected() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "mco/kubeletconfig-rejected",
		Title:       "A KubeletConfig or ContainerRuntimeConfig has no effect",
		Explanation: "The controller could not turn the object into a MachineConfig: it selects no pool, sets a reserved field, or is one too many.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.AnyOf(analyzers.Kind(kubeletConfig), analyzers.Kind(runtimeConfig)).IfPresent()},
		Latent:      true,
		Causes:      []string{"mco/controller-version-mismatch"},
		Run: func(pass *analyzers.Pass) {
			for _, config := range slices.Concat(pass.List(kubeletConfig), pass.List(runtimeConfig)) {
				// The conditions are a history, with the newest last.
				history := config.Conditions()
				last := len(history) - 1
				if last < 0 || history[last].Type != "Failure" {
					continue
				}
				pass.Report(analyzers.Diagnosis{
					Title:    config.String() + " was rejected",
					Remedy:   "Make its machineConfigPoolSelector match the labels of a pool, remove any field that the message names, and merge it with another if there are too many.",
					Commands: []string{"oc get machineconfigpool --show-labels", kube.Command(pass.Graph, "edit", config.Ref)},
					Subjects: []graph.Ref{config.Ref},
					Evidence: []graph.Evidence{config.Evidence("status", "conditions", strconv.Itoa(last), "message").Noting(config.String())},
					Since:    history[last].Since(),
				})
			}
		},
	}
}
