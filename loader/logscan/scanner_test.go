package logscan

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"mgtriage/graph"
)

func start() time.Time { return time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC) }

func scan(pattern *graph.LogPattern, source graph.LogSource, chunks ...string) *graph.Log {
	s := New([]*graph.LogPattern{pattern}, true).Start(source, &graph.File{}, 1)
	for _, chunk := range chunks {
		s.Add([]byte(chunk))
	}
	s.Close(new([]byte))
	s.Settle(start().AddDate(0, 1, 0))
	return s.Log
}

func etcd() graph.LogSource {
	return graph.LogSource{Kind: graph.ContainerLog, Namespace: "etcd", Pod: "etcd-0", Container: "etcd"}
}

func slowPattern() *graph.LogPattern {
	return &graph.LogPattern{
		Scopes: []graph.LogScope{{Namespace: "etcd"}}, Literals: []string{"request took", "took"},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			fields := bytes.Fields(line)
			duration, err := time.ParseDuration(string(fields[3]))
			return graph.LogDetail{Duration: duration, Key: string(bytes.Join(fields[4:], nil))}, err == nil
		},
	}
}

func TestWindowsAndDurations(t *testing.T) {
	var text strings.Builder
	for i := 1; i <= 100; i++ {
		fmt.Fprintf(&text, "%s request took %dms\n", start().Add(time.Duration(i)*time.Minute).Format(time.RFC3339), i*10)
	}
	log := scan(slowPattern(), etcd(), "2026-03-01T00:00:00Z it took forever\n", text.String())
	all := graph.Window{}.Tally(log.Matches...)
	if all.Count != 100 || all.Minutes() != 100 || all.Percentile(0.5) != 500*time.Millisecond || all.Percentile(1) != time.Second {
		t.Errorf("count %d, minutes %d, median %v, maximum %v", all.Count, all.Minutes(), all.Percentile(0.5), all.Percentile(1))
	}
	if all.Earliest.Number != 2 || all.Latest.Number != 101 || all.Slowest.Number != 101 {
		t.Errorf("samples on lines %d, %d and %d", all.Earliest.Number, all.Latest.Number, all.Slowest.Number)
	}
	window := graph.Window{From: start().Add(21 * time.Minute), To: start().Add(50 * time.Minute)}
	if part := window.Tally(log.Matches...); part.Count != 30 || !window.Contains(part.Latest.Time) || part.Slowest.Number != 0 {
		t.Errorf("in the window: count %d, latest at %v, slowest on line %d", part.Count, part.Latest.Time, part.Slowest.Number)
	}
}

func TestALogFullOfMatchesKeepsItsLineNumbers(t *testing.T) {
	chunk := strings.Repeat("2026-03-01T00:00:00Z request took 5ms\nquiet\n", 2*manyLines)
	const chunks = 2 * maxPending
	log := scan(slowPattern(), etcd(), append(slices.Repeat([]string{chunk}, chunks), "2026-03-01T00:00:00Z request took 9s\n")...)
	if all := (graph.Window{}).Tally(log.Matches...); all.Count != 2*chunks*manyLines+1 ||
		all.Slowest.Number != 4*chunks*manyLines+1 || log.Lines != all.Slowest.Number {
		t.Errorf("%d matches, the slowest on line %d of %d", all.Count, all.Slowest.Number, log.Lines)
	}
}

func TestSummariesStayBounded(t *testing.T) {
	const lines = 40_000
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "%s request took %dms key-%d\n", start().Add(time.Duration(i)*time.Minute).Format(time.RFC3339), 1+i%977, i%1000)
	}
	log := scan(slowPattern(), etcd(), text.String())
	if got := (graph.Window{}).Tally(log.Matches...).Count; got != lines || len(log.Matches) > maxKeys+1 {
		t.Errorf("counted %d lines in %d summaries", got, len(log.Matches))
	}
	for _, match := range log.Matches {
		if len(match.Buckets) > maxBuckets || len(match.Samples) > maxSamples+1 {
			t.Fatalf("%d buckets and %d samples", len(match.Buckets), len(match.Samples))
		}
	}
	if tail := log.Tail(); len(tail) > tailBytes/30 || tail[len(tail)-1].Number != lines || !strings.HasPrefix(tail[0].Text, "2026-") {
		t.Errorf("the tail has %d lines, from %q", len(tail), tail[0].Text)
	}
}

func TestATailHoldsOnlyWholeLines(t *testing.T) {
	for _, end := range []string{"", "\n"} {
		if tail := scan(slowPattern(), etcd(), "password="+strings.Repeat("x", tailBytes)+end).Tail(); len(tail) > 0 {
			t.Errorf("the tail starts with %.20q", tail[0].Text)
		}
	}
}

func TestScopesAndSharedJournals(t *testing.T) {
	pattern := &graph.LogPattern{Scopes: []graph.LogScope{{Unit: "kubelet"}}, Literals: []string{"not healthy"}}
	april, march := "Apr 01 00:00:00 node-a kubelet[1]: PLEG is not healthy\n", "Mar 31 00:00:00 node-b kubelet[1]: PLEG is not healthy\n"
	log := scan(pattern, graph.LogSource{Kind: graph.Journal, Unit: "kubelet"}, april, march)
	if len(log.Matches) != 2 || log.Matches[1].Host != "node-b" || log.First.Month() != time.March || log.Last.Month() != time.April {
		t.Errorf("%d summaries, from %v to %v", len(log.Matches), log.First, log.Last)
	}
	if other := scan(pattern, etcd(), april); len(other.Matches) > 0 {
		t.Error("a pattern matched outside its scope")
	}
}
