package tui

import (
	"context"
	"fmt"
	"io"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"mgtriage/internal/prose"
)

// The smallest window that anything is drawn in.
const leastWidth, leastHeight = 40, 10

type size struct{ width, height int }

// screen is one level of the stack. Its methods run on the input loop, so they must be quick.
type screen interface {
	title() string
	// status goes to the right of the title.
	status() line
	// actions are the keys that work now. They come before the frame's own.
	actions() []action
	// layout follows every change, and may start the work that the view now needs.
	layout(area size)
	view() []line
}

// leaver is a screen with work to stop when it is closed.
type leaver interface{ leave() }

// chrome is what every screen of a cluster shares.
type chrome interface {
	header(width int) []line
	actions() []action
}

// frame holds the stack of screens, and what is drawn around the top one.
type frame struct {
	ctx      context.Context
	terminal io.Writer
	stack    []screen
	// chrome is nil while the bundle loads.
	chrome chrome
	prompt *prompt
	// notice replaces the key hints until the next key.
	notice   line
	commands []tea.Cmd
	failure  error
}

func newFrame(ctx context.Context, terminal io.Writer) *frame {
	return &frame{ctx: ctx, terminal: terminal}
}

func (f *frame) top() screen { return f.stack[len(f.stack)-1] }

func (f *frame) push(s screen) { f.stack = append(f.stack, s) }

// unwind closes screens until depth are left.
func (f *frame) unwind(depth int) {
	for len(f.stack) > depth {
		if closing, hasWork := f.top().(leaver); hasWork {
			closing.leave()
		}
		f.stack = f.stack[:len(f.stack)-1]
	}
}

func (f *frame) back() { f.unwind(max(1, len(f.stack)-1)) }

func (f *frame) quit() { f.send(tea.Quit) }

func (f *frame) send(command tea.Cmd) { f.commands = append(f.commands, command) }

func (f *frame) takeCommands() tea.Cmd {
	defer func() { f.commands = nil }()
	return tea.Batch(f.commands...)
}

func (f *frame) notify(text string) { f.notice = line{good.span(" " + text)} }

func (f *frame) complain(text string) { f.notice = line{warning.span(" " + text)} }

// copy asks the terminal to put text, which must be masked already, in its clipboard.
func (f *frame) copy(what, text string) {
	if _, err := io.WriteString(f.terminal, ansi.SetSystemClipboard(text)); err != nil {
		f.complain("Cannot copy: " + err.Error())
		return
	}
	f.notify(fmt.Sprintf("Sent %s to the terminal's clipboard (%s).", what, prose.Count(len(text), "byte")))
}

// actions are the keys of the top screen, then those that work on every one.
func (f *frame) actions() (own, shared []action) {
	if f.chrome != nil {
		shared = f.chrome.actions()
	}
	shared = append(shared, bind("?", "list the keys", func() { f.push(newHelpScreen(f)) }), bind("esc", "go back", f.back))
	if len(f.stack) == 1 {
		return f.top().actions(), append(shared, bind("q", "quit", f.quit))
	}
	return f.top().actions(), append(shared, bind("q", "go back; on the first screen, quit", f.back))
}

func (f *frame) perform(key string) {
	for _, candidate := range slices.Concat(f.actions()) {
		if slices.Contains(candidate.Keys(), key) {
			candidate.run()
			return
		}
	}
}

func (f *frame) header(width int) []line {
	if f.chrome == nil {
		return []line{{badge.span(" mgtriage ")}}
	}
	return f.chrome.header(width)
}

// body is what the header, the title and the footer leave of the window.
func (f *frame) body(window size) size {
	window = size{max(window.width, leastWidth), max(window.height, leastHeight)}
	return size{window.width, window.height - len(f.header(window.width)) - 2}
}

func (f *frame) layout(window size) {
	if window != (size{}) {
		f.top().layout(f.body(window))
	}
}

func (f *frame) view(window size) []line {
	if window == (size{}) {
		return nil
	}
	if window.width < leastWidth || window.height < leastHeight {
		return wrapped(plain, "The window is too small.", window.width)
	}
	return slices.Concat(
		f.header(window.width),
		[]line{rule(f.trail(window.width), f.top().status(), window.width)},
		exactly(f.top().view(), f.body(window).height),
		[]line{f.footer(window.width)},
	)
}

// trail is the top screen's title, after those of as many beneath it as fit.
func (f *frame) trail(width int) line {
	room := width - f.top().status().width() - ruleMargins
	trail := line{heading.span(f.top().title())}.elide(room)
	for _, beneath := range slices.Backward(f.stack[:len(f.stack)-1]) {
		longer := append(line{muted.span(beneath.title() + " › ")}, trail...)
		if longer.width() > room {
			break
		}
		trail = longer
	}
	return trail
}

func (f *frame) footer(width int) line {
	switch {
	case f.prompt != nil:
		return f.prompt.view(width)
	case f.notice != nil:
		return f.notice
	}
	leave := hint("esc", "back")
	if len(f.stack) == 1 {
		leave = hint("q", "quit")
	}
	always := append(hint("?", "help"), leave...)
	var hints line
	for _, a := range effective(slices.Concat(f.actions())) {
		if next := hint(a.Help().Key, a.hint); a.hint != "" && hints.width()+next.width()+always.width() <= width {
			hints = append(hints, next...)
		}
	}
	return spread(hints, always, width)
}

func hint(key, label string) line { return line{accent.span(" " + key), muted.span(" " + label + " ")} }
