// Package diff compares two results, as a rule of two gathers of one cluster.
package diff

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers/finding"
	"mgtriage/internal/redact"
)

// Comparison is two results and what differs between them.
type Comparison struct {
	Before, After finding.Result
	Delta
}

// Delta is the documented JSON format of a comparison.
type Delta struct {
	SchemaVersion int     `json:"schemaVersion"`
	New           []Entry `json:"new"`
	Resolved      []Entry `json:"resolved"`
	Persisting    []Entry `json:"persisting"`
	// Unknown has the findings that the second result neither shows nor rules out.
	Unknown []Entry  `json:"unknown"`
	Changes []Change `json:"changes"`
	// Notices say why the comparison may mislead.
	Notices           []string           `json:"notices"`
	DifferentClusters bool               `json:"differentClusters"`
	OldClusters       []finding.Identity `json:"oldClusters"`
	NewClusters       []finding.Identity `json:"newClusters"`
}

// Entry is a finding as the latest result that has it words it.
type Entry struct {
	finding.Finding
	// Cluster is the ID of the finding's cluster, where a result has several.
	Cluster string `json:"cluster,omitempty"`
	// Was is the earlier severity of a finding that persists with another.
	Was finding.Severity `json:"previousSeverity,omitempty"`
	// Reason says why a finding is unknown, and Collect how to find out.
	Reason  string `json:"reason,omitempty"`
	Collect string `json:"collect,omitempty"`
}

// Compare masks both results first, so that a saved report equals the bundle that it came from.
func Compare(before, after finding.Result) Comparison {
	before, after = redact.Result(before), redact.Result(after)
	delta := Delta{SchemaVersion: finding.SchemaVersion, OldClusters: identities(before), NewClusters: identities(after)}
	pairs := pairClusters(before.Clusters, after.Clusters)
	for _, p := range pairs {
		if len(pairs) > 1 {
			p.label = p.id()
		}
		p.anonymized = before.Anonymized || after.Anonymized
		delta.addNotices(p)
		delta.addFindings(p)
		delta.addChanges(p)
	}
	return Comparison{before, after, delta}
}

func identities(result finding.Result) []finding.Identity {
	list := []finding.Identity{}
	for _, cluster := range result.Clusters {
		list = append(list, cluster.Identity)
	}
	return list
}

// pair is a cluster at two times. A side that lacks the cluster is nil.
type pair struct {
	before, after *finding.Cluster
	label         string
	anonymized    bool
}

func (p pair) id() string {
	if p.after != nil {
		return p.after.ID
	}
	return p.before.ID
}

// pairClusters matches by ID. Two single clusters are compared whatever their IDs.
func pairClusters(before, after []finding.Cluster) []pair {
	if len(before) == 1 && len(after) == 1 {
		return []pair{{before: &before[0], after: &after[0]}}
	}
	var pairs []pair
	for i := range after {
		pairs = append(pairs, pair{after: &after[i]})
	}
	for i := range before {
		if at := slices.IndexFunc(pairs, func(p pair) bool { return p.before == nil && p.id() == before[i].ID }); at >= 0 {
			pairs[at].before = &before[i]
		} else {
			pairs = append(pairs, pair{before: &before[i]})
		}
	}
	return pairs
}

func (d *Delta) notice(format string, values ...string) {
	words := make([]any, len(values))
	for i, value := range values {
		words[i] = value
	}
	if notice := fmt.Sprintf(format, words...); !slices.Contains(d.Notices, notice) {
		d.Notices = append(d.Notices, notice)
	}
}

