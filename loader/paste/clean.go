package paste

import (
	"html"
	"strings"
	"unicode/utf8"

	"mgtriage/internal/lazy"
	"mgtriage/internal/prose"
)

const (
	tabWidth = 8
	// minWrapWidth is the width of the narrowest terminal.
	minWrapWidth = 72
)

// line is one line of the text, without what a terminal or a ticket system added to it.
type line struct {
	number int
	// text has no space at either end, and indent counts the spaces that were before it.
	text   string
	indent int
	// start and end are its offsets in the cleaned text.
	start, end int
	// fence is set where a block of code starts or ends.
	fence bool
}

var (
	escapeSequence = lazy.Regexp(`\x1b(\[[0-9;?]*[A-Za-z]|\][^\a\x1b]*\a)`)
	fenceMark      = lazy.Regexp("^\\s*(```|~~~)[`~]*[\\w-]*\\s*$|^\\s*```|```\\s*$|\\{(code(:[^}]*)?|noformat)\\}|</?pre>|</?code>|\\[/?code\\]")
)

// clean splits text into lines, and also returns them as one text with the same line numbers.
func clean(raw string) (lines []line, cleaned []byte) {
	if strings.Contains(raw, "\x1b") {
		raw = escapeSequence().ReplaceAllString(raw, "")
	}
	if prose.ContainsAny(raw, "&lt;", "&gt;", "&nbsp;", "&quot;") {
		raw = html.UnescapeString(raw)
	}
	if utf8.RuneCountInString(raw) != len(raw) {
		raw = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2007", " ", "\u200b", "", "\ufeff", "", "“", `"`, "”", `"`, "‘", "'", "’", "'").Replace(raw)
	}
	lines = make([]line, 0, strings.Count(raw, "\n")+1)
	for text := range strings.Lines(raw) {
		l := line{number: len(lines) + 1, text: expandTabs(unquoted(strings.TrimRight(text, "\r\n")))}
		if mayHoldFence(l.text) {
			bare := fenceMark().ReplaceAllString(l.text, "")
			l.text, l.fence = bare, bare != l.text && strings.TrimSpace(bare) == ""
		}
		lines = append(lines, l)
	}
	lines, cleaned = unwrap(lines), make([]byte, 0, len(raw)+1)
	for i, written := 0, 1; i < len(lines); i, written = i+1, written+1 {
		l := &lines[i]
		for ; written < l.number; written++ {
			cleaned = append(cleaned, '\n')
		}
		whole := strings.TrimRight(l.text, " ")
		l.text = strings.TrimLeft(whole, " ")
		l.indent, l.start, l.end = len(whole)-len(l.text), len(cleaned), len(cleaned)+len(whole)
		cleaned = append(append(cleaned, whole...), '\n')
	}
	return lines, cleaned
}

func mayHoldFence(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) > 2 && (strings.IndexByte("`~{<[", text[0]) >= 0 && text[1] != '"' || strings.HasSuffix(text, "```") ||
		strings.HasSuffix(text, "code}") || strings.HasSuffix(text, "noformat}") || strings.HasSuffix(text, "</pre>"))
}

// unquoted removes the marks of a quotation in an email or in Markdown.
func unquoted(text string) string {
	for strings.HasPrefix(text, ">") {
		text = strings.TrimPrefix(text[1:], " ")
	}
	return text
}

// expandTabs keeps at least two spaces between words, because a tab may stand for the whole gap between two columns.
func expandTabs(text string) string {
	if !strings.Contains(text, "\t") {
		return text
	}
	var expanded strings.Builder
	for {
		before, after, found := strings.Cut(text, "\t")
		if expanded.WriteString(before); !found {
			return expanded.String()
		}
		width := tabWidth - expanded.Len()%tabWidth
		if width == 1 && before != "" && !strings.HasPrefix(after, " ") && !strings.HasPrefix(after, "\t") {
			width++
		}
		expanded.WriteString("        "[:width])
		text = after
	}
}

// unwrap joins the lines that a terminal broke at its width. It takes the
// longest lines to be broken if nearly all of them are followed by a fragment.
func unwrap(lines []line) []line {
	width, broken, whole := 0, 0, 0
	for _, l := range lines {
		width = max(width, len(l.text))
	}
	for i := 1; i < len(lines) && width >= minWrapWidth; i++ {
		switch {
		case len(lines[i-1].text) != width:
		case isFragment(lines[i-1].text, lines[i].text):
			broken++
		default:
			whole++
		}
	}
	if broken < 2 || broken <= 2*whole {
		return lines
	}
	joined := lines[:0]
	for i := 0; i < len(lines); i++ {
		l, parts := lines[i], []string{lines[i].text}
		for ; i+1 < len(lines) && len(lines[i].text) == width && !startsLine().MatchString(lines[i+1].text); i++ {
			parts = append(parts, lines[i+1].text)
		}
		l.text = strings.Join(parts, "")
		joined = append(joined, l)
	}
	return joined
}

// startsLine matches what is rarely the rest of a broken line: a key, a prompt, or a row of a description's events.
var startsLine = lazy.Regexp(`^(\s*$|[A-Z][\w -]*:(  |$)|\s+(- )?"?[\w./ -]+"?:( |$)|\$ |NAME |  (Normal|Warning) )`)

// isFragment reports whether a line looks like the rest of the one before it, and not like another line of the same kind.
func isFragment(before, text string) bool {
	shape := func(text string) string {
		return strings.Map(func(c rune) rune {
			if '0' <= c && c <= '9' {
				return '0'
			}
			return c
		}, text[:min(len(text), 5)])
	}
	secondColumn := func(text string) int {
		if gap := strings.Index(strings.TrimLeft(text, " "), "  "); gap >= 0 {
			return len(text) - len(strings.TrimLeft(strings.TrimLeft(text, " ")[gap:], " "))
		}
		return -1
	}
	return !startsLine().MatchString(text) && shape(before) != shape(text) && (secondColumn(text) < 0 || secondColumn(text) != secondColumn(before))
}
