// Package yamlcut cuts YAML text at block-style boundaries without parsing it,
// so that a library has to decode only the part that someone asks for.
package yamlcut

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// Piece is a run of YAML text whose first byte stands at column Indent.
type Piece struct {
	Text   []byte
	Indent int
	// Offset is where Text starts in the text from which it was first cut.
	Offset int
	// Keys, if set, are where the keys of a mapping start in Text, from an earlier cut. With them, Find does not have to scan every line.
	Keys []int32

	// margin, if set, holds the offset of every line that has text in its first column.
	// Documents, the keys of a List and its items all start there, so one pass over the lines finds them all.
	margin *[]int
}

// Standalone returns the piece as a document that a YAML library can read.
func (p Piece) Standalone() []byte {
	if p.Indent == 0 {
		return p.Text
	}
	return append(bytes.Repeat([]byte{' '}, p.Indent), p.Text...)
}

// Documents splits text at its "---" markers and drops the empty documents.
func Documents(text []byte) []Piece {
	var documents []Piece
	whole := Piece{Text: text}
	whole.margin = new(whole.linesAtIndent())
	start := 0
	endAt := func(end int) {
		if document, ok := whole.slice(start, end, 0).content(0, 0); ok && document.Text[0] != '%' {
			documents = append(documents, document)
		}
		start = end + len("---")
	}
	for _, line := range *whole.margin {
		if isMarker(text[line:]) {
			endAt(line)
		}
	}
	endAt(len(text))
	return documents
}

// linesAtIndent returns where the first line starts, and each later one whose text starts at the piece's column.
func (p Piece) linesAtIndent() []int {
	lines := make([]int, 0, 8)
	for line := 0; line < len(p.Text); line, _ = p.nextLineAtIndent(line) {
		lines = append(lines, line)
	}
	return lines
}

func isMarker(text []byte) bool {
	return bytes.HasPrefix(text, []byte("---")) && separatedAt(text, len("---"))
}

// IsSequence reports whether a piece is a block sequence.
func IsSequence(p Piece) bool { return isDash(p.Text) }

// Items cuts a block sequence into its items. It returns false for anything else.
func (p Piece) Items() ([]Piece, bool) {
	if !IsSequence(p) {
		return nil, false
	}
	var items []Piece
	if p.Indent == 0 && p.margin != nil {
		first, _ := slices.BinarySearch(*p.margin, p.Offset)
		end, _ := slices.BinarySearch(*p.margin, p.Offset+len(p.Text))
		items = make([]Piece, 0, end-first)
	}
	for start := 0; start < len(p.Text); {
		end, next := p.nextLineAtIndent(start)
		for next < len(p.Text) && !isDash(p.Text[next:]) {
			end, next = p.nextLineAtIndent(next)
		}
		item, _ := p.slice(start, end, p.Indent).content(1, p.Indent+1)
		items = append(items, item)
		start = next
	}
	return items, true
}

// CutSequence splits the later items of a List from the keys that follow them, which start their lines.
func (p Piece) CutSequence() (items, keys Piece) {
	margin := Piece{Text: p.Text}
	line, _ := margin.nextLineAtIndent(0)
	for line < len(p.Text) && isDash(p.Text[line:]) {
		line, _ = margin.nextLineAtIndent(line)
	}
	return p.slice(0, line, p.Indent), p.slice(line, len(p.Text), 0)
}

func (p Piece) slice(start, end, indent int) Piece {
	return Piece{Text: p.Text[start:end], Indent: indent, Offset: p.Offset + start, margin: p.margin}
}

// content skips white space and comments, starting at from, which stands at column.
func (p Piece) content(from, column int) (Piece, bool) {
	for at := from; at < len(p.Text); at++ {
		switch p.Text[at] {
		case ' ', '\t':
			column++
		case '#':
			at = lineEnd(p.Text, at)
			column = 0
		case '\n':
			column = 0
		default:
			return p.slice(at, len(p.Text), column), true
		}
	}
	return p.slice(len(p.Text), len(p.Text), 0), false
}

// nextLineAtIndent finds the first line after the one at from whose text starts
// exactly at the piece's column, and returns where that line and its text start.
func (p Piece) nextLineAtIndent(from int) (line, text int) {
	if p.Indent == 0 && p.margin != nil {
		line = len(p.Text)
		if next, _ := slices.BinarySearch(*p.margin, p.Offset+from+1); next < len(*p.margin) {
			line = min(line, (*p.margin)[next]-p.Offset)
		}
		return line, line
	}
	all, indent := p.Text, p.Indent
	for line = from; ; {
		line = nextCandidate(all, line, indent) + 1
		if text = line + indent; text >= len(all) {
			return len(all), len(all)
		}
		if c := all[text]; all[line-1] == '\n' && c > ' ' && c != '#' && allSpaces(all[line:text]) {
			return line, text
		}
	}
}

// nextCandidate skips the line breaks after which there is a space at a column. It may stop at other bytes too.
// Most of a load's lines are skipped here, and testing words of eight bytes is twice as fast as finding each line's end.
func nextCandidate(text []byte, at, column int) int {
	const (
		ones = 0x0101010101010101
		tops = ones * 0x80
		// Subtracting breakBias sets the top bit of a line break, and adding startBias sets that of a byte above a space.
		breakBias, startBias = ones * ('\n' + 1), ones * (0x80 - '!')
	)
	starts, order := text[min(column+1, len(text)):], binary.LittleEndian
	for ; at >= 0 && at <= len(starts)-32; at += 32 {
		b, s := (*[32]byte)(text[at:at+32:at+32]), (*[32]byte)(starts[at:at+32:at+32])
		w0, w1, w2, w3 := order.Uint64(s[:]), order.Uint64(s[8:]), order.Uint64(s[16:]), order.Uint64(s[24:])
		w0 = (order.Uint64(b[:]) - breakBias) & ((w0 + startBias) | w0)
		w1 = (order.Uint64(b[8:]) - breakBias) & ((w1 + startBias) | w1)
		w2 = (order.Uint64(b[16:]) - breakBias) & ((w2 + startBias) | w2)
		w3 = (order.Uint64(b[24:]) - breakBias) & ((w3 + startBias) | w3)
		if (w0|w1|w2|w3)&tops == 0 {
			continue
		}
		if (w0|w1)&tops == 0 {
			w0, w1, at = w2, w3, at+16
		}
		if w0&tops == 0 {
			w0, at = w1, at+8
		}
		return at + bits.TrailingZeros64(w0&tops)/8
	}
	return lineEnd(text, at)
}

func lineEnd(text []byte, from int) int {
	if found := bytes.IndexByte(text[from:], '\n'); found >= 0 {
		return from + found
	}
	return len(text)
}

func allSpaces(text []byte) bool {
	for _, c := range text {
		if c != ' ' {
			return false
		}
	}
	return true
}

func isDash(text []byte) bool {
	return len(text) > 0 && text[0] == '-' && separatedAt(text, 1)
}

func separatedAt(text []byte, at int) bool {
	return at >= len(text) || text[at] == ' ' || text[at] == '\n' || text[at] == '\t'
}
