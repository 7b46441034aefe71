// Package index finds the objects and documents in a YAML or JSON file, and reads
// only the kind, name and resourceVersion of each.
package index

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/limit"
	"mgtriage/internal/prose"
	"mgtriage/loader/layout"
)

// maxProblems prevents one corrupt file from flooding a report.
const maxProblems = 20

// Index is what one file holds.
type Index struct {
	Objects   []*graph.Object
	Documents []*graph.Document
	// Listed holds the kinds of the file's whole Lists, even empty ones.
	Listed []graph.Kind
	// Problems describe the parts of the file that could not be read.
	Problems []string
	// Truncated is set when the file ends too early.
	Truncated bool
	// Paginated is set when a List is only one page of the API server's answer.
	Paginated bool
	// OverLimit is set when a part of the file was skipped because of a limit.
	OverLimit bool

	// open is the List within whose items the last source ended.
	open *openList
	// incomplete is set once a part of the file could not be read, after which no List in it proves absence.
	incomplete bool
}

// openList is a List whose items are being read.
type openList struct {
	identity
	// firstObject is the position of its first item among the objects.
	firstObject int
	// bare is set for an array that stands for a List.
	bare bool
}

// Limits bound what one object may cost to decode.
type Limits struct {
	ObjectBytes limit.Limit
	// AliasBytes is how much text the aliases of one YAML document may expand to.
	AliasBytes limit.Limit
}

// Source is the text to index: a file, or the next part of one. It is not kept.
type Source struct {
	File      *graph.File
	Text      []byte
	FirstLine int
	Info      layout.FileInfo
	// CutShort means that the text is known to lack its end, and More that the next source continues it.
	CutShort, More bool
	// Named means that the user gave this file as a path, and so expects an explanation if it holds no object.
	Named  bool
	Limits Limits
	Packer *graph.Packer
	// Scratch is as for graph.Pack.
	Scratch *[]byte
}

// indexer holds the state of reading one source.
type indexer struct {
	*Index
	Source
	// records are in the order of the text. Until packed, they point into it.
	records         []*graph.Record
	lineAt, lineNum int
	// consumed is where the text that has to wait for the next source starts.
	consumed int
	pathKind *graph.Kind
}

type plainText []byte

func (t plainText) Bytes() ([]byte, error) { return t, nil }

// Read adds what a source holds to the index. With More, it returns the end that may be
// unfinished, with which the next source has to start, and that end's line.
func (index *Index) Read(source Source) (rest []byte, restLine int) {
	x := &indexer{Index: index, Source: source, lineNum: source.FirstLine, consumed: len(source.Text)}
	if x.Info.Content == layout.Table {
		x.readTable()
	} else {
		x.readDocuments()
	}
	if len(x.records) > 0 {
		x.pack()
	}
	if len(x.Text) == x.consumed && !x.More {
		return nil, 0
	}
	return x.Text[x.consumed:], x.line(x.consumed)
}

// postpone keeps the text from offset on, with the indentation before it, for the next source.
func (x *indexer) postpone(offset int) {
	x.consumed = offset
	if before := bytes.TrimRight(x.Text[:offset], " \t"); len(before) == 0 || before[len(before)-1] == '\n' {
		x.consumed = len(before)
	}
}

// Whole keeps all of text as one document.
func Whole(file *graph.File, text []byte, role graph.Role, scratch *[]byte) *graph.Document {
	file.Blocks = []graph.Block{{FirstLine: 1, Text: graph.Pack(text, scratch)}}
	document := &graph.Document{Role: role, Name: path.Base(file.Path)}
	document.Span = graph.Span{File: file, Line: 1, Block: file.Blocks[0].Text, End: len(text), IsJSON: isJSON(text)}
	return document
}

func (x *indexer) span(start, end, indent int) graph.Span {
	return graph.Span{File: x.File, Line: x.line(start), Block: plainText(x.Text), Start: start, End: end, Indent: indent}
}

// line returns the number of the line at an offset; it is quick for offsets near the last one.
func (x *indexer) line(offset int) int {
	if offset < x.lineAt {
		x.lineNum -= bytes.Count(x.Text[offset:x.lineAt], []byte{'\n'})
	} else {
		x.lineNum += bytes.Count(x.Text[x.lineAt:offset], []byte{'\n'})
	}
	x.lineAt = offset
	return x.lineNum
}

// identity is the part of an object that the index reads.
type identity struct {
	APIVersion, Kind string
	Metadata         struct{ Name, Namespace, ResourceVersion, Continue string }
	// keys is a by-product of reading it from YAML; see yamlcut.Piece.
	keys []int32
}

// itemType is the type that a List gives its items.
func (id identity) itemType() identity {
	return identity{APIVersion: id.APIVersion, Kind: strings.TrimSuffix(id.Kind, "List")}
}

