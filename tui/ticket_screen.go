package tui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mgtriage/casefile"
	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/report"
	"mgtriage/views/dossier"
)

// maxPreviewBytes is twice the size of a comment that a tracker accepts. Only formats without a size limit reach it.
const maxPreviewBytes = 64_000

// kindWidth is that of the column that says what each item of the case is.
const kindWidth = 11

// ticketScreen lists what is in the case, above the comment that it makes.
type ticketScreen struct {
	sheet
	session *session
	wanted  draft
	// previewed is the draft that preview shows, or will show when it has been rendered.
	previewed draft
	preview   []line
	size      int
	// edited holds the comments that the user has changed in their editor. They replace the rendered ones.
	edited map[style]string
	// path is where the comment was last saved.
	path                  string
	rendering, delivering task
}

// style is how the user wants the comment.
type style struct {
	format             report.Format
	reader             report.Reader
	anonymize, verbose bool
}

// draft is everything that a preview depends on.
type draft struct {
	style
	revision, width int
}

func newTicketScreen(s *session) *ticketScreen {
	return &ticketScreen{session: s, wanted: draft{style: style{format: report.Markdown}}, edited: map[style]string{}}
}

// renderer returns a function that writes the comment as it is now, and may run off the input loop.
func (t *ticketScreen) renderer() func() ([]byte, error) {
	if text, isEdited := t.edited[t.wanted.style]; isEdited {
		return func() ([]byte, error) { return []byte(text), nil }
	}
	s := t.session
	analysis := *s.analysis
	analysis.Result.Clusters = slices.Clone(analysis.Result.Clusters)
	analysis.Result.Clusters[s.index] = s.result
	result := finding.Result{SchemaVersion: finding.SchemaVersion, Problems: s.problems, Clusters: []finding.Cluster{s.result}}
	options := report.Options{
		Format: t.wanted.format, MaxBytes: t.wanted.format.DefaultMaxBytes(), For: t.wanted.reader, Anonymize: t.wanted.anonymize, Verbose: t.wanted.verbose,
	}
	return func() ([]byte, error) {
		if options.For == report.Engineering {
			options.Dossiers = []dossier.Dossier{analysis.Dossier(s.index)}
		}
		return report.Render(result, options)
	}
}

func (t *ticketScreen) title() string { return "Ticket" }

func (t *ticketScreen) status() line {
	status := line{accent.span(string(t.wanted.format))}
	if t.wanted.reader != report.Anyone {
		status = append(status, strong.span(" for "+string(t.wanted.reader)))
	}
	if t.wanted.verbose {
		status = append(status, accent.span(" verbose"))
	}
	if t.wanted.anonymize {
		status = append(status, warning.span(" anonymized"))
	}
	if !t.rendering.running() {
		status = append(status, muted.span(" "+prose.Bytes(int64(t.size))))
	}
	return status
}

func (t *ticketScreen) layout(area size) {
	t.wanted.revision, t.wanted.width = t.session.ticket.revision, area.width-2
	if t.wanted != t.previewed {
		t.previewed, t.area = t.wanted, size{}
		render, width := t.renderer(), t.wanted.width
		t.rendering.start(t.session.ui, func(context.Context) finished {
			text, err := render()
			preview := wrapped(plain, string(text[:min(len(text), maxPreviewBytes)]), width)
			if err != nil {
				preview = wrapped(warning, err.Error(), width)
			} else if len(text) > maxPreviewBytes {
				preview = append(preview, line{muted.span("The preview ends here. Copying and saving include the rest.")})
			}
			return func() { t.preview, t.size, t.area = preview, len(text), size{} }
		})
	}
	t.resize(area, t.write)
}

func (t *ticketScreen) write() {
	s := t.session
	c := s.result.Case
	if c.Selected() == nil {
		t.text(muted, "No finding is selected, so the comment is made from all findings.")
	}
	t.text(muted, "Add a note (n), your own cause (o), the hand-over (h) or an event (t).")
	if s.hasUnsaved() {
		t.text(warning, "The case is not saved. Press S to save it.")
	} else if s.ticket.path != "" {
		t.text(muted, "The case is saved in "+s.ticket.path)
	}
	for _, tree := range finding.Trees(list.Filter(s.result.Findings, func(f finding.Finding) bool { return c.Mark(f.Fingerprint).Selected })) {
		title := line{muted.span(fmt.Sprintf("%-*s", kindWidth, "selected")), severityTag(tree.Severity), plain.span(" " + tree.Title)}
		t.addItem([]line{summarized(title, &tree, t.width())}, bind("space", "remove it from the ticket", func() { s.toggleMark(&tree) }).hinted("remove"))
	}
	for _, item := range casefile.Items(c) {
		if item.Kind == casefile.MarkItem && c.Marks[item.Index].Verdict == "" && !c.Marks[item.Index].Gone {
			continue
		}
		row := line{muted.span(fmt.Sprintf("%-*s", kindWidth, item.Kind)), plain.span(prose.OneLine(safe(item.Text)))}
		t.addItem([]line{row.fit(t.width())},
			append(s.itemActions(item), bind("space", "remove it from the case", func() { t.remove(item) }).hinted("remove"))...)
	}
	if _, isEdited := t.edited[t.wanted.style]; isEdited {
		t.text(warning, "This is your edited comment, so later changes to the case are not in it. Press E to discard it.")
	}
	t.add(rule(line{heading.span("Preview")}, nil, t.width()))
	t.add(t.preview...)
}

