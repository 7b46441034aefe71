package tui

import (
	"context"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/view/timeline"
)

// histogramRows holds the bars, the pointer under them and the axis.
const histogramRows = 3

// timelineScreen lists what happened in time order, under a histogram of the trouble.
type timelineScreen struct {
	grid[*timeline.Entry]
	session *session
	about   graph.Ref
	entries []timeline.Entry
	// span is how far back from the gather the screen reaches. It is 0 for all the way.
	span      time.Duration
	histogram timeline.Histogram
	// counted is what histogram was made for.
	counted            histogramBasis
	building, counting task
}

type histogramBasis struct {
	first       **row[*timeline.Entry]
	rows, width int
}

func newTimelineScreen(s *session, about graph.Ref) *timelineScreen {
	t := &timelineScreen{session: s, about: about}
	t.ui, t.captionRows, t.empty = s.ui, 3, "Working…"
	t.caption = func(entry *timeline.Entry) line {
		return line{accent.span(subjectOf(entry)), plain.span("  " + entry.Text)}
	}
	t.lastCell = func(entry *timeline.Entry, _ int) line { return line{plain.span(entry.Text)} }
	t.building.start(s.ui, func(ctx context.Context) finished {
		entries, err := timeline.Build(ctx, s.graph, timeline.Filter{Object: about})
		return func() {
			if t.empty = "Nothing happened here that the bundle tells of."; err != nil {
				t.empty = err.Error()
			}
			t.entries = entries
			t.list(t.onset())
		}
	})
	return t
}

func subjectOf(entry *timeline.Entry) string {
	if entry.Subject.Name == "" {
		return ""
	}
	return entry.Subject.String()
}

// onset is when the most important finding began or, if none says, the time of the gather.
func (t *timelineScreen) onset() time.Time {
	if findings := t.session.result.Findings; t.about.Name == "" && len(findings) > 0 && !findings[0].Since.IsZero() {
		return findings[0].Since
	}
	return t.session.graph.End
}

func (t *timelineScreen) window() graph.Window {
	if t.span == 0 {
		return graph.Window{}
	}
	return graph.Window{From: t.session.graph.End.Add(-t.span)}
}

// list fills the grid with the entries that began in the window, and goes to a time.
func (t *timelineScreen) list(at time.Time) {
	t.reset("TIME (UTC)", "TYPE", "OBJECT", "WHAT")
	entries, window := t.entries, t.window()
	layout := "01-02 15:04:05"
	if len(entries) > 0 && entries[len(entries)-1].Time.Sub(entries[0].Time) > 300*24*time.Hour {
		layout = time.DateTime
	}
	t.fill(func(_ context.Context, emit func(row[*timeline.Entry]) error) finished {
		for i := range entries {
			entry := &entries[i]
			cells := textCells(entry.Time.UTC().Format(layout), string(entry.Category), subjectOf(entry), entry.Text)
			if window.Contains(entry.Time) && emit(row[*timeline.Entry]{entry, cells, entry.Trouble}) != nil {
				break
			}
		}
		return func() { t.goTo(at) }
	})
}

func (t *timelineScreen) goTo(when time.Time) {
	t.choose(func(entry *timeline.Entry) bool { return !entry.Time.Before(when) })
}

// zoom moves by steps through the spans, from all down to the last quarter of an hour.
func (t *timelineScreen) zoom(steps int) {
	const day = 24 * time.Hour
	spans := []time.Duration{0, 7 * day, day, 6 * time.Hour, time.Hour, 15 * time.Minute}
	at := t.onset()
	if entry, exists := t.chosen(); exists {
		at = entry.Time
	}
	t.span = spans[clamp(slices.Index(spans, t.span)+steps, 0, len(spans)-1)]
	t.list(at)
}

