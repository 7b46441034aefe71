package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

// prompt is a line of input in the footer. It takes every key while it is open.
type prompt struct {
	label string
	// example is shown while nothing is typed.
	example string
	// completions are offered in order; Tab takes the one shown.
	completions []string
	// oneKey ends the prompt with the first key, for a yes or a no.
	oneKey bool
	// guardsQuit is set on the question before quitting.
	guardsQuit bool
	// editable lets the user continue in their editor.
	editable bool
	// changed, if set, is called after each edit, and with the original text when the user presses Esc.
	changed func(text string)
	done    func(text string)

	// earlier holds what was entered at this prompt before, and recalled counts how far back the user has gone.
	earlier  []string
	recalled int

	first string
	input textinput.Model
}

func (f *frame) ask(p prompt, text string) {
	p.first, p.input, p.earlier = text, textinput.New(), f.history[p.label]
	p.input.KeyMap.Paste.SetEnabled(false) // This key would run a clipboard program. The terminal can paste without one.
	p.input.SetValue(text)
	p.input.Focus()
	f.prompt = &p
}

func (p *prompt) press(ui *frame, key tea.KeyMsg) {
	before := p.input.Value()
	switch {
	case p.oneKey:
		ui.prompt = nil
		p.done(key.String())
	case key.Type == tea.KeyEnter || key.Type == tea.KeyCtrlJ:
		ui.prompt = nil
		if before != "" {
			ui.history[p.label] = append(slices.DeleteFunc(p.earlier, func(text string) bool { return text == before }), before)
		}
		p.done(before)
	case key.Type == tea.KeyCtrlE && p.editable:
		// If there is no editor, the up arrow brings back what was typed.
		ui.prompt, ui.history[p.label] = nil, append(p.earlier, before)
		ui.edit(before, ".txt", p.done)
	case key.Type == tea.KeyUp:
		p.recall(1)
	case key.Type == tea.KeyDown:
		p.recall(-1)
	case key.Type == tea.KeyEsc:
		ui.prompt = nil
		p.input.SetValue(p.first)
	case key.Type == tea.KeyTab:
		p.input.SetValue(before + p.completion())
		p.input.CursorEnd()
	default:
		p.input, _ = p.input.Update(key)
	}
	if text := p.input.Value(); text != before && p.changed != nil {
		p.changed(text)
	}
}

func (p *prompt) recall(steps int) {
	if next := p.recalled + steps; next >= 0 && next <= len(p.earlier) {
		p.recalled = next
		p.input.SetValue(slices.Concat(p.earlier, []string{p.first})[len(p.earlier)-next])
		p.input.CursorEnd()
	}
}

// completion is the rest of the first completion that starts with what is typed.
func (p *prompt) completion() string {
	for _, candidate := range p.completions {
		if rest, starts := strings.CutPrefix(candidate, p.input.Value()); starts && p.input.Value() != "" {
			return rest
		}
	}
	return ""
}

func (p *prompt) view(width int) line {
	offered := p.completion()
	if p.input.Value() == "" {
		offered = " " + p.example
	}
	typed := []rune(p.input.Value())
	before := line{heading.span(" " + p.label), {string(typed[:p.input.Position()]), plain}}
	after := line{{string(typed[p.input.Position():]), plain}, muted.span(offered + " ")}
	under, after := after.cut(1)
	if under.width() == 0 {
		under, after = after.cut(maxRuneWidth)
	}
	_, before = before.cut(before.width() + maxRuneWidth - width)
	return join(before, under.toned(chosen), after)
}
