package etcd

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func membershipMismatch() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "etcd/membership-mismatch",
		Title: "The etcd members do not match the control-plane nodes",
		Explanation: "Each control-plane node should run one voting etcd member. A member without a node still counts towards quorum, " +
			"and a node without a member does not help etcd to tolerate a failure.",
		Remedy:   "Read the log of the etcd operator to find out why it has not added, promoted or removed the member.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Document(graph.EtcdInfo), analyzers.Kind(graph.Node)},
		Run: func(pass *analyzers.Pass) {
			switch info := cluster.EtcdInfoOf(pass.Graph); {
			case len(info.Members) == 0:
				noteMissingFile(pass, "member_list.json")
			// During the installation, the bootstrap member has no node and the other members join one by one.
			case cluster.ContextOf(pass.Graph).Phase != cluster.Installing:
				reportMembersWithoutNode(pass, info)
				reportNodesWithoutMember(pass, info)
			}
		},
	}
}

func reportMembersWithoutNode(pass *analyzers.Pass, info *cluster.EtcdInfo) {
	for _, m := range info.Members {
		// A member that has not started has no name, and a member that answers still has a machine.
		_, answered := info.StatusOf(m)
		if _, presence := pass.Lookup(graph.Ref{Kind: graph.Node, Name: m.Name}); m.Name == "" || answered || presence != graph.Absent {
			continue
		}
		pass.Report(analyzers.Diagnosis{
			Key:      "member/" + m.Name,
			Title:    fmt.Sprintf("etcd still lists member %s, whose node no longer exists", m.Name),
			Summary:  fmt.Sprintf("The member, whose ID is %x, does not answer and has no Node, but it still counts towards quorum.", m.ID),
			Remedy:   "Find out whether the machine was removed permanently.",
			Commands: listMembers(info),
			Actions:  []analyzers.Action{replaceMember("If the machine will not return")},
			Subjects: subjects(m),
			Evidence: []graph.Evidence{info.MemberFile.Evidence("members", "name="+m.Name, "ID").Noting("The ID of member " + m.Name)},
		})
	}
}

func reportNodesWithoutMember(pass *analyzers.Pass, info *cluster.EtcdInfo) {
	voters := map[graph.Ref]bool{}
	for _, m := range list.Filter(info.Members, cluster.EtcdMember.Votes) {
		voters[pass.NodeOfHost(m.Name)] = true
	}
	nodes := list.Filter(cluster.Nodes(pass.Graph), func(node cluster.Node) bool { return node.IsControlPlane() && node.Deleted().IsZero() })
	for _, node := range nodes {
		if len(voters) >= len(nodes) || voters[node.Ref] || !cluster.Elapsed(node, node.Created(), 2*restartGrace).Possibly() {
			continue
		}
		pass.Report(analyzers.Diagnosis{
			Key:   "node/" + node.Name,
			Title: fmt.Sprintf("Control-plane node %s has no voting etcd member", node.Name),
			Summary: fmt.Sprintf("etcd has %s for %s, so it tolerates fewer failures than it should.",
				prose.Count(len(voters), "voting member"), prose.Count(len(nodes), "control-plane node")),
			Commands: append(listMembers(info), "oc logs -n openshift-etcd-operator deployment/etcd-operator --tail=200"),
			Subjects: []graph.Ref{operatorRef(), cluster.EtcdPod(node.Name)}, DependsOn: []graph.Ref{node.Ref},
			Evidence: []graph.Evidence{
				info.MemberFile.Evidence("members").Noting("The member list"), node.Evidence("metadata", "name").Noting("The control-plane node"),
			},
		})
	}
}

func listMembers(info *cluster.EtcdInfo) []string {
	if len(info.Statuses) == 0 {
		return nil
	}
	return []string{etcdctl(info.Statuses[0].Member, "member list -w table")}
}
