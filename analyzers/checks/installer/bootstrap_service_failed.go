package installer

import (
	"slices"
	"strconv"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

// persistentFailures is the number of failures after which another attempt is unlikely to succeed.
const persistentFailures = 3

func bootstrapServiceFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "installer/bootstrap-service-failed",
		Title:       "A service on the bootstrap host has failed",
		Explanation: "The installation cannot continue until the service succeeds, and no later attempt in the bootstrap logs did.",
		Remedy:      "The service's journal, in the bootstrap/journals directory of the bootstrap logs, has the full error. Correct it and install again.",
		Severity:    finding.Critical,
		Role:        analyzers.Symptom,
		Needs:       []analyzers.Need{analyzers.Document(graph.BootstrapService).IfPresent()},
		Run: func(pass *analyzers.Pass) {
			for _, document := range pass.Documents(graph.BootstrapService) {
				checkService(pass, document)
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

// unresolvedFailures returns the positions of the failures that are not followed by a success of the same stage or of the service.
// A stage that retries by itself, such as the pull of the release image, does not end its service.
func unresolvedFailures(records []serviceRecord) []int {
	var failures []int
	for i, record := range records {
		switch {
		case record.Result == "success":
			failures = slices.DeleteFunc(failures, func(at int) bool {
				return record.Phase == "service end" || record.Stage != "" && record.Stage == records[at].Stage
			})
		// The end of the service repeats the failure of its last stage.
		case record.Result == "failure" && (i == 0 || records[i-1].Result != "failure" || record.Stage != ""):
			failures = append(failures, i)
		}
	}
	return failures
}

func checkService(pass *analyzers.Pass, document *graph.Document) {
	records, _ := graph.Decode[[]serviceRecord](document)
	failures := unresolvedFailures(records)
	if len(failures) == 0 {
		return
	}
	last := failures[len(failures)-1]
	unit, field := strings.TrimSuffix(document.Name, ".json"), "result"
	if records[last].ErrorMessage != "" {
		field = "errorMessage"
	}
	d := analyzers.Diagnosis{
		Key:      unit,
		Title:    "Service " + unit + " failed on the bootstrap host",
		Confirm:  shell.Command("journalctl -b -u %s", unit+".service"),
		Evidence: []graph.Evidence{document.Evidence(strconv.Itoa(last), field).Noting("The last failure of " + unit)},
	}
	if stage := records[last].Stage; stage != "" {
		d.Title += " at stage " + stage
	}
	if message := records[last].ErrorMessage; failure.Read(pass.Graph, message).Class != nil {
		d.Error = message
	}
	if unit == "release-image" || unit == "node-image-pull" {
		d.Remedy = "Make sure that the bootstrap host can reach the release registry or its mirror, that the pull secret has credentials for it, " +
			"and that the host trusts its certificate. Then install again."
	}
	if records[len(records)-1].Result != "failure" {
		d.Suspected = len(failures) < persistentFailures
		d.Summary = "The installation cannot continue until the service succeeds. Another attempt was in progress when the logs were collected."
	}
	reportFailure(pass, d)
}
