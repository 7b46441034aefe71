// Package etcdlog measures how the members of etcd perform, from the warnings in their logs.
package etcdlog

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
	"time"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/logline"
)

// Keys that split the count of a pattern.
const (
	// largeResponse marks a slow request that returned a lot of data, which explains its duration.
	largeResponse = "large"
	// inactivePeer marks a message dropped because its receiver was down, not slow.
	inactivePeer = "inactive"
	// longStall marks a heartbeat that was late by a whole election timeout, which is a second by default.
	longStall = "stall"
)

const (
	largeResponseBytes = 1 << 20
	largeResponseKeys  = 1000
)

// patterns are the lines that show how etcd performs, in the JSON that it logs by default
// and in the plain text that 3.4 can also write.
type patterns struct {
	starts, applies, reads, fsyncs, compactions, heartbeats *graph.LogPattern
	elections, handovers, drops, disconnects                *graph.LogPattern
}

var known = sync.OnceValue(func() *patterns {
	pattern := func(refine func([]byte) (graph.LogDetail, bool), literals ...string) *graph.LogPattern {
		return &graph.LogPattern{Scopes: []graph.LogScope{Scope()}, Literals: literals, Refine: refine}
	}
	return &patterns{
		starts:      pattern(nil, "starting an etcd server", "etcdserver: starting server"),
		applies:     pattern(readSlowApply, "apply request took too long", " took too long ("),
		reads:       pattern(nil, "waiting for ReadIndex response took too long"),
		fsyncs:      pattern(readDuration("sync duration of ", ','), `slow fdatasync"`, "wal: sync duration of"),
		compactions: pattern(readDuration("(took ", ')'), "finished scheduled compaction"),
		heartbeats:  pattern(readLateHeartbeat, "failed to send out heartbeat on time"),
		elections:   cluster.EtcdElections(),
		handovers:   pattern(readTerm("[term ", 1), "received MsgTimeoutNow from"),
		drops:       pattern(readDrop, "sending buffer is full"),
		disconnects: pattern(nil, "lost TCP streaming connection", "lost the TCP streaming connection"),
	}
})

// Patterns returns what the loader has to count before Measure can be called.
func Patterns() []*graph.LogPattern {
	p := known()
	return []*graph.LogPattern{p.starts, p.applies, p.reads, p.fsyncs, p.compactions, p.heartbeats, p.elections, p.handovers, p.drops, p.disconnects}
}

// Scope selects the logs of the members.
func Scope() graph.LogScope {
	return graph.LogScope{Namespace: cluster.EtcdNamespace, Container: "etcd"}
}

// readDuration reads the JSON field "took", or else what stands between opening and closing.
func readDuration(opening string, closing byte) func([]byte) (graph.LogDetail, bool) {
	return func(line []byte) (graph.LogDetail, bool) {
		return graph.LogDetail{Duration: durationIn(line, opening, closing)}, true
	}
}

func durationIn(line []byte, opening string, closing byte) time.Duration {
	text, found := after(line, `ook":"`, 'k')
	if found {
		closing = '"'
	} else {
		_, text, _ = bytes.Cut(line, []byte(opening))
	}
	text, _, _ = bytes.Cut(text, []byte{closing})
	return logline.Duration(text)
}

// after returns what follows a label in a line. It starts from a rare byte of the label, because a log can have a million such lines.
func after(line []byte, label string, rare byte) (rest []byte, found bool) {
	offset := strings.IndexByte(label, rare)
	for start := 0; start+offset < len(line); start++ {
		skipped := bytes.IndexByte(line[start+offset:], rare)
		if skipped < 0 {
			break
		}
		if start += skipped; bytes.HasPrefix(line[start:], []byte(label)) {
			return line[start+len(label):], true
		}
	}
	return nil, false
}

func readLateHeartbeat(line []byte) (graph.LogDetail, bool) {
	detail := graph.LogDetail{Duration: max(durationIn(line, `"exceeded-duration":"`, '"'), durationIn(line, " timeout for ", ','))}
	if detail.Duration >= time.Second {
		detail.Key = longStall
	}
	return detail, true
}

func readSlowApply(line []byte) (graph.LogDetail, bool) {
	detail := graph.LogDetail{Duration: durationIn(line, " took too long (", ')')}
	if response, found := after(line, "range_response_count", '_'); found &&
		(NumberAfter(response, ":") >= largeResponseKeys || NumberAfter(response, " size:") >= largeResponseBytes) {
		detail.Key = largeResponse
	}
	return detail, true
}

// readTerm keys a line by the raft term that it names, plus an offset.
func readTerm(label string, offset int) func([]byte) (graph.LogDetail, bool) {
	return func(line []byte) (graph.LogDetail, bool) {
		term := NumberAfter(line, label)
		return graph.LogDetail{Key: strconv.Itoa(term + offset)}, term > 0
	}
}

func readDrop(line []byte) (graph.LogDetail, bool) {
	if bytes.Contains(line, []byte(`"remote-peer-active":false`)) {
		return graph.LogDetail{Key: inactivePeer}, true
	}
	return graph.LogDetail{}, true
}

// NumberAfter returns the digits that follow label, or 0.
func NumberAfter(line []byte, label string) int {
	_, rest, _ := bytes.Cut(line, []byte(label))
	number, _ := strconv.Atoi(string(rest[:len(rest)-len(bytes.TrimLeft(rest, "0123456789"))]))
	return number
}
