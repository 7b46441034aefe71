package cli

import (
	"bytes"
	"regexp"
	"testing"

	"mgtriage/analyzers/catalogue"
	"mgtriage/analyzers/checktest"
	"mgtriage/engine"
	"mgtriage/report"
	"mgtriage/report/diff"
)

// The credentials in the real bundles were replaced with fakes that hold the word CANARY.
func TestNoReportOfARealBundleHoldsACredential(t *testing.T) {
	canary := regexp.MustCompile(`CANARY|Q0FOQVJZ|NBTkFSW|DQU5BUl`)
	names := []string{"harvester-support-bundle.zip", "insights.tar.gz", "rke2-logs-collector.tar.gz", "troubleshoot.tar.gz"}
	if !testing.Short() {
		names = append(names, "aws-4.8.tar.xz", "vsphere-4.8.tar.xz", "gcp-4.18.tar.xz")
	}
	builtIn, err := catalogue.With(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			analysis, err := engine.Analyze(t.Context(), engine.Input{Paths: []string{checktest.Shared(t, name)}}, engine.Options{Catalogue: builtIn})
			if err != nil {
				t.Fatal(err)
			}
			for _, format := range report.Formats() {
				if text, err := report.Render(analysis.Result, report.Options{Format: format, Verbose: true}); err != nil || canary.Match(text) {
					t.Errorf("%s: error %v, found %q", format, err, canary.Find(text))
				}
			}
			page, err := report.Render(analysis.Result, report.Options{Format: report.HTML, Views: htmlViews(analysis, engine.Window{})})
			if err != nil || canary.Match(page) || len(page) > report.HTML.DefaultMaxBytes() {
				t.Errorf("html: error %v, found %q in %d bytes", err, canary.Find(page), len(page))
			}
			// Masking twice changes nothing, so a saved report does not differ from its bundle.
			saved, _ := report.Render(analysis.Result, report.Options{Format: report.JSON})
			reread, err := diff.ReadSaved(bytes.NewReader(saved))
			if delta := diff.Compare(reread, analysis.Result); err != nil || len(delta.New)+len(delta.Resolved)+len(delta.Unknown)+len(delta.Changes) > 0 {
				t.Errorf("error %v, changes %v", err, delta.Changes)
			}
		})
	}
}
