package installer

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func gcpMachineTypeInvalid() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "installer/gcp-machine-type-invalid",
		Title: "A GCP machine type is not valid or is too small",
		Explanation: "A machine type must follow GCP's naming format and the limits of its family. The installer also requires " +
			"4 vCPUs and 15360 MB of memory for the control plane, and 2 vCPUs and 7680 MB for compute machines.",
		Remedy:   "In install-config.yaml, set a machine type that GCP offers and that meets the minimum size. Then run the installer again.",
		Severity: finding.Critical,
		Needs: []analyzers.Need{analyzers.Where("a GCP install-config or install log", func(g *graph.Graph) bool {
			return len(gcpSettings(g))+len(gcpTypeErrors(g)) > 0
		})},
		Reads: []graph.Kind{graph.ConfigMap},
		Run:   reportInvalidTypes,
	}
}

// reportInvalidTypes reports each name once, whether it is in the install log, in the install-config or in both.
func reportInvalidTypes(pass *analyzers.Pass) {
	var uses []setting
	errorFor := map[string]*typeError{}
	for _, e := range gcpTypeErrors(pass.Graph) {
		if e.blamesType() {
			uses, errorFor[e.name] = append(uses, setting{field: e.field, name: e.name, role: e.role(), evidence: e.evidence}), &e
		} else if e.reason == unsuitable {
			reportFailure(pass, analyzers.Diagnosis{
				Key: e.field, Since: e.time, Evidence: []graph.Evidence{e.evidence}, Title: "GCP rejected the machine type in " + e.field,
				Summary: "The error does not name the type. To get the nearest valid type, analyze install-config.yaml together with this log." +
					prose.Quoting("GCP answered", e.detail),
			})
		}
	}
	uses = append(uses, list.Filter(gcpSettings(pass.Graph), func(s setting) bool {
		// If a cluster was created with the type, GCP has accepted it, so an uncertain violation does not count.
		violations := validate(s.name, s.role)
		return slices.ContainsFunc(violations, isCertain) || len(violations) > 0 && !s.fromCluster
	})...)
	for _, group := range list.GroupBy(uses, func(s setting) string { return s.name }) {
		reportInvalidType(pass, group, errorFor[group[0].name])
	}
}

// blamesType reports whether the type itself caused the error, or would cause one later in the installation.
func (e typeError) blamesType() bool {
	t, _ := parseMachineType(e.name)
	return e.name != "" && (e.reason == unsuitable || len(validate(e.name, e.role())) > 0 || e.unknownToGCP() && !t.custom() && t.memory == 0)
}

// reportInvalidType takes the uses of one name, and the installer's error about it, which is nil if there is none.
func reportInvalidType(pass *analyzers.Pass, uses []setting, e *typeError) {
	name, r := uses[0].name, compute()
	if slices.ContainsFunc(uses, func(s setting) bool { return s.role == controlPlane() }) {
		r = controlPlane()
	}
	violations, nearest := validate(name, r), nearestValid(name, r)
	fields := prose.List(list.Distinct(list.Map(uses, func(s setting) string { return s.field })), 3)
	reasons := strings.Join(list.Map(violations, func(v violation) string { return v.text }), "; ")
	d := analyzers.Diagnosis{
		Key: name, Suspected: !slices.ContainsFunc(violations, isCertain), Confirm: describeCommand(name),
		Title:     "GCP machine type " + name + " is not valid",
		PastTitle: "The installer rejected GCP machine type " + name,
		Summary:   fmt.Sprintf("The type %s cannot be used in %s: %s.", name, fields, reasons),
		Remedy:    fmt.Sprintf("In install-config.yaml, set %s to the nearest valid type, %s. Then run the installer again.", fields, nearest),
		Evidence:  list.Map(uses, func(s setting) graph.Evidence { return s.evidence }),
	}
	switch {
	case len(violations) == 0:
		d.Title, d.Summary = d.PastTitle, "The type cannot be used in "+fields+"."+prose.Quoting("The installer reported", e.detail)
		d.Remedy = fmt.Sprintf("In install-config.yaml, set %s to a type that GCP offers in the region, "+
			"with the pool's architecture and at least %d vCPUs and %d MB of memory.", fields, r.vCPUs, r.memory)
	case len(gcpViolations(name)) == 0:
		d.Title = fmt.Sprintf("GCP machine type %s is too small for %s machines", name, r.name)
	}
	switch {
	case e != nil:
		reportFailure(pass, e.addTo(pass.Graph, d))
		return
	case uses[0].fromCluster:
		d.Severity, d.Subjects = finding.Warning, []graph.Ref{clusterConfig()}
		if !cluster.InstalledAt(pass.Graph).IsZero() {
			d.Severity = finding.Info
		}
		d.Summary += " The cluster was created from this install-config, but its machines might have been changed since then."
		d.Remedy, d.Commands = "Check which types the Machines have now.", []string{"oc get machines.machine.openshift.io -n openshift-machine-api"}
		d.Actions = []analyzers.Action{{Text: "Replace each Machine of type " + name + " with one of type " + nearest + ".", Risks: analyzers.RebootsNode}}
	case d.Suspected:
		d.Severity = finding.Warning
		d.Summary += " Google raises its limits and adds types from time to time, so check with GCP before you change the type."
	default:
		d.Summary += " An installation with this type will fail."
	}
	pass.Report(d)
}

// addTo adds what the installer's error shows to the diagnosis of an invalid type.
func (e typeError) addTo(g *graph.Graph, d analyzers.Diagnosis) analyzers.Diagnosis {
	d.Since = e.time
	d.Summary += " The installer's last run stopped for this reason."
	breaksRules := len(gcpViolations(e.name)) > 0
	if e.reason == unsuitable || e.reason == notFound && breaksRules {
		d.Suspected = false
	}
	if e.reason == notListed && breaksRules && !d.Suspected {
		d.Summary += " Some builds print the same error for valid custom types, but no installer accepts this type."
	}
	if s, set := settingFor(gcpSettings(g), e.field); set && s.name != e.name {
		d.Summary += " The install-config now has " + s.name + " in that field."
		if len(validate(s.name, s.role)) == 0 && !s.fromCluster {
			d.Severity, d.Remedy = finding.Warning, "Run the installer again. The install-config has already been corrected."
		}
	}
	return d
}
