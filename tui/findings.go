package tui

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers/finding"
	"mgtriage/internal/prose"
)

// sideBySideWidth is the least width at which the detail goes beside the list, not under it.
const sideBySideWidth = 150

// findingsScreen lists the causes, with their symptoms folded beneath them, and shows the chosen one.
type findingsScreen struct {
	*session
	cursor
	stories []finding.Story
	folded  map[string]bool
	filter  string
	rows    []findingRow

	area, listArea size
	facts          []line
	detail         sheet
	// detailOf is the finding that detail shows.
	detailOf *finding.Story
}

type findingRow struct {
	*finding.Story
	// branch is the lines of the tree that lead to it.
	branch string
	depth  int
}

func newFindingsScreen(s *session) *findingsScreen {
	f := &findingsScreen{session: s, stories: finding.Stories(s.result.Findings), folded: map[string]bool{}}
	// The first story is told in full, unless that would push the other causes out of sight.
	const mostUnfolded = 5
	for i, story := range f.stories {
		f.folded[story.Fingerprint] = i > 0 || len(f.stories) > 1 && len(story.Flatten()) > mostUnfolded
	}
	f.arrange()
	return f
}

// arrange lists the rows. A filter keeps the findings that match, and their causes.
func (f *findingsScreen) arrange() {
	words := newWordFilter(f.filter)
	var shown func(story *finding.Story) bool
	shown = func(story *finding.Story) bool {
		return words.matches(story.ID, string(story.Severity), story.Title, story.Summary, subjectNames(story.Subjects, len(words) > 0)) ||
			slices.ContainsFunc(story.Symptoms, func(symptom finding.Story) bool { return shown(&symptom) })
	}
	var add func(stories []finding.Story, stem string, depth int)
	add = func(stories []finding.Story, stem string, depth int) {
		var kept []*finding.Story
		for i := range stories {
			if shown(&stories[i]) {
				kept = append(kept, &stories[i])
			}
		}
		for i, story := range kept {
			branch, below := branches(stem, depth, i == len(kept)-1)
			f.rows = append(f.rows, findingRow{story, branch, depth})
			if !f.isFolded(story) {
				add(story.Symptoms, below, depth+1)
			}
		}
	}
	before := f.chosen()
	f.rows = nil
	add(f.stories, "", 0)
	f.cursor.resize(len(f.rows), f.height)
	f.place(slices.IndexFunc(f.rows, func(row findingRow) bool { return row.Story == before }))
}

// branches returns the lines of a tree that lead to a row, and those that pass its children.
func branches(stem string, depth int, last bool) (branch, below string) {
	switch {
	case depth == 0:
		return "", ""
	case last:
		return stem + "└─", stem + "  "
	}
	return stem + "├─", stem + "│ "
}

func subjectNames(subjects []finding.Subject, wanted bool) string {
	var names strings.Builder
	for i := 0; wanted && i < len(subjects); i++ {
		names.WriteString(subjects[i].Namespace + "/" + subjects[i].Name + " ")
	}
	return names.String()
}

func (f *findingsScreen) isFolded(story *finding.Story) bool {
	return f.folded[story.Fingerprint] && len(story.Symptoms) > 0 && f.filter == ""
}

func (f *findingsScreen) chosen() *finding.Story {
	if f.at >= len(f.rows) {
		return nil
	}
	return f.rows[f.at].Story
}

func (f *findingsScreen) title() string { return "Findings" }

func (f *findingsScreen) status() line { return position(f.filter, f.at, len(f.rows)) }

// position is the status of a list: its filter, and the chosen row of how many.
func position(filter string, at, count int) line {
	where := line{muted.span(fmt.Sprintf("%d/%d", min(at+1, count), count))}
	if filter == "" {
		return where
	}
	return join(line{warning.span("/" + filter)}.fit(20), line{blank(1)}, where)
}

func (f *findingsScreen) actions() []action {
	var actions []action
	if story := f.chosen(); story != nil {
		actions = append(actions, bind("enter,tab", "go into the detail, to open its evidence", func() { f.ui.push(newDetailScreen(f, story)) }).hinted("detail"))
		actions = append(actions, f.findingActions(story)...)
		if len(story.Symptoms) > 0 {
			actions = append(actions, bind("o", "fold or unfold the symptoms", func() { f.fold(!f.isFolded(story)) }).hinted("fold"))
		}
		actions = append(actions,
			bind("left", "fold, or go to the cause", f.foldOrClimb),
			bind("right", "unfold", func() { f.fold(false) }),
			bind("O", "fold or unfold all", f.foldAll),
			bind("J", "scroll the detail down", func() { f.detail.scroll(wheelRows) }),
			bind("K", "scroll the detail up", func() { f.detail.scroll(-wheelRows) }))
	}
	return slices.Concat(actions, filterActions(f.ui, f.filter, f.setFilter), f.motions())
}

