package olm

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func needGroupsOrOperators() analyzers.Need {
	return analyzers.AnyOf(analyzers.Kind(graph.OperatorGroup), analyzers.Kind(graph.CSV), needPlans())
}

func listGroups(g *graph.Graph, namespace string) string {
	return cluster.Client(g) + shell.Command(" get operatorgroups -n %s -o yaml", namespace)
}

// activeGroups returns the OperatorGroups of a namespace that are not being deleted, oldest first.
func activeGroups(g *graph.Graph, namespace string) []*graph.Object {
	groups := list.Filter(g.ListIn(graph.OperatorGroup, namespace), func(group *graph.Object) bool { return group.Deleted().IsZero() })
	slices.SortStableFunc(groups, func(a, b *graph.Object) int { return a.Created().Compare(b.Created()) })
	return groups
}

// groupErrors returns a diagnosis for each CSV and InstallPlan whose error is about the number of OperatorGroups.
func groupErrors(pass *analyzers.Pass, ofCSV csvReason, ofPlan planReason) []analyzers.Diagnosis {
	return slices.Concat(
		list.Map(csvsWith(ofCSV)(pass), func(csv unhealthyCSV) analyzers.Diagnosis { return csv.diagnosis("") }),
		list.Map(plansWith(ofPlan)(pass), func(plan openPlan) analyzers.Diagnosis { return plan.failure(pass.Graph) }))
}

// blockedSubscriptions returns the Subscriptions that may be waiting for an OperatorGroup.
// Unless a namespace has exactly one, OLM skips its resolution and reports no error on the Subscriptions.
func blockedSubscriptions(g *graph.Graph) []subscription {
	return list.Filter(waitingSubscriptions(g), func(s subscription) bool { return pastRaceGrace(s, s.changed()) })
}

func multipleOperatorGroups() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/multiple-operatorgroups",
		Title:       "A namespace has more than one OperatorGroup",
		Explanation: "OLM needs exactly one OperatorGroup in a namespace. While there are more, it does not install or update any operator in that namespace.",
		Remedy:      "Keep one OperatorGroup and delete the others. Also remove them from any automation that would create them again.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{needGroupsOrOperators()},
		Reads:       []graph.Kind{graph.CRD},
		Run: analyzers.ForEach(findMultipleGroups, func(pass *analyzers.Pass, d analyzers.Diagnosis) analyzers.Diagnosis {
			namespace := d.Subjects[0].Namespace
			d.Key, d.Title = namespace, "Namespace "+namespace+" has more than one OperatorGroup"
			d.Summary = "OLM does not install or update any operator in this namespace until only one OperatorGroup remains."
			d.Commands, d.Affects = []string{listGroups(pass.Graph, namespace)}, refsOf(subscriptionsIn(pass.Graph, namespace))
			if groups := activeGroups(pass.Graph, namespace); len(groups) > 1 {
				d.Summary += " From oldest to newest, the OperatorGroups are " + prose.List(cluster.Names(groups), 5) + "."
			}
			return d
		}),
	}
}

func findMultipleGroups(pass *analyzers.Pass) []analyzers.Diagnosis {
	diagnoses := groupErrors(pass, csvWithManyGroups, planWithManyGroups)
	for _, group := range pass.List(graph.OperatorGroup) {
		if len(activeGroups(pass.Graph, group.Namespace)) < 2 || !group.Deleted().IsZero() {
			continue
		}
		d := analyzers.Diagnosis{Subjects: []graph.Ref{group.Ref}, Evidence: []graph.Evidence{group.Evidence("metadata", "name").Noting(group.String())}}
		if slices.ContainsFunc(blockedSubscriptions(pass.Graph), func(s subscription) bool { return s.Namespace == group.Namespace }) {
			d.Severity = finding.Critical
		}
		diagnoses = append(diagnoses, d)
	}
	return diagnoses
}

func noOperatorGroup() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/no-operatorgroup",
		Title:       "An operator's namespace has no OperatorGroup",
		Explanation: "OLM does not install or update any operator in a namespace without an OperatorGroup. A new Subscription there gets no state and no error.",
		Remedy:      "Create one OperatorGroup in the namespace, with target namespaces that the operator supports. OLM then continues automatically.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{needGroupsOrOperators()},
		Reads:       []graph.Kind{graph.CRD},
		Run: analyzers.ForEach(findMissingGroups, func(pass *analyzers.Pass, d analyzers.Diagnosis) analyzers.Diagnosis {
			namespace := d.Subjects[0].Namespace
			d.Key, d.Title, d.Confirm = namespace, "Namespace "+namespace+" has no OperatorGroup", listGroups(pass.Graph, namespace)
			if d.Suspected {
				d.Title = "Namespace " + namespace + " appears to have no OperatorGroup"
				d.Summary = "The Subscription's catalogs are healthy, but it has no state and no error. OLM behaves this way unless a namespace has exactly one " +
					"OperatorGroup. The input contains none for this namespace, but it may be incomplete, so list the OperatorGroups before you create one."
			}
			return d
		}),
	}
}

