// Package search finds lines in a cluster's logs and objects.
package search

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/view/kinds"
	"mgtriage/internal/view/logtext"
	"mgtriage/internal/view/ordered"
)

// Query says what to look for, and where.
type Query struct {
	Matcher *Matcher
	// Logs needs a graph that was loaded for browsing.
	Logs, Objects bool
	// Namespace, if set, leaves out other namespaces, journals and cluster-scoped objects.
	Namespace string
	// Window applies to the lines of logs.
	Window graph.Window
	// Before and After ask for that many lines around each match.
	Before, After int
	// Mask, if set, gets the whole lines around a match, or a whole object, and must keep their number.
	Mask func(string) string
}

// Hit is a matching line, or one near it.
type Hit struct {
	File *graph.File
	Line int
	// Label is "namespace/pod/container", "node/unit" or "kind/namespace/name".
	Label string
	// Log or Object is set, except in a collector's or the installer's log.
	Log    *graph.Log
	Object *graph.Object
	// Time is zero if the line has none.
	Time time.Time
	// Text has been through the query's Mask, but is not yet safe for a terminal.
	Text string
	// Nearby marks a line that does not match itself.
	Nearby bool
}

const objectsPerJob = 128

// Run calls found for each hit, on the caller's goroutine: logs in the order of their paths,
// then objects. It stops when ctx ends or found fails, and returns that error.
func Run(ctx context.Context, g *graph.Graph, query Query, found func(Hit) error) error {
	s := searcher{query, g}
	return ordered.Each(ctx, s.jobs(), func(search job) ([]Hit, error) { return search() }, func(hits []Hit) error {
		for _, hit := range hits {
			if err := found(hit); err != nil {
				return err
			}
		}
		return nil
	})
}

type searcher struct {
	Query
	graph *graph.Graph
}

type job func() ([]Hit, error)

func (s searcher) jobs() iter.Seq[job] {
	return func(yield func(job) bool) {
		for _, source := range s.logs() {
			for block := range source.File.Blocks {
				if !yield(func() ([]Hit, error) { return s.inBlock(source, block) }) {
					return
				}
			}
		}
		for objects := range slices.Chunk(s.objects(), objectsPerJob) {
			if !yield(func() ([]Hit, error) { return s.inObjects(objects), nil }) {
				return
			}
		}
	}
}

// logs returns, for each log to search, what all of its hits share.
func (s searcher) logs() []Hit {
	if !s.Logs {
		return nil
	}
	var sources []Hit
	for _, log := range s.graph.Logs() {
		if s.Namespace == "" || log.Namespace == s.Namespace {
			sources = append(sources, Hit{File: log.File, Log: log, Label: logtext.Label(log, log.Node)})
		}
	}
	if s.Namespace == "" {
		for _, document := range slices.Concat(s.graph.Documents(graph.GatherLog), s.graph.Documents(graph.InstallLog)) {
			sources = append(sources, Hit{File: document.File, Label: document.Name})
		}
	}
	return sources
}

func (s searcher) objects() []*graph.Object {
	if !s.Objects {
		return nil
	}
	var objects []*graph.Object
	for _, kind := range s.graph.Kinds() {
		if s.Namespace == "" {
			objects = append(objects, s.graph.List(kind)...)
		} else {
			objects = append(objects, s.graph.ListIn(kind, s.Namespace)...)
		}
	}
	return objects
}

func (s searcher) inBlock(source Hit, block int) ([]Hit, error) {
	passage, err := logtext.Read(source.File, block)
	if err != nil {
		return nil, err
	}
	margin := max(s.Before, s.After)
	if margin == 0 && !s.Matcher.Any(passage.Text) {
		return nil, nil
	}
	if passage, err = passage.Widen(source.File, block, max(margin, logtext.MaskMargin)); err != nil {
		return nil, err
	}
	return s.inPassage(source, passage), nil
}

func (s searcher) inObjects(objects []*graph.Object) []Hit {
	var hits []Hit
	for _, object := range objects {
		if text := object.Raw(); s.Matcher.Any(text) {
			source := Hit{File: object.File, Object: object, Label: kinds.Singular(object.Kind) + "/" + object.Path()}
			hits = append(hits, s.inPassage(source, logtext.Passage{Text: text, FirstLine: object.Line, End: len(text)})...)
		}
	}
	return hits
}

// inPassage returns the hits on the passage's own lines. A match in its margin may bring some as nearby.
func (s searcher) inPassage(source Hit, passage logtext.Passage) []Hit {
	matches := s.matchingLines(source, passage.Text)
	if len(matches) == 0 {
		return nil
	}
	var masked []string
	if s.Mask != nil {
		masked = strings.Split(s.Mask(string(passage.Text)), "\n")
	}
	var hits []Hit
	start, number := 0, 0
	for line := range bytes.Lines(passage.Text[:passage.End]) {
		for len(matches) > 0 && matches[0]+s.After < number {
			matches = matches[1:]
		}
		if len(matches) == 0 {
			break
		}
		if start >= passage.Start && number >= matches[0]-s.Before {
			hit := source
			_, isMatch := slices.BinarySearch(matches, number)
			hit.Line, hit.Nearby = passage.FirstLine+number, !isMatch
			if s.Mask != nil {
				hit.Text = strings.TrimSuffix(masked[min(number, len(masked)-1)], "\r")
			} else {
				hit.Text = string(bytes.TrimRight(line, "\r\n"))
			}
			if hit.Object == nil {
				hit.Time = logtext.TimeAt(s.graph, passage.Text, start)
			}
			if log := hit.Log; log != nil && log.Kind == graph.Journal {
				hit.Label = logtext.Label(log, logtext.Node(s.graph, log, logtext.Header(s.graph, line)))
			}
			hits = append(hits, hit)
		}
		start, number = start+len(line), number+1
	}
	return hits
}

// matchingLines counts from 0.
func (s searcher) matchingLines(source Hit, text []byte) []int {
	var numbers []int
	number, counted := 0, 0
	timed := source.Object == nil && s.Window != graph.Window{}
	for start := range s.Matcher.Lines(text) {
		number, counted = number+bytes.Count(text[counted:start], []byte{'\n'}), start
		if !timed || s.Window.Contains(logtext.TimeAt(s.graph, text, start)) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
