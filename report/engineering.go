package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/internal/markup"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
	"mgtriage/views/dossier"
	"mgtriage/views/page"
	"mgtriage/views/status"
	"mgtriage/views/timeline"
)

// wholeError is how much longer than in other reports an excerpt may be.
const wholeError = 8

func (v readerVersion) forEngineering(l limits) []markup.Block {
	r := newRenderer(l)
	if r.marks, r.maxExcerpt = v.Case, l.maxExcerpt*wholeError; v.alone {
		r.shortenPaths(v.Directory)
	}
	blocks := []markup.Block{markup.Heading{Level: 1, Text: prose.Join(": ", "Report for engineering", release(v.Identity))}, v.abstract(r)}
	causes, left := first(v.causes, l.maxEvidence)
	for _, tree := range causes {
		blocks = append(blocks, v.defect(r, tree)...)
	}
	// The checks that did not run are counted, and only the first few are named.
	h, unnamed := v.Case.Handover, l
	unnamed.maxLines = 0
	return slices.Concat(blocks,
		titled("Further evidence", r.pins(v.Case.Pins)),
		titled("Other findings", r.list(slices.Concat(v.causes[len(v.causes)-left:], v.others))),
		r.readiness(v.Readiness),
		titled("Environment", v.environment(l)),
		l.tabled("Update history", []string{"Version", "State", "Started (UTC)", "Completed (UTC)"}, list.Map(v.dossier.Update.History, releaseRow)),
		v.settings(l),
		v.timeline(l),
		titled("Ruled out or tried", slices.Concat(l.facts("Ruled out", h.RuledOut...), l.verdicts(v.Case, setsAside), l.facts("Tried", h.Done...),
			v.healthyParts())),
		titled("Verdicts of the engineer", l.verdicts(v.Case, func(mark finding.Mark) bool { return !setsAside(mark) })),
		titled("Notes", l.notes(v.Case.Notes)),
		titled("Not checked", unnamed.reasons(v.Cluster)),
		titled("Input", v.inputs()),
		[]markup.Block{r.pathNote(), paragraph("To see the evidence again, run:"), script(v.lookups(r, causes))})
}

func setsAside(mark finding.Mark) bool { return mark.Verdict.SetsAside() }

// abstract is what an engineer needs to route the report.
func (v readerVersion) abstract(r renderer) markup.List {
	items := r.facts("Cause", v.Case.Cause)
	if len(v.causes) > 0 {
		tree := v.causes[0]
		items = slices.Concat(items, r.facts("Problem", cutTitle(tree.Title, r.maxProse)), r.facts("Likely component", component(tree.Finding)))
	}
	h := v.Case.Handover
	items = slices.Concat(items, r.facts("Complaint", h.Complaint), r.facts("Hypothesis", h.Hypothesis), r.facts("Cluster", describeCluster(v.Identity)),
		r.facts("Data", describeData(v.Identity, v.problems)), r.facts("Verdict", v.verdict), r.facts("Caution", v.standingCautions()...))
	notes, _ := first(v.Notes, r.maxNotes)
	return append(items, r.facts("Note", notes...)...)
}

// component names the part of the platform or, outside of it, the object and the area of the check.
func component(f finding.Finding) string {
	if f.Component == "" && len(f.Subjects) > 0 {
		return f.Subjects[0].String() + " (area: " + f.Area() + ")"
	}
	return cmp.Or(f.Component, f.Area())
}

// defect describes one cause as a bug report does.
func (v readerVersion) defect(r renderer, tree finding.Tree) []markup.Block {
	expected := goals(tree)
	if expected == "" && len(tree.Subjects) > 0 {
		expected = tree.Subjects[0].String() + " works without this problem."
	}
	facts := slices.Concat(r.facts("Expected behavior", cmp.Or(expected, "The problem does not occur.")), r.facts("Actual behavior", tree.Summary),
		r.facts("When", Period(onset(tree))), r.facts("Fixed in", tree.FixedIn))
	if links := r.links(tree.References); links != nil {
		facts = append(facts, labelled("See", links...))
	}
	blocks := []markup.Block{
		markup.Heading{Level: 2, Text: fmt.Sprintf("Problem (%s): %s", r.grade(tree.Finding), cutTitle(tree.Title, r.maxTitle))},
		append(facts, labelled("Check", markup.Code(tree.ID))),
		markup.Paragraph{markup.Label("Evidence")}, v.evidenceInContext(r, tree),
	}
	r.titlesOnly = true
	return slices.Concat(blocks, r.table(tree.Table), r.listed("This also explains", tree.Symptoms))
}

func (v readerVersion) passageOf(e finding.Evidence) (dossier.Passage, bool) {
	at := slices.IndexFunc(v.dossier.Passages, func(p dossier.Passage) bool { return p.File == e.File && p.Line == e.Line })
	if at < 0 {
		return dossier.Passage{First: e.Line, Last: e.Line}, false
	}
	return v.dossier.Passages[at], true
}

