// Package search finds lines in a cluster's logs and objects.
package search

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"
	"time"

	"mgtriage/graph"
	"mgtriage/views/ordered"
)

// Query says what to look for, and where.
type Query struct {
	Matcher *Matcher
	// Logs includes the other text files, and needs a graph that was loaded for browsing.
	Logs, Objects bool
	// Namespace, if set, leaves out other namespaces, journals and cluster-scoped objects. It is a list of patterns, as for glob.Match.
	Namespace string
	// Pod and Node, if set, leave out what does not belong to those pods or nodes. Each is a list of patterns, or the end of a name.
	Pod, Node string
	// Untimed saves the work of giving each hit its time.
	Untimed bool
	// MaxCount, if set, is the most matching lines to take from each source.
	MaxCount int
	// OnlyMatching gives a hit for each match in the masked line, with only that text.
	OnlyMatching bool
	// Window applies to the lines of logs.
	Window graph.Window
	// Before and After ask for that many lines around each match.
	Before, After int
	// Mask, if set, gets a hit together with the lines that belong to it, and must not change the number of lines.
	Mask func(string) string
	// MaskFirst searches the masked text, so that a pattern cannot be used to guess a credential. It is slower, and replaces Mask.
	MaskFirst bool
	// ShowsSecrets says that Mask only makes text printable.
	ShowsSecrets bool
}

// Hit is a matching line, or one near it.
type Hit struct {
	File *graph.File
	Line int
	// Decoded is the line within a decoded Ignition file. Line is then the first line of the MachineConfig.
	Decoded int
	// Label is "namespace/pod/container", "node/unit", "kind/namespace/name" or the path of another text file.
	Label string
	// Either Log or Object is set.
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
// then other text files, then objects. It stops when ctx ends or found fails, and returns that error.
func Run(ctx context.Context, g *graph.Graph, query Query, found func(Hit) error) error {
	within, err := newScope(g, query)
	if err != nil {
		return err
	}
	s := searcher{query, g, within, &sync.Pool{New: func() any { return new([]byte) }}}
	if query.OnlyMatching {
		found = s.splitting(found)
	}
	if query.MaxCount > 0 {
		found = s.limiting(found)
	}
	return ordered.Each(ctx, s.jobs(), func(search job) ([]Hit, error) { return search() }, func(hits []Hit) error {
		for _, hit := range hits {
			if err := found(hit); err != nil {
				return err
			}
		}
		return nil
	})
}

// splitting passes on each match of a line. It searches the masked line, because a part of a credential would not be recognized.
func (s searcher) splitting(found func(Hit) error) func(Hit) error {
	return func(hit Hit) error {
		for _, span := range s.Matcher.Spans(hit.Text) {
			part := hit
			if part.Text = hit.Text[span[0]:span[1]]; part.Text == "" {
				continue
			}
			if err := found(part); err != nil {
				return err
			}
		}
		return nil
	}
}

// limiting passes on the first matches of each source, with the lines that follow the last of them.
func (s searcher) limiting(found func(Hit) error) func(Hit) error {
	type source struct {
		file  *graph.File
		label string
	}
	counts, lastLines := map[source]int{}, map[source]int{}
	return func(hit Hit) error {
		from := source{hit.File, hit.Label}
		switch {
		case counts[from] < s.MaxCount && !hit.Nearby:
			counts[from], lastLines[from] = counts[from]+1, hit.Position()
		case counts[from] < s.MaxCount:
		case hit.Position() > lastLines[from]+s.After:
			return nil
		default:
			hit.Nearby = true
		}
		return found(hit)
	}
}

// Position is the number of the line within its source.
func (h Hit) Position() int { return cmp.Or(h.Decoded, h.Line) }

// Match is a Hit in the documented JSON format of grep.
type Match struct {
	Source string    `json:"source"`
	File   string    `json:"file"`
	Line   int       `json:"line"`
	Time   time.Time `json:"time,omitzero"`
	Text   string    `json:"text"`
	// Context marks a line that does not match itself.
	Context bool `json:"context,omitempty"`
}

// Match returns the hit as plain data.
func (h Hit) Match() Match { return Match{h.Label, h.File.Path, h.Line, h.Time, h.Text, h.Nearby} }

type searcher struct {
	Query
	graph *graph.Graph
	scope
	buffers *sync.Pool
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
