package logscan

import (
	"slices"
	"sync"
)

const (
	// manyLines is how many matching lines in a chunk make a log a flood, whose later chunks are searched on other goroutines.
	manyLines = 200
	// maxPending bounds the chunks of a flood that are searched at the same time.
	maxPending = 6
)

// pendingSearch is the search of a copy of a chunk.
type pendingSearch struct {
	search
	text      []byte
	firstLine int
	running   sync.WaitGroup
}

// count adds a chunk's matching lines to their summaries, at the latest in Close.
func (s *Scan) count(chunk []byte) {
	if len(s.inline.lines) < manyLines {
		s.inline.run(s.matcher, chunk)
		s.summarize(s.inline.lines, s.NextLine())
		return
	}
	var next *pendingSearch
	if len(s.pending) < maxPending {
		next = &pendingSearch{}
	} else {
		next = s.finishOldest()
	}
	next.text, next.firstLine = append(next.text[:0], chunk...), s.NextLine()
	next.running.Go(func() { next.run(s.matcher, next.text) })
	s.pending = append(s.pending, next)
}

// finishOldest counts the lines of the oldest pending search, and returns it for reuse.
func (s *Scan) finishOldest() *pendingSearch {
	oldest := s.pending[0]
	s.pending = slices.Delete(s.pending, 0, 1)
	oldest.running.Wait()
	s.summarize(oldest.lines, oldest.firstLine)
	return oldest
}
