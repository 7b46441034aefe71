package page

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	// margin is the room for a row's mark.
	margin, columnGap = 3, 2
	// A long column is narrowed to comfortable before any other is left out, and to narrowest if the essential ones do not fit.
	comfortable, narrowest = 22, 8
)

// Style says what a Line is.
type Style int

// The styles.
const (
	// Plain is a fact or a row.
	Plain Style = iota
	Heading
	ColumnNames
	// Faint is a note, or a detail of a row.
	Faint
	Command
)

// Line is a line of a page, laid out for a terminal.
type Line struct {
	Text  string
	Style Style
}

// Block is the lines that show one fact, row, note or heading.
type Block struct {
	Lines []Line
	// Item is set for a fact or a row. View is that of a fact, and Command that of a note.
	Item
	View, Command string
	// Whole is set for a row, and shows all of its cells.
	Whole func() Page
}

// Terminal lays out pages as lines of text.
type Terminal struct {
	// Width is 0 for no limit.
	Width int
	// Clips is set for a screen that cuts off what is too long. Elsewhere, commands and long words stay whole, so that they can be copied.
	Clips bool
	// Display makes text from the input safe to show. It is applied before anything is cut.
	Display func(string) string
	// MoreHint is a sentence that says how to see the columns that did not fit. It is shown once on a page.
	MoreHint string
}

