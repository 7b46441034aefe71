package olm

import (
	"fmt"
	"strings"
	"testing"

	"mgtriage/analyzers/checktest"
	"mgtriage/finding"
)

func TestStoredVersionRemoved(t *testing.T) {
	const id = "olm/crd-stored-version-removed"
	const refusal = `risk of data loss updating "widgets.example.com": new CRD removes version v1alpha1 that is listed as a stored version on the existing CRD`
	existing := integerCRD() + "status:\n  storedVersions:\n  - v1alpha1\n  - v1beta1\n  - v1\n"
	keepsUnserved := integerCRD() + "  - {name: v1alpha1, served: false}\n  - {name: v1beta1, served: false}\n"

	t.Run("refused", func(t *testing.T) {
		f := only(t, run(t, failedPlan(refusal, crdStep(integerCRD())), existing), id, finding.Critical, "v1alpha1 and v1beta1", "status.storedVersions",
			"> resources-backup.json")
		wantConfidence(t, f, finding.Proven)
	})
	t.Run("from the message alone", func(t *testing.T) {
		only(t, run(t, failedPlan(refusal)), id, finding.Critical, "stored version v1alpha1 from CRD widgets.example.com")
	})
	t.Run("before the plan is approved", func(t *testing.T) {
		run(t, plan("RequiresApproval", crdStep(integerCRD())), existing).Fires(id, finding.Warning, "will block")
	})
	t.Run("kept but not served", func(t *testing.T) {
		only(t, run(t, plan("RequiresApproval", crdStep(keepsUnserved)), existing), "olm/installplan-awaiting-approval", finding.Info)
	})
	t.Run("migrated since", func(t *testing.T) {
		outcome := run(t, failedPlan(refusal, crdStep(integerCRD())), integerCRD()+"status:\n  storedVersions: [v1]\n")
		only(t, outcome, "olm/installplan-failed", finding.Critical, "already been removed")
	})
}

func TestListingFailureIsNoSchemaProblem(t *testing.T) {
	for _, inner := range []string{
		`error listing resources in GroupVersionResource schema.GroupVersionResource{Group:"example.com", Version:"v1", Resource:"widgets"}: ` +
			`context deadline exceeded`,
		`conversion webhook for example.com/v1beta1, Kind=Widget failed: no endpoints available for service "widgets"`,
	} {
		only(t, run(t, gatherOf("4.16.14"), failedPlan(outerText+inner)), "olm/crd-listing-failed", finding.Critical, "cannot list widgets.example.com")
	}
	only(t, run(t, failedPlan(outerText+"error creating validator for schema v1: bad pattern")), "olm/installplan-failed", finding.Critical)
}

func TestWebhookWarningBlocksNothing(t *testing.T) {
	const id = "olm/crd-webhook-warning"
	warning := "Validation of existing CRs against the new CRD's schema failed, but a webhook conversion strategy was specified in the new CRD.\n\n" +
		"CRD: \"widgets.example.com\"\nValidation Error: error validating example.com/v1, Kind=Widget \"shop/first\": updated validation is " +
		"too restrictive: " + ownerRequired
	event := fmt.Sprintf("apiVersion: v1\nkind: Event\nmetadata: {name: e, namespace: shop}\ntype: Warning\nreason: CRDValidation\nmessage: %q\n"+
		"involvedObject: {apiVersion: operators.coreos.com/v1alpha1, kind: InstallPlan, namespace: shop, name: install-a}", warning)
	logged := func(files checktest.Files, message string) checktest.Outcome {
		return checktest.Run(t, files.With(catalogOperatorLogPath(), fmt.Sprintf("%s level=warning msg=%q\n", minutes5, message)), Checks()...)
	}
	only(t, run(t, plan("Complete"), event), id, finding.Info, "CRD widgets.example.com did not block")
	only(t, logged(checktest.Objects(plan("Complete")), warning), id, finding.Info, "CRD widgets.example.com did not block")
	only(t, logged(checktest.Objects(plan("Complete"), event), warning), id, finding.Info)
	logged(checktest.Objects(plan("Complete")), rejected(ownerRequired)).Quiet()
}

func TestExposure(t *testing.T) {
	for want, releases := range map[exposure][]string{
		affected:   {"4.12.80", "4.14.41", "4.15.37", "4.16.14", "4.16.27", "4.17.0", "4.17.9"},
		uncertain:  {"", "4.12.67", "4.13.53", "4.14.38", "4.14.44", "4.15.42", "4.18.0-ec.2"},
		unaffected: {"4.11.59", "4.12.40", "4.14.50", "4.16.13", "4.16.28", "4.17.10", "4.18.0", "5.16.20"},
	} {
		for _, release := range releases {
			if got := exposureOf(release); got != want {
				t.Errorf("exposureOf(%q) = %d, want %d", release, got, want)
			}
		}
	}
}

func TestTheStorageVersionItselfIsDropped(t *testing.T) {
	existing := strings.Replace(integerCRD(), "name: v1\n", "name: v1alpha1\n", 1) + "status: {storedVersions: [v1alpha1]}\n"
	outcome := run(t, plan("Failed", crdStep(integerCRD()),
		notInstalled(`risk of data loss updating "widgets.example.com": new CRD removes version v1alpha1`, yesterday)), existing)
	if f := only(t, outcome, "olm/crd-stored-version-removed", finding.Critical, "First install a version"); strings.Contains(f.Remedy.String(), "replace -f") {
		t.Errorf("advises a rewrite that migrates nothing: %s", f.Remedy)
	}
}
