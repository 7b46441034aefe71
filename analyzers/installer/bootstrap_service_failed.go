package installer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/analyzers/finding"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

func bootstrapServiceFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "installer/bootstrap-service-failed",
		Title: "A service on the bootstrap host has failed",
		Explanation: "The bootstrap host's services record each attempt in the installer's log bundle. " +
			"They are restarted until they succeed, so only a failure that no success follows counts.",
		Severity:       finding.Critical,
		Needs:          []analyzers.Need{analyzers.Document(graph.BootstrapService).IfPresent()},
		CausesAnywhere: []string{"installer/install-api-never-up", "installer/install-bootstrap-failed"},
		Run: func(p *analyzers.Pass) {
			for _, document := range p.Documents(graph.BootstrapService) {
				if d, failed := diagnoseService(document); failed {
					p.Report(d)
				}
			}
		},
	}
}

type serviceRecord struct {
	Phase        string `json:"phase"`
	Stage        string `json:"stage"`
	Result       string `json:"result"`
	ErrorMessage string `json:"errorMessage"`
}

func diagnoseService(document *graph.Document) (analyzers.Diagnosis, bool) {
	records, _ := graph.Decode[[]serviceRecord](document)
	// first and last bound the failures of the last attempt that ended; the first names the stage.
	first, last := -1, -1
	for i, record := range slices.Backward(records) {
		if last < 0 && record.Phase == "service end" {
			last = i
		}
		if last >= 0 && record.Result != "failure" {
			break
		}
		if last >= 0 {
			first = i
		}
	}
	if first < 0 {
		return analyzers.Diagnosis{}, false
	}
	unit, field := strings.TrimSuffix(document.Name, ".json"), "result"
	if records[first].ErrorMessage != "" {
		field = "errorMessage"
	}
	d := analyzers.Diagnosis{
		Key:      unit,
		Title:    fmt.Sprintf("Service %s failed on the bootstrap host", unit),
		Summary:  "Its last attempt ended in failure, and the installation cannot go on without it.",
		Remedy:   fmt.Sprintf("Resolve the error, which the bundle's bootstrap/journals/%s.log has in full, then install again.", unit),
		Confirm:  shell.Command("journalctl -b -u %s", unit+".service"),
		Evidence: []graph.Evidence{document.Evidence(strconv.Itoa(first), field).Noting("The last failure of " + unit)},
	}
	if stage := records[first].Stage; stage != "" {
		d.Title += " at stage " + stage
	}
	if unit == "release-image" {
		d.Remedy = "See that the bootstrap host can reach the release's registry or its mirror, and that the pull secret and the trust bundle cover it. Then install again."
	}
	if last < len(records)-1 {
		d.Suspected = true
		d.Summary += " Another attempt was under way when the logs were gathered."
	}
	return d, true
}