// evidenceInContext quotes the evidence of a cause with the lines around it, and then the errors of its first symptoms.
func (v readerVersion) evidenceInContext(r renderer, tree finding.Tree) (items markup.List) {
	evidence, left := first(tree.Evidence, r.maxEvidence)
	symptoms, _ := first(tree.Flatten()[1:], r.maxEvidence-1)
	for _, symptom := range symptoms {
		evidence = append(evidence, symptom.Evidence[:min(1, len(symptom.Evidence))]...)
	}
	quoted := map[string]bool{}
	for _, e := range list.Distinct(evidence) {
		item := markup.Item{Line: r.captioned(e.Note, r.location(e)), Quote: cutMiddle(e.Excerpt, r.maxExcerpt)}
		if passage, found := v.passageOf(e); found && r.maxLines > 0 {
			lines := list.Map(passage.Lines, func(line string) string {
				if strings.Contains(line, e.Excerpt) {
					return cutMiddle(line, r.maxExcerpt)
				}
				return cutMiddle(line, r.maxExcerpt/wholeError)
			})
			item.Quote = strings.Join(lines, "\n")
		}
		if quoted[e.Excerpt] && len(e.Excerpt) > maxFactLength || quoted[item.Quote] {
			item.Line, item.Quote = append(item.Line, markup.Text("(quoted above)")), ""
		}
		items, quoted[e.Excerpt], quoted[item.Quote] = append(items, item), true, item.Quote != ""
	}
	return andMore(items, left, "location")
}

// environment has the facts of the overview, and the line of each status view.
func (v readerVersion) environment(l limits) (items markup.List) {
	if v.dossier.Overview.Objects == 0 {
		return nil
	}
	for _, section := range v.dossier.Overview.Page().Sections {
		for _, fact := range section.Facts {
			if !strings.HasPrefix(fact.Value, "not collected") {
				items = append(items, labelled(fact.Name, markup.Text(cut(fact.Value, l.maxProse))))
			}
		}
	}
	return items
}

func releaseRow(r status.Release) []string {
	return []string{r.Version, r.State, r.Started.String(), r.Completed.String()}
}

// tabled puts a heading above the first rows of a table, and is empty without any.
func (l limits) tabled(heading string, columns []string, rows [][]string) []markup.Block {
	if len(rows) == 0 || l.maxRows == 0 {
		return nil
	}
	return append([]markup.Block{markup.Heading{Level: 2, Text: heading}}, newRenderer(l).table(&finding.Table{Columns: columns, Rows: rows})...)
}

func (v readerVersion) settings(l limits) []markup.Block {
	return l.tabled("Settings that depart from the default", []string{"Object", "Field", "Value", "Set by"},
		list.Map(v.dossier.Config.Settings, func(setting status.Setting) []string {
			return []string{setting.Object.String(), setting.Field, setting.Value, prose.Join(", ", setting.SetBy, setting.SetAt.String())}
		}))
}

// timeline keeps the essential rows. The rest of the room goes to the rows from the onset on, and then to those just before it.
func (v readerVersion) timeline(l limits) []markup.Block {
	rows := v.dossier.Timeline
	onset := max(0, slices.IndexFunc(rows, func(row dossier.Row) bool { return row.What == string(timeline.Onset) }))
	room := max(0, l.maxRows-len(list.Filter(rows, func(row dossier.Row) bool { return row.Essential })))
	from := max(0, min(onset, len(rows)-room))
	var items markup.List
	for i, row := range rows {
		if row.Essential || i >= from && i-from < room {
			when := prose.Stamp(row.Time, time.DateTime)
			items = append(items, labelled(when+", "+row.What, markup.Text(prose.Join(": ", row.Object, cutMiddle(row.Text, l.maxTitle)))))
		}
	}
	if len(items) == 0 {
		return nil
	}
	return append(titled("Timeline (UTC)", andMore(items, max(0, len(v.dossier.Timeline)-len(items)), "row")), paragraph(v.dossier.Reach))
}

// healthyParts names the status views that show no problem.
func (v readerVersion) healthyParts() markup.List {
	views := list.Filter(v.dossier.Overview.Views, func(view status.Summary) bool { return view.Health == page.Healthy })
	if len(views) == 0 {
		return nil
	}
	names := list.Map(views, func(view status.Summary) string { return view.View })
	return markup.List{sentence("These status views show no problem: " + prose.List(names, len(names)) + ".")}
}

func (v readerVersion) inputs() markup.List {
	return list.Map(v.dossier.Inputs, func(input dossier.Input) markup.Item {
		line := markup.Paragraph{markup.Code(input.Name), markup.Text(","), markup.Text("SHA-256"), markup.Code(input.Checksum)}
		switch {
		case input.Name == "-":
			return sentence("Standard input, which has no checksum")
		case input.Checksum == "":
			line = line[:1]
		case input.IsDirectory:
			line = append(line, markup.Text("(of the directory's sorted sha256sum listing)"))
		}
		return markup.Item{Line: line}
	})
}

// lookups are the commands that show the evidence of the causes.
func (v readerVersion) lookups(r renderer, causes []finding.Tree) []string {
	names := list.Map(v.dossier.Inputs, func(input dossier.Input) string { return shell.Quote(input.Name) })
	bundle := prefixed(" -b ", strings.Join(names, " -b "))
	commands := []string{"mgtriage report --verbose " + strings.Join(names, " ")}
	for _, tree := range causes {
		evidence, _ := first(tree.Evidence, min(maxNamed, r.maxEvidence))
		for _, e := range list.Filter(evidence, func(e finding.Evidence) bool { return e.Line > 0 }) {
			passage, found := v.passageOf(e)
			if !found {
				passage.Last += maxNamed
			}
			commands = append(commands,
				fmt.Sprintf("mgtriage cat %s%s | sed -n %d,%dp", shell.Quote(strings.TrimPrefix(e.File, r.directory)), bundle, passage.First, passage.Last))
		}
	}
	if !v.alone && v.ID != "" {
		bundle += " --cluster " + shell.Quote(v.ID)
	}
	return list.Distinct(append(commands, "mgtriage status"+bundle, "mgtriage timeline"+bundle))
}
