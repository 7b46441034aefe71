package report

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/shell"
	"mgtriage/report/diff"
)

func fault(name string, severity finding.Severity, cause string) finding.Finding {
	return finding.Finding{
		ID: "area/" + name, Fingerprint: name, CausedBy: cause, Severity: severity, Confidence: finding.Proven,
		Title: "Title of " + name + " here", Summary: "Summary of " + name + ".",
		Remedy:   finding.Remedy{Advice: "Repair " + name + ".", Commands: []string{"oc repair " + name}},
		Evidence: []finding.Evidence{{File: name + ".yaml", Line: 7, Excerpt: "proof of " + name}},
		Confirm:  "oc describe " + name,
	}
}

func resultOf(findings ...finding.Finding) finding.Result {
	identity := finding.Identity{ID: "id-1", Distribution: "OpenShift", Version: "4.16.3",
		CollectedAt: "2026-03-04T12:00:00Z", Collector: "must-gather", Objects: 9, Complete: true}
	return finding.Result{SchemaVersion: 1, Clusters: []finding.Cluster{{Identity: identity, Findings: findings, Passed: []string{"etcd/slow"}}}}
}

func render(t rapid.TB, result finding.Result, options Options) string {
	t.Helper()
	text, err := Render(result, options)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func wantParts(t rapid.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
			t.Errorf("%q: want present = %v in\n%s", part, !absent, text)
		}
	}
}

func documentFormats() []Format { return []Format{Markdown, Jira, Text} }

func TestFirstTenLinesSayWhichClusterWhatIsWrongAndWhatToDo(t *testing.T) {
	result := resultOf(fault("cause", finding.Warning, ""), fault("symptom", finding.Critical, "cause"))
	for _, format := range documentFormats() {
		text := render(t, result, Options{Format: format})
		wantParts(t, strings.Join(strings.Split(text, "\n")[:10], "\n"), "4.16.3", "id-1", "1 critical finding and 1 warning", "Title of cause", "Repair cause.")
		wantParts(t, text, "cause.yaml:7", "proof of cause", "oc repair cause", "oc describe cause", "oc describe symptom", "!Summary of symptom")
		wantParts(t, render(t, result, Options{Format: format, Verbose: true}), "Summary of symptom", "etcd/slow")
	}
}

func TestPartialDataNeverReadsAsHealthy(t *testing.T) {
	wantParts(t, render(t, resultOf(), Options{}), "No fault found", ", intact")
	for name, spoil := range map[string]func(*finding.Cluster){
		"incomplete":     func(c *finding.Cluster) { c.Complete = false },
		"loose files":    func(c *finding.Cluster) { c.TimeInferred = true },
		"undated files":  func(c *finding.Cluster) { c.Collector = "loose files" },
		"ignored":        func(c *finding.Cluster) { c.Ignored = []string{"etcd"} },
		"only":           func(c *finding.Cluster) { c.Only = []string{"etcd"} },
		"filtered":       func(c *finding.Cluster) { c.Hidden = 1 },
		"window":         func(c *finding.Cluster) { c.OutsideWindow = 1 },
		"superseded":     func(c *finding.Cluster) { c.Superseded = []string{"workload/replicas-unavailable"} },
		"nothing ran":    func(c *finding.Cluster) { c.Passed = nil },
		"mostly missing": func(c *finding.Cluster) { c.NotChecked = []finding.NotChecked{{ID: "a/a"}, {ID: "a/b"}} },
	} {
		t.Run(name, func(t *testing.T) {
			result := resultOf()
			spoil(&result.Clusters[0])
			wantParts(t, render(t, result, Options{}), "!No fault found")
		})
	}
}

func TestAProblemLeftToAnotherCheckIsNotCalledUnreported(t *testing.T) {
	result := resultOf()
	result.Clusters[0].Findings = []finding.Finding{fault("approval", finding.Info, "")}
	result.Clusters[0].Superseded = []string{"olm/no-upgrade-edge"}
	wantParts(t, render(t, result, Options{}), "no present fault, but olm/no-upgrade-edge left a possible problem to a more specific check.")
}

