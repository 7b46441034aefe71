package tui

import (
	"strings"

	"mgtriage/internal/prose"
)

// wordFilter matches text that contains all of its words, ignoring case, and none of the words that start with "!". A word can list
// alternatives, as in "etcd|apiserver".
type wordFilter []string

func newWordFilter(text string) wordFilter { return strings.Fields(strings.ToLower(text)) }

func (words wordFilter) matches(texts ...string) bool {
	if len(words) == 0 {
		return true
	}
	text := strings.ToLower(strings.Join(texts, " "))
	for _, word := range words {
		word, negated := strings.CutPrefix(word, "!")
		choices := strings.FieldsFunc(word, func(r rune) bool { return r == '|' })
		if len(choices) > 0 && prose.ContainsAny(text, choices...) == negated {
			return false
		}
	}
	return true
}

// filterActions edit and clear the filter of a list.
func filterActions(ui *frame, filter string, set func(string)) []action {
	actions := []action{bind("/", "filter the list", func() { ui.askFilter(filter, set) }).hinted("filter")}
	if filter != "" {
		actions = append(actions, bind("esc", "clear the filter", func() { set("") }))
	}
	return actions
}

// askFilter edits a filter that applies as it is typed.
func (f *frame) askFilter(current string, apply func(string)) {
	f.ask(prompt{label: "/", example: "words that a row must contain; !word excludes rows", changed: apply, done: func(string) {}}, current)
}
