package olm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const (
	correctResources = "Correct the listed fields, or ask the operator's vendor for a version that accepts them. Updating OpenShift does not solve this."
	collectMore      = "Collect the missing objects, and analyze them together with this input."
)

func crdValidationSpurious(log *graph.LogPattern) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "olm/crd-validation-spurious",
		Title: "An OLM bug rejects a valid integer and blocks an operator update",
		Explanation: "Some releases of OLM convert every number to a floating-point number before they validate existing resources against a new CRD. " +
			`A valid integer of 2^53 or more, such as a time in nanoseconds, then fails with "updated validation is too restrictive".`,
		Remedy:     integerBugRemedy("", "") + thenReinstall,
		Severity:   finding.Critical,
		References: []finding.Reference{finding.Jira("OCPBUGS-46054")},
		Needs:      []analyzers.Need{analyzers.AnyOf(needPlans(), analyzers.Log(log))},
		Reads:      []graph.Kind{analyzers.AnyKind},
		Run:        analyzers.ForEach(revalidationsWith(log, spurious), describeSpurious),
	}
}

func crdValidationIncompatible(log *graph.LogPattern) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "olm/crd-validation-incompatible",
		Title: "Existing resources do not match the schema of an operator's new CRD",
		Explanation: "OLM replaces a CRD only if every existing resource matches the new schema, and it reports only the first one that does not. " +
			"This check validates all resources that were collected.",
		Remedy:   correctResources + thenReinstall,
		Severity: finding.Critical,
		Needs:    []analyzers.Need{analyzers.AnyOf(needPlans(), analyzers.Log(log))},
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run:      analyzers.ForEach(revalidationsWith(log, incompatible), describeIncompatible),
	}
}

func crdValidationUndecided(log *graph.LogPattern) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "olm/crd-validation-undecided",
		Title: "CRD validation blocks an operator update, and the input does not show why",
		Explanation: "An OLM bug and a real incompatibility can produce the same error. " +
			"To tell them apart, this check needs the new CRD and the resources as they were when the InstallPlan failed.",
		Remedy:   collectMore,
		Severity: finding.Critical,
		Needs:    []analyzers.Need{analyzers.AnyOf(needPlans(), analyzers.Log(log))},
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run:      analyzers.ForEach(revalidationsWith(log, undecided), describeUndecided),
	}
}

// maxFieldEvidence leaves room in the evidence for the CRD and the release. The table lists every field.
const maxFieldEvidence = 5

func (v revalidation) diagnosis(g *graph.Graph, reason fieldReason) analyzers.Diagnosis {
	d, fields := v.plan.diagnosis(), v.fieldsWith(reason)
	d.Suspected = !slices.ContainsFunc(fields, func(f rejectedField) bool { return f.proven })
	d.Table = &finding.Table{Columns: []string{"Resource", "Field", "Problem", "Old schema", "New schema"}}
	for i, field := range fields {
		problem := field.Problem()
		if reason == spurious && field.proven {
			problem = "valid, but misread by OLM"
		}
		d.Table.Rows = append(d.Table.Rows,
			[]string{field.resource.Path(), cmp.Or(string(field.Path), "(all)"), problem, field.before.String(), field.after.String()})
		d.Subjects = append(d.Subjects, field.resource)
		if resource := g.Get(field.resource); resource != nil && i < maxFieldEvidence {
			d.Evidence = append(d.Evidence, resource.Evidence(field.Path.Steps()...).Noting(fmt.Sprintf("Field %s of %s", field.Path, field.resource)))
		}
	}
	if v.update.New != nil {
		d.Evidence = append(d.Evidence, v.update.evidence)
	}
	if v.release != "" && len(cluster.History(g)) > 0 && fields[0].LooksLikeIntegerBug() {
		release := cluster.ClusterVersion(g).Evidence("status", "history", "version="+v.release)
		d.Evidence = append(d.Evidence, release.Noting("The release that was running when the InstallPlan failed"))
	}
	d.Evidence = append(d.Evidence, v.logEvidence...)
	if v.plan.onlyLogged {
		d.Severity, d.Suspected, d.LastSeen = finding.Warning, true, v.plan.lastLogged
		d.PastTitle = "Validation against the new CRD " + v.update.ref.Name + " failed"
	}
	return d
}

func describeSpurious(pass *analyzers.Pass, v revalidation) analyzers.Diagnosis {
	g, d, field := pass.Graph, v.diagnosis(pass.Graph, spurious), v.fieldsWith(spurious)[0]
	d.Title = "An OLM bug rejects a valid integer and blocks " + v.plan.goal(g)
	d.Summary = fmt.Sprintf("Field %s of %s is valid under the new CRD. OLM rejects it only because it reads integers of 2^53 or more as floating-point numbers.",
		field.Path, field.resource)
	if !field.proven {
		d.Summary = field.notAnInteger() + " The old schema also requires an integer, so the value is very likely an integer of 2^53 or more. " +
			"OLM wrongly reads such a value as a floating-point number."
	}
	d.Summary += " " + v.releaseSentence() + " " + v.plan.status(g)
	d.Remedy, d.Suspected = integerBugRemedy(v.release, cluster.Version(g)), d.Suspected || exposureOf(v.release) == unaffected
	if len(v.fieldsWith(incompatible)) > 0 {
		d.Remedy += " That is not enough here, because other fields really do not match the new schema and must also be corrected."
	}
	return v.withNextSteps(g, d)
}