func TestRepeatsAndMissingDataAreFolded(t *testing.T) {
	result := resultOf()
	cluster := &result.Clusters[0]
	for i := range 5000 {
		f := fault("pod"+strconv.Itoa(i), finding.Critical, "")
		f.ID = "workload/crash-loop"
		cluster.Findings = append(cluster.Findings, f)
		cluster.NotChecked = append(cluster.NotChecked, finding.NotChecked{ID: f.Fingerprint + "/x", Missing: f.Fingerprint, Collect: "oc adm must-gather"})
	}
	cluster.Findings = append(cluster.Findings, fault("other", finding.Warning, ""))
	text := render(t, result, Options{})
	wantParts(t, text, "and 4979 more findings", "Summary of other", "5000 checks")
	wantParts(t, render(t, result, Options{MaxBytes: 2000}), "Summary of pod0", "!Summary of pod1", "Summary of other")
	if len(text) > 5000 || !strings.HasSuffix(text, "```sh\noc adm must-gather\n```\n") {
		t.Errorf("%d bytes:\n%s", len(text), text)
	}
}

func TestHealthyClusterFitsOneScreen(t *testing.T) {
	result := resultOf()
	for i := range 40 {
		name := strconv.Itoa(i)
		result.Clusters[0].NotChecked = append(result.Clusters[0].NotChecked, finding.NotChecked{ID: name, Reason: name, Collect: name})
	}
	if text := render(t, result, Options{}); strings.Count(text, "\n") > 24 {
		t.Error(text)
	}
}

func TestMissingDataIsOneSentenceAndFewCommands(t *testing.T) {
	result := resultOf()
	cluster := &result.Clusters[0]
	for i, kind := range []graph.Kind{graph.Pod, graph.Pod, "NetworkPolicy.networking.k8s.io", graph.Event, graph.Node} {
		cluster.NotChecked = append(cluster.NotChecked, finding.NotChecked{ID: "a/" + strconv.Itoa(i), Reason: "the input lacks " + kind.Name() + " objects",
			Missing: kind.Name() + " objects", Listing: finding.Listing{Client: "oc", Resource: strings.TrimSuffix(kind.Plural()+"."+kind.Group(), ".")},
			Collect: fmt.Sprintf("oc get %s -A -o yaml > %s.yaml", strings.ToLower(string(kind)), kind.Plural())})
	}
	wantParts(t, render(t, result, Options{}), "- 5 checks did not run because the must-gather lacks Pod objects, NetworkPolicy objects, Event objects and other",
		"\nfor kind in pods networkpolicies.networking.k8s.io events nodes; do oc get $kind -A -o yaml > $kind.yaml; done\n")
	cluster.NotChecked = append(cluster.NotChecked, finding.NotChecked{ID: "b/c", Reason: "etcd gave no answer", Collect: finding.MustGatherCommand})
	wantParts(t, render(t, result, Options{}), "- b/c: etcd gave no answer\n", "```sh\noc adm must-gather\n```")
	wantParts(t, render(t, result, Options{Verbose: true}), "a/0 and a/1: the input lacks Pod objects", "oc get node -A")
}

func TestDocumentsAloneShowNoCluster(t *testing.T) {
	result := finding.Result{Clusters: []finding.Cluster{{Identity: finding.Identity{Collector: "loose files", Complete: true}}}}
	wantParts(t, render(t, result, Options{Format: Text}), "no objects of a cluster", "Verdict: Unknown.", "together with a must-gather")
	result.Clusters[0].Passed = []string{"installer/a"}
	result.Clusters[0].NotChecked = []finding.NotChecked{{ID: "installer/b", Reason: "the install failed with an unknown error"}}
	wantParts(t, render(t, result, Options{Format: Text}), "No known fault matches", "Next step: Review", "unknown error", "!must-gather")
}

