package index

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"mgtriage/graph"
	"mgtriage/internal/yamlcut"
)

func (x *indexer) readDocuments() {
	documents := yamlcut.Documents(x.Text)
	for i, document := range documents {
		last := i == len(documents)-1
		switch {
		case looksLikeJSON(document.Text):
			x.readJSON(document, x.More && last)
		case !x.exceedsAliasLimit(document):
			x.readYAML(document, x.CutShort && last, x.More && last)
		}
	}
}

func (x *indexer) readYAML(document yamlcut.Piece, cutShort, more bool) {
	if x.open != nil {
		sequence, keys := document.CutSequence()
		trailer, _, _ := cutIdentity(keys)
		list := *x.open
		list.Kind, list.Metadata.Continue = cmp.Or(list.Kind, trailer.Kind), cmp.Or(list.Metadata.Continue, trailer.Metadata.Continue)
		x.readItems(document, sequence, list, cutShort, more)
		return
	}
	if yamlcut.IsSequence(document) {
		x.readItems(document, document, x.startList(identity{}), cutShort, more)
		return
	}
	id, items, cut := cutIdentity(document)
	if items.Text != nil && id.Metadata.Name == "" {
		if sequence, _ := items.Block(); yamlcut.IsSequence(sequence) {
			x.readItems(document, sequence, x.startList(id), cutShort, more)
			return
		}
	}
	switch value := string(bytes.TrimSpace(items.Text[:min(len(items.Text), 16)])); {
	case more:
		x.postpone(document.Offset)
	case cutShort:
		x.truncated(x.line(document.Offset))
	case cut && !isList(id, items.Text != nil):
		x.add(x.spanOf(document), id, identity{})
	case cut && (value == "items: []" || value == "items: null"):
		x.endList(x.startList(id))
	default:
		x.readUncut(document)
	}
}

func isList(id identity, hasItems bool) bool {
	return id.Metadata.Name == "" && (hasItems || strings.HasSuffix(id.Kind, "List"))
}

func (x *indexer) spanOf(piece yamlcut.Piece) graph.Span {
	return x.span(piece.Offset, piece.Offset+len(piece.Text), piece.Indent)
}

func (x *indexer) readItems(document, sequence yamlcut.Piece, list openList, cutShort, more bool) {
	items, _ := sequence.Items()
	// Keys are written in order, so a List that ends in its items, without its kind, was cut off.
	endsInItems := sequence.Offset+len(sequence.Text) == document.Offset+len(document.Text)
	switch last := len(items) - 1; {
	case last < 0:
	case more:
		x.postpone(bytes.LastIndexByte(x.Text[:items[last].Offset], '-'))
		items = items[:last]
	case endsInItems && (cutShort || list.Kind == "" && list.APIVersion != ""):
		x.truncated(x.line(items[last].Offset))
		items = items[:last]
	case list.APIVersion != "" && !strings.HasSuffix(list.Kind, "List"):
		list.Kind, x.Truncated = "", true
		x.problem(x.line(document.Offset), "the List is truncated before its kind field")
	}
	anchored := mayHaveAliases(document.Text) && int64(len(document.Text)) <= x.Limits.ObjectBytes.Max
	var resolved []gjson.Result
	for i, item := range items {
		span := x.spanOf(item)
		if x.tooLarge(span) {
			continue
		}
		id, _, cut := cutIdentity(item)
		if !cut || anchored && bytes.IndexByte(item.Text, '*') >= 0 {
			data, err := yaml.YAMLToJSON(item.Standalone())
			if err != nil && anchored && resolved == nil {
				whole, _ := yaml.YAMLToJSON(document.Standalone())
				resolved = append([]gjson.Result{}, jsonItems(gjson.ParseBytes(whole)).Array()...)
			}
			if err != nil && i >= len(resolved) {
				x.problem(span.Line, "an item is not valid YAML")
				continue
			}
			if err != nil {
				data = []byte(resolved[i].Raw)
				span.Resolved = data
			}
			id = jsonIdentity(gjson.ParseBytes(data))
		}
		x.add(span, id, list.itemType())
	}
	if x.open = &list; !more {
		x.endList(list)
	}
}

