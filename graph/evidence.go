package graph

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"mgtriage/internal/yamlcut"
)

// Evidence is a line of the input and its text.
type Evidence struct {
	File    string
	Line    int
	Excerpt string
	// Note explains what the line shows.
	Note string
}

// Noting returns the evidence with a note.
func (e Evidence) Noting(note string) Evidence {
	e.Note = note
	return e
}

// maxQuotedLine is the longest line that is quoted whole. Of a longer line, only the value is quoted.
const maxQuotedLine = 400

// position locates a value in a record. The record's first line is line 0.
type position struct {
	line  int
	value string
	// block is set for a literal block scalar, whose lines follow line one for one.
	block bool
}

// Evidence points at a field. A step of the path is a mapping key or, in a sequence, an index
// or "key=value". Where the path leads nowhere, it points at the last step that exists.
func (r *Record) Evidence(path ...string) Evidence { return r.Quote("", path...) }

// Quote is Evidence narrowed to the line of a multi-line value that holds fragment, in any case.
func (r *Record) Quote(fragment string, path ...string) Evidence {
	if r.partial != nil {
		return r.quotePartial(fragment, path)
	}
	whole, loan := r.borrow()
	defer loan.end()
	var at position
	if r.IsJSON {
		at = locateInJSON(string(whole.Text), path)
	} else {
		at = locateInYAML(whole, path)
	}
	if start := indexFold(at.value, fragment); fragment != "" && start >= 0 && strings.Contains(at.value, "\n") {
		if at.block {
			at.line += strings.Count(at.value[:start], "\n")
		}
		at.value, _, _ = strings.Cut(at.value[strings.LastIndexByte(at.value[:start], '\n')+1:], "\n")
	}
	excerpt := strings.TrimSpace(string(nthLine(whole.Text, at.line)))
	if at.value != "" && (len(excerpt) > maxQuotedLine || !strings.Contains(excerpt, at.value)) {
		excerpt = strings.TrimSpace(at.value)
	}
	return Evidence{File: r.File.Path, Line: r.Line + at.line, Excerpt: excerpt}
}

func locateInYAML(whole yamlcut.Piece, path []string) position {
	piece := whole
	for inner, steps := whole, path; ; {
		entry, rest, absent := narrow(inner, steps)
		if entry.Text == nil {
			break
		}
		// A short line without quotes is its own excerpt, so its value need not be read.
		line := bytes.TrimSpace(entry.Text)
		plain := len(line) <= maxQuotedLine/2 && !bytes.ContainsAny(line, "\n'\"|>")
		if piece, path = entry.Piece, steps[len(steps)-len(rest)-1:]; absent || plain && len(rest) == 0 {
			path = nil
		}
		if len(path) < 3 {
			break
		}
		inner, steps = itemAt(entry, rest[0]), rest[1:]
	}
	at := position{line: bytes.Count(whole.Text[:piece.Offset], []byte{'\n'})}
	var document yaml.Node
	if len(path) == 0 || yaml.Unmarshal(piece.Standalone(), &document) != nil || len(document.Content) == 0 {
		return at
	}
	node, first := document.Content[0], at.line
	for _, step := range path {
		next, line := stepInYAML(node, step)
		if next == nil {
			return at
		}
		node, at.line = next, first+line-1
	}
	if node.Kind == yaml.ScalarNode {
		at.value, at.block = node.Value, node.Style&yaml.LiteralStyle != 0
		// The text of a block scalar, or of a value that did not fit beside its key, starts on a later line.
		if at.line = first + node.Line - 1; node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			at.line += 1 + len(at.value) - len(strings.TrimLeft(at.value, "\n"))
			at.value = strings.TrimLeft(at.value, "\n")
		}
	}
	return at
}

// itemAt returns the item of an entry's list that a step names. It is empty if the list cannot be cut that far.
func itemAt(entry yamlcut.Entry, step string) yamlcut.Piece {
	sequence, _ := entry.Block()
	items, _ := sequence.Items()
	key, value, selects := strings.Cut(step, "=")
	for i, item := range items {
		if !selects && step == strconv.Itoa(i) {
			return item
		}
		if selects {
			field, _ := item.Find(key)
			if text, isString := field.Scalar(); !isString {
				break
			} else if string(text) == value {
				return item
			}
		}
	}
	return yamlcut.Piece{}
}

func stepInYAML(node *yaml.Node, step string) (next *yaml.Node, line int) {
	if node.Kind == yaml.MappingNode {
		for i := 0; i+1 < len(node.Content); i += 2 {
			if node.Content[i].Value == step {
				return node.Content[i+1], node.Content[i].Line
			}
		}
		return nil, 0
	}
	key, value, selects := strings.Cut(step, "=")
	for i, item := range node.Content {
		if !selects && step == strconv.Itoa(i) {
			return item, item.Line
		}
		if field, line := stepInYAML(item, key); selects && field != nil && field.Value == value {
			return item, line
		}
	}
	return nil, 0
}

func locateInJSON(text string, path []string) position {
	node, offset := gjson.Parse(text), 0
	for _, step := range path {
		next, at := stepInJSON(node, step)
		if !next.Exists() {
			break
		}
		node, offset = next, at
	}
	at := position{line: strings.Count(text[:offset], "\n")}
	if node.Type != gjson.JSON {
		at.value = node.String()
	}
	return at
}

func stepInJSON(node gjson.Result, step string) (next gjson.Result, offset int) {
	key, value, selects := strings.Cut(step, "=")
	if !selects || !node.IsArray() {
		next = node.Get(gjson.Escape(step))
		return next, next.Index
	}
	node.ForEach(func(_, item gjson.Result) bool {
		if field := item.Get(gjson.Escape(key)); field.String() == value {
			next, offset = item, field.Index
		}
		return !next.Exists()
	})
	return next, offset
}

func nthLine(text []byte, n int) []byte {
	for line := range bytes.Lines(text) {
		if n == 0 {
			return line
		}
		n--
	}
	return nil
}

// indexFold is strings.Index without regard to case.
func indexFold(text, fragment string) int {
	for at := 0; at+len(fragment) <= len(text); at++ {
		if strings.EqualFold(text[at:at+len(fragment)], fragment) {
			return at
		}
	}
	return -1
}