func TestHeaderTellsOfUnreadFiles(t *testing.T) {
	result := resultOf()
	result.Problems = []finding.Problem{{File: "a.yaml", Message: "not YAML"}}
	wantParts(t, render(t, result, Options{}), "9 objects; 1 problem occurred", "!No fault found")
}

func TestSymptomsShareALink(t *testing.T) {
	a, b := fault("a", finding.Warning, "cause"), fault("b", finding.Warning, "cause")
	a.References = []finding.Reference{{Title: "Runbook", URL: "https://example.com/runbook"}}
	b.References = a.References
	if text := render(t, resultOf(fault("cause", finding.Critical, ""), a, b), Options{}); strings.Count(text, "example.com/runbook") != 1 {
		t.Error(text)
	}
}

func TestAMessageIsQuotedOnce(t *testing.T) {
	f, message := fault("a", finding.Critical, ""), strings.Repeat("message", 20)
	f.Evidence = []finding.Evidence{
		{File: "a", Excerpt: message, Note: "one"}, {File: "b", Excerpt: message, Note: "two"}, {File: "c", Excerpt: message, Note: "two"},
	}
	text := render(t, resultOf(f), Options{})
	if wantParts(t, text, "two, in `b` (same message)", "and 1 more location"); strings.Count(text, message) != 1 {
		t.Error(text)
	}
}

func TestFiltersKeepTheVerdictAndTheCause(t *testing.T) {
	result := resultOf(fault("cause", finding.Warning, ""), fault("symptom", finding.Critical, "cause"), fault("lesser", finding.Warning, ""))
	wantParts(t, render(t, result, Options{MinSeverity: finding.Critical}), "2 warnings", "A filter hides 1 finding", "Title of cause", "!Title of lesser")
	wantParts(t, render(t, result, Options{MinSeverity: finding.Critical, Format: JSON}), `"hiddenFindings": 2`, `"causedBy": ""`, `!"warning"`)
	result.Clusters[0].Case = finding.Case{
		Marks: []finding.Mark{{Fingerprint: "lesser", Selected: true}}, Pins: []finding.Pin{{File: "a.log", Line: 3, Excerpt: "token=hush"}},
	}
	wantParts(t, render(t, result, Options{}), "1 critical", "Title of lesser", "!Title of cause", "a.log:3", "!hush")
}

// crowded draws a result in which anything may be long, or costly to escape.
func crowded(t *rapid.T) finding.Result {
	filler := func(label string) string {
		unit := rapid.SampledFrom([]string{"word ", "[*] ", "é", "`\n", `\`}).Draw(t, label)
		return strings.Repeat(unit, rapid.SampledFrom([]int{0, 10, 1000}).Draw(t, "length"))
	}
	result := resultOf(fault("top", finding.Critical, ""))
	cluster := &result.Clusters[0]
	for i := range rapid.IntRange(0, 12).Draw(t, "findings") {
		cluster.Findings = append(cluster.Findings, fault("f"+strconv.Itoa(i), finding.Warning, ""))
	}
	long := filler("text")
	for i := range cluster.Findings {
		f := &cluster.Findings[i]
		f.Title, f.Summary, f.Remedy.Advice = f.Title+" "+long, filler("summary"), "Repair "+f.Fingerprint+". "+long
		f.Evidence = append(f.Evidence, finding.Evidence{File: long, Excerpt: filler("excerpt"), Note: long})
		f.Table = &finding.Table{Columns: []string{"a", long}, Rows: [][]string{{long, long}, {long}}}
	}
	cluster.Notes, result.Problems = []string{long}, []finding.Problem{{File: long, Message: long}}
	cluster.NotChecked = []finding.NotChecked{{ID: "a/b", Reason: long, Collect: long}}
	return result
}

func TestBudgetHoldsAndCountsWhatItDrops(t *testing.T) {
	omission := regexp.MustCompile(`(\d+) findings? (?:was|were) omitted`)
	rapid.Check(t, func(t *rapid.T) {
		result := crowded(t)
		options := Options{
			Format:   rapid.SampledFrom(documentFormats()).Draw(t, "format"),
			MaxBytes: rapid.OneOf(rapid.Just(4000), rapid.IntRange(120, 32_000)).Draw(t, "budget"),
			Verbose:  rapid.Bool().Draw(t, "verbose"),
		}
		text := render(t, result, options)
		if len(text) > options.MaxBytes || !utf8.ValidString(text) {
			t.Fatalf("%d bytes, or invalid:\n%s", len(text), text)
		}
		findings, omitted := result.Clusters[0].Findings, 0
		if match := omission.FindStringSubmatch(text); match != nil {
			omitted, _ = strconv.Atoi(match[1])
		}
		for i, f := range findings {
			shown := strings.Contains(text, f.Evidence[0].Excerpt+"\n") || strings.Contains(text, f.Evidence[0].Excerpt+"`")
			if shown != (i < len(findings)-omitted) {
				t.Fatalf("finding %d of %d: shown = %v with %d omitted in\n%s", i, len(findings), shown, omitted, text)
			}
		}
		if options.MaxBytes >= 4000 {
			wantParts(t, text, "Title of top", "proof of top")
			if advice := findings[0].Remedy.Advice; len(advice) < 1000 {
				wantParts(t, text, "Repair top.")
			}
		}
	})
}