func findMissingGroups(pass *analyzers.Pass) []analyzers.Diagnosis {
	diagnoses := groupErrors(pass, csvWithoutGroup, planWithoutGroup)
	for _, s := range blockedSubscriptions(pass.Graph) {
		complete := pass.Complete(graph.OperatorGroup, s.Namespace)
		neverResolved := s.Condition(catalogsUnhealthy).False() && s.Text("status", "state") == "" && !s.hasAny(bundleUnpacking)
		if len(pass.ListIn(graph.OperatorGroup, s.Namespace)) == 0 && (complete || neverResolved && overdue(s, s.changed())) {
			diagnoses = append(diagnoses, analyzers.Diagnosis{
				Subjects: []graph.Ref{s.Ref}, Since: s.changed(), Suspected: !complete,
				Evidence: []graph.Evidence{s.Evidence("metadata", "namespace").Noting("The input has no OperatorGroup in the namespace of " + s.String())},
			})
		}
	}
	return diagnoses
}

func unsupportedInstallMode() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/unsupported-installmode",
		Title:       "An operator does not support the target namespaces of its OperatorGroup",
		Explanation: "The target namespaces of the OperatorGroup select an install mode. OLM installs the operator only if its CSV supports that mode.",
		Remedy:      "Change the target namespaces of the OperatorGroup. If other operators depend on them, install this operator in its own namespace instead.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.CSV)},
		Reads:       []graph.Kind{graph.InstallPlan, graph.OperatorGroup, graph.Subscription},
		Run: analyzers.ForEach(csvsWith(installModeUnsupported), func(pass *analyzers.Pass, csv unhealthyCSV) analyzers.Diagnosis {
			modes, _ := graph.Field[[]struct {
				Type      string `json:"type"`
				Supported bool   `json:"supported"`
			}](csv, "spec", "installModes")
			var supported []string
			for _, mode := range modes {
				if mode.Supported {
					supported = append(supported, mode.Type)
				}
			}
			d := csv.diagnosis(" because it does not support the target namespaces of its OperatorGroup")
			if len(supported) > 0 {
				d.Summary = "The OperatorGroup selects an install mode that the operator does not support. It supports " + prose.List(supported, 4) + "."
			}
			for _, group := range pass.ListIn(graph.OperatorGroup, csv.Namespace) {
				d.Commands = append(d.Commands, cluster.Command(pass.Graph, "edit", group.Ref))
				d.Evidence = append(d.Evidence, group.Evidence("spec", "targetNamespaces").Noting("The target namespaces of "+group.String()))
			}
			return d
		}),
	}
}

func intersectingOperatorGroups() analyzers.Analyzer {
	const explanation = "An operator in another namespace already provides the same APIs for some of the same target namespaces, so OLM fails the later CSV."
	return analyzers.Analyzer{
		ID:          "olm/intersecting-operatorgroups",
		Title:       "An operator is installed twice with overlapping target namespaces",
		Explanation: explanation,
		Remedy:      keepOneOperator,
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.CSV)},
		Reads:       []graph.Kind{graph.InstallPlan, graph.Subscription},
		Run: analyzers.ForEach(csvsWith(groupsIntersect), func(pass *analyzers.Pass, csv unhealthyCSV) analyzers.Diagnosis {
			d := csv.diagnosis(" because another installation provides the same APIs")
			d.Remedy = "If you need both installations, give their OperatorGroups separate target namespaces and skip the next step."
			d.Commands = []string{cluster.Client(pass.Graph) + " get subscriptions.operators.coreos.com -A"}
			own := list.Filter(subscriptionsIn(pass.Graph, csv.Namespace), func(s subscription) bool { return s.Resolved() == csv.Ref || s.Installed() == csv.Ref })
			if others := list.Filter(allSubscriptions(pass.Graph), func(s subscription) bool {
				return len(own) > 0 && s.Namespace != csv.Namespace && s.PackageName() == own[0].PackageName()
			}); len(others) > 0 {
				d.Summary = explanation + " The same package is installed by " + namesOf(others) + "."
				d.Evidence = append(d.Evidence, others[0].Evidence("spec", "name").Noting(others[0].String()))
			}
			return removeOtherOperator(d)
		}),
	}
}
