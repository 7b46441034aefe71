package finding

// SchemaVersion is the version of the JSON report format.
const SchemaVersion = 1

// Result is the outcome of one run.
type Result struct {
	SchemaVersion int       `json:"schemaVersion"`
	Problems      []Problem `json:"problems"`
	Clusters      []Cluster `json:"clusters"`
	Anonymized    bool      `json:"anonymized,omitempty"`
}

// Problem is a file that could not be read, or a check that failed to run.
type Problem struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

// Cluster is the outcome for one cluster at one time.
type Cluster struct {
	Identity
	// Findings is flat and most important first, with each cause directly before its symptoms.
	Findings   []Finding    `json:"findings"`
	NotChecked []NotChecked `json:"notChecked"`
	// Passed lists the IDs of the checks that had their data and found nothing.
	Passed []string `json:"passed"`
	// Superseded lists the IDs of the checks that saw a problem and left it to a more specific check.
	Superseded []string `json:"superseded,omitempty"`
	// Only and Ignored are the IDs, areas or patterns with which the user selected the checks.
	Only    []string `json:"only,omitempty"`
	Ignored []string `json:"ignored,omitempty"`
	// OutsideWindow counts the present faults that the time window chosen by the user excludes.
	OutsideWindow int `json:"findingsOutsideWindow,omitempty"`
	// Notes qualify the analysis as a whole, such as logs that do not cover the chosen window.
	Notes     []string   `json:"notes,omitempty"`
	Readiness *Readiness `json:"updateReadiness,omitempty"`
	// Hidden counts the findings that a filter took out of a saved report.
	Hidden int `json:"hiddenFindings,omitempty"`
	// Case is what the engineer has concluded. The order and the links of the findings already follow its marks.
	Case Case `json:"case,omitzero"`
	// Inventory is nil in an anonymized report.
	Inventory *Inventory `json:"inventory,omitempty"`
}

// NotChecked is a check, or a part of one, for which the input has no data.
type NotChecked struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
	// Missing names the data, such as "Pods", if its absence is the only reason.
	Missing string `json:"missing,omitempty"`
	// Collect is the command that collects what is missing.
	Collect string `json:"collect"`
	// Listing is set if Collect only lists a resource that a must-gather also holds, so that a report can combine such commands.
	Listing Listing `json:"-"`
}

// Listing is a resource, such as "machines.machine.openshift.io", and the client that lists it.
type Listing struct{ Client, Resource string }

// MustGatherCommand collects a must-gather.
const MustGatherCommand = "oc adm must-gather"

// Findings lists the findings of all clusters.
func (r Result) Findings() (findings []Finding) {
	for _, cluster := range r.Clusters {
		findings = append(findings, cluster.Findings...)
	}
	return findings
}
