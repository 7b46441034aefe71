package logerror

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/logfold"
	"mgtriage/internal/logline"
)

// stillGoing is the longest time between an error's last line and the collection, for an error that has not stopped.
const stillGoing = 5 * time.Minute

// Repeated is the error lines at the end of some logs that differ only in their variable parts.
type Repeated struct {
	Latest      graph.LogLine
	Level       Level
	Count       int
	First, Last time.Time

	bytes int
}

// RepeatedIn folds the errors of at least a level in the kept tails of logs. The most frequent comes first.
func RepeatedIn(logs []*graph.Log, window graph.Window, least Level) []Repeated {
	var errors []Repeated
	byKey := map[string]int{}
	for _, log := range logs {
		for _, line := range log.Tail() {
			level := LevelOf(line.Text)
			if level < least {
				continue
			}
			when := timeOf(log, []byte(line.Text))
			if !window.At(log.File.Clock).Contains(when) || IsNoise(line.Text) {
				continue
			}
			key := logfold.Key(line.Text)
			if _, seen := byKey[key]; !seen {
				byKey[key] = len(errors)
				errors = append(errors, Repeated{})
			}
			e := &errors[byKey[key]]
			*e = Repeated{line, level, e.Count + 1, graph.Earliest(e.First, when), graph.Latest(e.Last, when), e.bytes + len(line.Text)}
		}
	}
	slices.SortStableFunc(errors, func(a, b Repeated) int { return cmp.Compare(b.Count, a.Count) })
	return errors
}

// InPods is RepeatedIn for the error lines of all logs of some pods.
func InPods(g *graph.Graph, window graph.Window, pods ...cluster.Pod) []Repeated {
	var logs []*graph.Log
	for _, pod := range pods {
		logs = append(logs, g.PodLogs(pod.Ref)...)
	}
	return RepeatedIn(logs, window, Error)
}

// Message is the latest line without its header.
func (r Repeated) Message() string { return logfold.Message(r.Latest.Text) }

// PodEvidence is the latest line, with a note that names its pod.
func (r Repeated) PodEvidence() graph.Evidence {
	return r.Latest.Evidence().Noting("The log of " + r.Latest.Log.PodRef().String())
}

func timeOf(log *graph.Log, line []byte) time.Time {
	return logline.Settle(logline.Parse(line).Time, log.File.Clock.Now)
}

// Persists reports whether the error has gone on for minutes and up to the collection.
func (r Repeated) Persists() bool {
	// A fast flood fills the kept tail within seconds, which hides when it began.
	const minSpan, minTailBytes = 3 * time.Minute, 12 << 10
	going := !r.Last.IsZero() && r.Latest.Log.File.Clock.Now.Sub(r.Last) <= stillGoing
	return going && (r.Last.Sub(r.First) >= minSpan || r.bytes >= minTailBytes)
}

// Floods reports whether the error persists and is frequent. The tail has room for only a few of the longest lines.
func (r Repeated) Floods() bool {
	const many, few, halfOfTail = 20, 5, 8 << 10
	return r.Persists() && (r.Count >= many || r.Count >= few && r.bytes >= halfOfTail)
}

// MayFlood is a cheap test for a log that can have an error that floods it: several of its last lines mention one.
func MayFlood(log *graph.Log) bool {
	const minMentions = 5
	if log.Ending.Text == nil || log.Lines < minMentions || log.Last.IsZero() || log.File.Clock.Now.Sub(log.Last) > stillGoing {
		return false
	}
	text, _ := log.Ending.Text.Bytes()
	mentions, recent := 0, false
	for len(text) > 0 && mentions < minMentions {
		start := bytes.LastIndexByte(text[:len(text)-1], '\n') + 1
		line := text[start:]
		if text = text[:start]; !recent && log.File.Clock.Now.Sub(timeOf(log, line)) > stillGoing {
			return false
		}
		if mentionsError(line) && !IsNoise(string(line)) {
			mentions, recent = mentions+1, true
		}
	}
	return mentions == minMentions
}

func mentionsError(line []byte) bool {
	return bytes.Contains(line, []byte("rror")) || bytes.Contains(line, []byte("ailed")) || logline.Level(line) == logline.Error
}