func TestNoBudgetDropsACautionOrPartOfARemedy(t *testing.T) {
	top, lesser, context := fault("top", finding.Critical, ""), fault("lesser", finding.Warning, ""), fault("context", finding.Info, "")
	top.Remedy = finding.Remedy{
		Advice: "Delete the claim. " + strings.Repeat("Take care. ", 150) + "Do this only after a backup.", Cautions: []string{"Do not reboot a node."},
		Commands: append(append([]string{"oc delete it"}, slices.Repeat([]string{"oc wait"}, 20)...), "oc create it"),
	}
	lesser.Remedy.Cautions, context.Remedy.Cautions = []string{"Do not drain a node."}, []string{"Do not edit the pool."}
	result := resultOf(top, lesser, context)
	comparison := diff.Compare(result, result)
	for _, format := range documentFormats() {
		for budget := 400; budget < 4500; budget += 97 {
			options := Options{Format: format, MaxBytes: budget, MinSeverity: finding.Warning}
			text := render(t, result, options)
			wantParts(t, text, "Do not reboot a node.", "Do not drain a node.", "Do not edit the pool.")
			if strings.Contains(text, "Delete the claim") {
				wantParts(t, text, "only after a backup.")
			}
			if strings.Contains(text, "oc delete it") {
				wantParts(t, text, "only after a backup.", "oc create it")
			}
			delta, _ := RenderDiff(comparison, options)
			wantParts(t, string(delta), "Do not reboot a node.", "Do not drain a node.")
		}
	}
}

func TestARecoveredProblemIsNotAPresentFault(t *testing.T) {
	earlier := fault("earlier", finding.Warning, "")
	earlier.Recovered, earlier.Since, earlier.Until = true, time.Date(2026, 3, 4, 2, 0, 0, 0, time.UTC), time.Date(2026, 3, 4, 3, 0, 0, 0, time.UTC)
	wantParts(t, render(t, resultOf(earlier), Options{Format: Text}), "Verdict: No fault is present now. 1 earlier problem had ended",
		"Earlier problem: Title of earlier", "(warning, recovered)", "from 2026-03-04 02:00 UTC to 2026-03-04 03:00 UTC", "!No fault found")
	wantParts(t, render(t, resultOf(earlier, fault("now", finding.Warning, "")), Options{Format: Text}),
		"Verdict: 1 warning. 1 earlier problem", "Main finding: Title of now")
}

