package olm

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const deleteUnpackJob = "Then delete the failed Job and its ConfigMap in the catalog's namespace, so that OLM can create a new Job."

func bundleUnpackDeadline() analyzers.Analyzer {
	const remedy = "Make sure that the nodes can pull the bundle image: check the mirror registry, the proxy and the pull secret. " + deleteUnpackJob
	return analyzers.Analyzer{
		ID:          "olm/bundle-unpack-deadline",
		Title:       "An operator bundle could not be unpacked",
		Explanation: "OLM unpacks an operator bundle with a Job in the catalog's namespace. The Job usually fails because the bundle image cannot be pulled.",
		Remedy:      remedy,
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.KCS("6459071")},
		Needs:       []analyzers.Need{needPlans()},
		Reads:       []graph.Kind{graph.CRD, graph.CSV, graph.Event, graph.Job},
		Run: analyzers.ForEach(plansWith(bundleNotUnpacked), func(pass *analyzers.Pass, plan openPlan) analyzers.Diagnosis {
			g, d := pass.Graph, plan.failure(pass.Graph)
			d.Title, d.Remedy = "OLM could not unpack the operator bundle for "+plan.goal(g), remedy
			d.Summary = "The Job that unpacks the operator bundle failed, and OLM does not run it again while it exists."
			if strings.Contains(strings.ToLower(plan.message), "deadline") {
				d.Summary += " The Job exceeded its deadline. This usually means that the bundle image cannot be pulled."
			}
			for _, job := range failedUnpackJobs(g, plan) {
				d.Affects, d.Subjects, d.Evidence = append(d.Affects, job.Ref), append(d.Subjects, job.Ref), append(d.Evidence, job.ConditionEvidence("Failed"))
				d.Commands = append(d.Commands, cluster.Command(g, "delete", job.Ref), cluster.Command(g, "delete", configMapOf(g, job)))
			}
			addPullError(g, &d, failedUnpackJobs(g, plan))
			if plan.ref.Name != "" {
				plan.addRetry(g, &d, true)
			} else {
				d.Actions, d.Caution = []analyzers.Action{{Text: "If no new Job appears, " + reinstallSteps, Risks: analyzers.RestartsPod}}, keepCRDs
			}
			return d
		}),
	}
}

// addPullError names the cause from the events of the unpack Jobs' pods, which outlive those pods for a few hours.
func addPullError(g *graph.Graph, d *analyzers.Diagnosis, jobs []*graph.Object) {
	// The name of a pod is cut to make room for its random suffix.
	const prefixLength = 50
	for _, event := range cluster.Events(g).Reason("Failed").NewestFirst() {
		pod := event.About()
		ofJob := slices.ContainsFunc(jobs, func(job *graph.Object) bool {
			return job.Namespace == pod.Namespace && strings.HasPrefix(pod.Name, job.Name[:min(len(job.Name), prefixLength)])
		})
		if !ofJob {
			continue
		}
		if f := analyzers.ReadError(g, event.Message()); f.Class != nil {
			d.Title, d.Evidence = d.Title+" because "+f.Advice().Cause, append(d.Evidence, event.MessageEvidence(""))
			d.Summary = "The Job that unpacks the operator bundle could not pull an image, and OLM does not run the Job again while it exists."
			d.Remedy = f.Advice().Remedy + " " + deleteUnpackJob
			return
		}
	}
}

// bundleNameLength is how many hexadecimal digits of the image's hash make up the name of a bundle's ConfigMap and Job.
const bundleNameLength = 63

// failedUnpackJobs returns the failed Jobs of an InstallPlan's bundles. Without an InstallPlan, it returns all those in the catalog's namespace.
func failedUnpackJobs(g *graph.Graph, plan openPlan) []*graph.Object {
	var configMaps []graph.Ref
	if plan.object != nil {
		lookups, _ := graph.Field[[]struct {
			Path    string    `json:"path"`
			Catalog objectRef `json:"catalogSourceRef"`
		}](plan.object, "status", "bundleLookups")
		for _, lookup := range lookups {
			name := fmt.Sprintf("%x", sha256.Sum256([]byte(lookup.Path)))[:bundleNameLength]
			configMaps = append(configMaps, graph.Ref{Kind: graph.ConfigMap, Namespace: lookup.Catalog.Namespace, Name: name})
		}
	}
	return list.Filter(g.List(graph.Job), func(job *graph.Object) bool {
		configMap := configMapOf(g, job)
		isBundle := len(configMap.Name) == bundleNameLength && strings.Trim(configMap.Name, "0123456789abcdef") == ""
		inCatalogNamespace := len(configMaps) == 0 && len(plan.subscriptions) > 0 && job.Namespace == plan.subscriptions[0].Catalog().Namespace
		return (slices.Contains(configMaps, configMap) || isBundle && inCatalogNamespace) && job.Condition("Failed").True()
	})
}

// configMapOf returns the ConfigMap that an unpack Job fills. The ConfigMap owns the Job.
func configMapOf(g *graph.Graph, job *graph.Object) graph.Ref {
	owner, _ := g.Controller(job)
	return graph.Ref{Kind: graph.ConfigMap, Namespace: job.Namespace, Name: cmp.Or(owner.Name, job.Name)}
}
