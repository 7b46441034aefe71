package report

import (
	"slices"
	"strings"

	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/internal/markup"
	"mgtriage/internal/prose"
)

// readiness is the go / no-go list. When space is short, the gates that pass share one line.
func (r renderer) readiness(readiness *finding.Readiness) []markup.Block {
	if readiness == nil || r.maxLines == 0 {
		return nil
	}
	var items markup.List
	var passed []string
	for _, gate := range readiness.Gates {
		if gate.Verdict == finding.Go && r.maxNotes == 0 {
			passed = append(passed, gate.Name)
			continue
		}
		item := labelled(strings.ToUpper(string(gate.Verdict)), markup.Text(cut(gate.Name, r.maxTitle)+":"), markup.Text(cut(gate.Detail, r.maxProse)))
		if gate.Collect != "" {
			item.Line = append(item.Line, markup.Text("To collect the data, run"), markup.Code(gate.Collect))
		}
		if gate.Verdict != finding.Go || r.verbose {
			item.Line = append(item.Line, r.pointers(gate.Evidence, "", gate.References)...)
		}
		items = append(items, item)
	}
	if len(passed) > 0 {
		items = append(items, labelled("GO", markup.Text(prose.List(passed, r.maxLines))))
	}
	return []markup.Block{markup.Heading{Level: 2, Text: "Readiness for " + cut(readiness.Target, maxFactLength)}, items}
}

func (l limits) problemList(problems []finding.Problem) []markup.Block {
	switch {
	case len(problems) == 0:
		return nil
	case l.maxNotes == 0:
		return []markup.Block{paragraph(describeProblems(len(problems)) + ".")}
	}
	problems, left := first(problems, l.maxNotes)
	items := list.Map(problems, func(problem finding.Problem) markup.Item {
		return markup.Item{Line: markup.Paragraph{markup.Code(cutMiddle(problem.File, maxPathLength)), markup.Text(cutMiddle(problem.Message, l.maxTitle))}}
	})
	return titled("Could not be read", andMore(items, left, "problem"))
}

func describeProblems(count int) string {
	return prose.Count(count, "problem") + " occurred while reading the input"
}

// coverage says what was and was not checked.
func (l limits) coverage(cluster finding.Cluster) []markup.Block {
	return slices.Concat(
		l.checkList("Checks that passed", cluster.Passed),
		l.checkList("Checks that left a problem to a more specific check", cluster.Superseded),
		l.missingData(cluster))
}

// checkList names checks, with one line for each area.
func (l limits) checkList(heading string, ids []string) []markup.Block {
	if !l.listPassed || len(ids) == 0 {
		return nil
	}
	areas := list.GroupBy(ids, func(id string) string { return strings.Split(id, "/")[0] })
	items := list.Map(areas, func(ids []string) markup.Item { return sentence(strings.Join(ids, ", ")) })
	return titled(heading, items)
}