// add keeps a record as an object or a document; list is the type of the List that holds it, if any.
func (x *indexer) add(span graph.Span, id, list identity) {
	if x.tooLarge(span) {
		return
	}
	if list.Kind == "APIGroupDiscovery" {
		return
	}
	span.Keys = id.keys
	if id.Metadata.Name == "" || id.Kind == "" {
		if document := recognise(span); document != nil {
			x.Documents, x.records = append(x.Documents, document), append(x.records, &document.Record)
			return
		}
	}
	kind, apiVersion := x.typeOf(id, list)
	ref := graph.Ref{Kind: kind, Namespace: id.Metadata.Namespace, Name: id.Metadata.Name}
	if ref.Name == "" && x.Info.Name != "" {
		ref.Namespace, ref.Name = x.Info.Namespace, x.Info.Name
		if kind == graph.Event {
			ref.Name += "." + strconv.Itoa(len(x.Objects))
		}
	}
	if ref.Kind == "" || ref.Name == "" {
		// Collectors also write JSON in their own formats among their objects.
		if list.APIVersion+list.Kind != "" || x.Info.Content == layout.Objects && !span.IsJSON || x.Named && id.APIVersion != "" {
			message := "an object has no kind or no name"
			if _, err := (&graph.Record{Span: span}).JSON(); err != nil {
				message = "an object is not valid YAML (the following line number counts from the start of the object): " + strings.TrimPrefix(err.Error(), "yaml: ")
			}
			x.problem(span.Line, message)
		}
		return
	}
	object := &graph.Object{Ref: ref, APIVersion: apiVersion}
	if len(x.Objects) > 0 {
		// The items of a List can share these strings.
		if last := x.Objects[len(x.Objects)-1]; last.Kind == kind && last.APIVersion == apiVersion && last.Namespace == ref.Namespace {
			object.Kind, object.APIVersion, object.Namespace = last.Kind, last.APIVersion, last.Namespace
		}
	}
	object.Span = span
	object.ResourceVersion, _ = strconv.ParseUint(id.Metadata.ResourceVersion, 10, 64)
	x.Objects, x.records = append(x.Objects, object), append(x.records, &object.Record)
}

func (x *indexer) tooLarge(span graph.Span) bool {
	tooLarge := int64(span.End-span.Start) > x.Limits.ObjectBytes.Max
	if tooLarge {
		x.OverLimit = true
		x.problem(span.Line, x.Limits.ObjectBytes.Exceeded("an object", prose.Bytes(x.Limits.ObjectBytes.Max)).Error())
	}
	return tooLarge
}

// typeOf takes the type from the object, then from its List, then from its path.
func (x *indexer) typeOf(id, list identity) (kind graph.Kind, apiVersion string) {
	for _, known := range [...]identity{id, list} {
		if known.Kind != "" && known.APIVersion != "" {
			return graph.KindOf(known.APIVersion, known.Kind), known.APIVersion
		}
	}
	if kind = layout.KindCalled(strings.ToLower(cmp.Or(id.Kind, list.Kind))); kind == "" && id.Kind != "" && x.Info.Resource != "" {
		kind = graph.KindOf(x.Info.Group+"/", id.Kind)
	} else if id.Kind == "" && kind == "" {
		kind = x.kindOfPath()
	}
	return kind, kind.UsualAPIVersion()
}

// kindOfPath falls back on the names that add-on gathers use: "pods/web.yaml", "pods.yaml", "pod-web.yaml".
func (x *indexer) kindOfPath() graph.Kind {
	if x.pathKind == nil {
		directory, base := path.Split(x.File.Path)
		word := base[:max(0, strings.IndexAny(base, "-_."))]
		x.pathKind = new(cmp.Or(x.Info.Kind, layout.KindCalled(x.Info.Resource), layout.KindCalled(path.Base(directory)), layout.KindCalled(word)))
	}
	return *x.pathKind
}

// endList notes the kind of a List, unless some of it could not be read.
func (x *indexer) endList(list openList) {
	x.open = nil
	if list.Metadata.Continue != "" {
		x.Paginated = true
		x.problem(x.lineNum, "the List has metadata.continue, so its later pages are missing")
	}
	switch {
	case x.incomplete:
	case list.itemType().Kind != "":
		x.Listed = append(x.Listed, graph.KindOf(list.APIVersion, list.itemType().Kind))
	case len(x.Objects) > list.firstObject:
		x.Listed = append(x.Listed, x.Objects[list.firstObject].Kind)
	case x.Info.Exhaustive && x.kindOfPath() != "":
		x.Listed = append(x.Listed, x.kindOfPath())
	}
}

func (x *indexer) startList(id identity) openList {
	return openList{identity: id, firstObject: len(x.Objects)}
}

func (x *indexer) truncated(line int) {
	x.Truncated = true
	x.problem(line, "the file is truncated, so the data from this line on was not read")
}

func (x *indexer) problem(line int, message string) {
	if len(x.Problems) >= maxProblems {
		x.Problems, message = x.Problems[:maxProblems], message+"; some earlier problems in this file are not listed"
	}
	x.incomplete = true
	x.Problems = append(x.Problems, fmt.Sprintf("line %d: %s", line, message))
}
