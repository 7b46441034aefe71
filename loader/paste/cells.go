package paste

import (
	"slices"
	"strings"
)

// readRow returns nil for a line that is not a row of the table.
func (t *table) readRow(l *line) *object {
	if cells, ok := t.cellsByOffset(l.text); ok {
		if o := t.object(cells, l); o != nil {
			return o
		}
	}
	parts := split(l.text, "  ")
	if len(parts) == 1 {
		parts = wordsOf(l.text)
	}
	// Without offsets, the blank columns are those for which the other cells have the right types. The likeliest choices come first.
	for _, blank := range blankChoices(len(t.blanks)) {
		if cells := t.cellsInOrder(l.text, parts, blank); cells != nil {
			if o := t.object(cells, l); o != nil {
				return o
			}
		}
	}
	return nil
}

// blankChoices returns bit masks for the sets of columns that are blank: none, then the first ones, then the last ones.
func blankChoices(columns int) []int {
	choices, all := []int{0}, 1<<columns-1
	for count := 1; count <= columns; count++ {
		first := 1<<count - 1
		choices = append(choices, first, all&^(all>>count), first>>1|1<<(columns-1))
	}
	return slices.Compact(choices)
}

// cellsByOffset cuts a row where the header's columns start. A row that was cut short has fewer cells than columns.
func (t *table) cellsByOffset(text string) ([]string, bool) {
	if !t.aligned {
		return nil, false
	}
	cells := make([]string, 0, len(t.columns))
	for i, c := range t.columns {
		if i+1 == len(t.columns) || t.columns[i+1].start >= len(text) {
			cells = append(cells, strings.TrimSpace(text[c.start:]))
			break
		}
		end := t.columns[i+1].start
		cell := strings.TrimRight(text[c.start:end], " ")
		if len(cell) > end-c.start-2 || strings.HasPrefix(cell, " ") || strings.Contains(cell, "  ") && c.name != "MESSAGE" {
			return nil, false
		}
		cells = append(cells, cell)
	}
	for len(cells) < len(t.columns) && slices.Contains(t.blanks, len(cells)) {
		cells = append(cells, "")
	}
	if len(cells) < len(t.columns) {
		// The last cell may have lost its end.
		cells = cells[:len(cells)-1]
	}
	return cells, len(cells) > 2 || len(cells) == len(t.columns)
}

// wordsOf splits a row whose padding was collapsed. Text in parentheses belongs to the word before it.
func wordsOf(text string) []extent {
	var words []extent
	open := false
	for _, word := range split(text, " ") {
		if open = len(words) > 0 && (open || text[word.start] == '('); open {
			words[len(words)-1].end, open = word.end, text[word.end-1] != ')'
		} else {
			words = append(words, word)
		}
	}
	return words
}

// cellsInOrder gives the parts to the columns that are not blank. A column of free text takes the parts that are left over.
func (t *table) cellsInOrder(text string, parts []extent, blank int) []string {
	isBlank := func(column int) bool {
		at := slices.Index(t.blanks, column)
		return at >= 0 && blank&(1<<at) != 0
	}
	extra, free := len(parts), -1
	for i, c := range t.columns {
		if !isBlank(i) {
			extra--
			if c.name == "MESSAGE" || c.name == "OS-IMAGE" || c.name == "DISPLAY" || c.name == "STATUS" && i == len(t.columns)-1 {
				free = i
			}
		}
	}
	if extra < 0 || extra > 0 && free < 0 {
		return nil
	}
	cells := make([]string, len(t.columns))
	for i := range cells {
		if count := 1; !isBlank(i) {
			if i == free {
				count += extra
			}
			cells[i], parts = text[parts[0].start:parts[count-1].end], parts[count:]
		}
	}
	return cells
}

// extent is a part of a line.
type extent struct{ start, end int }

// split finds the parts of a line between runs of spaces that are at least as long as the gap.
func split(text, gap string) []extent {
	var parts []extent
	for start := 0; start < len(text); {
		length := strings.Index(text[start:], gap)
		if length < 0 {
			length = len(text) - start
		}
		parts = append(parts, extent{start, start + length})
		start = len(text) - len(strings.TrimLeft(text[start+length:], " "))
	}
	return parts
}