func (d *Delta) addNotices(p pair) {
	switch {
	case p.before == nil:
		d.DifferentClusters = true
		d.notice("The inputs hold different clusters: cluster %s is only in the new one.", p.id())
		return
	case p.after == nil:
		d.DifferentClusters = true
		d.notice("The inputs hold different clusters: cluster %s is only in the old one.", p.id())
		return
	case p.anonymized:
		d.notice("A report is anonymized, so nothing shows that both are of one cluster.")
	case p.before.ID == "" || p.after.ID == "":
		d.notice("A cluster ID is missing, so nothing shows that both are of one cluster.")
	case p.before.ID != p.after.ID:
		d.DifferentClusters = true
		d.notice("These are different clusters (IDs %s and %s): what differs did not change over time.", p.before.ID, p.after.ID)
	}
	if then, now := p.before.Collected(), p.after.Collected(); !d.DifferentClusters && !p.after.TimeInferred && !now.IsZero() && then.After(now) {
		d.notice("The old bundle was collected after the new one. Are they in the right order?")
	}
	if p.before.Hidden > 0 {
		d.notice("The old report was saved with a filter, so a finding may look new that it only hid.")
	}
	if p.before.Inventory == nil || p.after.Inventory == nil {
		d.notice("A saved report has no inventory, so nodes, operators and configuration are not compared.")
	}
}

func (d *Delta) addFindings(p pair) {
	earlier := map[string]finding.Finding{}
	if p.before != nil {
		for _, f := range p.before.Findings {
			earlier[f.Fingerprint] = f
		}
	}
	found := map[string]bool{}
	if p.after != nil {
		for _, f := range p.after.Findings {
			entry := Entry{Finding: f, Cluster: p.label}
			if was, persists := earlier[f.Fingerprint]; !persists {
				d.New = append(d.New, entry)
			} else {
				if was.Severity != f.Severity {
					entry.Was = was.Severity
				}
				d.Persisting = append(d.Persisting, entry)
			}
			delete(earlier, f.Fingerprint)
			found[f.ID] = true
		}
	}
	if p.before == nil {
		return
	}
	for _, f := range p.before.Findings {
		if _, gone := earlier[f.Fingerprint]; gone {
			entry := Entry{Finding: f, Cluster: p.label}
			if entry.Reason, entry.Collect = p.doubt(f, found[f.ID]); entry.Reason == "" {
				d.Resolved = append(d.Resolved, entry)
			} else {
				d.Unknown = append(d.Unknown, entry)
			}
		}
	}
}

// doubt says why a finding that is gone may not be resolved. foundOthers is set if its check found something else.
func (p pair) doubt(f finding.Finding, foundOthers bool) (reason, collect string) {
	if p.after == nil {
		return "the new bundle does not have this cluster", ""
	}
	for _, unchecked := range p.after.NotChecked {
		// What was missing when the check made the finding is not what it needs.
		if unchecked.ID == f.ID && !slices.Contains(p.before.NotChecked, unchecked) {
			return unchecked.Reason, unchecked.Collect
		}
	}
	if subject, missing := p.uncollected(f); missing {
		return "the new bundle lacks " + subject.String(), collectCommand(subject, p.after.Distribution)
	}
	ranInPart := slices.ContainsFunc(p.after.NotChecked, func(n finding.NotChecked) bool { return n.ID == f.ID })
	passed := slices.Contains(p.after.Passed, f.ID)
	switch {
	case p.after.Passed == nil:
		return "", "" // a report with only the basic fields
	case !passed && p.after.Hidden > 0:
		return "the new report was saved with a filter, which may hide it", ""
	case !passed && !foundOthers && !ranInPart:
		return "the check did not run on the new bundle", ""
	case !p.after.Complete && slices.ContainsFunc(f.Evidence, isPassing):
		return "the new bundle is incomplete, and may lack the log or the events that showed it", ""
	}
	return "", ""
}

// isPassing reports whether evidence is from a log or an event, whose absence no list of objects shows.
func isPassing(evidence finding.Evidence) bool {
	return strings.Contains(evidence.File, ".log") || strings.Contains(evidence.File, "events")
}

// uncollected returns a subject that the old bundle showed and the new one cannot.
func (p pair) uncollected(f finding.Finding) (finding.Subject, bool) {
	if p.before.Inventory != nil && p.after.Inventory != nil {
		for _, subject := range f.Subjects {
			if p.before.Inventory.Covers(subject) && !p.after.Inventory.Covers(subject) {
				return subject, true
			}
		}
	}
	return finding.Subject{}, false
}
