// Package logscan reduces a log, in one pass, to a summary whose size does not depend on the log's.
package logscan

import (
	"bytes"
	"cmp"
	"slices"
	"sync"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/literal"
	"mgtriage/internal/logline"
)

const (
	// tailBytes is enough for a crash's last words and most of a Go stack trace.
	tailBytes = 16 << 10
	// mostKeys bounds the summaries of one pattern in one log.
	mostKeys = 64
)

// Scanner holds the patterns of a load. It is safe for concurrent use.
type Scanner struct {
	patterns  []*graph.LogPattern
	keepTails bool

	tails    sync.Pool
	mu       sync.Mutex
	matchers map[string]*matcher
}

// matcher finds the literals of the patterns that apply to some logs.
type matcher struct {
	set *literal.Set
	// patternOf maps a literal to its pattern's index.
	patternOf []int
}

// New returns a scanner for patterns.
func New(patterns []*graph.LogPattern, keepTails bool) *Scanner {
	return &Scanner{patterns: patterns, keepTails: keepTails, matchers: map[string]*matcher{}}
}

func (s *Scanner) matcherFor(source graph.LogSource) *matcher {
	applies := make([]byte, len(s.patterns))
	for i, pattern := range s.patterns {
		if pattern.Covers(source) {
			applies[i] = 1
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	m, known := s.matchers[string(applies)]
	if !known {
		m = &matcher{}
		var literals []string
		for i, pattern := range s.patterns {
			if applies[i] == 1 {
				literals = append(literals, pattern.Literals...)
				m.patternOf = append(m.patternOf, slices.Repeat([]int{i}, len(pattern.Literals))...)
			}
		}
		m.set = literal.NewSet(literals)
		s.matchers[string(applies)] = m
	}
	return m
}

// Scan is the pass over one log.
type Scan struct {
	Log *graph.Log

	scanner   *Scanner
	matcher   *matcher
	summaries map[summaryKey]*summary
	keys      map[int]int
	// ends holds the earliest and latest time seen per month. A shared journal is sorted as
	// text, and its year is not known until the end, so one pair would not do.
	ends                map[time.Month][2]time.Time
	hits                []literal.Hit
	tail                []byte
	firstLine, newlines int
}

type summaryKey struct {
	pattern   int
	host, key string
}

// Start begins the pass over a log that starts on a line of its file.
func (s *Scanner) Start(source graph.LogSource, file *graph.File, firstLine int) *Scan {
	return &Scan{Log: &graph.Log{LogSource: source, File: file}, scanner: s, newlines: firstLine - 1, firstLine: firstLine}
}

// NextLine is the number of the line with which the next chunk starts.
func (s *Scan) NextLine() int { return s.newlines + 1 }

// Add scans the log's next chunk, which is not empty and should hold whole lines.
func (s *Scan) Add(chunk []byte) {
	if s.matcher == nil {
		s.matcher = s.scanner.matcherFor(s.Log.LogSource)
		s.summaries, s.keys, s.ends = map[summaryKey]*summary{}, map[int]int{}, map[time.Month][2]time.Time{}
	}
	s.hits = s.matcher.set.AppendHits(s.hits[:0], chunk)
	slices.SortFunc(s.hits, func(a, b literal.Hit) int { return cmp.Compare(a.Offset, b.Offset) })
	counted := 0
	for hits := s.hits; len(hits) > 0; {
		start := bytes.LastIndexByte(chunk[:hits[0].Offset], '\n') + 1
		line, _, _ := bytes.Cut(chunk[start:], []byte{'\n'})
		s.newlines += bytes.Count(chunk[counted:start], []byte{'\n'})
		counted = start
		inLine := 1
		for inLine < len(hits) && hits[inLine].Offset < start+len(line) {
			inLine++
		}
		s.addLine(bytes.TrimSuffix(line, []byte{'\r'}), hits[:inLine])
		hits = hits[inLine:]
	}
	s.newlines += bytes.Count(chunk[counted:], []byte{'\n'})
	s.Log.Size += int64(len(chunk))
	s.noteEnds(chunk)
	s.Log.Lines = s.NextLine() - s.firstLine
	if chunk[len(chunk)-1] != '\n' {
		s.Log.Lines++
	}
	if s.scanner.keepTails {
		s.keepTail(chunk)
	}
}

func (s *Scan) addLine(line []byte, hits []literal.Hit) {
	header := logline.Parse(line)
	done := make([]int, 0, 8)
	for _, hit := range hits {
		index := s.matcher.patternOf[hit.Literal]
		if slices.Contains(done, index) {
			continue
		}
		done = append(done, index)
		var detail graph.LogDetail
		if refine := s.scanner.patterns[index].Refine; refine != nil {
			var matches bool
			if detail, matches = refine(line); !matches {
				continue
			}
		}
		key := summaryKey{pattern: index, host: s.Log.Node, key: detail.Key}
		if s.Log.Kind == graph.Journal && key.host == "" {
			key.host = string(header.Host)
		}
		s.summaryOf(key).add(sample{s.NextLine(), header.Time, line}, detail.Duration)
	}
}

func (s *Scan) summaryOf(key summaryKey) *summary {
	if s.summaries[key] == nil && s.keys[key.pattern] >= mostKeys {
		key.key = ""
		if s.summaries[key] == nil && s.keys[key.pattern] >= 2*mostKeys {
			key.host = ""
		}
	}
	if s.summaries[key] == nil {
		s.summaries[key] = newSummary()
		s.keys[key.pattern]++
	}
	return s.summaries[key]
}

// noteEnds reads the times of the chunk's first and last lines that carry one.
func (s *Scan) noteEnds(chunk []byte) {
	const tries = 16
	for rest, try := chunk, 0; len(rest) > 0 && try < tries; try++ {
		var line []byte
		if line, rest, _ = bytes.Cut(rest, []byte{'\n'}); s.noteTime(line) {
			break
		}
	}
	for rest, try := chunk, 0; len(rest) > 0 && try < tries; try++ {
		start := bytes.LastIndexByte(rest[:len(rest)-1], '\n') + 1
		if s.noteTime(rest[start:]) {
			break
		}
		rest = rest[:start]
	}
}

func (s *Scan) noteTime(line []byte) bool {
	when := logline.Parse(line).Time
	if when.IsZero() {
		return false
	}
	ends := s.ends[when.Month()]
	ends[0], ends[1] = widen(ends[0], ends[1], when)
	s.ends[when.Month()] = ends
	return true
}

func (s *Scan) keepTail(chunk []byte) {
	// One byte more than the tail shows whether it starts on a whole line.
	const kept = tailBytes + 1
	if s.tail == nil {
		buffer, recycled := s.scanner.tails.Get().(*[kept]byte)
		if !recycled {
			buffer = new([kept]byte)
		}
		s.tail = buffer[:0]
	}
	chunk = chunk[max(0, len(chunk)-kept):]
	s.tail = append(s.tail[:copy(s.tail, s.tail[max(0, len(s.tail)+len(chunk)-kept):])], chunk...)
}

// Close ends the pass. The scratch buffer is as for graph.Pack.
func (s *Scan) Close(scratch *[]byte) {
	tail := s.tail
	s.tail, s.hits = nil, nil
	if len(tail) == 0 {
		return
	}
	defer s.scanner.tails.Put((*[tailBytes + 1]byte)(tail[:tailBytes+1]))
	if len(tail) > tailBytes {
		tail = tail[bytes.IndexByte(tail[:len(tail)-1], '\n')+1:]
	}
	s.Log.Ending = graph.Block{FirstLine: s.NextLine() - bytes.Count(tail, []byte{'\n'}), Text: graph.Pack(tail, scratch)}
}

// Settle completes the Log once the gather's time is known, which gives journal lines their year.
func (s *Scan) Settle(gathered time.Time) {
	log := s.Log
	for _, ends := range s.ends {
		for _, end := range ends {
			log.First, log.Last = widen(log.First, log.Last, logline.Settle(end, gathered))
		}
	}
	keys := make([]summaryKey, 0, len(s.summaries))
	for key := range s.summaries {
		// The source may be better known now than during the pass.
		if s.scanner.patterns[key.pattern].Covers(log.LogSource) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(a, b summaryKey) int {
		return cmp.Or(cmp.Compare(a.pattern, b.pattern), cmp.Compare(a.host, b.host), cmp.Compare(a.key, b.key))
	})
	for _, key := range keys {
		match := &graph.LogMatch{Pattern: s.scanner.patterns[key.pattern], Log: log, Host: key.host, Key: key.key}
		s.summaries[key].settle(match, gathered)
		log.Matches = append(log.Matches, match)
	}
	s.summaries, s.keys, s.ends = nil, nil, nil
}

// widen stretches a span to hold t. Zero times stand for none.
func widen(first, last, t time.Time) (newFirst, newLast time.Time) {
	if first.IsZero() || !t.IsZero() && t.Before(first) {
		first = t
	}
	if t.After(last) {
		last = t
	}
	return first, last
}
