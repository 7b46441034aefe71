// Package etcd checks etcd's members, its database, and its performance.
package etcd

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

const listPods = "oc get pods -n " + cluster.EtcdNamespace + " -l app=etcd -o wide"

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{
		memberUnhealthy(), membershipMismatch(), noLeader(), memberLagging(),
		databaseFull(), databaseNearQuota(), defragFailing(), corruptionAlarm(), objectCountHigh(), encryptionConfigsPilingUp(),
		slowFsync(), slowRequests(), heartbeatMissed(), leaderChanges(),
		peerNetworkOverloaded(), peerConnectionsFlapping(), diskLatencyHigh(), peerLatencyHigh(),
	}
}

func operatorRef() graph.Ref { return cluster.OperatorRef("etcd") }

// databaseRef is the subject of findings about what etcd stores, which do not explain a degraded operator.
func databaseRef() graph.Ref { return graph.Ref{Kind: cluster.EtcdConfig, Name: "cluster"} }

// subjects returns the etcd operator and the pods of the members whose names are known.
func subjects(members ...cluster.EtcdMember) []graph.Ref {
	refs := []graph.Ref{operatorRef()}
	for _, member := range members {
		if member.Name != "" {
			refs = append(refs, cluster.EtcdPod(member.Name))
		}
	}
	return refs
}

// etcdctl is a command that runs etcdctl in a member's pod. If the pod is not known, the command lists the pods.
func etcdctl(member cluster.EtcdMember, arguments string) string {
	if member.Name == "" {
		return listPods
	}
	return shell.Command("oc exec -n %s -c etcdctl %s -- etcdctl ", cluster.EtcdNamespace, cluster.EtcdPod(member.Name).Name) + arguments
}

// noteMissingFile records that a check cannot run because etcdctl failed during the collection.
func noteMissingFile(pass *analyzers.Pass, file string) {
	pass.NotChecked("the etcd_info directory has no readable "+file, finding.MustGatherCommand)
}

// statuses returns the members' statuses, and records it if there are none.
func statuses(pass *analyzers.Pass) []cluster.EtcdStatus {
	all := cluster.EtcdInfoOf(pass.Graph).Statuses
	if len(all) == 0 {
		noteMissingFile(pass, "endpoint_status.json")
	}
	return all
}

func runbook(alert string) finding.Reference {
	return finding.Runbook("cluster-etcd-operator/" + alert)
}

func performanceArticle() finding.Reference {
	return finding.Reference{Title: "KCS 6271341", URL: "https://access.redhat.com/articles/6271341"}
}
