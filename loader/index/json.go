package index

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"

	"mgtriage/internal/yamlcut"
)

// looksLikeJSON tells JSON from YAML in flow style by its first key.
func looksLikeJSON(text []byte) bool {
	rest := bytes.TrimLeft(text, "[{ \t\n")
	return len(rest) < len(text) && (len(rest) == 0 || rest[0] == '"' || rest[0] == ']' || rest[0] == '}')
}

// readJSON reads one value, or several in a row.
func (x *indexer) readJSON(document yamlcut.Piece) {
	// A List can be hundreds of megabytes, so it is not copied. Nothing keeps a part of this string.
	text := unsafe.String(unsafe.SliceData(x.Text), document.Offset+len(document.Text))
	for start := document.Offset; ; {
		next := strings.IndexAny(text[start:], "{[")
		if next < 0 {
			return
		}
		value := gjson.Get(text[start+next:], "..0")
		value.Index = start + next
		x.readJSONValue(value)
		start = value.Index + max(1, len(value.Raw))
	}
}

func (x *indexer) readJSONValue(value gjson.Result) {
	id, items := jsonIdentity(value), jsonItems(value)
	if !value.IsArray() && !isList(id, items.Exists()) {
		x.addJSON(value, identity{})
		return
	}
	if id.Kind == "APIGroupDiscoveryList" {
		return
	}
	firstObject, end := len(x.Objects), value.Index
	if items.IsArray() {
		items.ForEach(func(_, item gjson.Result) bool {
			x.addJSON(item, id.itemType())
			end = item.Index + len(item.Raw)
			return true
		})
	}
	if rest := value.Raw[end-value.Index:]; !x.flawed && !closes(rest, end > value.Index, value.IsArray()) {
		x.truncated(x.line(end))
	}
	x.endList(id, firstObject)
}

// closes reports whether the text after a List's last item, or the whole of an empty List, ends it properly.
func closes(rest string, afterItem, isArray bool) bool {
	switch {
	case afterItem && isArray:
		rest = "[0" + rest
	case afterItem:
		rest = `{"items":[0` + rest
	}
	return json.Valid([]byte(rest))
}

func (x *indexer) addJSON(value gjson.Result, list identity) {
	span := x.span(value.Index, value.Index+len(value.Raw), 0)
	span.IsJSON = json.Valid(x.Text[span.Start:span.End])
	switch {
	case span.IsJSON:
		x.add(span, jsonIdentity(value), list)
	case len(bytes.TrimSpace(x.Text[span.End:])) == 0 && (x.CutShort || isOpenEnded(value.Raw)):
		x.truncated(span.Line)
	default:
		x.problem(span.Line, "an object is not valid JSON")
	}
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
	return id
}
