package installer

import (
	"cmp"
	"fmt"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func gcpMachineTypeUnavailable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "installer/gcp-machine-type-unavailable",
		Title: "A GCP machine type is not available in this project or zone",
		Explanation: "The installer reports every error from the GCP API as an invalid machine type, " +
			"even when the name is correct and GCP denied the request or does not offer the type in a zone.",
		Remedy:   "In the pool's zones field, list only zones that offer the machine type, or choose another type or region.",
		Severity: finding.Critical,
		Needs:    []analyzers.Need{analyzers.Document(graph.InstallLog).IfPresent()},
		Reads:    []graph.Kind{graph.ConfigMap},
		Run: func(pass *analyzers.Pass) {
			for _, e := range gcpTypeErrors(pass.Graph) {
				reportUnavailable(pass, e)
			}
		},
	}
}

func reportUnavailable(pass *analyzers.Pass, e typeError) {
	name := cmp.Or(e.name, "the machine type")
	d := analyzers.Diagnosis{Key: "zone/" + e.name, Title: "GCP did not offer " + name + " in the chosen zones", Since: e.time, Evidence: e.proof(pass.Graph)}
	switch {
	case e.reason == apiFailure:
		d.Key, d.Title = "api", "GCP rejected the installer's request to look up "+name
		d.Summary = fmt.Sprintf("The error names %s, but the request failed before GCP checked the type.%s", e.field, prose.Quoting("GCP answered", e.detail))
		d.Remedy = "Make sure that the Compute Engine API is enabled in the project, and that the installer's service account " +
			"has the permissions to read machine types. Then run the installer again."
	case e.reason == notInZones:
		d.Summary = "The machine type exists, but not in every zone of the pool." + prose.Quoting("The installer reported", e.detail)
	case e.unknownToGCP() && !e.blamesType() && (e.reason == notFound || !isValidCustom(e.name)):
		d.Suspected, d.Summary = true, "The name is valid, but the installer did not find the type. Some machine families are not available in every zone."
	case e.reason == lookupFailed && len(pass.Documents(graph.InstallConfig)) > 0 &&
		!slices.ContainsFunc(gcpSettings(pass.Graph), func(s setting) bool { return isValidCustom(s.name) || s.invalid() }):
		d.Suspected, d.Summary = true, "The install-config has no custom or malformed type, so the region is incorrect or does not offer one of the types."
	default:
		return
	}
	if e.name != "" {
		d.Confirm = describeCommand(e.name)
	}
	reportFailure(pass, d)
}

func describeCommand(name string) string {
	return shell.Command("gcloud compute machine-types describe %s --zone ZONE", name)
}
