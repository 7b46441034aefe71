package etcd

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func slowFsync() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "etcd/slow-fsync",
		Title: "The disk is too slow for etcd",
		Explanation: "etcd syncs every write to its write-ahead log before it answers, and logs a warning when that takes over a second. " +
			"Every API write waits for the sync, and a leader that waits sends its heartbeats late.",
		Remedy:     measureDisk + " " + useFasterDisk,
		Severity:   finding.Warning,
		References: []finding.Reference{runbook("etcdHighFsyncDurations"), finding.KCS("4885641"), finding.KCS("4770281")},
		Needs:      []analyzers.Need{needLogs()},
		Run: func(pass *analyzers.Pass) {
			p := profileOf(pass)
			logSignal{
				title: "The disk is too slow for etcd", pastTitle: "The disk was too slow for etcd", noun: "slow disk sync",
				tally: func(m memberProfile) graph.Tally { return m.Fsyncs },
			}.report(pass, p.where(memberProfile.hasSlowDisk), p.bottleneck(), analyzers.Diagnosis{Table: p.table()})
		},
	}
}

func slowRequests() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "etcd/slow-requests",
		Title: "etcd serves requests slowly",
		Explanation: "Requests keep taking longer than etcd expects. Healthy clusters also log some slow requests, " +
			"so this is reported only together with another performance problem, or when many requests take over a second.",
		Remedy:     measureDisk + " " + measureLoad,
		Severity:   finding.Warning,
		References: []finding.Reference{runbook("etcdGRPCRequestsSlow"), performanceArticle(), finding.KCS("4770281"), finding.KCS("4885641")},
		Needs:      []analyzers.Need{needLogs()},
		Run: func(pass *analyzers.Pass) {
			p, slow := profileOf(pass), memberProfile.isVerySlow
			if p.hasOtherSymptom() {
				slow = memberProfile.isSlow
			}
			logSignal{
				title: "etcd serves requests slowly", pastTitle: "etcd served requests slowly", noun: "slow request",
				tally: func(m memberProfile) graph.Tally {
					if m.Reads.Minutes() > m.Applies.Minutes() {
						return m.Reads
					}
					return m.Applies
				},
			}.report(pass, p.where(slow), p.bottleneck(), analyzers.Diagnosis{Table: p.table(), Suspected: !p.hasOtherSymptom()})
		},
	}
}

func heartbeatMissed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "etcd/heartbeat-missed",
		Title:       "The etcd leader sends heartbeats late",
		Explanation: "A slow disk or a lack of CPU delays the leader's heartbeats. If the other members wait too long for one, they start an election.",
		Remedy:      measureDisk + " " + measureCPU,
		Severity:    finding.Warning,
		References:  []finding.Reference{performanceArticle()},
		Needs:       []analyzers.Need{needLogs()},
		Run: func(pass *analyzers.Pass) {
			p := profileOf(pass)
			logSignal{
				title: "The etcd leader sends heartbeats late", pastTitle: "The etcd leader sent heartbeats late", noun: "late heartbeat",
				tally: func(m memberProfile) graph.Tally { return m.Heartbeats },
			}.report(pass, p.where(memberProfile.missesHeartbeats), p.bottleneck(), analyzers.Diagnosis{})
		},
	}
}

func peerNetworkOverloaded() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "etcd/peer-network-overloaded",
		Title:       "etcd drops messages to another member",
		Explanation: "A member drops Raft messages because its send buffer stays full. The receiving member is slow or down, or the network to it is.",
		Remedy:      measureNetwork,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{needLogs()},
		Run: func(pass *analyzers.Pass) {
			p, window := profileOf(pass), pass.Window(restartGrace)
			// A peer that is down also fills the buffer, which matters only until it returns.
			dropping := p.where(func(m memberProfile) bool {
				return m.dropsMessages() || m.Drops.Minutes() >= flappingMinutes && window.Contains(m.Drops.Last)
			})
			cause := p.bottleneck()
			if !p.shows(memberProfile.dropsMessages) {
				cause = bottleneck{reason: "The receiving member was down or unreachable.", remedy: "Check that all etcd pods are running. " + measureNetwork}
			}
			logSignal{
				title: "etcd drops Raft messages", pastTitle: "etcd dropped Raft messages", noun: "dropped message",
				tally: func(m memberProfile) graph.Tally { return m.Drops },
			}.report(pass, dropping, cause, analyzers.Diagnosis{DependsOn: []graph.Ref{operatorRef()}})
		},
	}
}