// readUncut uses the YAML library to decode a document that has no block-style boundaries.
func (x *indexer) readUncut(document yamlcut.Piece) {
	span := x.spanOf(document)
	if x.tooLarge(span) {
		return
	}
	data, err := yaml.YAMLToJSON(document.Standalone())
	if err != nil {
		x.problem(span.Line, "the document that starts here is not valid YAML: "+strings.TrimPrefix(err.Error(), "yaml: "))
		return
	}
	whole := gjson.ParseBytes(data)
	id := jsonIdentity(whole)
	if !whole.IsArray() && !isList(id, whole.Get("items").Exists()) {
		x.add(span, id, identity{})
		return
	}
	list, lines := x.startList(id), itemLines(document)
	for i, item := range jsonItems(whole).Array() {
		itemSpan := span
		if i < len(lines) {
			itemSpan = x.spanOfLine(document, span.Line, span.Line+lines[i]-1)
		}
		itemSpan.Resolved = []byte(item.Raw)
		x.add(itemSpan, jsonIdentity(item), id.itemType())
	}
	x.endList(list)
}

// spanOfLine returns the span of one line of a document that starts on firstLine.
func (x *indexer) spanOfLine(document yamlcut.Piece, firstLine, line int) graph.Span {
	start, at := document.Offset, firstLine
	if x.lineAt >= start && x.lineNum <= line {
		start, at = x.lineAt, x.lineNum
	}
	for ; at < line; at++ {
		start += bytes.IndexByte(x.Text[start:], '\n') + 1
	}
	text, _, _ := bytes.Cut(x.Text[start:], []byte{'\n'})
	return x.span(start, start+len(text), 0)
}

// itemLines returns the line, counting from 1, on which each item of a List starts.
func itemLines(document yamlcut.Piece) []int {
	var list struct{ Items []yamlv3.Node }
	if yamlv3.Unmarshal(document.Standalone(), &list) != nil && yamlv3.Unmarshal(document.Standalone(), &list.Items) != nil {
		return nil
	}
	lines := make([]int, len(list.Items))
	for i := range list.Items {
		lines[i] = list.Items[i].Line
	}
	return lines
}

// cutIdentity reads an identity, and finds the items, without decoding anything else.
func cutIdentity(piece yamlcut.Piece) (id identity, items yamlcut.Entry, cut bool) {
	readable := true
	read := func(entry yamlcut.Entry, into *string) {
		if value, ok := entry.Scalar(); ok {
			*into = string(value)
		} else {
			data, err := entry.JSON()
			*into, readable = gjson.GetBytes(data, string(entry.Key)).String(), readable && err == nil
		}
	}
	keys := make([]int32, 0, 16)
	cut = piece.Entries(func(entry yamlcut.Entry) {
		keys = append(keys, int32(entry.Offset-piece.Offset))
		switch string(entry.Key) {
		case "apiVersion":
			read(entry, &id.APIVersion)
		case "kind":
			read(entry, &id.Kind)
		case "items":
			items = entry
		case "metadata":
			metadata, nested := entry.Block()
			if !nested {
				data, err := entry.JSON()
				id.Metadata, readable = jsonIdentity(gjson.ParseBytes(data)).Metadata, readable && err == nil
				return
			}
			cuttable := metadata.Entries(func(entry yamlcut.Entry) {
				switch string(entry.Key) {
				case "name":
					read(entry, &id.Metadata.Name)
				case "namespace":
					read(entry, &id.Metadata.Namespace)
				case "resourceVersion":
					read(entry, &id.Metadata.ResourceVersion)
				case "continue":
					read(entry, &id.Metadata.Continue)
				}
			})
			readable = readable && cuttable
		}
	})
	if cut {
		id.keys = slices.Clone(keys)
	}
	return id, items, cut && readable
}
