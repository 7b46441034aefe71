package logscan

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/literal"
	"mgtriage/internal/logline"
)

// matcher finds the literals of the patterns that apply to some logs.
type matcher struct {
	patterns []*graph.LogPattern
	set      *literal.Set
	// patternOf maps a literal to its pattern's index.
	patternOf []int
}

func (s *Scanner) matcherFor(source graph.LogSource) *matcher {
	s.mu.Lock()
	defer s.mu.Unlock()
	applying := list.Filter(s.candidatesFor(source), func(i int) bool { return s.patterns[i].Covers(source) })
	var key []byte
	for _, i := range applying {
		key = binary.AppendUvarint(key, uint64(i))
	}
	m, known := s.matchers[string(key)]
	if !known {
		m = &matcher{patterns: s.patterns}
		var literals []string
		for _, i := range applying {
			literals = append(literals, s.patterns[i].Literals...)
			m.patternOf = append(m.patternOf, slices.Repeat([]int{i}, len(s.patterns[i].Literals))...)
		}
		m.set = literal.NewSet(literals)
		s.matchers[string(key)] = m
	}
	return m
}

// candidatesFor returns the positions of the patterns that cover some log of a source's namespace or unit, which few do.
func (s *Scanner) candidatesFor(source graph.LogSource) []int {
	group := source.Group()
	candidates, known := s.candidates[group]
	if !known {
		for i, pattern := range s.patterns {
			if pattern.Covers(group) {
				candidates = append(candidates, i)
			}
		}
		s.candidates[group] = candidates
	}
	return candidates
}

// search holds the matching lines of one run of text. Its memory is reused for the next.
type search struct {
	hits   []literal.Hit
	lines  []matchingLine
	series logline.Series
	// newlines counts those before the line that is being matched.
	newlines int
}

// matchingLine is a line and one pattern that it matches.
type matchingLine struct {
	// Until the line is counted, its number is that of the newlines before it in the searched text.
	sample
	host    []byte
	pattern int
	detail  graph.LogDetail
}

func (s *search) run(m *matcher, text []byte) {
	s.hits = m.set.AppendHits(s.hits[:0], text)
	// One very long line can have millions of hits.
	const maxReserved = 4096
	s.lines, s.newlines = slices.Grow(s.lines[:0], min(len(s.hits), maxReserved)), 0
	slices.SortFunc(s.hits, func(a, b literal.Hit) int { return cmp.Compare(a.Offset, b.Offset) })
	counted := 0
	for hits := s.hits; len(hits) > 0; {
		// In a flood the hit is on the very next line, and searching forwards is much faster than searching backwards.
		start, end := counted, lineEnd(text, counted)
		if end < hits[0].Offset {
			start, end = bytes.LastIndexByte(text[:hits[0].Offset], '\n')+1, lineEnd(text, hits[0].Offset)
			s.newlines += bytes.Count(text[counted:start], []byte{'\n'})
		}
		inLine := 1
		for inLine < len(hits) && hits[inLine].Offset <= end {
			inLine++
		}
		s.addLine(m, bytes.TrimSuffix(text[start:end], []byte{'\r'}), hits[:inLine])
		if hits, counted = hits[inLine:], end; end < len(text) {
			s.newlines, counted = s.newlines+1, end+1
		}
	}
}

func lineEnd(text []byte, from int) int {
	if length := bytes.IndexByte(text[from:], '\n'); length >= 0 {
		return from + length
	}
	return len(text)
}

func (s *search) addLine(m *matcher, text []byte, hits []literal.Hit) {
	tried := make([]int, 0, 8)
	for _, hit := range hits {
		pattern := m.patternOf[hit.Literal]
		if slices.Contains(tried, pattern) {
			continue
		}
		tried = append(tried, pattern)
		detail, matches := graph.LogDetail{}, true
		if refine := m.patterns[pattern].Refine; refine != nil {
			detail, matches = refine(text)
		}
		if matches {
			// Filling the line in place is faster than copying a finished one.
			s.lines = append(s.lines, matchingLine{})
			line, header := &s.lines[len(s.lines)-1], s.series.Parse(text)
			line.number, line.time, line.text = s.newlines, header.Time, text
			line.host, line.pattern, line.detail = header.Host, pattern, detail
		}
	}
}