// stepBar goes to the first entry of the nearest bar before or after the chosen one.
func (t *timelineScreen) stepBar(direction int) {
	entry, _ := t.chosen()
	for bin := t.histogram.Bin(entry.Time) + direction; bin >= 0 && bin < len(t.histogram.Counts); bin += direction {
		if t.histogram.Counts[bin] > 0 {
			t.goTo(t.histogram.From.Add(time.Duration(bin) * t.histogram.Step))
			return
		}
	}
}

// leave stops the work of one object's timeline. The cluster's is kept for the user's return.
func (t *timelineScreen) leave() {
	if t.about.Name != "" {
		t.building.stop()
		t.stop()
	}
}

func (t *timelineScreen) title() string {
	title := "Timeline"
	if t.about.Name != "" {
		title += " of " + t.about.String()
	}
	if t.span > 0 {
		title += ", last " + prose.Duration(t.span)
	}
	return title
}

func (t *timelineScreen) actions() []action {
	s := t.session
	var actions, ofSubject []action
	if entry, exists := t.chosen(); exists {
		actions = []action{
			bind("enter", "open the evidence", func() { s.openEvidence(finding.Evidence(entry.Evidence())) }).hinted("open"),
			bind("space", "pin the evidence to the ticket, or unpin it", func() { s.togglePin(finding.Evidence(entry.Evidence())) }).hinted("pin"),
			bind("right", "to the next bar", func() { t.stepBar(1) }).hinted("next bar"),
			bind("left", "to the previous bar", func() { t.stepBar(-1) }),
		}
		if entry.Subject.Name != "" {
			ofSubject = append(s.inspections(entry.Subject), s.graphAction(entry.Subject))
		}
	}
	actions = append(actions,
		bind("+,=", "zoom in on the time before the gather", func() { t.zoom(1) }).hinted("zoom"),
		bind("-", "zoom out", func() { t.zoom(-1) }),
		t.troubleAction("trouble"))
	return slices.Concat(actions, t.grid.actions(), ofSubject)
}

func (t *timelineScreen) layout(area size) {
	if len(t.shown) > 0 {
		t.count(histogramBasis{&t.shown[0], len(t.shown), area.width - 2})
	}
	t.grid.layout(size{area.width, area.height - histogramRows})
}

// count makes the histogram of the rows shown, so that it follows the filter.
func (t *timelineScreen) count(basis histogramBasis) {
	if basis == t.counted {
		return
	}
	t.counted = basis
	g, shown, window := t.session.graph, t.shown, t.window()
	t.counting.start(t.ui, func(context.Context) finished {
		entries := make([]timeline.Entry, len(shown))
		for i, r := range shown {
			entries[i] = *r.item
		}
		histogram := timeline.NewHistogram(g, entries, window, basis.width)
		return func() { t.histogram = histogram }
	})
}

func (t *timelineScreen) view() []line {
	entry, exists := t.chosen()
	if !exists {
		return t.grid.view()
	}
	return append(exactly(drawHistogram(t.histogram, entry.Time, t.area.width-2), histogramRows), t.grid.view()...)
}

// drawHistogram stretches the bars over width, with a pointer at a time.
func drawHistogram(histogram timeline.Histogram, at time.Time, width int) []line {
	if len(histogram.Counts) == 0 {
		return nil
	}
	var bars, pointer line
	for bin, bar := range []rune(histogram.Bars()) {
		columns := (bin+1)*width/len(histogram.Counts) - bin*width/len(histogram.Counts)
		drawn, under := span{strings.Repeat(string(bar), columns), warning}, span{strings.Repeat("─", columns), muted}
		if histogram.Counts[bin] == 0 {
			drawn = blank(columns)
		}
		if bin == histogram.Bin(at) {
			under = span{strings.Repeat("▲", columns), heading}
		}
		bars, pointer = append(bars, drawn), append(pointer, under)
	}
	start := line{muted.span(prose.Time(histogram.From) + "   trouble per " + prose.Duration(histogram.Step))}
	return hanging(line{blank(1)}, []line{bars, pointer, spread(start, line{muted.span(prose.Time(histogram.To()))}, width)})
}
