package yamlcut

import (
	"bytes"
	"encoding/json"
	"slices"

	"sigs.k8s.io/yaml"
)

const (
	// maxDepth bounds how often a line is looked at, which is once for each level above it.
	maxDepth     = 16
	initialBytes = 4 << 10
)

// JSON returns what yaml.YAMLToJSON does. Only the values that Kubernetes rarely writes go to the library.
func (p Piece) JSON() ([]byte, error) {
	// Only a parser knows where a tab is allowed.
	if bytes.IndexByte(p.Text, '\t') < 0 {
		if data, ok := p.appendJSON(make([]byte, 0, min(len(p.Text), initialBytes)), 0); ok {
			return data, nil
		}
	}
	return yaml.YAMLToJSON(p.Standalone())
}

// appendJSON appends a block mapping or a block sequence. It returns false if only a parser of the whole text can tell its value.
func (p Piece) appendJSON(data []byte, depth int) (_ []byte, ok bool) {
	if depth > maxDepth {
		return nil, false
	}
	if items, isSequence := p.Items(); isSequence {
		return p.appendItems(data, items, depth)
	}
	var previous []byte
	ok, separator := true, byte('{')
	cuttable := p.Entries(func(entry Entry) {
		// The library sorts the keys, and keeps the last of those that repeat.
		if ok = ok && bytes.Compare(previous, entry.Key) < 0; ok {
			data, ok = entry.appendMember(append(data, separator), depth)
		}
		previous, separator = entry.Key, ','
	})
	return append(data, '}'), ok && cuttable
}

func (p Piece) appendItems(data []byte, items []Piece, depth int) (_ []byte, ok bool) {
	separator := byte('[')
	for _, item := range items {
		if item.Indent <= p.Indent {
			return nil, false
		}
		data, separator = append(data, separator), ','
		if withScalar, isScalar := appendScalar(data, item.Text, p.Indent); isScalar {
			data = withScalar
		} else if withBlock, isBlock := item.appendJSON(data, depth+1); isBlock {
			data = withBlock
		} else if data, ok = item.appendLine(data); !ok {
			return nil, false
		}
	}
	return append(data, ']'), true
}

// appendLine has the library read an item of one line, so that one unusual argument does not send a whole pod there.
func (p Piece) appendLine(data []byte) ([]byte, bool) {
	if lineEnd(p.Text, 0) < len(p.Text)-1 {
		return nil, false
	}
	list, err := yaml.YAMLToJSON(append([]byte("- "), p.Text...))
	if err != nil {
		return nil, false
	}
	return append(data, list[1:len(list)-1]...), true
}

// appendMember appends the entry as a member of a JSON object.
func (e Entry) appendMember(data []byte, depth int) ([]byte, bool) {
	key, isString := literal(e.Text[:e.value-1])
	if !isString {
		return nil, false
	}
	if member, ok := e.appendValue(append(appendString(data, key), ':'), depth); ok {
		return member, true
	}
	if _, nested := e.Block(); nested || !e.indented() {
		return nil, false
	}
	object, err := yaml.YAMLToJSON(e.Standalone())
	if err != nil || !bytes.HasPrefix(object, []byte{'{'}) {
		return nil, false
	}
	return append(data, object[1:len(object)-1]...), true
}

// ValueJSON returns the entry's value as JSON, if that needs no parser of the whole entry.
func (e Entry) ValueJSON() ([]byte, bool) {
	if bytes.IndexByte(e.Text, '\t') >= 0 {
		return nil, false
	}
	return e.appendValue(make([]byte, 0, min(len(e.Text), initialBytes)), 0)
}

func (e Entry) appendValue(data []byte, depth int) ([]byte, bool) {
	block, nested := e.Block()
	if !nested {
		return appendScalar(data, e.Text[e.value:], e.Indent)
	}
	if block.Indent < e.Indent || block.Indent == e.Indent && !IsSequence(block) {
		return nil, false
	}
	return block.appendJSON(data, depth+1)
}

// indented reports whether every line after the first is blank or to the right of the key, as the lines of a scalar are.
func (e Entry) indented() bool {
	for line := range bytes.Lines(e.Text[lineEnd(e.Text, 0):]) {
		if line = bytes.TrimSuffix(line, []byte{'\n'}); !allSpaces(line[:min(len(line), e.Indent+1)]) {
			return false
		}
	}
	return true
}

// appendScalar appends a value that is a string as for scalar, or that is written the same in YAML and JSON.
func appendScalar(data, text []byte, column int) ([]byte, bool) {
	if value, ok := scalar(text, column); ok {
		return appendString(data, value), true
	}
	switch value := trim(text); string(value) {
	case "true", "false", "null", "{}", "[]", "0":
		return append(data, value...), true
	default:
		if !isDecimal(value) {
			return nil, false
		}
		return append(data, value...), true
	}
}

// isDecimal reports whether a word is a positive integer that fits 64 bits. A leading zero would make it octal.
func isDecimal(word []byte) bool {
	const maxDigits = 18
	return len(word) > 0 && len(word) <= maxDigits && word[0] != '0' && !bytes.ContainsFunc(word, func(c rune) bool { return c < '0' || c > '9' })
}

func appendString(data, text []byte) []byte {
	if slices.ContainsFunc(text, func(c byte) bool { return c < ' ' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' }) {
		// A string always encodes.
		escaped, _ := json.Marshal(string(text))
		return append(data, escaped...)
	}
	return append(append(append(data, '"'), text...), '"')
}
