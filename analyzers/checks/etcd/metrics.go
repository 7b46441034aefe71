package etcd

import (
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/etcdmetrics"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// latencyLimit is a 99th percentile above which etcd is too slow. docs/etcd.md gives the reasons.
type latencyLimit struct {
	metric etcdmetrics.Metric
	// operation is the plural noun for what is measured.
	operation          string
	recommended, limit time.Duration
}

func diskLatencyHigh() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "etcd/disk-latency-high",
		Title:       "etcd's metrics show that its disk is too slow",
		Explanation: "The 99th percentile of etcd's disk writes over the last hour is several times the recommended maximum. Every API write waits for them.",
		Remedy:      useFasterDisk,
		Severity:    finding.Warning,
		References:  []finding.Reference{runbook("etcdHighFsyncDurations")},
		Needs:       []analyzers.Need{analyzers.Document(graph.EtcdMetrics).IfPresent()},
		Run: func(pass *analyzers.Pass) {
			d := analyzers.Diagnosis{
				PastTitle: "etcd's metrics show that its disk was too slow",
				Actions:   []analyzers.Action{platformChange(useFasterDisk)},
			}
			reportLatencies(pass, d,
				latencyLimit{etcdmetrics.WALSync, "syncs of the write-ahead log", 10 * time.Millisecond, 50 * time.Millisecond},
				latencyLimit{etcdmetrics.BackendCommit, "database commits", 25 * time.Millisecond, 125 * time.Millisecond})
		},
	}
}

func peerLatencyHigh() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "etcd/peer-latency-high",
		Title:       "etcd's metrics show that the network between its members is too slow",
		Explanation: "The 99th percentile of the round trips between the members over the last hour is several times the recommended maximum.",
		Remedy:      measureNetwork,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Document(graph.EtcdMetrics).IfPresent()},
		Run: func(pass *analyzers.Pass) {
			d := analyzers.Diagnosis{PastTitle: "etcd's metrics show that the network between its members was too slow"}
			reportLatencies(pass, d, latencyLimit{etcdmetrics.PeerRoundTrip, "round trips to another member", 50 * time.Millisecond, 150 * time.Millisecond})
		},
	}
}

func reportLatencies(pass *analyzers.Pass, d analyzers.Diagnosis, limits ...latencyLimit) {
	d.Key, d.Table = "etcd", &finding.Table{Columns: []string{"Pod", "Measure", "p99"}}
	var sentences []string
	for _, l := range limits {
		for i, measured := range etcdmetrics.Latencies(pass.Graph, l.metric, pass.Window(time.Hour)) {
			measure := strings.Replace(l.operation, "another member", "member "+measured.Peer, 1)
			d.Table.Rows = append(d.Table.Rows, []string{measured.Pod, prose.Capitalize(measure), prose.Latency(measured.P99)})
			if measured.P99 < l.limit {
				continue
			}
			d.Subjects = append(d.Subjects, graph.Ref{Kind: graph.Pod, Namespace: cluster.EtcdNamespace, Name: measured.Pod})
			d.Evidence = append(d.Evidence, measured.Evidence.Noting("The bucket that holds the 99th percentile"))
			if i == 0 {
				sentences = append(sentences, "On "+measured.Pod+", the 99th percentile of the "+measure+" was "+prose.Latency(measured.P99)+
					", and it should be under "+prose.Latency(l.recommended)+".")
			}
		}
	}
	if d.Summary = strings.Join(sentences, " "); len(d.Subjects) > 0 {
		d.PastSummary = d.Summary
		pass.Report(d)
	}
}
