package olm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const migrateResources = "Follow the vendor's migration steps if there are any. Otherwise, back up all resources of the CRD, " +
	"rewrite them so that they are stored in a version that the new CRD keeps, and only then remove the old version from status.storedVersions."

func crdStoredVersionRemoved() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "olm/crd-stored-version-removed",
		Title: "An operator's new CRD removes a version in which resources may be stored",
		Explanation: "OLM rejects a new CRD that does not define every version in status.storedVersions of the existing CRD. " +
			"This check also compares the CRDs of an InstallPlan that has not run yet.",
		Remedy:   migrateResources + thenReinstall,
		Severity: finding.Critical,
		Needs:    []analyzers.Need{needPlans()},
		Reads:    []graph.Kind{graph.CRD, graph.CSV, graph.ConfigMap},
		Run: func(pass *analyzers.Pass) {
			for _, plan := range openPlans(pass.Graph) {
				rejected := plan.reason(pass.Graph) == storedVersionRemoved
				if rejected {
					pass.Report(describeDroppedVersions(pass.Graph, plan, plan.crdNamed(pass.Graph, dataLossRisked), true))
				}
				for _, step := range stepsOf(plan.object) {
					if !step.installsCRD() || pass.Get(graph.Ref{Kind: graph.CRD, Name: step.Resource.Name}) == nil ||
						rejected && strings.Contains(plan.message, `"`+step.Resource.Name+`"`) {
						continue
					}
					if update := crdUpdateOf(pass.Graph, plan.ref, step.Resource.Name); len(update.DroppedVersions()) > 0 {
						pass.Report(describeDroppedVersions(pass.Graph, plan, update, false))
					}
				}
			}
		},
	}
}

func describeDroppedVersions(g *graph.Graph, plan openPlan, update crdUpdate, rejected bool) analyzers.Diagnosis {
	d, dropped := plan.diagnosis(), update.DroppedVersions()
	if len(dropped) == 0 {
		dropped = []string{wordAfter(plan.message, "new CRD removes version ")}
	}
	versions, blocks, status := prose.List(dropped, 5), "blocks", plan.status(g)
	if !rejected {
		d.Severity, d.Caution, blocks, status = finding.Warning, keepCRDs, "will block", plan.ref.String()+" will fail when it reaches this CRD."
	}
	d.Key, d.Subjects = d.Subjects[0].Path()+" "+update.ref.Name, append(d.Subjects, update.ref)
	d.Title = fmt.Sprintf("The removal of stored version %s from CRD %s %s %s", versions, update.ref.Name, blocks, plan.goal(g))
	d.Summary = fmt.Sprintf("The CRD on the cluster lists %s in status.storedVersions, and the new CRD does not define it. "+
		"OLM rejects such a CRD even if no resource is still stored in that version. %s", versions, status)
	get := cluster.Client(g) + shell.Command(" get %s -A -o json", update.ref.Name)
	d.Remedy, d.Commands = migrateResources, []string{
		get + " > resources-backup.json",
		get + " | " + cluster.Client(g) + " replace -f -",
		cluster.Client(g) + shell.Command(" edit crd %s --subresource=status", update.ref.Name),
	}
	if update.DropsStorageVersion() {
		// Rewriting would store each resource in the same version again.
		d.Summary += " The removed version is still the storage version, so the resources cannot be migrated yet."
		d.Remedy, d.Commands = "First install a version of the operator that keeps the old API version and stores resources in the new one. "+d.Remedy, nil
	}
	if rejected {
		plan.addRetry(g, &d, !update.DropsStorageVersion())
	}
	if update.Old != nil {
		if at := slices.Index(update.Old.Status.StoredVersions, dropped[0]); at >= 0 {
			d.Evidence = append(d.Evidence, update.existing.Evidence("status", "storedVersions", strconv.Itoa(at)).Noting("A stored version of the existing CRD"))
		}
	}
	if update.New != nil {
		d.Evidence = append(d.Evidence, update.evidence)
	}
	return d
}

func crdListingFailed() analyzers.Analyzer {
	const remedy = "Find out why the request to list the resources fails."
	return analyzers.Analyzer{
		ID:    "olm/crd-listing-failed",
		Title: "OLM cannot list the resources that it must validate",
		Explanation: "Before OLM updates a CRD, it lists the existing resources. If that request fails, " +
			"often because a conversion webhook is down, the error mentions validation although the schema is not the problem.",
		Remedy:   remedy + thenReinstall,
		Severity: finding.Critical,
		Needs:    []analyzers.Need{needPlans()},
		Reads:    []graph.Kind{graph.CRD, graph.CSV},
		Run: analyzers.ForEach(plansWith(resourcesNotListed), func(pass *analyzers.Pass, plan openPlan) analyzers.Diagnosis {
			g, d := pass.Graph, plan.failure(pass.Graph)
			crd := plan.crdNamed(g, validationFailed).ref
			d.Title = fmt.Sprintf("OLM cannot list %s, and this blocks %s", crd.Name, plan.goal(g))
			d.Summary = "The request for the existing resources failed, so OLM could not validate them. The schema is not the problem. " + plan.status(g)
			if d.Remedy = remedy; strings.Contains(plan.message, "conversion webhook") {
				d.Remedy = "The conversion webhook of the CRD fails. Repair its Service and pods, and check that the resources can be listed."
			}
			d.Commands, d.DependsOn = []string{cluster.Client(g) + shell.Command(" get %s -A", crd.Name)}, []graph.Ref{crd}
			plan.addRetry(g, &d, true)
			return d
		}),
	}
}
