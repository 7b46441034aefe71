package casefile

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/user"
	"slices"
	"strings"
	"time"

	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/mask/redact"
)

// MaxPinLines bounds the range of a pin.
const MaxPinLines = 200

// Change is one edit. It says what the user wants and not what the case looked like, so it keeps what another writer has saved meanwhile.
type Change func(*finding.Case) error

// Changed returns a copy of a case with changes made to it.
func Changed(c finding.Case, changes ...Change) (finding.Case, error) {
	c = redact.Rewrite(c, func(text string) string { return text })
	for _, change := range changes {
		if err := change(&c); err != nil {
			return finding.Case{}, err
		}
	}
	return c, nil
}

func edit(change func(*finding.Case)) Change {
	return func(c *finding.Case) error {
		change(c)
		return nil
	}
}

// tidy makes text printable and removes the white space around it, so that YAML stores it as a readable block.
func tidy(text string) string {
	return strings.TrimSpace(redact.Printable(strings.ReplaceAll(text, "\r\n", "\n")))
}

// editMark removes a mark that no longer says anything.
func editMark(c *finding.Case, f finding.Finding, change func(*finding.Mark)) {
	at := slices.IndexFunc(c.Marks, func(m finding.Mark) bool { return m.Fingerprint == f.Fingerprint })
	if at < 0 {
		at, c.Marks = len(c.Marks), append(c.Marks, finding.Mark{Fingerprint: f.Fingerprint})
	}
	mark := &c.Marks[at]
	mark.ID, mark.Title = f.ID, redact.Value(f.Title)
	change(mark)
	if mark.Verdict == "" && !mark.Selected {
		c.Marks = slices.Delete(c.Marks, at, at+1)
	}
}

// Judge gives a verdict on a finding, or takes it back if the verdict is empty. For a symptom, of can be the fingerprint of its cause.
func Judge(f finding.Finding, verdict finding.Judgment, of, reason string) Change {
	return func(c *finding.Case) error {
		for cause, steps := of, 0; cause != "" && steps <= len(c.Marks); cause, steps = c.Mark(cause).Of, steps+1 {
			if cause == f.Fingerprint {
				return errors.New("a finding cannot be a symptom of itself, or of one of its own symptoms")
			}
		}
		editMark(c, f, func(m *finding.Mark) { m.Verdict, m.Of, m.Reason = verdict, of, tidy(reason) })
		return nil
	}
}

// Select adds findings to those that the reports are limited to, or takes them out.
func Select(findings []finding.Finding, selected bool) Change {
	return edit(func(c *finding.Case) {
		for _, f := range findings {
			editMark(c, f, func(m *finding.Mark) { m.Selected = selected })
		}
	})
}

// unmark removes the mark of a finding, which may be gone.
func unmark(fingerprint string) Change {
	return edit(func(c *finding.Case) {
		c.Marks = slices.DeleteFunc(c.Marks, func(m finding.Mark) bool { return m.Fingerprint == fingerprint })
	})
}

// PinAt returns the index of the pin that has the same place, or -1.
func PinAt(c finding.Case, pin finding.Pin) int {
	return slices.IndexFunc(c.Pins, func(p finding.Pin) bool { return p.File == pin.File && p.Line == pin.Line && p.EndLine == pin.EndLine })
}

// SetPin adds a pin, or replaces the one that has the same place. Credentials in its lines are not stored.
func SetPin(pin finding.Pin) Change {
	masked := redact.Value(pin.Evidence())
	// The YAML library cannot read a block again that starts with a tab or an empty line, so only the spaces before the text are kept.
	text := tidy(masked.Excerpt)
	before, _, _ := strings.Cut(masked.Excerpt, text)
	pin.Excerpt, pin.Caption = before[len(strings.TrimRight(before, " ")):]+text, tidy(masked.Note)
	return edit(func(c *finding.Case) {
		if at := PinAt(*c, pin); at >= 0 {
			c.Pins[at] = pin
		} else {
			c.Pins = append(c.Pins, pin)
		}
	})
}

// Unpin removes the pin that has the same place.
func Unpin(pin finding.Pin) Change {
	return edit(func(c *finding.Case) {
		if at := PinAt(*c, pin); at >= 0 {
			c.Pins = slices.Delete(c.Pins, at, at+1)
		}
	})
}

// NewNote is an internal note that the user writes now. The author is $MGTRIAGE_AUTHOR, or else the user's login name.
func NewNote(text string) finding.Note {
	note := finding.Note{Author: os.Getenv("MGTRIAGE_AUTHOR"), Time: time.Now().UTC().Truncate(time.Second), Text: text}
	if current, err := user.Current(); err == nil {
		note.Author = cmp.Or(note.Author, current.Username)
	}
	return note
}