func describeIncompatible(pass *analyzers.Pass, v revalidation) analyzers.Diagnosis {
	g, d, fields := pass.Graph, v.diagnosis(pass.Graph, incompatible), v.fieldsWith(incompatible)
	field, failing := fields[0], len(list.GroupBy(fields, func(f rejectedField) graph.Ref { return f.resource }))
	d.Title = fmt.Sprintf("Existing %s resources do not match the new CRD and block %s", v.rejection.Kind, v.plan.goal(g))
	switch {
	case !field.proven:
		d.Summary = field.notAnInteger() + " " + v.releaseSentence() + " The field therefore probably contains a fraction."
	case v.retested && v.validated == 1:
		d.Summary = fmt.Sprintf("%s does not match the new schema of %s.", field.resource, v.update.ref.Name)
	case v.retested:
		d.Summary = fmt.Sprintf("Of the %s in the input, %d %s not match the new schema of %s.",
			prose.Count(v.validated, "resource"), failing, prose.Choose(failing, "does", "do"), v.update.ref.Name)
	default:
		d.Summary = fmt.Sprintf("%s does not match the new schema of %s. OLM stops at the first such resource, so others may fail too.",
			field.resource, v.update.ref.Name)
	}
	d.Summary += field.schemaChange() + " " + v.plan.status(g)
	d.Remedy, d.Commands = correctResources, []string{cluster.Command(g, "edit", field.resource)}
	if v.update.InStatusSubresource(field.Path) {
		d.Commands[0] += " --subresource=status"
	}
	return v.withNextSteps(g, d)
}

// withNextSteps puts the collection of missing objects before the remedy, and the retry after it.
func (v revalidation) withNextSteps(g *graph.Graph, d analyzers.Diagnosis) analyzers.Diagnosis {
	if !v.retested {
		d.Remedy = "First collect the missing objects and analyze them together with this input, so that every resource is validated. " + d.Remedy
		d.Commands = append(v.collectCommands(g), d.Commands...)
	}
	v.plan.addRetry(g, &d, !d.Suspected && len(v.fieldsWith(undecided)) == 0)
	return d
}

func describeUndecided(pass *analyzers.Pass, v revalidation) analyzers.Diagnosis {
	g, d, field := pass.Graph, v.diagnosis(pass.Graph, undecided), v.fieldsWith(undecided)[0]
	d.Title = fmt.Sprintf("Validation of existing %s resources blocks %s", v.rejection.Kind, v.plan.goal(g))
	d.Summary, d.Remedy = fmt.Sprintf("OLM rejected %s.", v.named), collectMore
	if field.LooksLikeIntegerBug() && !v.retested {
		d.Summary = field.notAnInteger() + " OLM reports this for a fraction and, because of a bug, for an integer of 2^53 or more. " + v.releaseSentence()
		if value, large := v.largeInteger(g, field.Path); large {
			d.Summary += fmt.Sprintf(" The field contains %d, so the bug is the likely cause.", value)
		}
	}
	switch {
	case v.retested:
		d.Summary += " The collected resource does not produce this error under the new schema, so it has probably changed since then."
		d.Remedy = "Confirm that the resource was corrected after the failure, and that the operator does not write the rejected value again."
	case v.update.missing != nil:
		d.Summary += fmt.Sprintf(" The new CRD is unknown, because %v.", v.update.missing)
	case !field.before.Known:
		d.Summary += " The input contains neither the resource nor the existing CRD."
	default:
		d.Summary += field.schemaChange() + " The input does not contain the resource in the API version that failed."
	}
	if d.Summary += " " + v.plan.status(g); !v.retested {
		d.Commands = v.collectCommands(g)
	}
	v.plan.addRetry(g, &d, false)
	return d
}

func (f rejectedField) notAnInteger() string {
	return fmt.Sprintf("OLM reports that field %s of %s is not an integer.", f.Path, f.resource)
}

func (f rejectedField) schemaChange() string {
	if !f.before.Known || !f.after.Known || f.before.String() == f.after.String() {
		return ""
	}
	return fmt.Sprintf(" The schema of field %s changes from [%s] to [%s].", f.Path, f.before, f.after)
}

func (v revalidation) releaseSentence() string {
	if v.release == "" {
		return "The input does not show which release was running."
	}
	return fmt.Sprintf("The error occurred on OpenShift %s, and that release %s the integer bug (OCPBUGS-46054).", v.release,
		map[exposure]string{affected: "has", uncertain: "may have", unaffected: "is not known to have"}[exposureOf(v.release)])
}

func (v revalidation) collectCommands(g *graph.Graph) []string {
	resource := v.update.ref.Name
	// If the resource was collected in another API version, ask for the version that failed.
	if plural, group, _ := strings.Cut(resource, "."); g.Get(v.named) != nil && v.update.missing == nil && v.rejection.Version != "" {
		resource = plural + "." + v.rejection.Version + "." + group
	}
	var commands []string
	if g.Get(v.named) == nil || v.update.New != nil {
		commands = append(commands, cluster.Client(g)+shell.Command(" get %s -A -o yaml > resources.yaml", resource))
	}
	if v.update.existing == nil {
		commands = append(commands, cluster.Client(g)+shell.Command(" get crd %s -o yaml > crd.yaml", v.update.ref.Name))
	}
	if v.update.New == nil && v.update.source.Name != "" {
		commands = append(commands, cluster.Command(g, "get", v.update.source)+" -o yaml > bundle.yaml")
	}
	return commands
}
