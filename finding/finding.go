// Package finding holds the result of an analysis. Its JSON form is the documented report format.
package finding

import (
	"strconv"
	"strings"
	"time"
)

// Severity says how urgent a finding is.
type Severity string

// The severities.
const (
	// Critical means that something is down or blocked now.
	Critical Severity = "critical"
	// Warning means that something needs attention.
	Warning Severity = "warning"
	// Info is context.
	Info Severity = "info"
)

// Rank grows with urgency. It is 0 for text that is no severity.
func (s Severity) Rank() int {
	switch s {
	case Critical:
		return 3
	case Warning:
		return 2
	case Info:
		return 1
	}
	return 0
}

// Confidence says whether the input proves a finding or only points to it.
type Confidence string

// The confidences.
const (
	Proven    Confidence = "proven"
	Suspected Confidence = "suspected"
)

// Finding is one thing that is wrong, or worth knowing. All of its text is plain, never markup.
type Finding struct {
	ID string `json:"id"`
	// Fingerprint stays the same from one gather of a cluster to the next.
	Fingerprint string `json:"fingerprint"`
	// CausedBy is the fingerprint of the finding that explains this one.
	CausedBy string `json:"causedBy"`
	// CausedVia is the reason for that link.
	CausedVia  Link        `json:"causedVia,omitempty"`
	Severity   Severity    `json:"severity"`
	Confidence Confidence  `json:"confidence"`
	Title      string      `json:"title"`
	Summary    string      `json:"summary"`
	Remedy     Remedy      `json:"remedy"`
	References []Reference `json:"references"`
	Subjects   []Subject   `json:"subjects"`
	Evidence   []Evidence  `json:"evidence"`
	// Confirm is a command that shows the same on the live cluster.
	Confirm string `json:"confirm,omitempty"`
	// Since is when the problem began, if the input tells.
	Since time.Time `json:"since,omitzero"`
	// Recovered is set for a problem that ended before the data was collected. Until is when it was last seen.
	Recovered bool      `json:"recovered,omitempty"`
	Until     time.Time `json:"until,omitzero"`
	// FixedIn is the nearest release that fixes a known bug: of OpenShift, or of the operator that has the bug.
	FixedIn string `json:"fixedIn,omitempty"`
	Table   *Table `json:"table,omitempty"`

	// Component is the part of the platform, or the layered product, that the finding is about.
	Component string `json:"-"`
	// Outage says what users cannot do, if the finding shows that its component is down.
	Outage string `json:"-"`
	// Unexplained is set if the summary says that the cause was not found.
	Unexplained bool `json:"-"`
	// Reach is the sentence of the summary that says what the symptoms affect.
	Reach string `json:"-"`
}

// Subject is an object that a finding is about.
type Subject struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// Evidence is a place in the input and the text that stands there.
type Evidence struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Excerpt string `json:"excerpt"`
	// Note says in our words what the place shows.
	Note string `json:"note,omitempty"`
}

// Table holds details that read best in columns.
type Table struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}

// Cause returns the finding that explains this one, if it is in the list.
func (f Finding) Cause(findings []Finding) (Finding, bool) {
	for _, other := range findings {
		if f.CausedBy != "" && other.Fingerprint == f.CausedBy {
			return other, true
		}
	}
	return Finding{}, false
}

// Area is the part of the check's ID before the slash.
func (f Finding) Area() string {
	area, _, _ := strings.Cut(f.ID, "/")
	return area
}

// Location is "file:line", or the file alone if the line is not known.
func (e Evidence) Location() string {
	if e.Line == 0 {
		return e.File
	}
	return e.File + ":" + strconv.Itoa(e.Line)
}

// IsPresentFault reports whether the finding is a warning or a critical finding that has not ended.
func (f Finding) IsPresentFault() bool { return f.Severity != Info && !f.Recovered }

// Path is "namespace/name", or the name alone for a cluster-scoped object.
func (s Subject) Path() string { return strings.TrimPrefix(s.Namespace+"/"+s.Name, "/") }

// String is the subject as it reads in a sentence: "Deployment shop/web".
func (s Subject) String() string { return s.Kind + " " + s.Path() }
