// Package index finds the objects and documents in a YAML or JSON file, and reads
// no more of each than its identity.
package index

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"mgtriage/graph"
	"mgtriage/loader/layout"
)

// blockBytes trades compression against the cost of reading one object.
const blockBytes = 32 << 10

// Index is what one file holds.
type Index struct {
	Objects   []*graph.Object
	Documents []*graph.Document
	// Listed holds the kinds of the file's whole Lists, even empty ones.
	Listed []graph.Kind
	// Problems describe the parts of the file that could not be read.
	Problems []string
	// Truncated is set when the file stops short.
	Truncated bool
}

// indexer holds the state of reading one file.
type indexer struct {
	Index
	file    *graph.File
	text    []byte
	meaning layout.Meaning
	// cutShort means that the text is known to lack its end.
	cutShort bool
	// records are in the order of the text. Until packed, they point into it.
	records         []*graph.Record
	lineAt, lineNum int
}

type plainText []byte

func (t plainText) Bytes() ([]byte, error) { return t, nil }

// Read indexes text, which it does not keep. The scratch buffer is as for graph.Pack.
func Read(file *graph.File, text []byte, meaning layout.Meaning, cutShort bool, scratch *[]byte) Index {
	x := &indexer{file: file, text: text, meaning: meaning, cutShort: cutShort, lineNum: 1}
	if trimmed := bytes.TrimLeft(text, " \t\n"); len(trimmed) > 0 && (trimmed[0] == '{' || trimmed[0] == '[') && looksLikeJSON(trimmed) {
		x.readJSON()
	} else {
		x.readYAML()
	}
	if len(x.records) > 0 {
		x.pack(scratch)
	}
	return x.Index
}

// Whole keeps all of text as one document.
func Whole(file *graph.File, text []byte, role graph.Role, name string, scratch *[]byte) *graph.Document {
	file.Blocks = []graph.Block{{FirstLine: 1, Text: graph.Pack(text, scratch)}}
	return &graph.Document{Role: role, Name: name, Record: graph.Record{Span: graph.Span{File: file, Line: 1, Block: file.Blocks[0].Text, End: len(text)}}}
}

func (x *indexer) span(start, end, indent int) graph.Span {
	return graph.Span{File: x.file, Line: x.line(start), Block: plainText(x.text), Start: start, End: end, Indent: indent}
}

// line returns the number of the line at an offset; it is quick for offsets near the last one.
func (x *indexer) line(offset int) int {
	if offset < x.lineAt {
		x.lineNum -= bytes.Count(x.text[offset:x.lineAt], []byte{'\n'})
	} else {
		x.lineNum += bytes.Count(x.text[x.lineAt:offset], []byte{'\n'})
	}
	x.lineAt = offset
	return x.lineNum
}

// identity is the part of an object that the index reads.
type identity struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name            string `json:"name"`
		Namespace       string `json:"namespace"`
		ResourceVersion string `json:"resourceVersion"`
	} `json:"metadata"`
}

// itemType is the type that a List gives its items.
func (id identity) itemType() identity {
	return identity{APIVersion: id.APIVersion, Kind: strings.TrimSuffix(id.Kind, "List")}
}

// add keeps a record as an object or a document; list is the type of the List that holds it, if any.
func (x *indexer) add(span graph.Span, id, list identity) {
	if id.Metadata.Name == "" || id.Kind == "" {
		if document := recognise(span); document != nil {
			x.Documents, x.records = append(x.Documents, document), append(x.records, &document.Record)
			return
		}
	}
	kind, apiVersion := x.typeOf(id, list)
	if kind == "" || id.Metadata.Name == "" {
		if x.meaning.Content == layout.Objects || id.Kind != "" || list.Kind != "" || list.APIVersion != "" {
			x.problem(span.Line, "an object has no kind or no name")
		}
		return
	}
	object := &graph.Object{Ref: graph.Ref{Kind: kind, Namespace: id.Metadata.Namespace, Name: id.Metadata.Name}, APIVersion: apiVersion}
	object.Span = span
	object.ResourceVersion, _ = strconv.ParseUint(id.Metadata.ResourceVersion, 10, 64)
	x.Objects, x.records = append(x.Objects, object), append(x.records, &object.Record)
}

// typeOf takes the type from the object, then from its List, then from its path.
func (x *indexer) typeOf(id, list identity) (kind graph.Kind, apiVersion string) {
	for _, known := range []identity{id, list} {
		if known.Kind != "" && known.APIVersion != "" {
			return graph.KindOf(known.APIVersion, known.Kind), known.APIVersion
		}
	}
	if x.meaning.Kind != "" {
		return x.meaning.Kind, x.meaning.APIVersion
	}
	for _, kind := range graph.KnownKinds() {
		if kind.Name() == id.Kind || id.Kind == "" && kind.Plural() == x.meaning.Resource && kind.Group() == x.meaning.Group {
			return kind, strings.TrimPrefix(kind.Group()+"/v1", "/")
		}
	}
	return "", ""
}

// endList notes the kind of a List, unless some of it could not be read.
func (x *indexer) endList(list identity, firstObject, firstProblem int) {
	switch {
	case len(x.Problems) > firstProblem:
	case list.itemType().Kind != "":
		x.Listed = append(x.Listed, graph.KindOf(list.APIVersion, list.itemType().Kind))
	case len(x.Objects) > firstObject:
		x.Listed = append(x.Listed, x.Objects[firstObject].Kind)
	}
}

func (x *indexer) truncated(line int) {
	x.Truncated = true
	x.problem(line, "the file stops short, so what starts here is left out")
}

func (x *indexer) problem(line int, message string) {
	x.Problems = append(x.Problems, fmt.Sprintf("line %d: %s", line, message))
}

// pack compresses the file in blocks that end between records, and points the records at them.
func (x *indexer) pack(scratch *[]byte) {
	for start, records := 0, x.records; len(records) > 0; {
		count, end := 1, records[0].End
		for count < len(records) && (end-start < blockBytes || records[count].Start < end) {
			end = max(end, records[count].End)
			count++
		}
		if count == len(records) {
			end = len(x.text)
		} else if newline := bytes.LastIndexByte(x.text[end:records[count].Start], '\n'); newline >= 0 {
			end += newline + 1
		}
		block := graph.Block{FirstLine: x.line(start), Text: graph.Pack(x.text[start:end], scratch)}
		x.file.Blocks = append(x.file.Blocks, block)
		for _, record := range records[:count] {
			record.Block, record.Start, record.End = block.Text, record.Start-start, record.End-start
		}
		start, records = end, records[count:]
	}
}