// filterActions edit and clear the filter of a list.
func filterActions(ui *frame, filter string, set func(string)) []action {
	actions := []action{bind("/", "filter", func() { ui.askFilter(filter, set) }).hinted("filter")}
	if filter != "" {
		actions = append(actions, bind("esc", "clear the filter", func() { set("") }))
	}
	return actions
}

func (f *findingsScreen) setFilter(filter string) {
	f.filter = filter
	f.arrange()
}

func (f *findingsScreen) fold(folded bool) {
	f.folded[f.chosen().Fingerprint] = folded
	f.arrange()
}

func (f *findingsScreen) foldOrClimb() {
	if story := f.chosen(); len(story.Symptoms) > 0 && !f.isFolded(story) && f.filter == "" {
		f.fold(true)
		return
	}
	for depth := f.rows[f.at].depth; depth > 0 && f.rows[f.at].depth >= depth; {
		f.move(-1)
	}
}

func (f *findingsScreen) foldAll() {
	anyFolded := slices.ContainsFunc(f.rows, func(row findingRow) bool { return f.isFolded(row.Story) })
	clear(f.folded)
	for _, story := range f.stories {
		f.folded[story.Fingerprint] = !anyFolded
	}
	f.arrange()
}

func (f *findingsScreen) sideBySide() bool { return f.area.width >= sideBySideWidth }

func (f *findingsScreen) layout(area size) {
	f.area, f.facts = area, f.clusterFacts(area.width)
	height := area.height - len(f.facts) - 1
	f.listArea = size{area.width, clamp(len(f.rows), 1, height*2/5)}
	detailArea := size{area.width, height - f.listArea.height - 1}
	if f.sideBySide() {
		f.listArea = size{area.width * 9 / 20, height}
		detailArea = size{area.width - f.listArea.width - 1, height}
	}
	f.cursor.resize(len(f.rows), f.listArea.height)
	if story := f.chosen(); story != f.detailOf {
		f.detail, f.detailOf = sheet{}, story
	}
	if f.detailOf != nil {
		f.detail.resize(detailArea, func() { f.writeFinding(&f.detail, f.detailOf) })
	}
}

func (f *findingsScreen) view() []line { return f.viewWith(&f.detail, false) }

// viewWith draws the screen around a detail pane, which may have the focus.
func (f *findingsScreen) viewWith(detail *sheet, focused bool) []line {
	top := append(slices.Clone(f.facts), rule(nil, nil, f.area.width))
	if len(f.rows) == 0 {
		return append(top, message(f.nothingToList(), f.area.width)...)
	}
	list := f.cursor.view(f.listArea.width, f.drawRow)
	if focused {
		list[f.at-f.top] = list[f.at-f.top].toned(strong)
	}
	if f.sideBySide() {
		return append(top, beside(list, detail.draw(focused), f.listArea)...)
	}
	var more line
	if below := len(f.rows) - f.top - len(list); below > 0 {
		more = line{muted.span(fmt.Sprintf("↓ %d more", below))}
	}
	return slices.Concat(top, exactly(list, f.listArea.height), []line{rule(nil, more, f.area.width)}, detail.draw(false))
}

func (f *findingsScreen) nothingToList() string {
	if len(f.stories) > 0 {
		return "No finding matches the filter."
	}
	text := "No check found anything wrong: " + prose.Count(len(f.result.Passed), "check") + " passed"
	if lacking := len(f.result.NotChecked); lacking > 0 {
		text += fmt.Sprintf(", and %d lacked data. Press %s to see which", lacking, uncheckedSection.key())
	}
	return text + ".\n\nPress : to open a kind, such as :pods, or s to search the logs."
}

func (f *findingsScreen) drawRow(at int) line {
	row := f.rows[at]
	severity, titleTone, fold := row.Severity, plain, " "
	if f.isFolded(row.Story) {
		severity, fold = row.Worst(), "▸"
	} else if len(row.Symptoms) > 0 {
		fold = "▾"
	}
	if row.depth == 0 {
		titleTone = strong
	}
	text := line{markSpan(f.ticket.marked[row.Fingerprint]), severityTag(severity), muted.span(" " + row.branch + fold + " "), titleTone.span(row.Title)}
	if f.isFolded(row.Story) {
		return summarised(text, row.Story, f.listArea.width-1)
	}
	return text
}

// summarised follows a story's title with the number of its symptoms.
func summarised(title line, story *finding.Story, width int) line {
	if len(story.Symptoms) == 0 {
		return title
	}
	count := line{muted.span(fmt.Sprintf(" +%d", len(story.Flatten())-1))}
	return join(title.fit(width-count.width()), count)
}

func markSpan(marked bool) span {
	if marked {
		return good.span("✓ ")
	}
	return blank(2)
}
