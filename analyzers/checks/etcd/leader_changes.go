package etcd

import (
	"fmt"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/etcdlog"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const (
	leaderIncrease = "leader change increase of "
	// rolloutElections is the largest increase that the operator measures for one rollout: three elections, extrapolated.
	rolloutElections = 4
)

func leaderChanges() analyzers.Analyzer {
	leaderErrors := &graph.LogPattern{
		Scopes:   []graph.LogScope{apiServerLogs(), etcdlog.Scope()},
		Literals: []string{"etcdserver: leader changed", "etcdserver: no leader"},
	}
	return analyzers.Analyzer{
		ID:    "etcd/leader-changes",
		Title: "etcd keeps electing new leaders",
		Explanation: "During an election, etcd accepts no writes and the requests in progress fail. " +
			"Planned handovers before a restart are not counted, so these elections are caused by a stalled leader or by lost packets.",
		Remedy:     measureDisk + " " + measureNetwork,
		Severity:   finding.Warning,
		References: []finding.Reference{runbook("etcdNoLeader")},
		Needs:      []analyzers.Need{analyzers.AnyOf(needLogs(), analyzers.Log(leaderErrors), analyzers.Kind(graph.Event))},
		Run: func(pass *analyzers.Pass) {
			p := profileOf(pass)
			d := analyzers.Diagnosis{
				Key: "etcd", Subjects: []graph.Ref{databaseRef()}, PastTitle: "etcd repeatedly elected new leaders",
				Confirm: "oc get events -n openshift-etcd-operator --field-selector reason=EtcdLeaderChangeMetrics",
			}
			if n := len(p.elections); n >= minElections {
				first, last := p.elections[0], p.elections[n-1]
				d.Title = fmt.Sprintf("etcd held %d unplanned leader elections", n)
				d.PastTitle, d.LastSeen = d.Title, last.Time
				d.Summary = "Writes stopped during each of the elections" + between(first.Time, last.Time) + ". "
				d.Evidence = []graph.Evidence{last.Evidence().Noting("The latest election"), first.Evidence().Noting("The first election")}
			}
			if errors := pass.WindowSinceUpdate(time.Hour).Tally(pass.Matches(leaderErrors)...); errors.Minutes() >= lastingMinutes {
				d.Summary += "The logs show " + prose.Count(errors.Count, "error") + " about a changed or missing leader" + between(errors.First, errors.Last) + ". "
				d.Evidence, d.LastSeen = append(d.Evidence, errors.Latest.Evidence()), graph.Latest(d.LastSeen, errors.Last)
			}
			addLeaderEvents(&d, pass)
			if len(d.Evidence) == 0 {
				return
			}
			if p.hasOtherSymptom() {
				cause := p.bottleneck()
				d.Summary, d.Remedy, d.Actions, d.Table = d.Summary+cause.reason, cause.remedy, cause.actions, p.table()
				d.Evidence = append(d.Evidence, cause.evidence...)
			}
			reportFromLogs(pass, d)
		},
	}
}

// addLeaderEvents ignores the events of an update, because the operator also counts planned elections.
func addLeaderEvents(d *analyzers.Diagnosis, pass *analyzers.Pass) {
	if _, updating := cluster.UpdateUnderWay(pass.Graph); updating {
		return
	}
	var count, largestIncrease int
	var warnings []cluster.Event
	for _, event := range cluster.Events(pass.Graph).Reason("EtcdLeaderChangeMetrics").In(pass.WindowSinceUpdate(time.Hour)).NewestFirst() {
		if strings.Contains(event.Message(), leaderIncrease) {
			warnings, count = append(warnings, event), count+event.Count()
			largestIncrease = max(largestIncrease, etcdlog.NumberAfter([]byte(event.Message()), leaderIncrease))
		}
	}
	// The operator repeats its warning for the five minutes in which one rollout stays in its measurement.
	if count > lastingMinutes || largestIncrease > rolloutElections {
		d.Summary += fmt.Sprintf("The etcd operator warned about frequent leader changes %s. ", prose.Count(count, "time"))
		d.Evidence, d.LastSeen = append(d.Evidence, warnings[0].MessageEvidence(leaderIncrease)), graph.Latest(d.LastSeen, warnings[0].Last())
	}
}
