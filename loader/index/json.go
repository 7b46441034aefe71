package index

import (
	"bytes"
	"strings"

	"github.com/tidwall/gjson"
)

// looksLikeJSON tells JSON from YAML in flow style by its first key.
func looksLikeJSON(text []byte) bool {
	rest := bytes.TrimLeft(text, "[{ \t\n")
	return len(rest) == 0 || rest[0] == '"' || rest[0] == ']' || rest[0] == '}'
}

// readJSON reads one value, or several in a row.
func (x *indexer) readJSON() {
	text := string(x.text)
	for start := 0; ; {
		next := bytes.IndexAny(x.text[start:], "{[")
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
	firstObject, firstProblem := len(x.Objects), len(x.Problems)
	if items.IsArray() {
		items.ForEach(func(_, item gjson.Result) bool {
			x.addJSON(item, id.itemType())
			return true
		})
	}
	if len(x.Problems) == firstProblem && !gjson.Valid(value.Raw) {
		x.truncated(x.line(value.Index + len(value.Raw)))
	}
	x.endList(id, firstObject, firstProblem)
}

func (x *indexer) addJSON(value gjson.Result, list identity) {
	end := value.Index + len(value.Raw)
	switch {
	case gjson.Valid(value.Raw):
		x.add(x.span(value.Index, end, 0), jsonIdentity(value), list)
	case len(bytes.TrimSpace(x.text[end:])) == 0:
		x.truncated(x.line(value.Index))
	default:
		x.problem(x.line(value.Index), "an object is not valid JSON")
	}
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
