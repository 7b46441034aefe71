package olm

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"mgtriage/analyzers/checktest"
	"mgtriage/finding"
)

const (
	idSpurious     = "olm/crd-validation-spurious"
	idIncompatible = "olm/crd-validation-incompatible"
	idUndecided    = "olm/crd-validation-undecided"

	outerText     = `error validating existing CRs against new CRD's schema for "widgets.example.com": `
	notAnInteger  = `[].status.started: Invalid value: "number": status.started in body must be of type integer: "number"`
	ownerRequired = `[].spec.owner: Required value`

	anyOwner    = `{type: object, properties: {owner: {type: string}}}`
	needsOwner  = `{type: object, required: [owner], properties: {owner: {type: string}}}`
	integerType = `{type: integer, format: int64}`
	nanoseconds = "1726856593000774401"
)

func rejected(errors string) string {
	return outerText + `error validating example.com/v1, Kind=Widget "shop/first": updated validation is too restrictive: ` + errors
}

func widgetCRD(spec, started string) string {
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, properties: {spec: %s, status: {type: object, properties: {started: %s}}}}
`, spec, started)
}

func integerCRD() string { return widgetCRD(anyOwner, integerType) }

func widget(name, spec, started string) string {
	return fmt.Sprintf("apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: %s, namespace: shop}\nspec: %s\nstatus:\n  started: %s", name, spec, started)
}

func crdStep(manifest string) string {
	return fmt.Sprintf("plan:\n  - resolving: widgets.v2.0.0\n    resource:\n      kind: CustomResourceDefinition\n      name: "+
		"widgets.example.com\n      manifest: %q", manifest)
}

const bundleReference = `{"kind":"ConfigMap","name":"0a1b2c","namespace":"market","catalogSourceName":"team","catalogSourceNamespace":"market"}`

func bundleConfigMap(annotations, content string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: 0a1b2c\n  namespace: market\n  annotations: " + annotations + "\n" + content
}

func compressedBundle(manifest string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write([]byte(manifest))
	_ = writer.Close()
	once := base64.StdEncoding.EncodeToString(packed.Bytes())
	return bundleConfigMap("{olm.contentEncoding: gzip+base64}", "binaryData:\n  widgets.yaml: "+base64.StdEncoding.EncodeToString([]byte(once)))
}

// gatherOf is a cluster that has run the first release for a year, and the second, if any, since this morning.
func gatherOf(releases ...string) string {
	history := ""
	for i, release := range releases {
		day := []string{"2025-03-04", "2026-03-04"}[i]
		history = fmt.Sprintf("  - {state: Completed, version: %s, startedTime: \"%[2]sT06:00:00Z\", completionTime: \"%[2]sT07:00:00Z\"}\n", release, day) + history
	}
	return "apiVersion: config.openshift.io/v1\nkind: ClusterVersion\nmetadata: {name: version}\nstatus:\n  history:\n" + history
}

// blocked is a Subscription whose plan failed with the errors, on a bundle that holds the new CRD.
func blocked(errors, newCRD string) string {
	return strings.Join([]string{halfUpdated(yesterday), failedPlan(rejected(errors), crdStep(bundleReference)), compressedBundle(newCRD)}, "\n---\n")
}

func TestIntegerBug(t *testing.T) {
	for _, value := range []string{"1726856593000774400", nanoseconds, "9007199254740992", "-9007199254740992", "9223372036854775807"} {
		t.Run("proven by "+value, func(t *testing.T) {
			outcome := run(t, gatherOf("4.16.14"), blocked(notAnInteger, integerCRD()), integerCRD(), widget("first", "{}", value))
			f := only(t, outcome, idSpurious, finding.Critical, "4.16.28", "OCPBUGS-46054", "status.started", "widgets.v1.0.0 -n shop")
			wantConfidence(t, f, finding.Proven)
			wantSubjects(t, f, "widgets", "install-a", "first")
		})
	}
	t.Run("suspected from two integer schemas", func(t *testing.T) {
		outcome := run(t, gatherOf("4.16.14"), blocked(notAnInteger, integerCRD()), integerCRD())
		wantConfidence(t, only(t, outcome, idSpurious, finding.Critical, "oc get widgets.example.com -A -o yaml", "4.16.28"), finding.Suspected)
	})
	t.Run("left over from before the fix", func(t *testing.T) {
		outcome := run(t, gatherOf("4.16.20", "4.16.30"), blocked(notAnInteger, integerCRD()), integerCRD())
		if f := only(t, outcome, idSpurious, finding.Critical, "4.16.20", "already been removed"); strings.Contains(f.Remedy.String(), "Update OpenShift") {
			t.Errorf("asks for an update: %s", f.Remedy)
		}
	})
	t.Run("a release without a fix", func(t *testing.T) {
		outcome := run(t, gatherOf("4.12.75"), blocked(notAnInteger, integerCRD()), integerCRD(), widget("first", "{}", nanoseconds))
		only(t, outcome, idSpurious, finding.Critical, "4.12 has no fix", "4.13.55")
	})
	t.Run("reproduced on a release that should not have it", func(t *testing.T) {
		outcome := run(t, gatherOf("4.18.1"), blocked(notAnInteger, integerCRD()), integerCRD(), widget("first", "{}", nanoseconds))
		wantConfidence(t, only(t, outcome, idSpurious, finding.Critical, "report it as an OLM bug"), finding.Suspected)
	})
	t.Run("still retrying", func(t *testing.T) {
		retrying := plan("Installing", crdStep(integerCRD()), fmt.Sprintf("message: %q", retryingPrefix+rejected(notAnInteger)))
		outcome := run(t, gatherOf("4.17.3"), halfUpdated(justNow), retrying, integerCRD(), widget("first", "{}", nanoseconds))
		only(t, outcome, idSpurious, finding.Critical, "still retrying", "4.17.10")
	})
	t.Run("in a plain bundle, in the older wording", func(t *testing.T) {
		message := outerText + "error validating custom resource against new schema for Widget shop/first: " + notAnInteger
		plain := bundleConfigMap("{}", fmt.Sprintf("data:\n  a.yaml: 'kind: Service'\n  b.yaml: %q", integerCRD()))
		outcome := run(t, failedPlan(message, crdStep(bundleReference)), plain, widget("first", "{}", nanoseconds))
		wantConfidence(t, only(t, outcome, idSpurious, finding.Critical, "does not show which release"), finding.Proven)
	})
	t.Run("one finding from plan, Subscription and log", func(t *testing.T) {
		message := rejected(notAnInteger)
		files := checktest.Objects(gatherOf("4.16.14"), integerCRD(), failedPlan(message, crdStep(integerCRD())),
			midUpdate(condition("InstallPlanFailed", "InstallComponentFailed", message, yesterday)),
		).With(catalogOperatorLogPath(), fmt.Sprintf("%s level=error msg=%q\n", yesterday, "sync shop/install-a failed: "+message))
		f := only(t, checktest.Run(t, files, Checks()...), idSpurious, finding.Critical)
		if last := f.Evidence[len(f.Evidence)-1]; last.File != catalogOperatorLogPath() {
			t.Errorf("the log is not among the evidence: %v", f.Evidence)
		}
	})
	t.Run("the inner part of the message alone", func(t *testing.T) {
		cut := failedPlan(strings.TrimPrefix(rejected(notAnInteger), outerText), crdStep(integerCRD()))
		wantConfidence(t, only(t, run(t, cut, integerCRD(), widget("first", "{}", nanoseconds)), idSpurious, finding.Critical), finding.Proven)
	})
	t.Run("the new CRD is v1beta1", func(t *testing.T) {
		const beta = `{apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
  spec: {group: example.com, version: v1, validation: {openAPIV3Schema: {properties: {status: {properties: {started: {type: integer}}}}}}}}`
		outcome := run(t, gatherOf("4.16.14"), blocked(notAnInteger, beta), integerCRD(), widget("first", "{}", nanoseconds))
		wantConfidence(t, only(t, outcome, idSpurious, finding.Critical), finding.Proven)
	})
	t.Run("updated to about the first fixed release", func(t *testing.T) {
		only(t, run(t, gatherOf("4.14.41", "4.14.45"), blocked(notAnInteger, integerCRD()), integerCRD()), idSpurious, finding.Critical,
			"4.14.45 probably has the fix")
	})
	t.Run("a large integer and no failing plan", func(t *testing.T) {
		run(t, gatherOf("4.16.14"), subscribed("widgets", settledOn("widgets.v2.0.0")), plan("Complete", crdStep(integerCRD())), integerCRD(),
			widget("first", "{}", nanoseconds)).Quiet()
	})
	t.Run("a failed plan that is history", func(t *testing.T) {
		run(t, gatherOf("4.16.14"), failedPlan(rejected(notAnInteger), crdStep(integerCRD())), installedCSV("widgets.v2.0.0", "2.0.0")).Quiet()
	})
}

func TestRejectionThatOnlyTheLogShows(t *testing.T) {
	logged := func(errors string, objects ...string) checktest.Outcome {
		line := fmt.Sprintf("%s level=error msg=%q\n", minutes5, `sync "shop/install-a" failed: `+rejected(errors))
		return checktest.Run(t, checktest.Objects(append(objects, gatherOf("4.16.14"))...).With(catalogOperatorLogPath(), line), Checks()...)
	}
	only(t, logged(notAnInteger), idUndecided, finding.Warning, "status.started", "oc get installplan.operators.coreos.com install-a -n shop")
	wantConfidence(t, only(t, logged(ownerRequired), idIncompatible, finding.Warning, "a later InstallPlan may have succeeded"), finding.Suspected)
	logged(notAnInteger, subscribed("widgets", settledOn("widgets.v2.0.0"))).Quiet()
}

func catalogOperatorLogPath() string {
	return checktest.PodLog("openshift-operator-lifecycle-manager", "catalog-operator-6d8f7-k2m8x", "catalog-operator", "current")
}

func TestTrueIncompatibility(t *testing.T) {
	t.Run("a fraction", func(t *testing.T) {
		outcome := run(t, gatherOf("4.16.14"), blocked(notAnInteger, integerCRD()), widgetCRD(anyOwner, "{type: number}"), widget("first", "{}", "1.5"))
		f := only(t, outcome, idIncompatible, finding.Critical, "from [number] to [integer (int64)]")
		wantConfidence(t, f, finding.Proven)
		if len(f.Table.Rows) != 1 {
			t.Errorf("one fault is listed as %v", f.Table.Rows)
		}
	})
	for _, errors := range []string{ownerRequired, `[].status.started: Invalid value: "string": status.started in body must be of type integer: "string"`} {
		t.Run("never the bug: "+errors, func(t *testing.T) {
			only(t, run(t, gatherOf("4.16.14"), blocked(errors, widgetCRD(needsOwner, integerType)), integerCRD()), idIncompatible, finding.Critical,
				"others may fail too")
		})
	}
	for _, release := range []string{"4.16.7", "4.16.28", "4.18.1"} {
		t.Run("suspected on "+release, func(t *testing.T) {
			outcome := run(t, gatherOf(release), blocked(notAnInteger, integerCRD()), integerCRD())
			wantConfidence(t, only(t, outcome, idIncompatible, finding.Critical, release), finding.Suspected)
		})
	}
	t.Run("a field of the status subresource", func(t *testing.T) {
		outcome := run(t, blocked(notAnInteger, integerCRD()), widgetCRD(anyOwner, "{type: number}")+"    subresources: {status: {}}\n", widget("first", "{}", "1.5"))
		only(t, outcome, idIncompatible, finding.Critical, "-n shop --subresource=status")
	})
	t.Run("every failing resource and field", func(t *testing.T) {
		outcome := run(t, gatherOf("4.18.1"), blocked(ownerRequired, widgetCRD(needsOwner, integerType)), integerCRD(),
			widget("first", "{}", "1"), widget("fine", "{owner: a}", nanoseconds), widget("second", "{}", `"5"`))
		f := only(t, outcome, idIncompatible, finding.Critical, "Of the 3 resources in the input, 2 do not match",
			"shop/first | spec.owner | Required value | string | string, required", "shop/second | spec.owner", "shop/second | status.started")
		wantSubjects(t, f, "widgets", "install-a", "first", "second")
	})
	for name, resources := range map[string][]string{"with the resource": {widget("first", "{}", nanoseconds)}, "without it": nil} {
		t.Run("beside the bug, "+name, func(t *testing.T) {
			both := blocked("["+notAnInteger+", "+ownerRequired+"]", widgetCRD(needsOwner, integerType))
			outcome := run(t, append(resources, gatherOf("4.16.14"), both, integerCRD())...)
			outcome.Fires(idSpurious, finding.Critical, "status.started", "not enough")
			outcome.Fires(idIncompatible, finding.Critical, "spec.owner", "Updating OpenShift does not solve this")
		})
	}
}

func TestUndecidedValidation(t *testing.T) {
	t.Run("number became integer", func(t *testing.T) {
		outcome := run(t, gatherOf("4.16.14"), blocked(notAnInteger, integerCRD()), widgetCRD(anyOwner, "{type: number}"))
		only(t, outcome, idUndecided, finding.Critical, "from [number] to [integer (int64)]", "oc get widgets.example.com -A -o yaml")
	})
	for _, value := range []string{"300", "9007199254740991"} {
		t.Run("the resource has changed to "+value, func(t *testing.T) {
			only(t, run(t, gatherOf("4.16.14"), blocked(notAnInteger, integerCRD()), integerCRD(), widget("first", "{}", value)), idUndecided,
				finding.Critical, "changed since")
		})
	}
	for reason, bundle := range map[string]string{
		"was not collected": catalogSource("READY"),
		"is corrupt":        bundleConfigMap("{olm.contentEncoding: gzip+base64}", "binaryData:\n  widgets.yaml: Ym05MElHZDZhWEE9"),
		"larger than any":   compressedBundle(strings.Repeat(" ", maxManifestSize+1)),
		"has no readable":   compressedBundle("widgets.example.com: ["),
	} {
		t.Run("the bundle "+reason, func(t *testing.T) {
			outcome := run(t, gatherOf("4.16.14"), failedPlan(rejected(notAnInteger), crdStep(bundleReference)), bundle, integerCRD())
			only(t, outcome, idUndecided, finding.Critical, reason, "oc get configmap 0a1b2c -n market -o yaml")
		})
	}
	t.Run("the resource without the new CRD", func(t *testing.T) {
		outcome := run(t, failedPlan(rejected(notAnInteger), crdStep(bundleReference)), integerCRD(), widget("first", "{}", nanoseconds))
		if f := only(t, outcome, idUndecided, finding.Critical, "contains "+nanoseconds); strings.Contains(f.Remedy.String(), "resources.yaml") {
			t.Errorf("asks for what it has: %s", f.Remedy)
		}
	})
	t.Run("only the Subscription", func(t *testing.T) {
		outcome := run(t, midUpdate(condition("InstallPlanFailed", "InstallComponentFailed", rejected(notAnInteger), yesterday)))
		only(t, outcome, idUndecided, finding.Critical, "oc get installplan.operators.coreos.com install-a -n shop")
	})
	t.Run("a webhook converts the version that was collected", func(t *testing.T) {
		converted := widgetCRD(anyOwner, "{type: number}") + "  conversion: {strategy: Webhook}\n"
		older := strings.Replace(widget("first", "{}", "1.5"), "example.com/v1", "example.com/v1beta1", 1)
		only(t, run(t, gatherOf("4.16.14"), blocked(notAnInteger, integerCRD()), converted, older), idUndecided, finding.Critical, "oc get widgets.v1.example.com")
	})
}
