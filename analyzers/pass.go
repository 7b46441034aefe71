package analyzers

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mgtriage/cluster"
	"mgtriage/cluster/host"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// Pass is one check's run on one cluster.
type Pass struct {
	*graph.Graph
	// Outcome is set only for a check that runs last.
	Outcome
	// Patterns are all the patterns that were counted in the logs.
	Patterns []*graph.LogPattern

	check      *Analyzer
	incident   graph.Window
	diagnoses  []Diagnosis
	reports    []*Report
	notChecked []finding.NotChecked
	notes      []string
	superseded bool
	hadData    bool
	failure    string
}

// Outcome is what the other checks found.
type Outcome struct {
	// Unhealthy holds the subjects of their warnings and critical findings, sorted.
	Unhealthy []graph.Ref
	// Errors holds the messages that those findings rest on, by their first subject.
	Errors map[graph.Ref][]string
	// Reported holds the IDs of those that made a finding.
	Reported []string

	quoted []graph.Evidence
}

// IsUnhealthy reports whether an object is among the Unhealthy ones.
func (o Outcome) IsUnhealthy(ref graph.Ref) bool {
	_, found := slices.BinarySearchFunc(o.Unhealthy, ref, graph.Ref.Compare)
	return found
}

// Report records a finding.
func (p *Pass) Report(diagnosis Diagnosis) {
	p.diagnoses = append(p.diagnoses, diagnosis)
}

// Amend lets a function change each diagnosis that was reported so far, unless its problem has ended.
func (p *Pass) Amend(amend func(*Pass, *Diagnosis)) {
	for i := range p.diagnoses {
		if d := &p.diagnoses[i]; !d.Recovered {
			d.Title, d.Summary = cmp.Or(d.Title, p.check.Title), cmp.Or(d.Summary, p.check.Explanation)
			amend(p, d)
		}
	}
}

// Superseded records that the check saw a problem and leaves it to a more specific check, so that it does not count as passed.
func (p *Pass) Superseded() { p.superseded = true }

// NotChecked records that the check, or a part of it, lacks data, and the command that collects it.
func (p *Pass) NotChecked(reason, collect string) {
	p.notChecked = append(p.notChecked, finding.NotChecked{ID: p.check.ID, Reason: reason, Collect: collect})
}

// Note records an answer that the user asked for and that is no finding, such as an upgrade path that exists.
func (p *Pass) Note(text string) { p.notes = append(p.notes, prose.OneLine(text)) }

// Lacks is NotChecked for a need that is not met. A sosreport alone is not expected to have the data of a cluster.
func (p *Pass) Lacks(need Need) {
	if host.Alone(p.Graph) {
		p.hadData = false
		return
	}
	need = need.toCollect(p.Graph)
	input := "input"
	if p.Collector.Full {
		input = p.Collector.Name
	}
	unchecked := finding.NotChecked{ID: p.check.ID, Reason: "the " + input + " lacks " + need.Name, Missing: need.Name, Collect: need.collect(p.Graph)}
	if need.failure != nil {
		unchecked.Reason += need.failure(p.Graph)
	}
	// A must-gather holds no PackageManifests, so it cannot replace the command that lists them.
	if kind := need.listed; kind != "" && kind != graph.PackageManifest && unchecked.Collect != mustGather {
		unchecked.Listing = finding.Listing{Client: cluster.Client(p.Graph), Resource: strings.TrimSuffix(kind.Plural()+"."+kind.Group(), ".")}
	}
	p.notChecked = append(p.notChecked, unchecked)
}

// Window is the span of the given length before the gather, unless the user has moved it to an incident.
func (p *Pass) Window(length time.Duration) graph.Window {
	window := p.incident
	switch {
	case !window.From.IsZero():
	case !window.To.IsZero():
		window.From = window.To.Add(-length)
	case !p.Now().IsZero():
		window = graph.Recent(p.Now(), length)
	}
	if p.HasUserWindow() {
		return p.afterInstallation(window)
	}
	return window
}

// HasUserWindow reports whether the user has moved the window to an incident. Problems
// within it are then reported even if the objects have since recovered.
func (p *Pass) HasUserWindow() bool { return p.incident != graph.Window{} }