// AddNote adds a note.
func AddNote(note finding.Note) Change { return ReplaceNote(finding.Note{}, note) }

// ReplaceNote puts a note in the place of an old one, or at the end if the old one is gone. A note without text only removes the old one.
func ReplaceNote(old, note finding.Note) Change {
	note.Text = tidy(note.Text)
	return edit(func(c *finding.Case) {
		at := slices.IndexFunc(c.Notes, func(n finding.Note) bool {
			return n.Author == old.Author && n.Time.Equal(old.Time) && n.Text == old.Text
		})
		if at < 0 {
			at, c.Notes = len(c.Notes), append(c.Notes, note)
		}
		if c.Notes[at] = note; note.Text == "" {
			c.Notes = slices.Delete(c.Notes, at, at+1)
		}
	})
}

// AddEntry adds an entry to the timeline.
func AddEntry(when time.Time, text string) Change {
	return edit(func(c *finding.Case) {
		c.Timeline = append(c.Timeline, finding.TimelineEntry{Time: when.UTC(), Text: tidy(text)})
		slices.SortStableFunc(c.Timeline, func(a, b finding.TimelineEntry) int { return a.Time.Compare(b.Time) })
	})
}

// removeEntry removes an entry from the timeline.
func removeEntry(entry finding.TimelineEntry) Change {
	return edit(func(c *finding.Case) {
		c.Timeline = slices.DeleteFunc(c.Timeline, func(e finding.TimelineEntry) bool { return e.Time.Equal(entry.Time) && e.Text == entry.Text })
	})
}

// Field is a text of a case that the user writes, or a list of such texts.
type Field struct {
	// Name is for the command line, and Label for the screen.
	Name, Label string

	text  func(*finding.Case) *string
	items func(*finding.Case) *[]string
}

// Fields lists the engineer's own cause, and then the parts of the hand-over.
func Fields() []Field {
	return []Field{
		{Name: "cause", Label: "Cause", text: func(c *finding.Case) *string { return &c.Cause }},
		{Name: "complaint", Label: "Complaint", text: func(c *finding.Case) *string { return &c.Handover.Complaint }},
		{Name: "hypothesis", Label: "Hypothesis", text: func(c *finding.Case) *string { return &c.Handover.Hypothesis }},
		{Name: "ruled-out", Label: "Ruled out", items: func(c *finding.Case) *[]string { return &c.Handover.RuledOut }},
		{Name: "done", Label: "Done", items: func(c *finding.Case) *[]string { return &c.Handover.Done }},
		{Name: "awaited", Label: "Waiting for", text: func(c *finding.Case) *string { return &c.Handover.Awaited }},
		{Name: "next-step", Label: "Next step", text: func(c *finding.Case) *string { return &c.Handover.NextStep }},
	}
}

// FieldNames lists the names of the fields.
func FieldNames() []string { return list.Map(Fields(), func(f Field) string { return f.Name }) }

// FieldNamed returns a field by its name.
func FieldNamed(name string) (Field, error) {
	if at := slices.Index(FieldNames(), name); at >= 0 {
		return Fields()[at], nil
	}
	return Field{}, fmt.Errorf("unknown field %q: expected one of %s", name, strings.Join(FieldNames(), ", "))
}

// Values returns the items of a list, or the text if it is set.
func (f Field) Values(c finding.Case) []string {
	if f.items != nil {
		return *f.items(&c)
	}
	return list.Filter([]string{*f.text(&c)}, func(text string) bool { return text != "" })
}

// Current is the text that Set replaces. It is empty for a list.
func (f Field) Current(c finding.Case) string {
	if f.items != nil {
		return ""
	}
	return *f.text(&c)
}

// Set replaces a text, or adds an item to a list.
func (f Field) Set(text string) Change {
	text = tidy(text)
	return edit(func(c *finding.Case) {
		if f.items == nil {
			*f.text(c) = text
		} else if text != "" {
			*f.items(c) = append(*f.items(c), text)
		}
	})
}

// Remove takes one of the values out.
func (f Field) Remove(value string) Change {
	return edit(func(c *finding.Case) {
		if f.items != nil {
			*f.items(c) = slices.DeleteFunc(*f.items(c), func(item string) bool { return item == value })
		} else if *f.text(c) == value {
			*f.text(c) = ""
		}
	})
}
