package status

import (
	"slices"
	"strings"
	"unicode"
)

// words is text in lower case, with one space before and after each word.
type words string

func wordsOf(text string) words {
	var split strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		if unicode.IsUpper(r) && i > 0 && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			split.WriteByte(' ')
		}
		if !unicode.IsLetter(r) {
			r = ' '
		}
		split.WriteRune(unicode.ToLower(r))
	}
	return words(" " + strings.Join(strings.Fields(split.String()), " ") + " ")
}

type wordList []string

func (w words) has(list wordList) bool {
	return slices.ContainsFunc(list, func(entry string) bool {
		if stem, isStem := strings.CutSuffix(entry, "*"); isStem {
			return strings.Contains(string(w), " "+stem)
		}
		return strings.Contains(string(w), " "+entry+" ")
	})
}

func (w words) endsIn(list wordList) bool {
	return slices.ContainsFunc(list, func(entry string) bool { return strings.HasSuffix(string(w), " "+entry+" ") })
}

func (w words) namesFailure() bool {
	return w.has(conventions().Words.Failure) && !w.has(conventions().Words.Harmless)
}

func (w words) namesProgress() bool {
	return strings.Contains(string(w), "ing ") || w.has(conventions().Words.Progress)
}

func (w words) isNegated() bool { return w.has(conventions().Words.Negation) }

func (w words) isIgnored() bool {
	return w.has(conventions().Words.Ignored) && !w.has(conventions().Words.Current)
}
