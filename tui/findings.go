package tui

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/finding"
)

// findingsScreen lists the causes with their symptoms under them, and shows the details of the selected finding.
type findingsScreen struct {
	*session
	cursor
	trees       []finding.Tree
	folded      map[string]bool
	filter      string
	rows        []findingRow
	filterTexts map[*finding.Tree]string
	// revision is that of the case by which the trees are linked and ranked.
	revision int

	area, listArea size
	facts          []line
	detail         sheet
	// detailOf is the finding that detail shows.
	detailOf *finding.Tree
	// scrolled is set once the user has scrolled the details of that finding.
	scrolled bool
}

type findingRow struct {
	*finding.Tree
	// branch holds the tree-drawing characters before the title.
	branch string
	depth  int
}

func newFindingsScreen(s *session) *findingsScreen {
	f := &findingsScreen{session: s, trees: finding.Trees(s.result.Findings), folded: map[string]bool{}, filterTexts: map[*finding.Tree]string{}}
	f.arrange()
	return f
}

// followCase lists the findings again after a change to the case, and keeps the same one selected.
func (f *findingsScreen) followCase() {
	if f.revision == f.ticket.revision {
		return
	}
	before := f.chosen()
	f.revision, f.trees = f.ticket.revision, finding.Trees(f.result.Findings)
	clear(f.filterTexts)
	f.arrange()
	after := f.find(before)
	f.place(slices.IndexFunc(f.rows, func(row findingRow) bool { return row.Tree == after }))
}

// find returns the listed tree of the same finding as an earlier tree, or nil.
func (f *findingsScreen) find(earlier *finding.Tree) *finding.Tree {
	for _, row := range f.rows {
		if earlier != nil && row.Fingerprint == earlier.Fingerprint {
			return row.Tree
		}
	}
	return nil
}

// foldToFit unfolds as many trees as it can while every cause stays visible in a list of the given height.
func (f *findingsScreen) foldToFit(height int) {
	room := height - len(f.trees)
	for _, tree := range f.trees {
		symptoms := len(tree.Flatten()) - 1
		if f.folded[tree.Fingerprint] = symptoms > room && len(f.trees) > 1; symptoms <= room {
			room -= symptoms
		}
	}
	f.arrange()
}

// arrange lists the rows. A filter keeps the findings that match, and their causes.
func (f *findingsScreen) arrange() {
	words := newWordFilter(f.filter)
	var shown func(tree *finding.Tree) bool
	shown = func(tree *finding.Tree) bool {
		matches := len(words) == 0 || words.matches(f.filterText(tree))
		for i := 0; !matches && i < len(tree.Symptoms); i++ {
			matches = shown(&tree.Symptoms[i])
		}
		return matches
	}
	var add func(trees []finding.Tree, stem string, depth int)
	add = func(trees []finding.Tree, stem string, depth int) {
		var kept []*finding.Tree
		for i := range trees {
			if shown(&trees[i]) {
				kept = append(kept, &trees[i])
			}
		}
		for i, tree := range kept {
			branch, below := branches(stem, depth, i == len(kept)-1)
			f.rows = append(f.rows, findingRow{tree, branch, depth})
			if !f.isFolded(tree) {
				add(tree.Symptoms, below, depth+1)
			}
		}
	}
	before := f.chosen()
	f.rows = nil
	add(f.trees, "", 0)
	f.resize(len(f.rows), f.height)
	f.place(slices.IndexFunc(f.rows, func(row findingRow) bool { return row.Tree == before }))
}

// branches returns the tree-drawing characters before a row, and those that its children start with.
func branches(stem string, depth int, last bool) (branch, below string) {
	switch {
	case depth == 0:
		return "", ""
	case last:
		return stem + "└─", stem + "  "
	}
	return stem + "├─", stem + "│ "
}

// filterText is the text of a finding that a filter searches. It is cached, because a finding can name thousands of objects.
func (f *findingsScreen) filterText(tree *finding.Tree) string {
	if f.filterTexts[tree] == "" {
		parts := []string{tree.ID, string(tree.Severity), recoveredLabel(tree.Finding).text, tree.Title, tree.Summary}
		for _, subject := range tree.Subjects {
			parts = append(parts, subject.Namespace+"/"+subject.Name)
		}
		f.filterTexts[tree] = strings.ToLower(strings.Join(parts, " "))
	}
	return f.filterTexts[tree]
}

func (f *findingsScreen) isFolded(tree *finding.Tree) bool {
	return f.folded[tree.Fingerprint] && len(tree.Symptoms) > 0 && f.filter == ""
}

func (f *findingsScreen) chosen() *finding.Tree {
	if f.at >= len(f.rows) {
		return nil
	}
	return f.rows[f.at].Tree
}

func (f *findingsScreen) title() string { return "Findings" }

func (f *findingsScreen) status() line { return position(f.filter, f.at, len(f.rows)) }

// position is the status of a list: its filter, the selected row and the number of rows.
func position(filter string, at, count int) line {
	where := line{muted.span(fmt.Sprintf("%d/%d", min(at+1, count), count))}
	if filter == "" {
		return where
	}
	return join(line{warning.span("/" + filter)}.fit(20), line{blank(1)}, where)
}

func (f *findingsScreen) actions() []action {
	var actions []action
	if tree := f.chosen(); tree != nil {
		actions = append(actions, bind("enter,tab", "open the details and the evidence", func() {
			f.ui.push(&detailScreen{list: f, tree: tree})
		}).hinted("details"))
		actions = append(actions, f.findingActions(tree)...)
		if len(tree.Symptoms) > 0 {
			actions = append(actions, bind("o", "fold or unfold the symptoms", func() { f.fold(!f.isFolded(tree)) }).hinted("fold"))
		}
		actions = append(actions,
			bind("left", "fold the symptoms, or go to the cause", f.foldOrGoUp),
			bind("right", "unfold the symptoms", func() { f.fold(false) }),
			bind("O", "fold or unfold all findings", f.foldAll),
			bind("J", "scroll the details down", func() { f.scrollDetails(wheelRows) }),
			bind("K", "scroll the details up", func() { f.scrollDetails(-wheelRows) }))
	}
	return slices.Concat(actions, filterActions(f.ui, f.filter, f.setFilter), f.motions())
}

func (f *findingsScreen) setFilter(filter string) {
	f.filter = filter
	f.arrange()
}

func (f *findingsScreen) fold(folded bool) {
	f.folded[f.chosen().Fingerprint] = folded
	f.arrange()
}

func (f *findingsScreen) foldOrGoUp() {
	if tree := f.chosen(); len(tree.Symptoms) > 0 && !f.isFolded(tree) && f.filter == "" {
		f.fold(true)
		return
	}
	for depth := f.rows[f.at].depth; depth > 0 && f.rows[f.at].depth >= depth; {
		f.move(-1)
	}
}

func (f *findingsScreen) foldAll() {
	anyFolded := slices.ContainsFunc(f.rows, func(row findingRow) bool { return f.isFolded(row.Tree) })
	clear(f.folded)
	for _, tree := range f.trees {
		f.folded[tree.Fingerprint] = !anyFolded
	}
	f.arrange()
}
