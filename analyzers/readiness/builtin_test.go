package readiness

import (
	"bytes"
	"testing"

	"github.com/blang/semver/v4"
	"go.yaml.in/yaml/v3"

	"mgtriage/analyzers"
	"mgtriage/analyzers/checktest"
	. "mgtriage/analyzers/checktest/releasetest" //nolint:staticcheck // The builders read as the scenarios' own words.
	"mgtriage/cluster/release"
	"mgtriage/finding"
)

func TestEveryBuiltInRiskIsDescribed(t *testing.T) {
	decoder := yaml.NewDecoder(bytes.NewReader(risksYAML))
	decoder.KnownFields(true)
	var described struct {
		Shared []yaml.Node
		Risks  map[string]riskDetail
	}
	if err := decoder.Decode(&described); err != nil {
		t.Fatal(err)
	}
	for _, risk := range builtInRisks().Risks {
		riskDetail := described.Risks[risk.Name]
		delete(described.Risks, risk.Name)
		for _, path := range risk.Updates {
			if _, err := semver.ParseRange(path.From); err != nil {
				t.Errorf("%s: %v", risk.Name, err)
			}
			if risk.Name != "" && (riskDetail.Effect == "" || path.Conditional && riskDetail.When == nil) {
				t.Errorf("risks.yaml lacks the effect or the conditions of %s", risk.Name)
			}
		}
	}
	for name := range described.Risks {
		t.Errorf("%s is described, but not declared", name)
	}
}

func TestBuiltInRisks(t *testing.T) {
	const risk = "Risk VSphereStorageMountIssues"
	to := func(target string, objects ...string) *finding.Readiness {
		return assess(t, target, checktest.Objects(append(objects, At("4.18.10"))...))
	}
	expect(t, to("4.19.0", Platform("VSphere")), risk, finding.NoGo, "vSAN", "fixed in 4.19.", "https://")
	expect(t, to("4.19", Platform("VSphere")), risk, finding.Caution, "between 4.19.0 and")
	expect(t, to("4.19.0", Platform("AWS")), "Risks ruled out", finding.Go, "VSphereStorageMountIssues")
	expect(t, to("4.19.0"), risk, finding.Unknown, "lacks the Infrastructure")
	expect(t, to("4.19.0"), "Declared risks", finding.Go, builtInRisks().Date)
	expect(t, to("4.19.999"), "Declared risks", finding.Unknown, "4.19.999 is newer than the built-in data", "cincinnati-graph-data")
	expect(t, to("9.0"), "Declared risks", finding.Unknown, "9.0 is newer than the built-in data")

	recommending := Cluster{History: "4.18.10", Status: "availableUpdates: [{version: 4.19.0}]"}
	expect(t, assess(t, "4.19.0", checktest.Objects(recommending.YAML(), Platform("VSphere"))), risk, finding.Caution, "whether it still does")

	given := checktest.Objects(At("4.18.10"), Platform("VSphere")).With("blocked-edges/other.yaml", "to: 4.17.1\nfrom: .*")
	expect(t, assess(t, "4.19.0", given), "Declared risks", finding.Go, "This copy")
}

func TestBuiltInRiskOfIPsec(t *testing.T) {
	with := func(config string) *finding.Readiness {
		return assess(t, "4.15.40", checktest.Objects(At("4.14.30"),
			"{apiVersion: config.openshift.io/v1, kind: Network, metadata: {name: cluster}, status: {networkType: OVNKubernetes}}",
			"{apiVersion: operator.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {defaultNetwork: {ovnKubernetesConfig: "+config+"}}}"))
	}
	expect(t, with("{ipsecConfig: {}}"), "Risk OVNIPsecConnectivity", finding.NoGo)
	expect(t, with("{ipsecConfig: {mode: Disabled}}"), "Risks ruled out", finding.Go, "OVNIPsecConnectivity")
	expect(t, with("{mtu: 1400}"), "Risks ruled out", finding.Go, "OVNIPsecConnectivity")
}

func TestWhichBugsTheTargetFixes(t *testing.T) {
	g := checktest.Objects(At("4.16.9")).Graph(t)
	fixes := []release.Fix{{Release: "4.16.30", ID: "TEST-2"}, {Release: "4.17.12"}}
	checks := []analyzers.Analyzer{{ID: "bug/widget", Bug: &release.Bug{ID: "TEST-1", FixedIn: fixes}}}
	result := finding.Cluster{Findings: []finding.Finding{{
		ID: "bug/widget", Title: "The widget has stopped", Severity: finding.Critical, Confidence: finding.Proven, Evidence: []finding.Evidence{{}},
	}}}
	for _, test := range []struct {
		target, gate, says string
		verdict, critical  finding.Verdict
	}{
		{"4.16.31", "Fixes TEST-2", "4.16.31 fixes this finding: The widget has stopped", finding.Go, finding.Caution},
		{"4.17", "Fixes TEST-2", "4.17.12 and later 4.17 releases fix", finding.Go, finding.Caution},
		{"4.17.5", "Does not fix TEST-2", "has the fix is 4.17.12", finding.Caution, finding.NoGo},
	} {
		readiness, _ := Assess(g, test.target, checks, result, nil)
		expect(t, readiness, test.gate, test.verdict, test.says)
		expect(t, readiness, "Critical findings", test.critical)
	}
}
