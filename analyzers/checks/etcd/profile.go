package etcd

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster/etcdlog"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const (
	lookBack = 6 * time.Hour
	// startUp is how long a member takes to load its data and catch up.
	startUp = 2 * time.Minute
)

// profile is how each member performed within the window.
type profile struct {
	members []memberProfile
	// elections holds a line for each election that was not a planned handover, in time order.
	elections []graph.LogLine
}

type memberProfile struct{ etcdlog.Member }

type profileKey struct{ window graph.Window }

func profileOf(pass *analyzers.Pass) *profile {
	window := pass.SettledWindow(lookBack)
	return graph.Memo(pass.Graph, profileKey{window}, func() *profile {
		measured := etcdlog.Measure(pass.Graph, window, startUp)
		return &profile{list.Map(measured.Members, func(m etcdlog.Member) memberProfile { return memberProfile{m} }), measured.Unplanned}
	})
}

// needLogs has the loader count every pattern, because each check uses all of them to find the bottleneck.
func needLogs() analyzers.Need {
	return analyzers.AnyOf(list.Map(etcdlog.Patterns(), analyzers.Log)...)
}

func apiServerLogs() graph.LogScope {
	return graph.LogScope{Namespace: "openshift-kube-apiserver", Container: "kube-apiserver"}
}

// where returns the members of which something holds.
func (p *profile) where(holds func(memberProfile) bool) []memberProfile {
	return list.Filter(p.members, holds)
}

func (p *profile) shows(holds func(memberProfile) bool) bool {
	return slices.ContainsFunc(p.members, holds)
}

// table has a row for each kind of warning that each member logged.
func (p *profile) table() *finding.Table {
	table := &finding.Table{Columns: []string{"Member", "Measure", "Count", "Per hour", "p50", "p99", "Max"}}
	for _, m := range p.members {
		add := func(measure string, count int, tally graph.Tally) {
			if count > 0 {
				table.Rows = append(table.Rows, []string{
					m.Name, measure, strconv.Itoa(count), m.rate(count),
					prose.Latency(tally.Percentile(0.5)), prose.Latency(tally.Percentile(0.99)), prose.Latency(tally.Percentile(1)),
				})
			}
		}
		before := len(table.Rows)
		add("slow applies", m.Applies.Count, m.Applies)
		add("slow fsyncs", m.Fsyncs.Count, m.Fsyncs)
		add("compactions", m.Compactions.Count, m.Compactions)
		add("read retries", m.Reads.Count, m.Reads)
		add("late heartbeats", m.Heartbeats.Count, m.Heartbeats)
		add("dropped messages", m.Drops.Count, m.Drops)
		add("lost connections", m.Disconnects.Count, m.Disconnects)
		add("elections", m.Unplanned, graph.Tally{})
		if len(table.Rows) == before {
			table.Rows = append(table.Rows, []string{m.Name, "no warnings", "0", "-", "-", "-", "-"})
		}
	}
	return table
}

func (m memberProfile) rate(count int) string {
	if m.Covered < time.Minute {
		return "-"
	}
	return fmt.Sprintf("%.1f", float64(count)/m.Covered.Hours())
}
