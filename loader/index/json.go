package index

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"mgtriage/internal/yamlcut"
)

// looksLikeJSON tells JSON from YAML in flow style by its first key.
func looksLikeJSON(text []byte) bool {
	rest := bytes.TrimLeft(text, "[{ \t\n")
	return len(rest) < len(text) && (len(rest) == 0 || rest[0] == '"' || rest[0] == ']' || rest[0] == '}')
}

// trailerBytes is far more than the keys after a List's items need.
const trailerBytes = 16 << 10

// readJSON reads one value, or several in a row.
func (x *indexer) readJSON(document yamlcut.Piece, more bool) {
	text, at := string(x.Text[document.Offset:][:len(document.Text)]), 0
	r := jsonReader{indexer: x, text: text, offset: document.Offset, more: more}
	if x.open != nil {
		at = r.readItems(0, *x.open)
	}
	for {
		next := strings.IndexAny(text[at:], "{[")
		if next < 0 {
			return
		}
		at = r.readValue(r.valueAt(at + next))
	}
}

// jsonReader reads a text that stands at offset in the source. Its methods return where they stopped.
type jsonReader struct {
	*indexer
	text   string
	offset int
	more   bool
}

func (r jsonReader) valueAt(start int) gjson.Result {
	value := gjson.Get(r.text[start:], "..0")
	if value.Index = start; value.Raw == "" || !strings.HasPrefix(r.text[start:], value.Raw) {
		value.Raw = r.text[start:][:1]
	}
	return value
}

// mayContinue reports whether a value reaches the end of a text that is to be continued.
func (r jsonReader) mayContinue(value gjson.Result) bool {
	return r.more && strings.TrimSpace(r.text[value.Index+len(value.Raw):]) == ""
}

func (r jsonReader) readValue(value gjson.Result) int {
	id, items, end := jsonIdentity(value), jsonItems(value), value.Index+len(value.Raw)
	list := r.startList(id)
	list.bare = value.IsArray()
	switch listed := list.bare || isList(id, items.Exists()); {
	case listed && items.IsArray() && (len(items.Raw) > trailerBytes || !r.mayContinue(value)):
		return r.readItems(items.Index+1, list)
	case r.mayContinue(value):
		r.postpone(r.offset + value.Index)
	case listed && json.Valid([]byte(value.Raw)):
		r.endList(list)
	default:
		r.addJSON(value, identity{})
	}
	return end
}

func (r jsonReader) readItems(at int, list openList) int {
	for {
		at = len(r.text) - len(strings.TrimLeft(r.text[at:], ", \t\n"))
		if at == len(r.text) || r.text[at] == ']' {
			return r.readTrailer(at, list)
		}
		item := r.valueAt(at)
		// An item is also postponed if the end of the List might follow it and be incomplete.
		if r.more && len(r.text)-at-len(item.Raw) < trailerBytes && item.IsObject() {
			r.open = &list
			r.postpone(r.offset + at)
			return len(r.text)
		}
		r.addJSON(item, list.itemType())
		at += len(item.Raw)
	}
}

// readTrailer reads from the bracket that closes a List's items to the List's end.
func (r jsonReader) readTrailer(at int, list openList) int {
	opening := `{"items":[`
	if list.bare {
		opening = "["
	}
	trailer := gjson.Get(opening+r.text[at:min(len(r.text), at+trailerBytes)], "..0")
	if !r.incomplete && !json.Valid([]byte(trailer.Raw)) {
		r.truncated(r.line(r.offset + at))
	}
	id := jsonIdentity(trailer)
	list.Kind, list.Metadata.Continue = cmp.Or(list.Kind, id.Kind), cmp.Or(list.Metadata.Continue, id.Metadata.Continue)
	r.endList(list)
	return at + max(0, len(trailer.Raw)-len(opening))
}

func (r jsonReader) addJSON(value gjson.Result, list identity) {
	span := r.span(r.offset+value.Index, r.offset+value.Index+len(value.Raw), 0)
	span.IsJSON = isJSON(r.Text[span.Start:span.End])
	switch {
	case span.IsJSON:
		r.add(span, jsonIdentity(value), list)
	case len(bytes.TrimSpace(r.Text[span.End:])) == 0 && (r.CutShort || isOpenEnded(value.Raw)):
		r.truncated(span.Line)
	default:
		r.problem(span.Line, "an object is not valid JSON")
	}
}

// isJSON is json.Valid. The other library is four times as fast, but does not limit the depth of a value.
func isJSON(text []byte) bool {
	const maxDepth = 10000
	if bytes.Count(text, []byte{'{'})+bytes.Count(text, []byte{'['}) <= maxDepth {
		return gjson.ValidBytes(text)
	}
	return json.Valid(text)
}

func isOpenEnded(text string) bool {
	return errors.Is(json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

func jsonItems(value gjson.Result) gjson.Result {
	if value.IsArray() {
		return value
	}
	return value.Get("items")
}

// jsonIdentity copies its strings, so that they do not keep the whole file in memory.
func jsonIdentity(value gjson.Result) identity {
	var id identity
	metadata := value.Get("metadata")
	id.APIVersion, id.Kind = strings.Clone(value.Get("apiVersion").String()), strings.Clone(value.Get("kind").String())
	id.Metadata.Name = strings.Clone(metadata.Get("name").String())
	id.Metadata.Namespace = strings.Clone(metadata.Get("namespace").String())
	id.Metadata.ResourceVersion = metadata.Get("resourceVersion").String()
	if id.Metadata.Name == "" {
		id.Metadata.Continue = strings.Clone(metadata.Get("continue").String())
	}
	return id
}
