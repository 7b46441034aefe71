package apiserver

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const (
	conversionFails = "Custom resources can then be read or written only in the version in which they are stored, " +
		"which can block garbage collection, namespace deletion and operator updates."
	repairConverter = "Repair or reinstall the operator that serves the webhook."
)

func conversionWebhookUnserved() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "apiserver/conversion-webhook-unserved",
		Title:       "The conversion webhook of a CRD has no backend",
		Explanation: "The Service of a conversion webhook is missing or has no ready endpoint. " + conversionFails,
		Remedy:      repairConverter,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Kind(graph.CRD), analyzers.Kind(graph.Service)},
		Reads:       []graph.Kind{graph.Endpoints},
		Run: func(pass *analyzers.Pass) {
			for _, crd := range convertedCRDs(pass) {
				reportConversionWebhook(pass, crd)
			}
		},
	}
}

type convertedCRDsKey struct{}

// convertedCRDs returns the CRDs that have a conversion webhook.
func convertedCRDs(pass *analyzers.Pass) []*graph.Object {
	crds := pass.List(graph.CRD)
	return graph.Memo(pass.Graph, convertedCRDsKey{}, func() []*graph.Object {
		return list.Filter(crds, func(crd *graph.Object) bool {
			return crd.Has("spec", "conversion", "webhook")
		})
	})
}

// neverConverts reports whether an object is a CRD with one version. It decodes the schemas, so ask it last.
func neverConverts(object *graph.Object) bool {
	versions, _ := graph.Decode[[]struct{}](object, "spec", "versions")
	return len(versions) == 1
}

func reportConversionWebhook(pass *analyzers.Pass, crd *graph.Object) {
	path := []string{"spec", "conversion", "webhook", "clientConfig", "service"}
	service, _ := graph.Decode[serviceName](crd, path...)
	if service.Name == "" {
		return
	}
	backend := cluster.BackendOf(pass.Graph, service.ref())
	if !backend.Broken() || neverConverts(crd) {
		return
	}
	pass.Report(analyzers.Diagnosis{
		Key: backend.Service.Path(), Title: "The conversion webhook of CRD " + crd.Name + " fails because " + backend.Problem(),
		Summary: "The API server cannot call the webhook. " + conversionFails, Remedy: repairConverter, Commands: []string{showBackend(backend.Service)},
		Actions:  []analyzers.Action{{Text: "If that operator was uninstalled permanently, delete the CRD.", Loses: "all custom resources of that CRD"}},
		Subjects: []graph.Ref{crd.Ref, backend.Service}, DependsOn: backend.Parts(), Since: backend.Since,
		Evidence: append([]graph.Evidence{crd.Evidence(append(path, "name")...).Noting("The conversion webhook of " + crd.Name)}, backend.Evidence...),
	})
}
