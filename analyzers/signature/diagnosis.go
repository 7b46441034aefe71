package signature

import (
	"cmp"
	"slices"
	"strconv"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	maxEvidenceHits  = 5
	maxNamedSubjects = 3
)

func (s *Signature) diagnose(g *graph.Graph, hits []hit) analyzers.Diagnosis {
	s = s.worded()
	if present := list.Filter(hits, func(h hit) bool { return !h.recovered }); len(present) > 0 {
		hits = present
	}
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Compare(cmp.Or(b.severity, s.Severity).Rank(), cmp.Or(a.severity, s.Severity).Rank())
	})
	d := analyzers.Diagnosis{Severity: hits[0].severity}
	var total hit
	var names []string
	named := map[graph.Ref]bool{}
	for i, h := range hits {
		subjects := slices.Concat(refsOf(s.Subjects, h.values), h.subjects)
		for _, subject := range subjects {
			d.Subjects = append(d.Subjects, subject, cluster.StableOwner(g, subject))
		}
		if len(subjects) > 0 && !named[subjects[0]] {
			named[subjects[0]] = true
			names = append(names, subjects[0].Path())
		}
		d.DependsOn, d.Affects = append(d.DependsOn, refsOf(s.Blames, h.values)...), append(d.Affects, refsOf(s.Affects, h.values)...)
		if i < maxEvidenceHits {
			d.Evidence = append(d.Evidence, h.evidence()...)
		}
		total = combined(total, h)
	}
	v := values{"subjects": prose.List(names, maxNamedSubjects), "count": strconv.Itoa(cmp.Or(total.count, len(names)))}
	v.fillIn(hits[0].values)
	for _, h := range hits {
		v.fillInCaptures(h.values)
	}
	v.fillIn(values{"version": cluster.Version(g), "platform": cluster.Platform(g)})
	d.Since, d.LastSeen = total.first, total.last
	d.PastTitle, d.Caution = s.PastTitle.prose(v), s.Caution.prose(v)
	for _, action := range s.Actions {
		if action.appliesTo(cluster.Version(g), v) {
			d.Actions = append(d.Actions, action.expand(v))
		}
	}
	d.Title, d.Summary, d.Remedy = s.Title.prose(v), s.Explanation.prose(v)+" "+frequency(total), s.Remedy.prose(v)
	if s.Classify {
		d.Error = errorOf(hits)
	}
	d.Confirm = s.Confirm.command(v)
	for _, command := range s.Commands {
		d.Commands = append(d.Commands, command.command(v))
	}
	if hits[0].recovered {
		d.Recovered, d.Severity, d.Commands = true, finding.Info, nil
	}
	return d
}

// errorOf returns the first message whose cause is known, or else the first. A condition often only says that there is an error, and an event gives it.
func errorOf(hits []hit) string {
	messages := list.Map(hits[:min(len(hits), maxEvidenceHits)], func(h hit) string { return cmp.Or(h.message, h.evidence()[0].Excerpt) })
	return messages[max(0, slices.IndexFunc(messages, func(message string) bool { return failure.Classify(message).Class != nil }))]
}

func frequency(total hit) string {
	switch {
	case total.count < 2:
		return ""
	case total.last.IsZero():
		return "This message was seen " + prose.Count(total.count, "time") + "."
	}
	return "This message was seen " + prose.Count(total.count, "time") + ", most recently at " + prose.Time(total.last) + "."
}
