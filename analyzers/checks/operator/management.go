package operator

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const (
	operatorGroup      = "operator.openshift.io"
	overridesCondition = "UnsupportedConfigOverridesUpgradeable"
	setManaged         = `{"spec":{"managementState":"Managed"}}`
)

// configsWhere selects among the resources through which administrators configure the operators.
func configsWhere(holds func(*graph.Object) bool) func(*analyzers.Pass) []*graph.Object {
	return func(pass *analyzers.Pass) []*graph.Object {
		var configs []*graph.Object
		for _, kind := range pass.Kinds() {
			if cluster.IsOperatorConfig(kind) {
				configs = append(configs, pass.List(kind)...)
			}
		}
		if len(configs) == 0 && cluster.IsOpenShift(pass.Graph) {
			pass.NotChecked("the input lacks the operators' configuration resources", "oc adm must-gather")
		}
		return list.Filter(configs, holds)
	}
}

// nameOf includes the API group, because many of these resources are a "Config" with the name "cluster".
func nameOf(config *graph.Object) string { return cluster.Resource(config.Kind) + "/" + config.Name }

// patchAction is the step that changes an operator's configuration, after which the operator rolls out its component again.
func patchAction(g *graph.Graph, config *graph.Object, text, body string) []analyzers.Action {
	action := analyzers.Action{
		Text:     text,
		Commands: []string{cluster.Command(g, "patch", config.Ref) + " --type=merge -p '" + body + "'"},
		Risks:    analyzers.ChangesPlatform | analyzers.RestartsPod,
	}
	// The Machine Config Operator reboots nodes to apply the changes that are pending.
	if config.Kind.Name() == "MachineConfiguration" {
		action.Risks |= analyzers.RebootsNode
		action.On = graph.Ref{Kind: graph.MachineConfigPool, Name: "master"}
	}
	return []analyzers.Action{action}
}

func unmanaged() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "operator/unmanaged",
		Title: "An operator is set to Unmanaged",
		Explanation: "While spec.managementState is Unmanaged, the operator neither repairs nor updates its component. " +
			"Manual changes stay in place, and the operator's status can be out of date.",
		Remedy:   "Find out why the operator was set to Unmanaged, and set it to Managed when that reason no longer applies.",
		Severity: finding.Warning,
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(configsWhere(func(config *graph.Object) bool { return config.Text("spec", "managementState") == "Unmanaged" }),
			describeUnmanaged),
	}
}

func describeUnmanaged(pass *analyzers.Pass, config *graph.Object) analyzers.Diagnosis {
	d := describeState(config)
	d.Remedy = "Find out why the operator was set to Unmanaged."
	d.Actions = patchAction(pass.Graph, config, "Set managementState to Managed when that reason no longer applies. "+
		"The operator then overwrites any manual changes to its component.", setManaged)
	// No component depends on the samples, and sites that maintain their own samples set this on purpose.
	if config.Kind.Group() == "samples."+operatorGroup {
		d.Severity = finding.Info
	}
	return d
}

func describeState(config *graph.Object) analyzers.Diagnosis {
	return analyzers.Diagnosis{
		Title:    nameOf(config) + " is set to " + config.Text("spec", "managementState"),
		Subjects: []graph.Ref{config.Ref},
		Evidence: []graph.Evidence{config.Evidence("spec", "managementState")},
	}
}

func removed() analyzers.Analyzer {
	const remedy = "If you need the component, set managementState to Managed."
	return analyzers.Analyzer{
		ID:          "operator/removed",
		Title:       "An operator is set to Removed",
		Explanation: "While spec.managementState is Removed, the component does not run, although its ClusterOperator can report that it is healthy.",
		Remedy:      remedy,
		Severity:    finding.Info,
		// The image registry and the samples have groups of their own. Many clusters are installed without them.
		Reads: []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(configsWhere(func(config *graph.Object) bool {
			return config.Kind.Group() == operatorGroup && config.Text("spec", "managementState") == "Removed"
		}), func(pass *analyzers.Pass, config *graph.Object) analyzers.Diagnosis {
			d := describeState(config)
			d.Actions = patchAction(pass.Graph, config, remedy, setManaged)
			return d
		}),
	}
}

const removeOverrides = "Remove spec.unsupportedConfigOverrides when the workaround for which it was set is no longer needed."

func unsupportedOverrides() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "operator/unsupported-overrides",
		Title: "An operator has unsupported configuration overrides",
		Explanation: "The operator reports that spec.unsupportedConfigOverrides is set, often for a workaround that was never removed. " +
			"This can block minor updates.",
		Remedy:   removeOverrides,
		Severity: finding.Warning,
		Role:     analyzers.Risk,
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(configsWhere(func(config *graph.Object) bool {
			return config.Mentions("UnsupportedConfigOverridesSet") && config.Condition(overridesCondition).False()
		}), describeOverrides),
	}
}

func describeOverrides(pass *analyzers.Pass, config *graph.Object) analyzers.Diagnosis {
	condition := config.Condition(overridesCondition)
	d := analyzers.Diagnosis{
		Title: nameOf(config) + " has unsupported overrides",
		Summary: "The field spec.unsupportedConfigOverrides has been set" + cluster.For(config, condition.Since()) +
			", so the component runs with settings that are not tested.",
		Actions:  patchAction(pass.Graph, config, removeOverrides, `{"spec":{"unsupportedConfigOverrides":null}}`),
		Subjects: []graph.Ref{config.Ref},
		Evidence: []graph.Evidence{config.ConditionEvidence(overridesCondition)},
		Since:    condition.Since(),
	}
	// Not every operator copies the condition to its ClusterOperator.
	for _, blocker := range release.UpgradeBlockers(pass.Graph) {
		if condition.Message != "" && blocker.Says(condition.Message) {
			d.Affects = append(d.Affects, blocker.Subject())
		}
	}
	return d
}
