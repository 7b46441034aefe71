// Package dossier gathers what a report for engineering needs beside the findings. The caller masks it.
package dossier

import (
	"slices"
	"time"

	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/mask/redact"
	"mgtriage/views/status"
	"mgtriage/views/timeline"
)

// Dossier is the background of one cluster's findings.
type Dossier struct {
	Inputs   []Input
	Overview status.Overview
	Update   status.Update
	Config   status.Config
	Timeline []Row
	// Reach says how far back the events and the logs go.
	Reach    string
	Passages []Passage
}

// Row is a row of the condensed timeline.
type Row struct {
	Time               time.Time
	What, Object, Text string
	// Essential is set for a row at which the incident turns, and for one that the engineer added.
	Essential bool
	Subjects  []finding.Subject
}

// Rows words the rows of a timeline, without the findings that are only context.
func Rows(t timeline.Timeline) []Row {
	kept := list.Filter(t.Rows, func(entry timeline.Entry) bool {
		return entry.Problem || entry.Mark != "" || entry.Category != timeline.Finding
	})
	return list.Map(kept, func(entry timeline.Entry) Row {
		entry.Check = ""
		row := Row{Time: entry.Time, What: entry.Label(), Text: entry.Shown(redact.Display) + entry.Suffix(timeline.Zone{}), Subjects: entry.Subjects()}
		row.Essential = entry.Mark != "" || entry.Category == timeline.Note
		if entry.NeedsObjects() {
			row.Object = entry.Objects()
		}
		return row
	})
}

// WithoutFreeText leaves out the parts in which a customer's names cannot be recognized: file names, values of settings, and whole passages.
func (d Dossier) WithoutFreeText() Dossier {
	const hidden = "(not shown)"
	counted := func(names []string) []string {
		if len(names) == 0 {
			return names
		}
		return []string{prose.Count(len(names), "object")}
	}
	d.Passages, d.Config.Settings = nil, slices.Clone(d.Config.Settings)
	d.Inputs = list.Map(d.Inputs, func(input Input) Input {
		return Input{Name: "INPUT", Checksum: input.Checksum, IsDirectory: input.IsDirectory}
	})
	d.Overview.Mirrors, d.Overview.Webhooks, d.Overview.Images = counted(d.Overview.Mirrors), counted(d.Overview.Webhooks), nil
	if d.Overview.Proxy != "" && d.Overview.Proxy != "none" {
		d.Overview.Proxy = "configured"
	}
	for i := range d.Config.Settings {
		d.Config.Settings[i].Value, d.Config.Settings[i].SetBy = hidden, ""
	}
	return d
}

// Mentions returns the objects and the messages of the dossier in the form from which anonymizing learns names.
func (d Dossier) Mentions() finding.Cluster {
	findings := list.Map(d.Timeline, func(row Row) finding.Finding {
		return finding.Finding{Title: row.Object, Summary: row.Text, Subjects: row.Subjects}
	})
	for _, setting := range d.Config.Settings {
		findings = append(findings, finding.Finding{Subjects: []finding.Subject{setting.Object}})
	}
	return finding.Cluster{Findings: findings}
}
