package olm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
)

// The kinds of OLM v1. Many clusters have none, and older gathers do not collect them.
const (
	clusterExtension graph.Kind = "ClusterExtension.olm.operatorframework.io"
	clusterCatalog   graph.Kind = "ClusterCatalog.olm.operatorframework.io"
)

// progressError returns the Progressing condition if it reports anything but success.
func progressError(object *graph.Object) (graph.Condition, bool) {
	progressing := object.Condition("Progressing")
	return progressing, progressing.Reason != "" && progressing.Reason != "Succeeded"
}

// v1Problem is an OLM v1 object that has not been ready, or has not made progress, for longer than a rollout takes.
type v1Problem struct {
	*graph.Object
	ready     bool
	diagnosis analyzers.Diagnosis
}

func v1Problems(pass *analyzers.Pass, kind graph.Kind, readiness string) []v1Problem {
	var problems []v1Problem
	for _, object := range pass.List(kind) {
		state := object.Condition(readiness)
		progressing, failing := progressError(object)
		d := analyzers.Diagnosis{Subjects: []graph.Ref{object.Ref}, Since: progressing.Since(), Severity: finding.Warning}
		if failing {
			d.Evidence = append(d.Evidence, object.ConditionEvidence("Progressing"))
		}
		if state.Type != "" && !state.True() {
			d.Since, d.Severity = state.Since(), severityAfter(object, state.Since())
			d.Evidence = append(d.Evidence, object.ConditionEvidence(readiness))
		}
		lasting := overdue(object, d.Since) || failing && progressing.Reason != "RollingOut" && pastRaceGrace(object, d.Since) || !failing && object.Clock().Inferred
		if len(d.Evidence) > 0 && lasting {
			problems = append(problems, v1Problem{object, state.True(), d})
		}
	}
	return problems
}

func extensionNotProgressing() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/clusterextension-failing",
		Title:       "A ClusterExtension is not installed or cannot be updated",
		Explanation: "A healthy ClusterExtension has the condition Installed=True, and the condition Progressing with the reason Succeeded.",
		Remedy:      "Correct the error in the Progressing condition. If the reason is Blocked, OLM tries again only after the ClusterExtension is changed.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(clusterExtension).IfPresent()},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{clusterCatalog, graph.Subscription},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) []v1Problem {
			return withReason(pass, v1Problems(pass, clusterExtension, "Installed"), true, func(p v1Problem) bool {
				return !reportsNoSuccessor(p.Object) || !slices.ContainsFunc(upgradesIn(noEdge)(pass), func(u upgradePath) bool { return u.owner == p.Object })
			})
		}, func(pass *analyzers.Pass, extension v1Problem) analyzers.Diagnosis {
			d, progressing := extension.diagnosis, extension.Condition("Progressing")
			d.Title, d.Summary = extension.String()+" is not installed", "No version of the extension is running."
			if extension.ready {
				d.Title, d.Summary = extension.String()+" cannot be updated", "The installed version stays in place."
			}
			if progressing.Type != "" {
				d.Summary += fmt.Sprintf(" OLM reports %s.", progressing)
			}
			for _, source := range pass.List(clusterCatalog) {
				if strings.Contains(progressing.Message, `catalog "`+source.Name+`"`) {
					d.DependsOn = append(d.DependsOn, source.Ref)
				}
			}
			return d
		}),
	}
}

func clusterCatalogNotServing() analyzers.Analyzer {
	const remedy = "Make sure that the cluster can pull %s. If you do not need the catalog, set its spec.availabilityMode to Unavailable."
	return analyzers.Analyzer{
		ID:          "olm/clustercatalog-failing",
		Title:       "A ClusterCatalog is not served or cannot be refreshed",
		Explanation: "OLM v1 pulls the image of each catalog and serves its content. While it cannot, extensions see old content or none.",
		Remedy:      fmt.Sprintf(remedy, "the catalog's image"),
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(clusterCatalog).IfPresent()},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) []v1Problem {
			return slices.DeleteFunc(v1Problems(pass, clusterCatalog, "Serving"), func(p v1Problem) bool {
				return p.Text("spec", "availabilityMode") == "Unavailable" || p.Condition("Serving").Reason == "UserSpecifiedUnavailable"
			})
		}, func(_ *analyzers.Pass, source v1Problem) analyzers.Diagnosis {
			d := source.diagnosis
			d.Severity, d.Remedy = finding.Warning, fmt.Sprintf(remedy, cmp.Or(source.Text("spec", "source", "image", "ref"), "the catalog's image"))
			d.Title, d.Summary = source.String()+" is not serving", "Extensions cannot be installed or updated from this catalog."
			if source.ready {
				d.Title, d.Summary = source.String()+" cannot be refreshed", "The catalog serves the content that it last unpacked, so newer versions do not appear."
			}
			return d
		}),
	}
}
