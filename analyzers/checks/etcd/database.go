package etcd

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/etcdlog"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const (
	gibibyte         = 1 << 30
	nearQuotaPercent = 80

	findLargestKinds = "Find out which kinds of object take the most space in etcd, and stop whatever creates too many of them."
)

func quotaReferences() []finding.Reference {
	return []finding.Reference{runbook("etcdDatabaseQuotaLowSpace"), finding.KCS("5564771")}
}

func databaseFull() analyzers.Analyzer {
	refusals := &graph.LogPattern{Scopes: []graph.LogScope{etcdlog.Scope(), apiServerLogs()}, Literals: []string{"mvcc: database space exceeded"}}
	return analyzers.Analyzer{
		ID:          "etcd/database-full",
		Title:       "The etcd database is full",
		Explanation: "When the database reaches its quota, etcd allows only reads and deletions until space is freed and the NOSPACE alarm is disarmed.",
		Remedy:      findLargestKinds + " Take a backup, delete the objects that are not needed, compact and defragment etcd, and disarm the alarm.",
		Severity:    finding.Critical,
		References:  quotaReferences(),
		Needs:       []analyzers.Need{analyzers.AnyOf(analyzers.Document(graph.EtcdInfo), analyzers.Log(refusals))},
		Reads:       []graph.Kind{graph.Pod},
		Run: func(pass *analyzers.Pass) {
			info, refused := cluster.EtcdInfoOf(pass.Graph), pass.Window(time.Hour).Tally(pass.Matches(refusals)...)
			members, evidence := alarmed(info, cluster.EtcdNoSpace)
			d := analyzers.Diagnosis{
				Key: "etcd", Subjects: subjects(members...), Evidence: evidence, Since: refused.First, LastSeen: refused.Last,
				PastTitle: "The etcd database was full", Remedy: findLargestKinds,
				Actions: afterBackup(
					deleteUnneededObjects(), platformChange("Compact the history with etcdctl compact."), defragment(pass.Graph),
					platformChange("Finally, run etcdctl alarm disarm, because etcd refuses writes until the alarm is disarmed.")),
			}
			switch {
			case len(members) > 0:
				d.Summary = "etcd " + memberNames(members) + " raised the NOSPACE alarm, so etcd refuses all writes except deletions."
			case refused.Count > 0:
				d.Summary = "etcd refused writes because it had no space left, most recently at " + prose.Time(refused.Last) + "."
				d.Recovered = info.AlarmFile != nil && !refused.Last.IsZero() && info.AlarmFile.Age(refused.Last) > restartGrace
			case info.AlarmFile == nil && !pass.HasLogIn(refusals):
				noteMissingFile(pass, "alarm_list.json")
				return
			default:
				return
			}
			if refused.Count > 0 {
				d.Evidence = append(d.Evidence, refused.Latest.Evidence())
			}
			if len(info.Statuses) > 0 {
				d.Summary += " " + describeSize(largest(info.Statuses))
				d.Confirm = etcdctl(largest(info.Statuses).Member, "alarm list")
			}
			nameLargestKind(pass, &d)
			pass.Report(d)
		},
	}
}

func databaseNearQuota() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "etcd/database-near-quota",
		Title:       "The etcd database is close to its quota",
		Explanation: "The database file uses 80% or more of its quota. At 100%, etcd stops accepting writes.",
		Remedy:      "Defragment etcd to release the free space in the file. If that is not enough, delete the objects that are not needed.",
		Severity:    finding.Warning,
		References:  quotaReferences(),
		Needs:       []analyzers.Need{analyzers.Document(graph.EtcdInfo)},
		Reads:       []graph.Kind{graph.Pod},
		Run:         reportNearQuota,
	}
}

func reportNearQuota(pass *analyzers.Pass) {
	if members, _ := alarmed(cluster.EtcdInfoOf(pass.Graph), cluster.EtcdNoSpace); len(members) > 0 {
		pass.Superseded()
		return
	}
	all := statuses(pass)
	// No quota is smaller than 1 GiB, so the pod does not have to be read for a small database.
	if len(all) == 0 || largest(all).Size < gibibyte {
		return
	}
	s := largest(all)
	quota, proof := cluster.EtcdQuota(pass.Get(cluster.EtcdPod(s.Member.Name)))
	if percent(s.Size, quota) < nearQuotaPercent {
		return
	}
	d := analyzers.Diagnosis{
		Title:   fmt.Sprintf("The etcd database uses %d%% of its %s quota", percent(s.Size, quota), prose.Bytes(quota)),
		Summary: describeSize(s) + " etcd stops accepting writes when the file reaches the quota.",
		Remedy:  "Release the free space in the file.", Actions: afterBackup(defragment(pass.Graph)),
		Confirm: etcdctl(s.Member, showStatus), Suspected: proof == nil, Subjects: []graph.Ref{databaseRef()},
		Evidence: append([]graph.Evidence{s.Evidence("dbSize"), s.Evidence("dbSizeInUse")}, proof...),
	}
	if percent(s.SizeInUse, quota) >= nearQuotaPercent {
		d.Remedy, d.Actions = "Defragmentation alone would free too little space. "+findLargestKinds, slices.Insert(d.Actions, 1, deleteUnneededObjects())
	}
	if proof == nil {
		d.Summary += " The input does not show the quota, so the default is assumed."
	}
	pass.Report(d)
}

func corruptionAlarm() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "etcd/corruption-alarm",
		Title:       "etcd has raised its corruption alarm",
		Explanation: "The data of one member differs from the data of the other members. etcd refuses requests while the CORRUPT alarm is set.",
		Remedy:      "Check the disk of the affected node, replace the member whose data is corrupt, and then disarm the alarm.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Document(graph.EtcdInfo)},
		Reads:       []graph.Kind{graph.Pod},
		Run: func(pass *analyzers.Pass) {
			info := cluster.EtcdInfoOf(pass.Graph)
			if info.AlarmFile == nil {
				noteMissingFile(pass, "alarm_list.json")
			}
			if members, evidence := alarmed(info, cluster.EtcdCorrupt); len(members) > 0 {
				pass.Report(analyzers.Diagnosis{
					Title:   "etcd reports corrupt data on " + memberNames(members),
					Remedy:  "Check the disk of the affected node for errors.",
					Actions: append([]analyzers.Action{replaceMember("To rebuild the corrupt data")}, restore(pass.Graph, len(info.Statuses) > len(members))...),
					Caution: "Do not disarm the alarm while a member with corrupt data is running, because clients would then read that data.",
					Confirm: etcdctl(members[0], "alarm list"), Subjects: subjects(members...), Evidence: evidence,
				})
			}
		},
	}
}

// alarmed returns the members that have raised an alarm, and the evidence.
func alarmed(info *cluster.EtcdInfo, alarmType cluster.EtcdAlarmType) (members []cluster.EtcdMember, evidence []graph.Evidence) {
	for position, alarm := range info.Alarms {
		if member := info.Member(alarm.MemberID); alarm.Type == alarmType {
			members = append(members, member)
			evidence = append(evidence, info.AlarmEvidence(position))
		}
	}
	return members, evidence
}

func largest(all []cluster.EtcdStatus) cluster.EtcdStatus {
	return slices.MaxFunc(all, func(a, b cluster.EtcdStatus) int { return cmp.Compare(a.Size, b.Size) })
}

func describeSize(s cluster.EtcdStatus) string {
	return fmt.Sprintf("The database file of member %s is %s in size, of which %s is in use.", s.Member, prose.Bytes(s.Size), prose.Bytes(s.SizeInUse))
}

func percent(part, whole int64) int64 { return part * 100 / max(whole, 1) }
