package catalogue

import (
	"bytes"
	"flag"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mgtriage/analyzers"
	"mgtriage/analyzers/cause"
	"mgtriage/analyzers/checktest"
	"mgtriage/analyzers/signature"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/limit"
	"mgtriage/internal/list"
)

var update = flag.Bool("update", false, "rewrite docs/catalogue.md")

func everyCheck(t testing.TB) []analyzers.Analyzer {
	t.Helper()
	checks, err := With(nil)
	if err != nil {
		t.Fatal(err)
	}
	return checks.Checks
}

func TestChecksAreWellFormed(t *testing.T) {
	checks := everyCheck(t)
	packs, _ := signature.BuiltIn()
	if all := slices.Concat(writtenInGo(), compile(packs, limit.Limit{})); len(all) != len(checks) {
		t.Errorf("%d checks share %d IDs", len(all), len(checks))
	}
	areas := strings.Fields("gather common cluster-version operator olm mco etcd apiserver auth ingress dns network node host workload " +
		"machine certificate storage image monitoring credentials installer suc fleet odf virt resource logs bug acm gitops logging oadp metallb nmstate sriov")
	for _, check := range checks {
		if !slices.Contains(areas, check.Area()) || check.Title == "" || check.Explanation == "" || check.Severity.Rank() == 0 {
			t.Errorf("%s lacks a known area, a title, an explanation or a severity", check.ID)
		}
		if strings.Contains(check.Title, "<") {
			t.Errorf("%s: the title %q needs a fallback", check.ID, check.Title)
		}
	}
	for _, rule := range cause.BuiltIn() {
		for _, pattern := range slices.Concat(rule.Cause, rule.Effect) {
			if !slices.ContainsFunc(checks, func(check analyzers.Analyzer) bool { return cause.Patterns{pattern}.Match(check.ID) }) {
				t.Errorf("a rule names %s, which is no check", pattern)
			}
		}
	}
	for _, pattern := range analyzers.Patterns(checks) {
		if slices.ContainsFunc(pattern.Literals, func(literal string) bool { return len(literal) < graph.ShortestLiteral }) {
			t.Errorf("a literal of %q is too short to be found", pattern.Literals)
		}
	}
}

func TestTheCataloguePageIsCurrent(t *testing.T) {
	const page = "../../docs/catalogue.md"
	var want bytes.Buffer
	if err := WriteMarkdown(&want, everyCheck(t)); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(page, want.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(page); !bytes.Equal(got, want.Bytes()) {
		t.Error("docs/catalogue.md is out of date: run go generate ./analyzers/catalogue")
	}
}

func TestAFurtherPackReplacesABuiltInCheck(t *testing.T) {
	pack := &signature.Pack{File: "own.yaml"}
	packs, _ := signature.BuiltIn()
	own := packs[0].Signatures[0]
	own.Title = "Our own wording"
	pack.Signatures = append(pack.Signatures, own)
	checks, err := With([]*signature.Pack{pack})
	if selected, _ := Select(checks.Checks, []string{own.ID}, nil); err != nil || len(selected) != 1 || selected[0].Title != "Our own wording" {
		t.Errorf("got %v, %v", selected, err)
	}
	if _, err := With([]*signature.Pack{pack, pack}); err == nil || !strings.Contains(err.Error(), "already defined in own.yaml") {
		t.Errorf("two packs with one ID: %v", err)
	}
}

func TestHealthyGathersAreQuiet(t *testing.T) {
	if testing.Short() {
		t.Skip("loads whole gathers")
	}
	for name, want := range map[string][]string{
		"aws-4.8.tar.xz":     {"info cluster-version/no-channel"},
		"vsphere-4.8.tar.xz": {"info cluster-version/no-channel", "warning olm/installplan-failed"},
		"gcp-4.18.tar.xz":    {"info cluster-version/no-channel", "info monitoring/insights-sca-pull-failed"},
	} {
		findings := checktest.RunPaths(t, []string{checktest.Shared(t, name)}, everyCheck(t)...).Findings
		got := list.Map(findings, func(f finding.Finding) string { return string(f.Severity) + " " + f.ID })
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// The lab's index says of each input what was broken, and which object the first finding has to be about.
func TestEachLabInputLeadsWithItsCause(t *testing.T) {
	if testing.Short() {
		t.Skip("loads all inputs of the lab")
	}
	index, err := os.ReadFile(checktest.Shared(t, "../lab/README.md"))
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\| `([\\w-]+)` \\|[^|]*\\| ([^|]*) \\|").FindAllStringSubmatch(string(index), -1)
	if len(rows) == 0 {
		t.Fatal("the index lists no input")
	}
	checks := everyCheck(t)
	for _, row := range rows {
		name, want := row[1], row[2]
		findings := checktest.RunPaths(t, []string{checktest.Shared(t, "../lab/"+name+".tar.gz")}, checks...).Findings
		if want == "nothing" {
			if slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Severity != finding.Info }) {
				t.Errorf("%s is healthy, but gives %q", name, findings[0].Title)
			}
			continue
		}
		isWanted := func(s finding.Subject) bool { return s.Kind+"/"+s.Path() == want }
		if len(findings) == 0 || !slices.ContainsFunc(findings[0].Subjects, isWanted) && !strings.Contains(findings[0].Title, want) {
			t.Errorf("%s: the first finding is not about %s", name, want)
		}
	}
}

// The references beside the real bundles list known issues, and the only links that have been verified.
func TestEveryKnownIssueIsCoveredWithItsReferences(t *testing.T) {
	text, err := os.ReadFile(checktest.Shared(t, "../reference/known-issues.md"))
	// The reference was written before Red Hat moved its Jira.
	text = []byte(strings.ReplaceAll(string(text), "issues.redhat.com", "redhat.atlassian.net"))
	if err != nil {
		t.Fatal(err)
	}
	checks := everyCheck(t)
	issues, _, _ := strings.Cut(string(text), "\n## Declared update risks")
	link := regexp.MustCompile(`(https://\S+) \(([^)]*)\)`)
	for _, issue := range strings.Split(issues, "\n### ")[1:] {
		slug, body, _ := strings.Cut(issue, "\n")
		if slug == "cvo-version-not-in-channel" {
			slug = "cluster-version-no-upgrade-edge"
		}
		at := slices.IndexFunc(checks, func(check analyzers.Analyzer) bool {
			return path.Base(check.ID) == slug || strings.Replace(check.ID, "/", "-", 1) == slug
		})
		if at < 0 {
			t.Errorf("no check for %s", slug)
			continue
		}
		_, references, _ := strings.Cut(body, "- Refs:")
		for _, found := range link.FindAllStringSubmatch(references, -1) {
			given := slices.ContainsFunc(checks[at].References, func(r finding.Reference) bool { return r.URL == found[1] })
			if weak := strings.HasPrefix(found[2], "weak"); given == weak {
				t.Errorf("%s: %s is graded %q, and given is %v", checks[at].ID, found[1], found[2], given)
			}
		}
	}
}
