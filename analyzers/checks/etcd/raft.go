package etcd

import (
	"fmt"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
)

const (
	// lagBehindEarlier is the allowed gap to a member that was asked earlier, whose index should be the lower one.
	lagBehindEarlier = 1000
	// lagBehindLater allows for the writes in the seconds between two requests.
	lagBehindLater = 5000
	// applyBacklog is a fifth of the backlog at which etcd starts to refuse requests.
	applyBacklog = 1000

	showStatus = "endpoint status -w table"
)

func noLeader() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "etcd/no-leader",
		Title: "The etcd members have no leader, or disagree about it",
		Explanation: "A member without a leader cannot serve writes or consistent reads. " +
			"Members that follow different leaders in the same term have split into separate clusters.",
		Remedy: "Check that a majority of the members is running, and that they can reach each other on port 2380. " +
			"Then check the latency of their disks, because a slow disk can make every election time out.",
		Severity:   finding.Critical,
		References: []finding.Reference{runbook("etcdNoLeader")},
		Needs:      []analyzers.Need{analyzers.Document(graph.EtcdInfo)},
		Reads:      []graph.Kind{graph.Pod},
		Run:        reportNoLeader,
	}
}

func reportNoLeader(pass *analyzers.Pass) {
	var leaderless []cluster.EtcdMember
	var evidence []graph.Evidence
	all, info := statuses(pass), cluster.EtcdInfoOf(pass.Graph)
	for _, s := range all {
		if s.Leader == 0 {
			leaderless, evidence = append(leaderless, s.Member), append(evidence, s.Evidence("leader").Noting("Member "+s.Member.String()+" reports no leader"))
		}
	}
	if len(leaderless) == 0 {
		reportDifferentLeaders(pass, info)
		return
	}
	d := analyzers.Diagnosis{
		Title:   "etcd has no leader",
		Summary: "When the data was collected, " + memberNames(leaderless) + " had no leader and could not accept writes.",
		Confirm: etcdctl(leaderless[0], showStatus), Subjects: subjects(leaderless...), Evidence: evidence,
	}
	if len(all)-len(leaderless) > max(len(info.Members), len(all))/2 {
		d.Severity, d.Title = finding.Warning, fmt.Sprintf("etcd member %s has no leader", leaderless[0])
		d.Summary += " The majority of the members has a leader, so either the network separates them or an election was in progress."
	}
	pass.Report(d)
}

// reportDifferentLeaders compares within one term, because an election can happen between two status requests.
func reportDifferentLeaders(pass *analyzers.Pass, info *cluster.EtcdInfo) {
	for _, s := range info.Statuses {
		at := slices.IndexFunc(info.Statuses, func(other cluster.EtcdStatus) bool { return other.Term == s.Term && other.Leader != s.Leader })
		if at < 0 {
			continue
		}
		other := info.Statuses[at]
		pass.Report(analyzers.Diagnosis{
			Title: "The etcd members follow different leaders",
			Summary: fmt.Sprintf("In term %d, %s follows %s while %s follows %s. A term has only one leader, so the members have split into separate clusters.",
				s.Term, s.Member, info.Member(s.Leader), other.Member, info.Member(other.Leader)),
			Remedy: "Open a support case to decide which group of members holds the data to keep.",
			Actions: []analyzers.Action{{
				Text:  "Take an etcd backup from every member, and then replace the members of the other group by following " + replacementProcedure + ".",
				Risks: analyzers.ChangesPlatform, Loses: "the changes that only the replaced members hold",
			}},
			Confirm: etcdctl(s.Member, showStatus), Subjects: subjects(s.Member, other.Member),
			Evidence: []graph.Evidence{s.Evidence("leader"), other.Evidence("leader")},
		})
		return
	}
}

func memberLagging() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "etcd/member-lagging",
		Title:       "An etcd member lags behind the others",
		Explanation: "A member has received or applied thousands of entries fewer than the other members, so the requests that it serves are delayed.",
		Remedy: "Check the disk latency and the CPU usage of the member's node, and the network between that node and the leader. " +
			"A member that has just restarted catches up within minutes.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Document(graph.EtcdInfo)},
		Reads:    []graph.Kind{graph.Pod},
		Run: func(pass *analyzers.Pass) {
			all := statuses(pass)
			for _, s := range all {
				if d := describeLag(s, all); d.Title != "" {
					d.Key, d.Confirm, d.Subjects = "Pod/"+cluster.EtcdPod(s.Member.String()).Path(), etcdctl(s.Member, showStatus), subjects(s.Member)[1:]
					pass.Report(d)
				}
			}
		},
	}
}

// describeLag returns an empty diagnosis for a member that keeps up.
func describeLag(s cluster.EtcdStatus, all []cluster.EtcdStatus) (d analyzers.Diagnosis) {
	for _, other := range all {
		if gap := other.Index - s.Index; gap >= lagBehindLater || gap >= lagBehindEarlier && other.Position < s.Position {
			d.Title = fmt.Sprintf("etcd member %s is %d entries behind", s.Member, gap)
			d.Summary = fmt.Sprintf("Its Raft index is %d and the index of %s is %d, so it does not receive or store entries as fast as they are written.",
				s.Index, other.Member, other.Index)
			d.Evidence = []graph.Evidence{s.Evidence("raftIndex"), other.Evidence("raftIndex")}
			return d
		}
	}
	if backlog := s.Index - s.AppliedIndex; s.AppliedIndex > 0 && backlog >= applyBacklog {
		d.Title = fmt.Sprintf("etcd member %s has %d entries left to apply", s.Member, backlog)
		d.Summary = fmt.Sprintf("It has committed entries up to index %d, but has applied them only up to %d. It refuses requests when the gap exceeds 5000.",
			s.Index, s.AppliedIndex)
		d.Evidence = []graph.Evidence{s.Evidence("raftAppliedIndex"), s.Evidence("raftIndex")}
	}
	return d
}
