package olm

import (
	"fmt"
	"strings"
	"testing"

	"mgtriage/analyzers/checktest"
	"mgtriage/finding"
)

const idNoEdge = "olm/no-upgrade-edge"

// channelOf is a file-based catalog's channel of widgets, with its bundles. An entry is a version and then its edges.
func channelOf(name string, entries ...string) string {
	channel, bundles := fmt.Sprintf("schema: olm.channel\npackage: widgets\nname: %s\nentries:\n", name), ""
	for _, entry := range entries {
		version, edges, _ := strings.Cut(entry, " ")
		channel += fmt.Sprintf("- name: widgets.v%s\n  %s\n", version, strings.ReplaceAll(edges, "; ", "\n  "))
		bundles += fmt.Sprintf("---\nschema: olm.bundle\npackage: widgets\nname: widgets.v%[1]s\nproperties:\n- {type: "+
			"olm.maxOpenShiftVersion, value: 4.16}\n- {type: olm.package, value: {version: %[1]s}}\n", version)
	}
	return channel + bundles
}

func restingOn(version string) string {
	return subscribed("widgets", settledOn("widgets.v"+version)) + "---\n" + installedCSV("widgets.v"+version, version)
}

func runWithCatalogs(t *testing.T, objects string, catalogs ...string) checktest.Outcome {
	t.Helper()
	files := checktest.Objects(objects)
	for i, catalog := range catalogs {
		files.With(fmt.Sprintf("catalog-%d/widgets.yaml", i), catalog)
	}
	return checktest.Run(t, files, Checks()...)
}

func wantNote(t *testing.T, outcome checktest.Outcome, phrase string) {
	t.Helper()
	outcome.Quiet()
	if notes := strings.Join(outcome.Notes, "\n"); !strings.Contains(notes, phrase) {
		t.Errorf("the notes do not say %q: %s", phrase, notes)
	}
}

func TestNoEdgeIsProvenByTheCatalog(t *testing.T) {
	for name, c := range map[string]struct {
		installed string
		entries   []string
		says      []string
	}{
		"no edges":             {"1.0.0", []string{"1.0.1"}, []string{"skipRange: '>=1.0.0 <1.0.1'", "assumes that CatalogSource shop/team serves", "2102344"}},
		"a range that is high": {"1.0.0", []string{"1.2.0 skipRange: '>=1.1.0 <1.2.0'"}, []string{`">=1.1.0 <1.2.0" of widgets.v1.2.0 does not include it`}},
		"only a skipped entry": {"1.0.0", []string{"1.1.0 replaces: widgets.v1.0.0", "1.2.0 skips: [widgets.v1.1.0]"},
			[]string{"widgets.v1.1.0 has an edge", "OLM v1 would"}},
		"an invalid range": {"1.0.0", []string{"1.1.0 skipRange: '>=1.0 <1.1'"}, []string{`">=1.0 <1.1" of widgets.v1.1.0 is invalid`}},
		"a pre-release":    {"4.10.0-202206010417", []string{"4.11.0 skipRange: '>=4.10.0 <4.11.0'"}, []string{`">=4.10.0 <4.11.0"`, "pre-release", "4.10.0-0"}},
		"a rebuild":        {"1.0.0", []string{"1.0.0+2"}, []string{"skips: [widgets.v1.0.0]"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := only(t, runWithCatalogs(t, restingOn(c.installed), channelOf("stable", c.entries...)), idNoEdge, finding.Warning, c.says...)
			wantConfidence(t, f, finding.Proven)
		})
	}
	t.Run("concatenated JSON", func(t *testing.T) {
		files := checktest.Objects(restingOn("1.0.0")).With("catalog.json", `{"schema": "olm.package", "name": "widgets"}
{
  "schema": "olm.channel", "package": "widgets", "name": "stable",
  "entries": [{"name": "widgets.v1.0.1"}]
}{"schema": "olm.bundle", "package": "widgets", "name": "widgets.v1.0.1", "properties": [{"type": "olm.package", "value": {"version": "1.0.1"}}]}`)
		only(t, checktest.Run(t, files, Checks()...), idNoEdge, finding.Warning, ">=1.0.0 <1.0.1")
	})
	t.Run("another channel has a path", func(t *testing.T) {
		outcome := runWithCatalogs(t, restingOn("1.0.0"), channelOf("stable", "2.0.0")+"---\n"+channelOf("bridge", "1.5.0 replaces: widgets.v1.0.0"))
		only(t, outcome, idNoEdge, finding.Warning, "channel bridge (to 1.5.0)")
	})
}

func TestAPathIsShownAndIsNoFinding(t *testing.T) {
	for want, entries := range map[string][]string{
		"1.0.1 (skipRange)":                       {"1.0.1 skipRange: '>=1.0.0 <1.0.1'"},
		"1.0.1 (replaces)":                        {"1.0.1 replaces: widgets.v1.0.0"},
		"1.0.1 (skips)":                           {"1.0.1 skips: [widgets.v1.0.0]"},
		"1.1.0 (replaces), then 1.2.0 (replaces)": {"1.1.0 replaces: widgets.v1.0.0", "1.2.0 replaces: widgets.v1.1.0"},
		"stable: 1.2.0 (skipRange).":              {"1.1.0 replaces: widgets.v1.0.0", "1.2.0 replaces: widgets.v1.1.0; skipRange: <=1.2.0"},
		"from there to 1.3.0": {"1.1.0 replaces: widgets.v1.0.0", "1.2.0 replaces: widgets.v1.1.0",
			"1.3.0 replaces: widgets.v1.2.0; skips: [widgets.v1.2.0]"},
	} {
		t.Run(want, func(t *testing.T) {
			wantNote(t, runWithCatalogs(t, restingOn("1.0.0"), channelOf("stable", entries...)), want)
		})
	}
	t.Run("no channel is every channel", func(t *testing.T) {
		anyChannel := strings.Replace(restingOn("1.0.0"), "  channel: stable\n", "", 1)
		wantNote(t, runWithCatalogs(t, anyChannel, channelOf("alpha", "2.0.0")+"---\n"+channelOf("beta", "1.5.0 replaces: widgets.v1.0.0")), "channel beta")
	})
}

