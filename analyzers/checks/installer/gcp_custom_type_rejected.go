package installer

import (
	"cmp"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	versionCommand       = "openshift-install version"
	predefinedWorkaround = " If you must use this build, choose a predefined type such as n2-standard-4."
)

func gcpCustomTypeRejected() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "installer/gcp-custom-type-rejected",
		Title: "The installer rejected a valid GCP machine type",
		Explanation: "Several builds of the installer cannot find custom machine types that GCP accepts. " +
			"They print the same error for an invalid name, so the name is first checked against GCP's rules.",
		Remedy:     "Use a later release of openshift-install, or choose a predefined type such as n2-standard-4.",
		Severity:   finding.Critical,
		References: []finding.Reference{finding.Bugzilla("1898194"), finding.Jira("OCPBUGS-17227"), finding.Jira("OCPBUGS-43279"), finding.Jira("OCPBUGS-74390")},
		Needs:      []analyzers.Need{analyzers.Document(graph.InstallLog).IfPresent()},
		Reads:      []graph.Kind{graph.ConfigMap},
		Run: func(pass *analyzers.Pass) {
			reportNotListed(pass)
			for _, e := range gcpTypeErrors(pass.Graph) {
				switch e.reason {
				case familyUnknown:
					reportFamilyUnknown(pass, e)
				case lookupFailed:
					reportLookupFailed(pass, e)
				}
			}
		},
	}
}

func isValidCustom(name string) bool {
	t, _ := parseMachineType(name)
	return t.custom() && len(gcpViolations(name)) == 0
}

func validTypes(names ...string) string {
	names = list.Distinct(names)
	return "the valid GCP machine " + prose.Choose(len(names), "type ", "types ") + prose.List(names, 2)
}

func reportNotListed(pass *analyzers.Pass) {
	d := analyzers.Diagnosis{Key: "not-listed", References: []finding.Reference{finding.Bugzilla("1898194")}, Suspected: true, Confirm: versionCommand}
	var names, fields []string
	for _, e := range gcpTypeErrors(pass.Graph) {
		if e.reason == notListed && isValidCustom(e.name) {
			// A well-formed name can still be invalid if the limits of its family are not known.
			t, _ := parseMachineType(e.name)
			d.Suspected = d.Suspected && !t.rules().known()
			names, fields = append(names, e.name), append(fields, e.field)
			d.Since, d.Evidence = e.time, append(d.Evidence, e.proof(pass.Graph)...)
		}
	}
	if len(names) == 0 {
		return
	}
	d.Title = "The installer rejected " + validTypes(names...)
	d.Summary = "The installer reported \"not found\" for " + prose.List(list.Distinct(fields), 3) + ", although the value follows GCP's rules for " +
		"custom types. This is Bug 1898194: pre-release builds of 4.7 search a list of machine types that contains no custom types."
	d.Remedy = "Keep the machine type and install with a released version of openshift-install. The bug is fixed in 4.7.0 and later." + predefinedWorkaround
	reportFailure(pass, d)
}

func reportFamilyUnknown(pass *analyzers.Pass, e typeError) {
	if e.name != "" && slices.ContainsFunc(gcpViolations(e.name), isCertain) {
		pass.Superseded()
		return
	}
	d := analyzers.Diagnosis{
		Key: "family/" + e.detail, Suspected: true, Since: e.time, Evidence: e.proof(pass.Graph), Confirm: versionCommand,
		Title:      "The installer did not recognize the GCP machine family " + e.detail,
		Summary:    "GCP confirmed that the type exists, but the installer's own table of machine families lacks it. This matches OCPBUGS-74390.",
		References: []finding.Reference{finding.Jira("OCPBUGS-74390")},
	}
	if e.detail == "custom" {
		d.Title = "The installer mistook \"custom\" for a GCP machine family"
		d.Summary = "The installer reads the text before the first hyphen as the machine family, but a custom N1 type has no family prefix. " +
			"This matches OCPBUGS-43279, which was fixed in October 2024."
		if t, _ := parseMachineType(e.name); t.custom() && t.family == "" {
			d.Title = "The installer rejected " + validTypes(e.name)
		}
		d.Remedy = "Use a later patch release of openshift-install, or write the same type with its family prefix, as in n1-" +
			cmp.Or(e.name, "custom-4-16384") + "."
		d.References = []finding.Reference{finding.Jira("OCPBUGS-43279")}
	}
	reportFailure(pass, d)
}

func reportLookupFailed(pass *analyzers.Pass, e typeError) {
	settings := gcpSettings(pass.Graph)
	custom := list.Filter(settings, func(s setting) bool { return isValidCustom(s.name) })
	switch {
	case len(settings) == 0 && len(pass.Documents(graph.InstallConfig)) == 0:
		pass.NotChecked("the installer could not fetch a machine type, and only install-config.yaml shows which one", "cp INSTALL_DIR/install-config.yaml .")
	case len(custom) == 0 || slices.ContainsFunc(settings, setting.invalid):
		pass.Superseded()
	default:
		reportFailure(pass, analyzers.Diagnosis{
			Key: "lookup-failed", Suspected: true, Since: e.time, Confirm: versionCommand,
			Title: "The installer could not fetch " + validTypes(list.Map(custom, func(s setting) string { return s.name })...),
			Summary: "The name follows GCP's rules for custom types. Development builds of 4.14 search a list that contains no custom types " +
				"(OCPBUGS-17227, fixed in August 2023). An incorrect region causes the same error.",
			Remedy:     "Check platform.gcp.region, and then install with a released version of openshift-install." + predefinedWorkaround,
			Evidence:   append([]graph.Evidence{e.evidence}, list.Map(custom, func(s setting) graph.Evidence { return s.evidence })...),
			References: []finding.Reference{finding.Jira("OCPBUGS-17227")},
		})
	}
}
