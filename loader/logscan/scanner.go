// Package logscan reduces a log, in one pass, to a summary whose size does not depend on the log's.
package logscan

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/logline"
)

const (
	// tailBytes is enough for the last lines before a crash and most of a Go stack trace.
	tailBytes = 16 << 10
	// maxKeys bounds the summaries of one pattern in one log.
	maxKeys = 64
)

// Scanner holds the patterns of a load. It is safe for concurrent use.
type Scanner struct {
	patterns  []*graph.LogPattern
	keepTails bool
	// FindBursts makes each scan count the errors per minute. It is set before the first scan.
	FindBursts bool

	tails      sync.Pool
	mu         sync.Mutex
	matchers   map[string]*matcher
	candidates map[graph.LogSource][]int
}

// New returns a scanner for patterns.
func New(patterns []*graph.LogPattern, keepTails bool) *Scanner {
	return &Scanner{patterns: patterns, keepTails: keepTails, matchers: map[string]*matcher{}, candidates: map[graph.LogSource][]int{}}
}

// Scan is the pass over one log.
type Scan struct {
	Log *graph.Log
	// ZoneOffset is how far the journal's local times are ahead of UTC. It may be set until Settle is called.
	ZoneOffset time.Duration

	scanner   *Scanner
	matcher   *matcher
	summaries map[summaryKey]*summary
	keys      map[int]int
	// errors has an entry for each host of a shared journal, and otherwise one for "".
	errors map[string]*errorCount
	// ends holds the earliest and latest time seen per month. A shared journal is sorted as
	// text, and its year is not known until the end, so one pair would not do.
	ends [][2]time.Time
	// inline is for a log that is not a flood, and pending holds the chunks of one that is, in order.
	inline              search
	pending             []*pendingSearch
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
		if isFailure(s.Log, chunk) {
			s.Log.Failure, s.Log.Ending.FirstLine = string(bytes.TrimSpace(chunk)), s.firstLine
			return
		}
		s.matcher = s.scanner.matcherFor(s.Log.LogSource)
		s.summaries, s.keys = map[summaryKey]*summary{}, map[int]int{}
		s.errors = map[string]*errorCount{}
	}
	if s.scanner.FindBursts {
		s.countErrors(chunk)
	}
	s.count(chunk)
	s.newlines += bytes.Count(chunk, []byte{'\n'})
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

// isFailure reports whether the first chunk of a container's log is only the error that the kubelet returns in place of the log.
func isFailure(log *graph.Log, chunk []byte) bool {
	const maxBytes = 2 << 10
	return log.Kind == graph.ContainerLog && len(chunk) < maxBytes && !bytes.Contains(bytes.TrimSpace(chunk), []byte{'\n'}) &&
		(bytes.HasPrefix(chunk, []byte("unable to retrieve container logs for ")) || bytes.HasPrefix(chunk, []byte("failed to try resolving symlinks in path ")))
}

// summarize adds the matching lines of a text that starts at a line number.
func (s *Scan) summarize(lines []matchingLine, start int) {
	sharedJournal := s.Log.Kind == graph.Journal && s.Log.Node == ""
	for len(lines) > 0 {
		first, length := &lines[0], 0
		for ; length < len(lines); length++ {
			line := &lines[length]
			if line.pattern != first.pattern || line.detail.Key != first.detail.Key || sharedJournal && !bytes.Equal(line.host, first.host) {
				break
			}
			line.number += start
		}
		key := summaryKey{first.pattern, s.Log.Node, first.detail.Key}
		if sharedJournal {
			key.host = string(first.host)
		}
		s.summaryOf(key).add(lines[:length])
		lines = lines[length:]
	}
}

func (s *Scan) summaryOf(key summaryKey) *summary {
	if s.summaries[key] == nil && s.keys[key.pattern] >= maxKeys {
		key.key = ""
		if s.summaries[key] == nil && s.keys[key.pattern] >= 2*maxKeys {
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
	at := slices.IndexFunc(s.ends, func(ends [2]time.Time) bool { return ends[0].Month() == when.Month() })
	if at < 0 {
		s.ends = append(s.ends, [2]time.Time{when, when})
	} else {
		s.ends[at][0], s.ends[at][1] = widen(s.ends[at][0], s.ends[at][1], when)
	}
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
	for len(s.pending) > 0 {
		s.finishOldest()
	}
	tail := s.tail
	s.tail, s.inline = nil, search{}
	if len(tail) == 0 {
		return
	}
	defer s.scanner.tails.Put((*[tailBytes + 1]byte)(tail[:tailBytes+1]))
	if len(tail) > tailBytes {
		// A line without its start is dropped, since the rest of a credential cannot be masked.
		_, tail, _ = bytes.Cut(tail, []byte{'\n'})
	}
	s.Log.Ending = graph.Block{FirstLine: s.NextLine() - bytes.Count(tail, []byte{'\n'}), Text: graph.Pack(tail, scratch)}
}

// Settle completes the Log once the collection time is known, which gives journal lines their year. Later calls do nothing.
func (s *Scan) Settle(collected time.Time) {
	log := s.Log
	settle := func(t time.Time) time.Time {
		if logline.HasYear(t) || collected.IsZero() {
			return logline.Settle(t, collected)
		}
		return logline.Settle(t, collected).Add(-s.ZoneOffset)
	}
	for _, ends := range s.ends {
		for _, end := range ends {
			log.First, log.Last = widen(log.First, log.Last, settle(end))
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
		match := &graph.LogMatch{Pattern: s.scanner.patterns[key.pattern], Log: log, Host: cmp.Or(log.Node, key.host), Key: key.key}
		s.summaries[key].settle(match, settle)
		log.Matches = append(log.Matches, match)
	}
	for _, host := range slices.Sorted(maps.Keys(s.errors)) {
		log.Bursts = append(log.Bursts, s.errors[host].bursts(log, host, settle)...)
	}
	s.summaries, s.keys, s.ends, s.errors = nil, nil, nil, nil
}

// widen extends a span to include t. It ignores zero times.
func widen(first, last, t time.Time) (newFirst, newLast time.Time) {
	return graph.Earliest(first, t), graph.Latest(last, t)
}
