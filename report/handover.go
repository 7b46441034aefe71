package report

import (
	"cmp"
	"slices"

	"mgtriage/finding"
	"mgtriage/internal/markup"
	"mgtriage/internal/prose"
)

// forHandover always has the same six parts, so that the next engineer also sees what nobody has recorded.
func (v readerVersion) forHandover(l limits) []markup.Block {
	r := newRenderer(l)
	if r.marks = v.Case; v.alone {
		r.shortenPaths(v.Directory)
	}
	h := v.Case.Handover
	part := func(heading, absent string, items markup.List, texts ...string) []markup.Block {
		for _, text := range texts {
			if text != "" {
				items = append(items, sentence(l.own(text)))
			}
		}
		if len(items) == 0 {
			items = markup.List{sentence(absent)}
		}
		return titled(heading, items)
	}
	return slices.Concat(
		[]markup.Block{markup.Heading{Level: 1, Text: prose.Join(": ", "Hand-over", release(v.Identity))}, slices.Concat(
			l.facts("Cause", v.Case.Cause), l.facts("Cluster", describeCluster(v.Identity)), l.facts("Data", describeData(v.Identity, v.problems)),
			l.facts("Verdict", v.verdict), l.facts("Caution", v.standingCautions()...))},
		part("Complaint", "The complaint has not been recorded.", nil, h.Complaint),
		part("Hypothesis", "There is no hypothesis yet.", v.hypothesis(r)),
		part("Ruled out", "Nothing has been ruled out yet.", l.verdicts(v.Case, setsAside), h.RuledOut...),
		part("Done", "No action has been recorded.", nil, h.Done...),
		part("Waiting for", "No open request has been recorded.", nil, h.Awaited),
		part("Next step", "No next step has been recorded.", v.suggestedStep(r), h.NextStep),
		titled("Notes", l.notes(v.Case.Notes)),
		titled("Added to the timeline", l.addedEntries(v.Case.Timeline)),
		titled("Further evidence", r.pins(v.Case.Pins)),
		titled("Other findings", r.list(v.others)),
		r.readiness(v.Readiness),
		[]markup.Block{r.pathNote()})
}

// hypothesis is the engineer's view, followed by the cause that the analysis suggests if they have not confirmed one.
func (v readerVersion) hypothesis(r renderer) (items markup.List) {
	if text := cmp.Or(v.Case.Handover.Hypothesis, v.Case.Cause); text != "" {
		items = append(items, sentence(r.own(text)))
	}
	items = append(items, r.verdicts(v.Case, func(mark finding.Mark) bool { return !setsAside(mark) })...)
	causes, _ := first(v.causes, r.maxEvidence)
	for _, tree := range causes {
		if !isConfirmed(v.Case, tree.Finding) {
			line := markup.Paragraph{markup.Label("From the analysis (" + r.grade(tree.Finding) + ")"), markup.Text(asSentence(cutTitle(tree.Title, r.maxTitle))),
				markup.Text(wholeSentences(tree.Summary, r.maxProse)), markup.Text(Period(onset(tree)))}
			items = append(items, markup.Item{Line: append(line, r.pointers(tree.Evidence, "", tree.References)...)})
		}
	}
	return items
}

// suggestedStep stands in for a next step that the engineer has not recorded.
func (v readerVersion) suggestedStep(r renderer) markup.List {
	if v.Case.Handover.NextStep != "" {
		return nil
	}
	step := stepWithoutFault(v.Cluster, v.problems)
	if len(v.causes) > 0 {
		step = v.causes[0].Remedy.Advice
	} else if isPartial(v.Cluster) && len(collectCommands(v.NotChecked)) > 0 {
		step = "Collect the missing data, starting with: " + combinedCommands(v.NotChecked)[0]
	}
	if step == "" || len(step) > r.maxAdvice {
		return nil
	}
	return markup.List{labelled("From the analysis", markup.Text(step))}
}