// Write prints a page.
func (t Terminal) Write(out io.Writer, page Page) error {
	var text strings.Builder
	for _, block := range t.Blocks(page) {
		for _, line := range block.Lines {
			text.WriteString(line.Text + "\n")
		}
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// Blocks lays out a page. The title of a finding is shown only under the first row that it is about.
func (t Terminal) Blocks(page Page) []Block {
	l := layout{Terminal: t, shown: map[string]bool{}}
	for i, section := range page.Sections {
		if i > 0 {
			l.add(Line{})
		}
		if section.Title != "" {
			l.add(l.wrapped("", section.Title, Heading)...)
		}
		l.facts(section.Facts)
		l.table(section.Table)
		for _, note := range section.Notes {
			l.add(l.wrapped(blanks(margin), note.Text, Faint)...)
			if note.Command != "" {
				l.blocks = append(l.blocks, Block{Lines: l.wrapped(blanks(margin)+"$ ", note.Command, Command), Command: note.Command})
			}
		}
	}
	return l.blocks
}

type layout struct {
	Terminal
	blocks []Block
	// shown holds the fingerprints of the findings that have been shown.
	shown map[string]bool
}

func (l *layout) add(lines ...Line) { l.blocks = append(l.blocks, Block{Lines: lines}) }

// wrapped puts text after a label, and indents its further lines to match.
func (l *layout) wrapped(label, text string, style Style) []Line {
	text = strings.ReplaceAll(strings.TrimSpace(l.Display(text)), "\t", " ")
	if l.Width > 0 && (l.Clips || style != Command) {
		text = l.wrap(text, max(narrowest, l.Width-ansi.StringWidth(label)))
	}
	var lines []Line
	for part := range strings.SplitSeq(text, "\n") {
		lines, label = append(lines, Line{strings.TrimRight(label+part, " "), style}), blanks(ansi.StringWidth(label))
	}
	return lines
}

// wrap breaks lines at spaces, and not at the hyphens that most names have.
func (l *layout) wrap(text string, width int) string {
	const nonBreakingHyphen = "\u2011"
	breakLines := ansi.Wordwrap
	if l.Clips {
		breakLines = ansi.Wrap
	}
	return strings.ReplaceAll(breakLines(strings.ReplaceAll(text, "-", nonBreakingHyphen), width, ""), nonBreakingHyphen, "-")
}

func (l *layout) details(item Item, details ...string) []Line {
	var lines []Line
	for _, f := range item.Findings {
		if !l.shown[f.Fingerprint] {
			l.shown[f.Fingerprint], details = true, append(slices.Clip(details), "Finding: "+f.Title)
		}
	}
	for _, text := range details {
		lines = append(lines, l.wrapped(blanks(margin+columnGap), text, Faint)...)
	}
	return lines
}

func (l *layout) facts(facts []Fact) {
	width := 0
	for _, fact := range facts {
		width = max(width, ansi.StringWidth(fact.Name))
	}
	for _, fact := range facts {
		label := padded(fact.Health.Symbol(), margin) + padded(l.Display(fact.Name), width+columnGap)
		lines := l.wrapped(label, fact.Value, Plain)
		if fact.View != "" && len(lines) > 1 {
			lines = []Line{{Text: ansi.Truncate(label+prose.OneLine(l.Display(fact.Value)), max(l.Width, narrowest), "…")}}
		}
		l.blocks = append(l.blocks, Block{Lines: append(lines, l.details(fact.Item)...), Item: fact.Item, View: fact.View})
	}
}

func (l *layout) table(table Table) {
	if len(table.Rows) == 0 {
		return
	}
	cells := [][]string{list.Map(table.Columns, func(c Column) string { return c.Name })}
	for _, row := range table.Rows {
		cells = append(cells, list.Map(row.Cells, func(cell string) string { return cmp.Or(prose.OneLine(l.Display(cell)), "-") }))
	}
	widths := l.fit(table.Columns, cells)
	var hidden []string
	for i, column := range table.Columns {
		if widths[i] == 0 {
			hidden = append(hidden, column.Name)
		}
	}
	draw := func(mark string, cells []string) string {
		text := padded(mark, margin)
		for i, width := range widths {
			if width > 0 {
				text += padded(shortened(cells[i], width), width+columnGap)
			}
		}
		return strings.TrimRight(text, " ")
	}
	l.add(Line{draw("", cells[0]), ColumnNames})
	for i, row := range table.Rows {
		lines := append([]Line{{Text: draw(row.Health.Symbol(), cells[i+1])}}, l.details(row.Item, row.Details...)...)
		l.blocks = append(l.blocks, Block{Lines: lines, Item: row.Item, Whole: func() Page { return table.Page(row) }})
	}
	if len(hidden) > 0 {
		l.add(l.wrapped(blanks(margin), "No room for "+prose.List(hidden, len(hidden))+". "+l.MoreHint, Faint)...)
		l.MoreHint = ""
	}
}

// fit returns the width of each column, which is 0 for one that is left out.
func (l *layout) fit(columns []Column, cells [][]string) []int {
	natural, widths := make([]int, len(columns)), make([]int, len(columns))
	for i, column := range columns {
		for _, row := range cells {
			natural[i] = max(natural[i], ansi.StringWidth(row[i]))
		}
		if widths[i] = natural[i]; column.Long {
			widths[i] = min(natural[i], comfortable)
		}
	}
	if l.Width == 0 {
		return natural
	}
	room, lowest := l.Width-margin+columnGap, Extra
	for priority := Essential; priority <= Extra; priority++ {
		for i, column := range columns {
			switch {
			case column.Priority != priority:
			case priority == Essential || priority <= lowest && widths[i]+columnGap <= room:
				room -= widths[i] + columnGap
			default:
				widths[i], lowest = 0, min(lowest, priority)
			}
		}
	}
	stretch(columns, widths, natural, room)
	return widths
}

// stretch shares out the room that is left among the long columns, or takes from them what is lacking.
func stretch(columns []Column, widths, natural []int, room int) {
	for before := 0; room != before; {
		before = room
		for i, column := range columns {
			switch {
			case !column.Long || widths[i] == 0:
			case room > 0 && widths[i] < natural[i]:
				widths[i], room = widths[i]+1, room-1
			case room < 0 && widths[i] > narrowest:
				widths[i], room = widths[i]-1, room+1
			}
		}
	}
}

// shortened cuts text at its end. It cuts a name in the middle, after dropping any domain, because names often differ only at their ends.
func shortened(text string, width int) string {
	if ansi.StringWidth(text) <= width || strings.Contains(text, " ") {
		return ansi.Truncate(text, width, "…")
	}
	if host := hostInDomain().FindStringSubmatch(text); host != nil {
		text = host[1] + "…"
	}
	excess := ansi.StringWidth(text) - width
	if excess <= 0 {
		return text
	}
	head := (width - 1) / 3
	return ansi.Truncate(text, head, "") + ansi.TruncateLeft(text, head+excess+1, "…")
}

var hostInDomain = lazy.Regexp(`^([a-z0-9]+-[-a-z0-9]+)\.[-a-z0-9.]*[a-z]$`)

func blanks(width int) string { return strings.Repeat(" ", max(0, width)) }

func padded(text string, width int) string { return text + blanks(width-ansi.StringWidth(text)) }
