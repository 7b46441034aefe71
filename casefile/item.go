package casefile

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/yamlcut"
)

// Item is one thing in a case, for a list from which the user can remove it.
type Item struct {
	// Kind is the name of a field, or one of the constants below. Index is the position among the items of that kind.
	Kind  string
	Index int
	// Name is "cause", "note/2" or the like.
	Name, Text string
	Remove     Change
}

// The kinds of items that are not fields.
const (
	MarkItem  = "mark"
	PinItem   = "pin"
	NoteItem  = "note"
	EventItem = "event"
)

// Items lists everything in a case.
func Items(c finding.Case) (items []Item) {
	add := func(kind string, index int, text string, remove Change) {
		items = append(items, Item{kind, index, fmt.Sprintf("%s/%d", kind, index+1), text, remove})
	}
	for _, field := range Fields() {
		for i, value := range field.Values(c) {
			add(field.Name, i, value, field.Remove(value))
			if field.items == nil {
				items[len(items)-1].Name = field.Name
			}
		}
	}
	for i, mark := range c.Marks {
		add(MarkItem, i, describeMark(mark), unmark(mark.Fingerprint))
	}
	for i, pin := range c.Pins {
		add(PinItem, i, strings.TrimSpace(path.Base(location(pin))+" "+pin.Caption), Unpin(pin))
	}
	for i, note := range c.Notes {
		add(NoteItem, i, note.Author+", "+prose.Time(note.Time)+" ("+note.Audience()+"): "+note.Text, ReplaceNote(note, finding.Note{}))
	}
	for i, entry := range c.Timeline {
		add(EventItem, i, prose.Time(entry.Time)+": "+entry.Text, removeEntry(entry))
	}
	return items
}

// describeMark is the verdict, the finding and the reason.
func describeMark(mark finding.Mark) string {
	text := cmp.Or(mark.Verdict.Label(), "selected")
	if mark.Gone {
		text += ", no longer present"
	}
	if text += ": " + mark.Title; mark.Reason != "" {
		text += " (" + mark.Reason + ")"
	}
	return text
}

// location is "file:12" or "file:12-20".
func location(pin finding.Pin) string {
	if pin.EndLine > 0 {
		return fmt.Sprintf("%s:%d-%d", pin.File, pin.Line, pin.EndLine)
	}
	return pin.Evidence().Location()
}

// PinLines pins count of the lines that start at a place. A single line of YAML is pinned with the value that follows it.
func PinLines(start finding.Evidence, lines []string, count int) finding.Pin {
	if count == 1 && (strings.HasSuffix(start.File, ".yaml") || strings.HasSuffix(start.File, ".yml")) {
		count = yamlcut.ValueEnd(lines, 0) + 1
	}
	lines = lines[:count]
	// The lines move left together, so that YAML keeps its shape.
	margin := slices.Min(list.Map(lines, func(line string) int {
		if strings.TrimSpace(line) == "" {
			return math.MaxInt
		}
		return len(line) - len(strings.TrimLeft(line, " "))
	}))
	pin := finding.PinOf(start)
	pin.Excerpt = strings.Join(list.Map(lines, func(line string) string { return line[min(margin, len(line)):] }), "\n")
	if count > 1 {
		pin.EndLine = start.Line + count - 1
	}
	return pin
}
