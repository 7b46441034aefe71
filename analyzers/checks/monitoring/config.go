package monitoring

import (
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const configBlocks = "While the ConfigMap is invalid, the monitoring operator applies no changes, and an update cannot finish. " +
	"From 4.18, the operator rejects mistakes that it previously ignored."

func configInvalid() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "monitoring/config-invalid",
		Title:       "A monitoring ConfigMap is invalid",
		Explanation: configBlocks,
		Remedy:      "In the ConfigMap, correct the setting that the operator's message names.",
		Severity:    finding.Warning,
		References:  []finding.Reference{finding.Jira("OCPBUGS-33863"), finding.Jira("OCPBUGS-42671")},
		Needs:       []analyzers.Need{analyzers.Kind(graph.ClusterOperator)},
		Run:         reportInvalidConfig,
	}
}

func reportInvalidConfig(pass *analyzers.Pass) {
	operator := pass.Get(cluster.OperatorRef("monitoring"))
	if operator == nil {
		return
	}
	condition := operator.Condition("Degraded")
	if !condition.True() || !strings.HasSuffix(condition.Reason, "InvalidConfiguration") &&
		!prose.ContainsAny(condition.Message, "could not be parsed", "failed to parse data at key") {
		return
	}
	config := graph.Ref{Kind: graph.ConfigMap, Namespace: "openshift-monitoring", Name: "cluster-monitoring-config"}
	if strings.HasPrefix(condition.Reason, "UserWorkload") || strings.Contains(condition.Message, "user-workload-monitoring-config") {
		config.Namespace, config.Name = "openshift-user-workload-monitoring", "user-workload-monitoring-config"
	}
	d := analyzers.Diagnosis{
		Key:      "per:", // Released fingerprints rest on this key.
		Title:    config.String() + " is invalid",
		Summary:  configBlocks + prose.Quoting("The error is", condition.Message),
		Commands: []string{cluster.Command(pass.Graph, "edit", config)},
		Subjects: []graph.Ref{operator.Ref, config},
		Evidence: []graph.Evidence{operator.ConditionEvidence("Degraded")},
		Since:    condition.Since(),
	}
	if err := failure.Classify(condition.Message); err.Is("unknown-field") {
		d.Title = config.String() + " has the unknown field " + err.Value("field")
		d.Remedy = "Remove the field " + err.Value("field") + " from config.yaml in the ConfigMap, or correct its spelling and indentation."
	}
	pass.Report(d)
}
