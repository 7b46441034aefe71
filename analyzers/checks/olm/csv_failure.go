package olm

import (
	"strconv"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const (
	operatorCondition graph.Kind = "OperatorCondition.operators.coreos.com"

	keepOneOperator = "Decide which of the two operators to keep, and delete the Subscription and the CSV of the other one."
)

// removeOtherOperator completes a diagnosis about two operators that cannot both be installed.
func removeOtherOperator(d analyzers.Diagnosis) analyzers.Diagnosis {
	d.Actions, d.Caution = []analyzers.Action{{Text: keepOneOperator, Risks: analyzers.RestartsPod}}, keepCRDs
	return d
}

func csvNotSucceeded() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/csv-not-succeeded",
		Title:       "An operator's ClusterServiceVersion (CSV) has not succeeded",
		Explanation: "A CSV is in the phase Succeeded while its operator is installed and available. OLM does not update the operator until then.",
		Remedy:      "Look for the CSV's name in the log of olm-operator, and send the errors to the operator's vendor.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.CSV)},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.InstallPlan, graph.Subscription},
		Run: analyzers.ForEach(csvsWith(otherCSVReason), func(_ *analyzers.Pass, csv unhealthyCSV) analyzers.Diagnosis {
			d := csv.diagnosis("")
			if d.DependsOn = deploymentsOf(csv); csv.reason != "" {
				d.Title += " with the reason " + csv.reason
			}
			if csv.phase != "Failed" {
				d.Severity = finding.Warning
			}
			d.Error = csv.Text("status", "message")
			return d
		}),
	}
}

func csvInstallTimeout() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/csv-install-timeout",
		Title:       "An operator's Deployment does not become available",
		Explanation: "OLM waits five minutes for the operator's Deployments to become available. It then marks the CSV as failed and starts again.",
		Remedy:      "Find out why the operator's pods are not ready. The CSV recovers without further action when they are.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.CSV)},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.InstallPlan, graph.Pod, graph.Subscription},
		Run: analyzers.ForEach(csvsWith(deploymentUnavailable), func(pass *analyzers.Pass, csv unhealthyCSV) analyzers.Diagnosis {
			d := csv.diagnosis(" because its Deployment is not available")
			for _, deployment := range deploymentsOf(csv) {
				d.Commands, d.DependsOn = append(d.Commands, cluster.Command(pass.Graph, "describe", deployment)), append(d.DependsOn, deployment)
				for _, pod := range cluster.PodsOf(pass.Graph, deployment) {
					d.DependsOn = append(d.DependsOn, pod.Ref)
				}
			}
			return d
		}),
	}
}

func deploymentsOf(csv unhealthyCSV) []graph.Ref {
	declared, _ := graph.Field[[]objectRef](csv, "spec", "install", "spec", "deployments")
	return list.Map(declared, func(d objectRef) graph.Ref {
		return graph.Ref{Kind: graph.Deployment, Namespace: csv.Namespace, Name: d.Name}
	})
}

func requirementsNotMet() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/requirements-not-met",
		Title:       "The requirements of an operator are not met",
		Explanation: "OLM starts an operator only when its CRDs, service accounts and permissions are in place.",
		Remedy:      "Restore the missing objects. If they came with the operator, " + reinstallSteps,
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.CSV)},
		Reads:       []graph.Kind{graph.InstallPlan, graph.Subscription},
		Run:         analyzers.ForEach(csvsWith(requirementsUnmet), describeRequirements),
	}
}

func describeRequirements(_ *analyzers.Pass, csv unhealthyCSV) analyzers.Diagnosis {
	requirements, _ := graph.Field[[]struct {
		Kind    string `json:"kind"`
		Name    string `json:"name"`
		Status  string `json:"status"`
		Message string `json:"message"`
	}](csv, "status", "requirementStatus")
	d := csv.diagnosis(" because its requirements are not met")
	var unmet []string
	table := &finding.Table{Columns: []string{"Kind", "Name", "Status", "Message"}}
	for i, requirement := range requirements {
		if name := requirement.Kind + " " + requirement.Name; requirement.Status != "Present" {
			unmet, table.Rows = append(unmet, name), append(table.Rows, []string{requirement.Kind, requirement.Name, requirement.Status, requirement.Message})
			d.Evidence = append(d.Evidence, csv.Evidence("status", "requirementStatus", strconv.Itoa(i), "status").Noting(name))
		}
	}
	if len(unmet) > 0 {
		d.Summary, d.Table = "OLM does not start this version of the operator, because it is waiting for "+prose.List(unmet, 3)+".", table
	}
	if csv.planStopped {
		d.Remedy = "The InstallPlan stopped before it had created these objects. Follow the steps for the InstallPlan, because deleting only this CSV does not help."
		return d
	}
	d.Remedy, d.Caution = "Restore the missing objects.", keepCRDs
	d.Actions = []analyzers.Action{{Text: "If they came with the operator, " + reinstallSteps, Risks: analyzers.RestartsPod}}
	return d
}

func csvOwnerConflict() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/csv-owner-conflict",
		Title:       "Two operators own the same API",
		Explanation: "Only one CSV can own a CRD or an APIService, unless the second CSV replaces the first.",
		Remedy:      keepOneOperator,
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.CSV)},
		Reads:       []graph.Kind{graph.InstallPlan, graph.Subscription},
		Run: analyzers.ForEach(csvsWith(ownerConflict), func(pass *analyzers.Pass, csv unhealthyCSV) analyzers.Diagnosis {
			d := csv.diagnosis(" because another CSV owns one of its APIs")
			d.Commands = []string{cluster.Client(pass.Graph) + shell.Command(" get csv -n %s", csv.Namespace)}
			return removeOtherOperator(d)
		}),
	}
}

func operatorConditionNotUpgradeable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/operatorcondition-not-upgradeable",
		Title:       "A running operator blocks its own update",
		Explanation: "The running operator has set Upgradeable=False in its OperatorCondition. OLM keeps the next version pending until that changes.",
		Remedy:      "Correct the problem that the operator reports in its OperatorCondition. The update then continues automatically.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.CSV)},
		Reads:       []graph.Kind{graph.InstallPlan, graph.Subscription, operatorCondition},
		Run: analyzers.ForEach(csvsWith(notUpgradeable), func(pass *analyzers.Pass, csv unhealthyCSV) analyzers.Diagnosis {
			d := csv.diagnosis(" because the running version is not upgradeable")
			d.Severity = finding.Warning
			if name := csv.Text("spec", "replaces"); name != "" {
				ref := graph.Ref{Kind: operatorCondition, Namespace: csv.Namespace, Name: name}
				d.Commands = []string{cluster.Command(pass.Graph, "describe", ref)}
				if condition := pass.Get(ref); condition != nil && condition.Condition("Upgradeable").False() {
					d.Evidence = append(d.Evidence, condition.ConditionEvidence("Upgradeable"))
				}
			}
			return d
		}),
	}
}
