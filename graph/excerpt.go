package graph

import (
	"bytes"
	"iter"
	"slices"
)

// UnknownName is the name of an object that a pasted message is about but does not name.
const UnknownName = "<name>"

// Lines returns evidence for each line of a document that is not empty.
func (d *Document) Lines() iter.Seq[Evidence] {
	return func(yield func(Evidence) bool) {
		number := d.Line
		for line := range bytes.Lines(d.Raw()) {
			if line = bytes.TrimSpace(line); len(line) > 0 && !yield(Evidence{File: d.File.Path, Line: number, Excerpt: string(line)}) {
				return
			}
			number++
		}
	}
}

type excerptEnds struct{}

// InExcerpt reports whether evidence points at a pasted message or log, which may be old or from another cluster.
func (g *Graph) InExcerpt(evidence Evidence) bool {
	excerpts := g.documents[Excerpt]
	if len(excerpts) == 0 {
		return false
	}
	type lines struct{ first, last int }
	byFile := Memo(g, excerptEnds{}, func() map[string][]lines {
		byFile := map[string][]lines{}
		for _, d := range excerpts {
			byFile[d.File.Path] = append(byFile[d.File.Path], lines{d.Line, d.Line + bytes.Count(d.Raw(), []byte{'\n'}) - 1})
		}
		return byFile
	})
	return slices.ContainsFunc(byFile[evidence.File], func(l lines) bool { return l.first <= evidence.Line && evidence.Line <= l.last })
}
