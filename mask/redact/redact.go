// Package redact masks credentials in everything that goes from the input to a report, the screen or the clipboard.
//
// Text without credentials is returned unchanged, and masking never changes the number of lines.
// Mask text before you cut or wrap it, because a part of a credential is harder to recognize.
package redact

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"mgtriage/internal/literal"
)

// Mask replaces a credential. It needs no quoting in YAML, a URL or a shell command.
const Mask = "REDACTED"

// Text masks a message, a part of a log or a whole file.
func Text(text string) string { return replace(text, find(text)) }

// Line masks text for a report. It is stricter than Text, because a report is passed on and quotes lines without
// their neighbors: it also masks what may be the middle of a private key, and looks further around words for credentials.
func Line(line string) string { return replace(line, findStrictly(line)) }

func findStrictly(line string) []span {
	s := scan{text: line, index: indexedRules(), strict: true}
	s.run()
	s.isolatedKeyLines()
	s.repeatedValues()
	return s.spans
}

// repeatedValues masks a credential where the text repeats it without its name, as an error about it does.
// A plain word is left alone, because it may also be the name of a user or of a pod.
func (s *scan) repeatedValues() {
	const maxValues = 8 // keeps the time linear
	for _, found := range s.spans[:min(len(s.spans), maxValues)] {
		if value := s.at(found); looksGenerated(value) || looksChosen(value) && strings.ToLower(value) != value {
			for at := range occurrences(s.text, value) {
				s.spans = append(s.spans, span{at, at + len(value)})
			}
		}
	}
}

// Lines masks consecutive lines together. Use it before quoting one of them, because a value may be on the line after its name.
func Lines(lines []string) []string {
	masked := strings.Split(Text(strings.Join(lines, "\n")), "\n")
	return masked[:len(lines)]
}

// File masks the contents of a file on a node. Some files are a credential as a whole, which only their path shows.
func File(path, contents string) string {
	if contents != "" && isCredentialFile(path) {
		return Mask
	}
	return Text(contents)
}

// HoldsBareValues reports whether the path of a collected file shows that it can hold a credential with no name before it.
func HoldsBareValues(path string) bool {
	return (isCredentialFile(path) || strings.Contains(path, "/secrets/")) && !strings.HasSuffix(path, ".crt")
}

// BareValues masks each line of such a file that is a single value. Text does not know them to be credentials.
func BareValues(text string) string {
	lines := strings.Split(text, "\n")
	whole := strings.TrimSpace(text)
	for i, line := range lines {
		value := strings.TrimSpace(line)
		structure := strings.HasSuffix(value, ":") || strings.Trim(value, "-{}[],") == ""
		if !structure && (!strings.ContainsAny(value, " \t") || value == whole) {
			lines[i] = Mask
		}
	}
	return strings.Join(lines, "\n")
}

func isCredentialFile(path string) bool {
	path = strings.ToLower(path)
	return vocabulary().credentialFiles().MatchString(path) && !vocabulary().programFiles().MatchString(path)
}

// span is a range of bytes in a text.
type span struct{ start, end int }

func (s span) surrounds(at int) bool { return s.start < at && at < s.end }

// scan is one search of a text for credentials.
type scan struct {
	text  string
	index *ruleIndex
	spans []span
	// depth counts the encodings that were undone to get the text.
	depth int
	// strict is set for the text of a report.
	strict bool
	// sawCredentialWord is set when the text names a credential, a program that takes one, or a field that may hold one.
	sawCredentialWord bool
	// These are the ranges that were read last. They keep the time linear when a text repeats a literal many times.
	farthest, name, word, mapping, line, nearby, exec span
}

// find returns the places of the credentials in a text.
func find(text string) []span {
	s := scan{text: text, index: indexedRules()}
	s.run()
	return s.spans
}

// findIn is find for a part of the text that has been decoded.
func (s *scan) findIn(decoded string) []span {
	inner := scan{text: decoded, index: s.index, depth: s.depth + 1}
	inner.run()
	return inner.spans
}

func (s *scan) run() {
	original := s.text
	s.text = blankTimestamps(s.text)
	hits := s.index.literals.AppendHits(nil, []byte(s.text))
	slices.SortFunc(hits, func(a, b literal.Hit) int { return cmp.Or(a.Offset-b.Offset, a.Literal-b.Literal) })
	for _, hit := range hits {
		if !s.farthest.surrounds(hit.Offset) {
			s.index.inspect[hit.Literal](s, hit.Offset)
		}
	}
	s.webTokens()
	s.azureSecrets()
	s.cryptHashes()
	s.urls()
	s.longWords()
	s.percentEncoded()
	if s.text != original || !s.document() {
		s.escapedLines()
	}
}

// blankTimestamps replaces the timestamp at the start of each line of a pod's log with spaces,
// so that a file that a program printed is read like the file itself.
func blankTimestamps(text string) string {
	if timestampLength(text) == 0 {
		return text
	}
	var blanked strings.Builder
	blanked.Grow(len(text))
	for line := range strings.Lines(text) {
		length := timestampLength(line)
		blanked.WriteString(blankTimestamp[:length])
		blanked.WriteString(line[length:])
	}
	return blanked.String()
}

// blankTimestamp is as long as the longest timestamp in RFC 3339.
const blankTimestamp = "                                   "

func timestampLength(line string) int {
	if len(line) < len("2006-01-02T15:04:05Z") || !isDigit(line[0]) || line[4] != '-' || line[10] != 'T' || line[13] != ':' {
		return 0
	}
	return max(0, strings.IndexByte(line[:min(len(line), len(blankTimestamp)+1)], ' '))
}

// mask records a credential line by line, without the space around each line.
func (s *scan) mask(start, end int) {
	if start >= end {
		return
	}
	if end > s.farthest.end {
		s.farthest = span{start, end}
	}
	for line := range strings.Lines(s.text[start:end]) {
		if content := strings.TrimSpace(line); content != "" {
			from := start + strings.Index(line, content)
			s.spans = append(s.spans, span{from, from + len(content)})
		}
		start += len(line)
	}
}

func replace(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var masked strings.Builder
	done := 0
	for i := 0; i < len(spans); {
		merged := spans[i]
		for i++; i < len(spans) && spans[i].start <= merged.end; i++ {
			merged.end = max(merged.end, spans[i].end)
		}
		masked.WriteString(text[done:merged.start] + Mask)
		done = merged.end
	}
	masked.WriteString(text[done:])
	return masked.String()
}

// contextSize is how far a rule looks around a position, which keeps the time linear on very long lines.
const contextSize = 256

func (s *scan) before(at int) string { return s.text[max(0, at-contextSize):at] }
func (s *scan) after(at int) string  { return s.text[at:min(len(s.text), at+contextSize)] }
func (s *scan) at(place span) string { return s.text[place.start:place.end] }

// lineBefore returns the part of the line before a position, as far as the context goes.
func (s *scan) lineBefore(at int) string {
	before := s.before(at)
	return before[strings.LastIndexByte(before, '\n')+1:]
}

func (s *scan) lineEnd(at int) int {
	if n := strings.IndexByte(s.text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(s.text)
}

func occurrences(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(part) {
			n := strings.Index(text[at:], part)
			if at += n; n < 0 || !yield(at) {
				return
			}
		}
	}
}

func isDigit(c byte) bool             { return c-'0' < 10 }
func isUpper(c byte) bool             { return c-'A' < 26 }
func isLower(c byte) bool             { return c-'a' < 26 }
func isAlphanumeric(c byte) bool      { return isLower(c|0x20) || isDigit(c) }
func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
