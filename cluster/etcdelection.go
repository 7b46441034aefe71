package cluster

import (
	"sync"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

var electionTerm = lazy.Regexp(` at term (\d+)`)

// EtcdElections is the pattern for the line with which an etcd member reports a new leader. The key of a match is the Raft term.
var EtcdElections = sync.OnceValue(func() *graph.LogPattern {
	return &graph.LogPattern{
		Scopes:   []graph.LogScope{{Namespace: EtcdNamespace, Container: "etcd"}},
		Literals: []string{" elected leader ", " changed leader from "},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			if term := electionTerm().FindSubmatch(line); term != nil {
				return graph.LogDetail{Key: string(term[1])}, true
			}
			return graph.LogDetail{}, false
		},
	}
})
