package tui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
)

// action is a key and what it does. Dispatch, the footer and the help screen read the same values.
type action struct {
	key.Binding
	// hint is the action's label in the footer. An action without one is listed only in the help.
	hint string
	run  func()
}

// bind makes an action for keys, which are separated by commas.
func bind(keys, help string, run func()) action {
	names := strings.Split(keys, ",")
	shown := keyName(names[0])
	if keys == "space" {
		names = []string{" "}
	}
	return action{Binding: key.NewBinding(key.WithKeys(names...), key.WithHelp(shown, help)), run: run}
}

// keyName writes the arrow keys as arrows.
func keyName(name string) string {
	if at := slices.Index([]string{"left", "right", "up", "down"}, name); at >= 0 {
		return string([]rune("←→↑↓")[at])
	}
	return name
}

func (a action) hinted(hint string) action {
	a.hint = hint
	return a
}

// effective drops each action whose key an earlier one has taken.
func effective(actions []action) []action {
	taken := map[string]bool{}
	return slices.DeleteFunc(actions, func(a action) bool {
		defer func() { taken[a.Keys()[0]] = true }()
		return taken[a.Keys()[0]]
	})
}
