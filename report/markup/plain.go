package markup

import (
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

// Plain is text for trackers that render nothing. They wrap lines themselves.
type Plain struct{}

const longestRule = 72

func (Plain) span(s Span) string {
	if s.style == link && s.text != s.url {
		return s.text + " <" + s.url + ">"
	}
	return s.text
}

func (Plain) heading(level int, text string) string {
	rules := []string{"=", "-", "."}
	return text + "\n" + strings.Repeat(rules[min(level, len(rules))-1], min(utf8.RuneCountInString(text), longestRule))
}

func (Plain) item(depth int, line, quote string) string {
	item := "- " + line
	if quote != "" {
		item += "\n" + indent(quote, "    > ")
	}
	return indent(item, strings.Repeat("  ", depth))
}

func (Plain) commands(lines string) string { return indent(lines, "    ") }

func (p Plain) table(t Table) string {
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range append([][]string{t.Columns}, t.Rows...) {
		_, _ = columns.Write([]byte(strings.Join(t.cells(p, row), "\t") + "\n"))
	}
	_ = columns.Flush()
	return indent(strings.TrimRight(aligned.String(), " \n"), "    ")
}
