package mco

import (
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
)

const updateOSImage = "With every cluster update, rebuild the custom image on the base image of the new release and update the MachineConfig. " +
	"To return to the release's image instead, delete the MachineConfig. Either change reboots the nodes of the pool in turn."

func osImageOverridden() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "mco/os-image-overridden",
		Title: "A MachineConfig overrides the OS image of a pool",
		Explanation: "A MachineConfig with its own osImageURL replaces the release's OS image, " +
			"so cluster updates no longer update the operating system and the kubelet on the pool's nodes.",
		Remedy:   updateOSImage,
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Kind(graph.MachineConfigPool), analyzers.Kind(graph.MachineConfig)},
		Role:     analyzers.Risk,
		Run:      reportOSImageOverrides,
	}
}

func reportOSImageOverrides(pass *analyzers.Pass) {
	for _, pool := range pass.List(graph.MachineConfigPool) {
		if config := osImageOverride(pass.Graph, pool); config != nil {
			pass.Report(analyzers.Diagnosis{
				Title:    config.String() + " overrides the OS image of pool " + pool.Name,
				Actions:  []analyzers.Action{{Text: updateOSImage, Risks: analyzers.RebootsNode, On: pool.Ref}},
				Subjects: []graph.Ref{pool.Ref, config.Ref},
				Evidence: []graph.Evidence{config.Evidence("spec", "osImageURL").Noting(config.String())},
			})
		}
	}
}

func osImageOverride(g *graph.Graph, pool *graph.Object) *graph.Object {
	var released string
	for _, name := range sourceConfigs(pool, "spec") {
		config := g.Get(graph.Ref{Kind: graph.MachineConfig, Name: name})
		if config == nil {
			continue
		}
		// The controller's own configs briefly differ from each other in every update.
		switch image := config.Text("spec", "osImageURL"); {
		case image == "":
		case config.Annotation(cluster.MachineConfigAnnotation+"generated-by-controller-version") != "", strings.HasPrefix(name, "00-"):
			released = image
		case released != "" && image != released:
			return config
		}
	}
	return nil
}
