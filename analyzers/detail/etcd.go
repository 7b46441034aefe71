package detail

import (
	"fmt"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/etcdmetrics"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// droppedPackets is not a separate check, because the counters run from the boot, and also count packets of unknown protocols.
func droppedPackets() detail {
	const minPackets, minPercent = 100_000, 1
	checks := []string{"etcd/peer-latency-high", "etcd/peer-connections-flapping", "etcd/peer-network-overloaded", "etcd/heartbeat-missed", "etcd/leader-changes"}
	return detail{checks: checks, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		var worst cluster.LinkCounters
		for _, counters := range cluster.HostLinkCounters(pass.Graph) {
			if counters.Packets >= minPackets && counters.PercentLost() > worst.PercentLost() {
				worst = counters
			}
		}
		if worst.PercentLost() >= minPercent {
			addSentence(d, fmt.Sprintf("On the node of %s, interface %s counts %d%% of its %s packets as dropped or faulty. Check whether these counters still rise.",
				worst.Pod.Name, worst.Interface, worst.PercentLost(), worst.Direction), worst.Evidence)
		}
	}}
}

// etcdPercentiles puts measurements beside what the warnings in etcd's logs only suggest.
func etcdPercentiles() detail {
	checks := []string{"etcd/slow-fsync", "etcd/slow-requests", "etcd/heartbeat-missed", "etcd/leader-changes"}
	return detail{checks: checks, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		var clauses []string
		var evidence []graph.Evidence
		add := func(metric etcdmetrics.Metric, operation string) {
			if all := etcdmetrics.Latencies(pass.Graph, metric, pass.Window(time.Hour)); len(all) > 0 {
				clauses, evidence = append(clauses, fmt.Sprintf("%d ms for %s", all[0].P99.Milliseconds(), operation)), append(evidence, all[0].Evidence)
			}
		}
		add(etcdmetrics.WALSync, "a sync of the write-ahead log")
		add(etcdmetrics.BackendCommit, "a database commit")
		add(etcdmetrics.PeerRoundTrip, "a round trip between members")
		if len(clauses) > 0 {
			addSentence(d, "In etcd's metrics, the highest 99th percentile of any member is "+prose.List(clauses, len(clauses))+".", evidence...)
		}
	}}
}
