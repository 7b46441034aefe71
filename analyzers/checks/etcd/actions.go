package etcd

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

const replacementProcedure = "the OpenShift procedure for replacing an unhealthy etcd member"

// platformChange is a step that, on a managed service, only the SRE team may take.
func platformChange(text string) analyzers.Action {
	return analyzers.Action{Text: text, Risks: analyzers.ChangesPlatform}
}

// replaceMember is the step that removes a member and lets the operator add it again, if a condition holds.
func replaceMember(condition string) analyzers.Action {
	return analyzers.Action{
		Text:  condition + ", take an etcd backup from a healthy member and then follow " + replacementProcedure + ".",
		Risks: analyzers.ChangesPlatform | analyzers.NeedsQuorum | analyzers.NeedsOtherNodes,
	}
}

// restore returns the steps that rebuild etcd. The guard offers them only when quorum is lost.
func restore(g *graph.Graph, hasSurvivor bool) []analyzers.Action {
	fromBackup := analyzers.Action{
		Text:  "Only if etcd cannot be recovered in any other way, restore the cluster from an etcd backup.",
		Risks: analyzers.RestoresEtcd, Loses: "every change that was made after the backup",
	}
	if !hasSurvivor || !release.Current(g).After(release.MinorOf("4.17")) {
		return []analyzers.Action{fromBackup}
	}
	return []analyzers.Action{{
		Text: "If the failed members cannot be recovered, run quorum-restore.sh on the node of a member that still works. " +
			"The script rebuilds etcd from that member's data, so it needs no backup.",
		Risks: analyzers.RestoresEtcd | analyzers.NeedsOtherNodes,
	}, fromBackup}
}

// afterBackup puts a backup before steps that change the database.
func afterBackup(steps ...analyzers.Action) []analyzers.Action {
	return append([]analyzers.Action{platformChange("Take an etcd backup before you change anything.")}, steps...)
}

func defragment(g *graph.Graph) analyzers.Action {
	if cluster.ContextOf(g).SingleControlPlane {
		return platformChange("Defragment etcd in a maintenance window. " +
			"This cluster has only one member, so the API is unavailable until the defragmentation has finished.")
	}
	return platformChange("Defragment the members one at a time, with the leader last. " +
		"A member serves no requests while it is being defragmented, so do this only while all members are running.")
}

func deleteUnneededObjects() analyzers.Action {
	return analyzers.Action{Text: "Delete the objects that are not needed, in small batches.", Loses: "the objects that you remove"}
}

// memberNames is "member cp-0" or "members cp-0 and cp-1".
func memberNames(members []cluster.EtcdMember) string {
	return prose.Choose(len(members), "member ", "members ") + prose.List(list.Map(members, cluster.EtcdMember.String), 3)
}