func TestBudgetTooSmallForAnyReportIsAnError(t *testing.T) {
	if _, err := Render(resultOf(), Options{MaxBytes: 10}); err == nil {
		t.Error("no error")
	}
}

func TestBudgetDropsTheLeastImportantOfSeveralClusters(t *testing.T) {
	result := resultOf(fault("lesser", finding.Warning, ""))
	result.Clusters = append(result.Clusters, resultOf(fault("worse", finding.Critical, "")).Clusters...)
	wantParts(t, render(t, result, Options{}), "2 clusters", "proof of lesser", "proof of worse")
	wantParts(t, render(t, result, Options{MaxBytes: 1000}), "1 finding was omitted", "!proof of lesser", "proof of worse")
}

func TestCredentialsAreMaskedBeforeTextIsCut(t *testing.T) {
	f := fault("leak", finding.Critical, "")
	for padding := 300; padding < 420; padding += 7 {
		f.Evidence[0].Excerpt = fmt.Sprintf("%shttps://me:hushhushhush@example.com/%s", strings.Repeat("x", padding), strings.Repeat("y", 900))
		for _, format := range Formats() {
			wantParts(t, render(t, resultOf(f), Options{Format: format}), "!hus")
		}
	}
}

func TestACommandThatLostItsQuoteToTheMaskCannotRun(t *testing.T) {
	f := fault("a", finding.Critical, "")
	f.Remedy = finding.Remedy{Advice: "Look.", Commands: []string{shell.Command("oc logs %s", `a password="b`), shell.Command("oc logs %s", "; echo c #")}}
	wantParts(t, render(t, resultOf(f), Options{}), "\n# oc logs 'a password=", "\noc logs '; echo c #'\n")
}

func TestGatherRootIsSaidOnce(t *testing.T) {
	root := "must-gather.local.1/quay-io-release-sha256-" + strings.Repeat("0a", 32) + "/"
	f := fault("a", finding.Critical, "")
	f.Evidence = []finding.Evidence{{File: root + "a.yaml", Line: 1, Excerpt: "a"}, {File: root + "b.yaml", Line: 2, Excerpt: "b"}}
	result := resultOf(f)
	result.Clusters[0].Directory = root
	if text := render(t, result, Options{}); strings.Count(text, root) != 1 || !strings.Contains(text, "`b.yaml:2`") {
		t.Error(text)
	}
}

func TestJSONHasNoNullAndIsNeverCut(t *testing.T) {
	result := resultOf(finding.Finding{Fingerprint: "a", Summary: strings.Repeat("long ", 9000)})
	result.Clusters[0].Passed = nil
	text := render(t, result, Options{Format: JSON, MaxBytes: 100})
	delta, err := RenderDiff(diff.Compare(result, result), Options{Format: JSON})
	if err != nil || !json.Valid([]byte(text)) || len(text) < 45_000 {
		t.Fatalf("error %v, %d bytes", err, len(text))
	}
	wantParts(t, text+string(delta), "!null")
}

func TestReadinessIsListed(t *testing.T) {
	result := resultOf()
	result.Clusters[0].Readiness = &finding.Readiness{Target: "4.17.1", Verdict: finding.NoGo,
		Gates: []finding.Gate{{Name: "Pools", Verdict: finding.NoGo, Detail: "worker is paused."}}}
	wantParts(t, render(t, result, Options{Format: Text}), "Update to 4.17.1: NO-GO", "NO-GO: Pools: worker is paused.")
}

func TestCutEndsAtASensiblePlace(t *testing.T) {
	const message = "cannot sync the pool: error draining node a: error evicting pod b: it would violate the budget"
	if got, want := cutMiddle(message, 75), "cannot sync the pool: error draining node a: … it would violate the budget"; got != want {
		t.Errorf("got %q", got)
	}
	if got, want := condense("a\nb\na\n\na"), "a [3 times]\nb"; got != want {
		t.Errorf("got %q", got)
	}
}
