package analyzers

import (
	"cmp"
	"strings"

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

// Note records an answer that the user asked for and that is not a finding, such as an upgrade path that exists.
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
