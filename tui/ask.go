package tui

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"mgtriage/internal/editor"
)

// edit hands the terminal to the user's editor.
func (f *frame) edit(text, extension string, done func(text string)) {
	session, err := editor.Start(text, extension)
	if err != nil {
		f.complain(err)
		return
	}
	f.send(tea.ExecProcess(session.Command, func(outcome error) tea.Msg {
		edited, err := session.Finish(outcome)
		return finished(func() {
			// Bubble Tea does not turn the mouse on again.
			f.send(tea.EnableMouseCellMotion)
			if err != nil {
				f.complain(err)
			} else {
				done(edited)
			}
		})
	}))
}

// askText asks for the user's own words. A text of several lines does not fit the prompt, and goes to the editor at once.
func (f *frame) askText(label, current string, done func(text string)) {
	if strings.Contains(current, "\n") {
		f.edit(current, ".txt", done)
		return
	}
	f.ask(prompt{label: label + ": ", example: "ctrl+e opens your editor", editable: true, done: done}, current)
}

// choose asks for one of some keys. Any other key cancels.
func (f *frame) choose(label string, keys string, done func(index int)) {
	f.ask(prompt{label: label + " ", oneKey: true, done: func(key string) {
		if at := strings.Index(keys, key); at >= 0 && len(key) == 1 {
			done(at)
		}
	}}, "")
}

func (f *frame) askPath(label, usual string, done func(path string)) {
	f.ask(prompt{label: label, example: usual, done: func(path string) {
		path = cmp.Or(strings.TrimSpace(path), usual)
		if inHome, isInHome := strings.CutPrefix(path, "~/"); isInHome {
			home, _ := os.UserHomeDir()
			path = filepath.Join(home, inHome)
		}
		done(path)
	}}, "")
}