func TestNoEdgeStaysSilent(t *testing.T) {
	t.Run("installed is the head", func(t *testing.T) { runWithCatalogs(t, restingOn("1.0.1"), channelOf("stable", "1.0.1")).Quiet() })
	t.Run("newer only in another channel", func(t *testing.T) {
		runWithCatalogs(t, restingOn("1.0.0"), channelOf("stable", "1.0.0")+"---\n"+channelOf("fast", "2.0.0")).Quiet()
	})
	t.Run("a CSV without a Subscription", func(t *testing.T) {
		runWithCatalogs(t, installedCSV("widgets.v1.0.0", "1.0.0")+"---\n"+installedCSV("packageserver", "0.19.0"), channelOf("stable", "1.0.1")).Quiet()
	})
	t.Run("a default gather", func(t *testing.T) {
		outcome := run(t, restingOn("1.0.0"))
		outcome.Quiet()
		outcome.Unknown(idNoEdge, "oc get packagemanifests -n shop -o yaml")
	})
	t.Run("the installed version is unknown", func(t *testing.T) {
		outcome := runWithCatalogs(t, subscribed("widgets", settledOn("widgets.v1.0.0")), channelOf("stable", "1.0.1 skipRange: <1.0.1"))
		outcome.Quiet()
		outcome.Unknown(idNoEdge, "widgets.v1.0.0")
	})
}

func TestAnotherFindingComesBeforeNoEdge(t *testing.T) {
	stranding := channelOf("stable", "3.0.0")
	only(t, runWithCatalogs(t, subscribed("widgets", updating, conditions, condition("InstallPlanPending", "RequiresApproval", "", yesterday)),
		stranding), "olm/installplan-awaiting-approval", finding.Info)
	only(t, runWithCatalogs(t, subscribed("widgets", updating)+"---\n"+failedPlan(invalidCSV), stranding), "olm/installplan-failed",
		finding.Critical)
	only(t, runWithCatalogs(t, restingOn("1.0.0")+"---\n"+catalogSource("TRANSIENT_FAILURE"), stranding), "olm/catalog-unreachable", finding.Warning)
	only(t, runWithCatalogs(t, restingOn("4.0.0"), stranding), "olm/catalog-behind", finding.Info, "ends at 3.0.0")
	only(t, runWithCatalogs(t, restingOn("1.0.0"), channelOf("fast", "3.0.0")), "olm/package-or-channel-not-found", finding.Warning, "channels: fast.")
	for says, entries := range map[string][]string{
		"2 heads": {"1.0.0", "1.1.0 skipRange: '>=1.0.0 <1.1.0'"},
		"no head": {"1.0.0 replaces: widgets.v1.1.0", "1.1.0 replaces: widgets.v1.0.0"},
		"cycle":   {"1.0.0 replaces: widgets.v1.1.0", "1.1.0 replaces: widgets.v1.0.0", "1.2.0 replaces: widgets.v1.1.0"},
	} {
		only(t, runWithCatalogs(t, restingOn("1.0.0"), channelOf("stable", entries...)), "olm/channel-broken", finding.Warning, says)
	}
}

func TestSeveralCatalogsOfOnePackage(t *testing.T) {
	only(t, runWithCatalogs(t, restingOn("1.0.0"), channelOf("stable", "1.0.1"), channelOf("stable", "1.0.2")), idNoEdge, finding.Warning,
		"2 catalogs contain the channel")

	outcome := runWithCatalogs(t, restingOn("1.0.0")+"---\n"+catalogSource("READY"), channelOf("stable", "1.0.1"),
		channelOf("stable", "1.0.2 replaces: widgets.v1.0.0"))
	outcome.Quiet()
	outcome.Unknown(idNoEdge, "opm render registry.example.com/catalog:v1")
}

func TestPackageManifest(t *testing.T) {
	manifest := func(source, version, skipRange string) string {
		return object("PackageManifest", "widgets", fmt.Sprintf(`status:
  catalogSource: %s
  catalogSourceNamespace: shop
  packageName: widgets
  channels:
  - name: stable
    currentCSV: widgets.v%[2]s
    currentCSVDesc: {version: %[2]s, annotations: {olm.skipRange: %[3]q}}
    entries: [{name: widgets.v%[2]s, version: %[2]s}]`, source, version, skipRange))
	}
	with := func(manifests ...string) checktest.Outcome {
		return run(t, restingOn("1.0.0"), strings.ReplaceAll(strings.Join(manifests, "---\n"), "operators.coreos.com/v1alpha1", "packages.operators.coreos.com/v1"))
	}
	f := only(t, with(manifest("community", "1.0.0", ""), manifest("team", "1.0.1", "")), idNoEdge, finding.Warning, "only entry", ">=1.0.0 <1.0.1", "opm render")
	wantConfidence(t, f, finding.Suspected)
	with(manifest("community", "2.0.0", ""), manifest("team", "1.0.0", "")).Quiet()
	with(manifest("community", "2.0.0", "")).Unknown(idNoEdge, "packagemanifests")
	wantNote(t, with(manifest("team", "1.0.1", ">=1.0.0 <1.0.1")), "1.0.1 (skipRange)")
	only(t, with(manifest("team", "0.9.0", "")), "olm/catalog-behind", finding.Info)
}