// remove asks before it deletes the user's own words, because that cannot be undone.
func (t *ticketScreen) remove(item casefile.Item) {
	s := t.session
	if item.Kind == casefile.PinItem {
		s.change(item.Remove, "Unpinned.")
		return
	}
	s.ui.choose("Remove "+item.Name+" from the case? (y/n)", "y", func(int) { s.change(item.Remove, "Removed.") })
}

// nextReader also leaves JSON, which has no versions for readers.
func (t *ticketScreen) nextReader() {
	readers := append(report.Readers(), report.Anyone)
	if t.wanted.reader = readers[(slices.Index(readers, t.wanted.reader)+1)%len(readers)]; !t.wanted.format.IsText() {
		t.wanted.format = report.Markdown
	}
}

// nextFormat keeps the reader, so that a customer's version never turns into one with internal notes.
func (t *ticketScreen) nextFormat() {
	formats := list.Filter(report.Formats(), func(format report.Format) bool { return format.IsText() || t.wanted.reader == report.Anyone })
	t.wanted.format = formats[(slices.Index(formats, t.wanted.format)+1)%len(formats)]
}

// withComment renders the comment in the background, and passes it to use on the input loop.
func (t *ticketScreen) withComment(use func(text string)) {
	ui, render := t.session.ui, t.renderer()
	t.delivering.start(ui, func(context.Context) finished {
		text, err := render()
		if err != nil {
			return func() { ui.warn(err.Error()) }
		}
		return func() { use(string(text)) }
	})
}

func (t *ticketScreen) edit() {
	wanted := t.wanted.style
	t.withComment(func(text string) {
		t.session.ui.edit(text, wanted.format.Extension(), func(edited string) {
			if edited != text {
				t.edited[wanted], t.previewed = edited, draft{}
			}
		})
	})
}

func (t *ticketScreen) actions() []action {
	s := t.session
	return slices.Concat([]action{
		bind("c", "copy the comment to the clipboard", t.copy).hinted("copy"),
		bind("ctrl+s,w", "save the comment to a file", t.askPath).hinted("save"),
		bind("r", "switch the reader: anyone, the customer, engineering or the next shift", t.nextReader).hinted("reader"),
		bind("f", "switch between the formats", t.nextFormat).hinted("format"),
		bind("a", "anonymize the customer's names, addresses and IDs", func() { t.wanted.anonymize = !t.wanted.anonymize }),
		bind("v", "include all evidence and the checks that passed", func() { t.wanted.verbose = !t.wanted.verbose }),
		bind("e", "edit the comment in your editor, before you copy or save it", t.edit),
		bind("E", "discard your edits of the comment", func() {
			delete(t.edited, t.wanted.style)
			t.previewed = draft{}
		}),
		bind("n", "write a note", s.askNote),
		bind("o", "write your own cause, which becomes the headline", func() { s.askField(casefile.Fields()[0]) }),
		bind("h", "write a part of the hand-over", s.askHandover),
		bind("t", "add an entry to the timeline", func() { s.askEntry(nil) }),
		bind("S", "save the case to a file, and keep it there from now on", s.keepCase),
	}, t.sheet.actions())
}

func (t *ticketScreen) copy() {
	t.withComment(func(text string) { t.session.ui.copy("the comment", text) })
}

func (t *ticketScreen) askPath() {
	usual := "triage" + t.wanted.format.Extension()
	if t.path != "" {
		usual = strings.TrimSuffix(t.path, filepath.Ext(t.path)) + t.wanted.format.Extension()
	}
	t.session.ui.askPath("Save as: ", usual, func(path string) { t.save(path, false) })
}

// save asks before it replaces a file, unless the user has already agreed.
func (t *ticketScreen) save(path string, agreed bool) {
	ui, render := t.session.ui, t.renderer()
	t.delivering.start(ui, func(context.Context) finished {
		if err := report.CheckDestination(path); err != nil {
			return func() { ui.warn(err.Error()) }
		}
		if _, err := os.Lstat(path); err == nil && !agreed {
			return func() { t.askToOverwrite(path) }
		}
		text, err := render()
		if err == nil {
			err = report.Save(path, text)
		}
		if err != nil {
			return func() { ui.warn(err.Error()) }
		}
		return func() {
			t.path = path
			ui.notify("Saved " + prose.Bytes(int64(len(text))) + " to " + path)
		}
	})
}

func (t *ticketScreen) askToOverwrite(path string) {
	ui := t.session.ui
	ui.ask(prompt{label: path + " exists. Overwrite it? (y/n) ", oneKey: true, done: func(answer string) {
		if strings.EqualFold(answer, "y") {
			t.save(path, true)
		} else {
			ui.warn("The comment was not saved.")
		}
	}}, "")
}
