package yamlcut

import (
	"bytes"
	"slices"
	"strings"
)

// Entry is one key of a block mapping together with its value.
type Entry struct {
	Piece
	Key []byte
	// value is where the text after the colon starts.
	value int
}

// Entries calls visit for each entry of a block mapping. It returns false, perhaps
// after some calls, when the piece is anything else or has keys that only a parser can read.
func (p Piece) Entries(visit func(Entry)) bool {
	key, value := cutKey(p.Text)
	if value == 0 {
		return false
	}
	for start, at := 0, 0; ; {
		line, text := p.nextLineAtIndent(at)
		if text == len(p.Text) {
			visit(Entry{Piece: p.slice(start, line, p.Indent), Key: key, value: value})
			return true
		}
		at = text
		nextKey, nextValue := cutKey(p.Text[text:])
		if nextValue > 0 {
			visit(Entry{Piece: p.slice(start, line, p.Indent), Key: key, value: value})
			start, key, value = text, nextKey, nextValue
		} else if strings.IndexByte(`?<&*!"'`, p.Text[text]) >= 0 {
			return false
		}
	}
}

// Find returns the entry with the given key. Its Text is nil if the mapping has none.
func (p Piece) Find(key string) (found Entry, cuttable bool) {
	if p.Keys != nil {
		return p.findByKeys(key), true
	}
	cuttable = p.Entries(func(entry Entry) {
		if string(entry.Key) == key {
			found = entry
		}
	})
	return found, cuttable
}

func (p Piece) findByKeys(key string) Entry {
	end := len(p.Text)
	for _, start := range slices.Backward(p.Keys) {
		if first := p.Text[start]; first == '"' || key != "" && first == key[0] {
			if found, value := cutKey(p.Text[start:]); string(found) == key {
				return Entry{Piece: p.slice(int(start), end, p.Indent), Key: found, value: value}
			}
		}
		end = int(start) - p.Indent
	}
	return Entry{}
}

// Block returns the entry's value if it starts on a line of its own.
func (e Entry) Block() (Piece, bool) {
	value, ok := e.content(e.value, e.Indent+e.value)
	return value, ok && value.Offset-e.Offset > lineEnd(e.Text, 0)
}

// cutKey reads the key at the start of text; value is 0 if there is no simple one.
func cutKey(text []byte) (key []byte, value int) {
	if len(text) == 0 || !isLetter(text[0]) && (isDash(text) || strings.IndexByte("?<&*!'[]{}|>%@`,#:", text[0]) >= 0) {
		return nil, 0
	}
	for at, c := range text {
		switch {
		case c > ':':
		case c == '\n', c == '#' && text[at-1] == ' ':
			return nil, 0
		case c == ':' && separatedAt(text, at+1):
			for key = text[:at]; len(key) > 0 && key[len(key)-1] == ' '; {
				key = key[:len(key)-1]
			}
			if text[0] != '"' {
				return key, at + 1
			}
			if last := len(key) - 1; last > 0 && key[last] == '"' && !bytes.ContainsAny(key[1:last], `"\`) {
				return key[1:last], at + 1
			}
			return nil, 0
		}
	}
	return nil, 0
}
