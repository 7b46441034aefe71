package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mgtriage/analyzers/finding"
	"mgtriage/internal/prose"
	"mgtriage/report/markup"
)

// collectLead stands before the command at the end of a gate that lacks data.
const collectLead = "Collect with: "

// readiness is the go / no-go list. Where room is short, it has only the gates that do not pass.
func (t teller) readiness(readiness *finding.Readiness) []markup.Block {
	if readiness == nil || t.lines == 0 {
		return nil
	}
	var list markup.List
	var passed []string
	for _, gate := range readiness.Gates {
		if gate.Verdict == finding.Go && t.asides == 0 {
			passed = append(passed, gate.Name)
			continue
		}
		detail, collect, _ := strings.Cut(gate.Detail, collectLead)
		item := labelled(strings.ToUpper(string(gate.Verdict)), markup.Text(cut(gate.Name, t.title)+":"), markup.Text(cut(detail, t.prose)))
		if collect != "" {
			item.Line = append(item.Line, markup.Text(collectLead), markup.Code(collect))
		}
		if gate.Verdict != finding.Go || t.verbose {
			item.Line = append(item.Line, t.pointers(gate.Evidence, "", gate.References)...)
		}
		list = append(list, item)
	}
	if len(passed) > 0 {
		list = append(list, labelled("GO", markup.Text(prose.List(passed, t.lines))))
	}
	return []markup.Block{markup.Heading{Level: 2, Text: "Readiness for " + cut(readiness.Target, longestFact)}, list}
}

func problemList(problems []finding.Problem, d detail) []markup.Block {
	switch {
	case len(problems) == 0:
		return nil
	case d.asides == 0:
		return []markup.Block{markup.Paragraph{markup.Text(prose.Count(len(problems), "problem") + " in reading the bundle.")}}
	}
	var list markup.List
	problems, left := first(problems, d.asides)
	for _, problem := range problems {
		list = append(list, markup.Item{Line: markup.Paragraph{markup.Code(cutMiddle(problem.File, longestPath)), markup.Text(cutMiddle(problem.Message, d.title))}})
	}
	return []markup.Block{markup.Heading{Level: 2, Text: "Could not be read"}, andMore(list, left, "problem")}
}

func passedList(passed []string, d detail) []markup.Block {
	if !d.passed || len(passed) == 0 {
		return nil
	}
	var list markup.List
	for _, area := range areas(passed) {
		inArea := slices.DeleteFunc(slices.Clone(passed), func(id string) bool { return areaOf(id) != area })
		list = append(list, sentence(strings.Join(inArea, ", ")))
	}
	return []markup.Block{markup.Heading{Level: 2, Text: "Checks that passed"}, list}
}

func areaOf(id string) string {
	area, _, _ := strings.Cut(id, "/")
	return area
}

func areas(ids []string) []string { return distinct(ids, areaOf) }

func checkIDs(unchecked []finding.NotChecked) []string {
	return distinct(unchecked, func(n finding.NotChecked) string { return n.ID })
}

// distinct lists the values of a key in the order in which they first occur.
func distinct[T any](items []T, key func(T) string) []string {
	seen := map[string]bool{}
	var keys []string
	for _, item := range items {
		if k := key(item); !seen[k] {
			seen[k], keys = true, append(keys, k)
		}
	}
	return keys
}

// missingData says what was not checked, a line for each command that would help, and closes with those commands.
func (t teller) missingData(unchecked []finding.NotChecked) []markup.Block {
	if len(unchecked) == 0 || t.commands == 0 {
		return nil
	}
	byCommand := map[string][]finding.NotChecked{}
	for _, n := range unchecked {
		byCommand[n.Collect] = append(byCommand[n.Collect], n)
	}
	commands := distinct(unchecked, func(n finding.NotChecked) string { return n.Collect })
	slices.SortStableFunc(commands, func(a, b string) int { return cmp.Compare(len(byCommand[b]), len(byCommand[a])) })

	var list markup.List
	explained, _ := first(commands, t.asides)
	left := len(unchecked)
	for _, command := range explained {
		list, left = append(list, t.reasons(byCommand[command])...), left-len(byCommand[command])
	}
	if len(list) > 0 {
		list = andMore(list, left, "check")
	}
	collection := t.collection(commands)
	if len(list)+len(collection) == 0 {
		return nil
	}
	return append([]markup.Block{markup.Heading{Level: 2, Text: "Not checked"}, list}, collection...)
}

// collection is the block of commands that closes a report.
func (t teller) collection(commands []string) []markup.Block {
	if !t.verbose {
		t.commands = min(t.commands, max(3, 2*t.asides))
	}
	script := t.script(slices.DeleteFunc(commands, func(command string) bool { return command == "" }))
	if len(script) == 0 {
		return nil
	}
	return []markup.Block{markup.Paragraph{markup.Text("To collect what is missing:")}, script}
}

// reasons words the checks that one command would let run.
func (t teller) reasons(unchecked []finding.NotChecked) markup.List {
	const named, lacks = 3, "the bundle lacks "
	reasons := distinct(unchecked, func(n finding.NotChecked) string { return n.Reason })
	if t.unchecked {
		var list markup.List
		for _, reason := range reasons {
			ids := checkIDs(slices.DeleteFunc(slices.Clone(unchecked), func(n finding.NotChecked) bool { return n.Reason != reason }))
			list = append(list, sentence(strings.Join(ids, ", ")+": "+cut(reason, t.prose)))
		}
		return list
	}
	// Of alternatives, the first will do. What most checks lack comes first.
	lacked := map[string]int{}
	for _, n := range unchecked {
		if what, found := strings.CutPrefix(n.Reason, lacks); found {
			what, _, _ = strings.Cut(what, " or ")
			lacked[cut(what, t.title)]++
		}
	}
	lacking := slices.SortedFunc(maps.Keys(lacked), func(a, b string) int { return cmp.Or(lacked[b]-lacked[a], cmp.Compare(a, b)) })
	others := slices.DeleteFunc(reasons, func(reason string) bool { return strings.HasPrefix(reason, lacks) })
	why := prefixed(lacks, prose.List(lacking, named))
	if why == "" {
		why, others = cut(others[0], t.title), others[1:]
	}
	if len(others) > 0 {
		why += "; " + prose.Count(len(others), "other reason")
	}
	ids := checkIDs(unchecked)
	which := prose.List(ids, named)
	if len(ids) > named {
		which = fmt.Sprintf("%d checks (%s)", len(ids), prose.List(areas(ids), named+1))
	}
	return markup.List{sentence(which + ": " + why)}
}
