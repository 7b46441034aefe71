package search

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"mgtriage/graph"
	"mgtriage/internal/logline"
	"mgtriage/mask/redact"
	"mgtriage/views/describe"
	"mgtriage/views/kinds"
	"mgtriage/views/logtext"
)

func (s searcher) inBlock(source Hit, block int) ([]Hit, error) {
	file := source.File
	if s.MaskFirst {
		masked, err := s.maskedFile(file, block)
		if file = masked; file == nil {
			return nil, err
		}
	}
	// The hits hold copies of their lines.
	buffer := s.buffers.Get().(*[]byte)
	defer s.buffers.Put(buffer)
	own, err := logtext.ReadInto(buffer, file, block)
	if err != nil {
		return nil, err
	}
	margin := max(s.Before, s.After)
	if s.Window != (graph.Window{}) {
		// The line with the timestamp of a match can be in the previous block.
		margin = max(margin, logtext.MaskMargin)
	}
	passage, err := own.Widen(file, block, margin)
	if err != nil {
		return nil, err
	}
	hits := s.inPassage(source, passage)
	if s.Mask == nil {
		return hits, nil
	}
	if err := s.maskHits(own, source.File, block, hits); err != nil {
		return nil, err
	}
	return hits, nil
}

func (s searcher) inObjects(objects []*graph.Object) []Hit {
	var all []Hit
	for _, object := range objects {
		all = append(all, s.inObject(object)...)
		if object.Kind == graph.MachineConfig {
			all = append(all, s.inIgnition(object)...)
		}
	}
	return all
}

func labelOf(object *graph.Object) string { return kinds.Singular(object.Kind) + "/" + object.Path() }

// inIgnition searches the decoded files of a MachineConfig. Each hit has the line on which the object starts.
func (s searcher) inIgnition(config *graph.Object) []Hit {
	var all []Hit
	for path, contents := range describe.IgnitionFiles(config) {
		if s.MaskFirst {
			if !s.Matcher.mayMatchMasked([]byte(contents)) {
				continue
			}
			contents = redact.Display(redact.File(path, contents))
		}
		passage := logtext.Passage{Text: []byte(contents), FirstLine: 1, End: len(contents)}
		hits := s.inPassage(Hit{File: config.File, Object: config, Label: labelOf(config) + " (" + path + ")"}, passage)
		// Only its path shows that a file is a credential as a whole.
		isCredential := s.Mask != nil && len(hits) > 0 && !s.ShowsSecrets && redact.File(path, contents) == redact.Mask
		if s.Mask != nil {
			hits = s.maskedWithin(passage, hits)
		}
		for _, hit := range hits {
			if hit.Line, hit.Decoded = config.Line, hit.Line; isCredential {
				hit.Text = redact.Mask
			}
			all = append(all, hit)
		}
	}
	return all
}

func (s searcher) inObject(object *graph.Object) []Hit {
	text := object.Raw()
	if s.MaskFirst {
		text = s.maskedText(object)
	}
	if !s.Matcher.Any(text) {
		return nil
	}
	passage := logtext.Passage{Text: text, FirstLine: object.Line, End: len(text)}
	hits := s.inPassage(Hit{File: object.File, Object: object, Label: labelOf(object)}, passage)
	if s.Mask != nil {
		passage.Text = withKind(object, text)
		hits = s.maskedWithin(passage, hits)
	}
	return hits
}

// withKind adds a line with the kind to an object's text if it is missing, as in an item of a List. Masking depends on the kind.
func withKind(object *graph.Object, text []byte) []byte {
	if gjson.ValidBytes(text) || bytes.Contains(text, []byte("kind: "+object.Kind.Name())) {
		return text
	}
	return fmt.Appendf(slices.Clip(text), "\n%*skind: %s\n", object.Indent, "", object.Kind.Name())
}

// inPassage returns the hits in the passage's own block. A match in the margin can add context lines that are in the block.
func (s searcher) inPassage(source Hit, passage logtext.Passage) []Hit {
	const manyHits = 128
	var hits []Hit
	text, shared := passage.Text, ""
	clock := &logtext.Clock{Graph: s.graph, Text: text}
	// Every line before the offset next, which starts line number, has been dealt with.
	next, number := 0, passage.FirstLine
	take := func(nearby bool) {
		line, _, _ := bytes.Cut(text[next:], []byte{'\n'})
		if next >= passage.Start && next < passage.End {
			// Where many lines match, their texts share one copy of the passage.
			if len(hits) == manyHits {
				shared, hits = string(text), slices.Grow(hits, bytes.Count(text[next:passage.End], []byte{'\n'}))
			}
			hit := s.hit(source, clock, next, number, line, nearby)
			if line = bytes.TrimSuffix(line, []byte{'\r'}); shared != "" {
				hit.Text = shared[next : next+len(line)]
			} else {
				hit.Text = string(line)
			}
			hits = append(hits, hit)
		}
		next, number = min(len(text), next+len(line)+1), number+1
	}
	contextLeft := 0
	takeContext := func(limit int) {
		for ; contextLeft > 0 && next < limit; contextLeft-- {
			take(true)
		}
	}
	for start := range s.Matcher.Lines(text) {
		if source.Object == nil && !s.wants(source.Log, clock, start) {
			continue
		}
		takeContext(start)
		from := start
		for before := 0; before < s.Before && from > next; before++ {
			from = bytes.LastIndexByte(text[:from-1], '\n') + 1
		}
		next, number = from, number+bytes.Count(text[next:from], []byte{'\n'})
		for next < start {
			take(true)
		}
		take(false)
		contextLeft = s.After
	}
	takeContext(len(text))
	return hits
}

// wants reports whether the line at an offset of a log is in the time window, and from a node that is searched.
func (s searcher) wants(log *graph.Log, clock *logtext.Clock, start int) bool {
	if s.nodes != nil && log.Kind == graph.Journal && log.Node == "" && !s.nodes[logtext.Node(s.graph, log, logline.Parse(clock.Text[start:]))] {
		return false
	}
	return s.Window == (graph.Window{}) || s.Window.Contains(clock.At(start))
}

func (s searcher) hit(source Hit, clock *logtext.Clock, start, number int, line []byte, nearby bool) Hit {
	hit := source
	hit.Line, hit.Nearby = number, nearby
	if hit.Object == nil && !s.Untimed {
		hit.Time = clock.At(start)
	}
	if log := hit.Log; log != nil && log.Kind == graph.Journal && log.Node == "" {
		hit.Label = logtext.Label(log, logtext.Node(s.graph, log, logline.Parse(line)))
	}
	return hit
}