func peerConnectionsFlapping() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "etcd/peer-connections-flapping",
		Title:       "The etcd members keep losing their connections",
		Explanation: "The connections between the members break much more often than rollouts and reboots can explain.",
		Remedy:      "Check the restart counts of the etcd pods. " + measureNetwork,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{needLogs()},
		Run: func(pass *analyzers.Pass) {
			cause := bottleneck{reason: "Either the network interrupted the connections, or another member kept restarting."}
			logSignal{
				title: "etcd keeps losing peer connections", pastTitle: "etcd kept losing peer connections", noun: "lost connection",
				tally: func(m memberProfile) graph.Tally { return m.Disconnects },
			}.report(pass, profileOf(pass).where(memberProfile.losesConnections), cause, analyzers.Diagnosis{DependsOn: []graph.Ref{operatorRef()}})
		},
	}
}

// logSignal is one kind of warning in the members' logs.
type logSignal struct {
	title, pastTitle, noun string
	tally                  func(memberProfile) graph.Tally
}

// report completes a diagnosis for the members that log the warning, if there are any.
// It sets no start time, because the first such line is usually background noise that would keep a cause from being linked.
func (s logSignal) report(pass *analyzers.Pass, members []memberProfile, cause bottleneck, d analyzers.Diagnosis) {
	if len(members) == 0 {
		return
	}
	slices.SortStableFunc(members, func(a, b memberProfile) int { return cmp.Compare(s.tally(b).Count, s.tally(a).Count) })
	names, worst := list.Map(members, func(m memberProfile) string { return m.Name }), s.tally(members[0])
	where := " on " + prose.Choose(len(names), names[0], prose.Count(len(names), "member"))
	d.Key, d.Title, d.PastTitle, d.Remedy, d.Actions = "etcd", s.title+where, s.pastTitle+where, cause.remedy, cause.actions
	d.Confirm = shell.Command("oc logs -n %s %s -c etcd --since=1h", cluster.EtcdNamespace, cluster.EtcdPod(names[0]).Name)
	d.Summary = cause.reason + " Member " + names[0] + " logged " + prose.Count(worst.Count, s.noun) + between(worst.First, worst.Last)
	if longest := worst.Percentile(1); longest > 0 {
		d.Summary += ", and the longest delay was " + prose.Latency(longest)
	}
	if d.Summary += "."; len(names) > 1 {
		d.Summary += " The same warning was logged by " + prose.List(names[1:], 4) + "."
	}
	for _, m := range members {
		tally := s.tally(m)
		d.Subjects, d.LastSeen = append(d.Subjects, cluster.EtcdPod(m.Name)), graph.Latest(d.LastSeen, tally.Last)
		if tally.Slowest.Log != nil {
			d.Evidence = append(d.Evidence, tally.Slowest.Evidence().Noting("The longest delay on "+m.Name))
		}
		if tally.Latest.Number != tally.Slowest.Number {
			d.Evidence = append(d.Evidence, tally.Latest.Evidence().Noting("The latest warning on "+m.Name))
		}
	}
	reportFromLogs(pass, d)
}

// reportFromLogs reports a diagnosis whose summary is in the past tense. A problem that the logs have not shown for an hour has ended.
func reportFromLogs(pass *analyzers.Pass, d analyzers.Diagnosis) {
	d.PastSummary, d.Recovered = d.Summary, !d.LastSeen.IsZero() && pass.Now().Sub(d.LastSeen) >= time.Hour
	if d.Recovered && !pass.HasUserWindow() {
		d.Severity = finding.Info
	}
	pass.Report(d)
}

func between(first, last time.Time) string {
	if first.IsZero() {
		return ""
	}
	return fmt.Sprintf(" between %s and %s", prose.Time(first), prose.Time(last))
}
