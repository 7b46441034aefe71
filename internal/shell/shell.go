// Package shell writes suggested commands in which bundle text stays text.
package shell

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote returns text as one word of a POSIX shell command, on one line.
func Quote(text string) string {
	plain := func(r rune) bool {
		return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) || strings.ContainsRune("-_./:=@,+%", r)
	}
	if text != "" && strings.IndexFunc(text, func(r rune) bool { return !plain(r) }) < 0 {
		return text
	}
	visible := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
	return "'" + strings.ReplaceAll(visible, "'", `'\''`) + "'"
}

// Command fills each %s of format with a quoted word. A %s must not stand inside quotes.
func Command(format string, words ...string) string {
	quoted := make([]any, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return fmt.Sprintf(format, quoted...)
}
