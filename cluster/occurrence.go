package cluster

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/logfold"
	"mgtriage/internal/logline"
)

// longestPause is the longest silence within one run of a log message. Earlier lines belong to an earlier problem.
const longestPause = 10 * time.Minute

// Occurrence is a log line or an event, with the period in which it repeated.
type Occurrence struct {
	Subject     graph.Ref
	Message     string
	First, Last time.Time
	Count       int
	// Earliest is the first line of the period that the loader kept, or the event.
	Earliest graph.Evidence
	InLog    bool
}

// OccurrenceOf returns the log line or the event at which evidence points, if it has a time.
func OccurrenceOf(g *graph.Graph, evidence graph.Evidence) (Occurrence, bool) {
	files := datedFilesOf(g)
	if event, found := eventAt(eventsByLine(g, evidence.File), evidence); found {
		message := event.Reason + ": " + event.Message()
		return Occurrence{event.Subject(g), message, event.First(), event.Last(), event.Count(), evidence, false}, !event.Last().IsZero()
	}
	logs := files.logs[evidence.File]
	if len(logs) == 0 {
		return Occurrence{}, false
	}
	// One file can hold several logs, one after the other.
	log := logs[0]
	if len(logs) > 1 {
		log = logs[max(0, slices.IndexFunc(logs, func(log *graph.Log) bool { return evidence.Line < log.Ending.FirstLine+len(log.Tail()) }))]
	}
	header := logline.Parse([]byte(evidence.Excerpt))
	when := logline.Settle(header.Time, log.File.Clock.Now)
	o := Occurrence{Subject: log.PodRef(), Message: logfold.Message(evidence.Excerpt), First: when, Last: when, Count: 1, Earliest: evidence, InLog: true}
	if log.Kind == graph.Journal {
		o.Subject = g.NodeOfHost(cmp.Or(log.Node, string(header.Host)))
	}
	for _, match := range log.Matches {
		if at := slices.IndexFunc(match.Samples, func(line graph.LogLine) bool { return line.Number == evidence.Line }); at >= 0 {
			o.widen(match, match.Samples[at].Time)
			break
		}
	}
	return o, !o.Last.IsZero()
}

// widen makes the occurrence cover the run of matching lines around a time.
func (o *Occurrence) widen(match *graph.LogMatch, when time.Time) {
	o.Count = 0
	for _, bucket := range match.Buckets {
		if o.Count == 0 || bucket.First.Sub(o.Last) > longestPause {
			if o.Count > 0 && !o.Last.Before(when) {
				break
			}
			o.First, o.Last, o.Count = bucket.First, bucket.Last, 0
		}
		o.Last, o.Count = graph.Latest(o.Last, bucket.Last), o.Count+bucket.Count
	}
	if at := slices.IndexFunc(match.Samples, func(line graph.LogLine) bool { return !line.Time.Before(o.First) }); at >= 0 {
		o.Earliest = match.Samples[at].Evidence()
	}
}

// eventAt finds the event that holds a line. The line is in the last event that starts before it, unless other objects share the file.
func eventAt(events []*graph.Object, evidence graph.Evidence) (Event, bool) {
	from := func(line int) int {
		return sort.Search(len(events), func(i int) bool { return events[i].Line >= line })
	}
	after := from(evidence.Line + 1)
	if after == 0 {
		return Event{}, false
	}
	nearest := events[from(events[after-1].Line)]
	if evidence.Line > nearest.Line+bytes.Count(bytes.TrimSpace(nearest.Raw()), []byte{'\n'}) {
		return Event{}, false
	}
	return AsEvent(nearest), true
}

// datedFiles holds the logs and the events by the paths of their files.
type datedFiles struct {
	logs   map[string][]*graph.Log
	events map[string][]*graph.Object
}

type datedFilesKey struct{}

// IndexOccurrences builds the index that OccurrenceOf otherwise builds on its first call.
func IndexOccurrences(g *graph.Graph) { datedFilesOf(g) }

func datedFilesOf(g *graph.Graph) datedFiles {
	return graph.Memo(g, datedFilesKey{}, func() datedFiles {
		files := datedFiles{map[string][]*graph.Log{}, map[string][]*graph.Object{}}
		for _, log := range g.Logs() {
			files.logs[log.File.Path] = append(files.logs[log.File.Path], log)
		}
		events := slices.Concat(g.List(graph.Event), g.List(graph.EventV1))
		for _, inFile := range list.GroupBy(events, func(event *graph.Object) *graph.File { return event.File }) {
			path := inFile[0].File.Path
			files.events[path] = append(files.events[path], inFile...)
		}
		return files
	})
}

type eventsByLineKey struct{ file string }

func eventsByLine(g *graph.Graph, file string) []*graph.Object {
	events := datedFilesOf(g).events[file]
	if len(events) == 0 {
		return nil
	}
	return graph.Memo(g, eventsByLineKey{file}, func() []*graph.Object {
		return slices.SortedStableFunc(slices.Values(events), func(a, b *graph.Object) int { return a.Line - b.Line })
	})
}
