package network

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func bgpSessionDown() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "network/bgp-session-down",
		Title:       "A BGP session is not established",
		Explanation: "FRR has no session with a configured neighbor, so the node neither advertises routes to it nor learns routes from it.",
		Remedy: "Check that the nodes can reach the neighbor on TCP port 179, that the neighbor is configured for each of these nodes, " +
			"and that the AS numbers and the password match on both sides. If only some nodes should have this neighbor, give it a node selector.",
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Document(graph.FRRState).IfPresent()},
		Reads:    []graph.Kind{graph.Pod},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) [][]cluster.BGPSession {
			return list.GroupBy(downBGPSessions(pass.Graph), func(s cluster.BGPSession) string { return s.Neighbor })
		}, describeSessions),
	}
}

func downBGPSessions(g *graph.Graph) []cluster.BGPSession {
	return list.Filter(cluster.BGPSessions(g), func(s cluster.BGPSession) bool { return s.State != "" && s.State != "Established" })
}

func describeSessions(pass *analyzers.Pass, sessions []cluster.BGPSession) analyzers.Diagnosis {
	first := sessions[0]
	d := analyzers.Diagnosis{
		Key:   first.Neighbor,
		Title: "The BGP session with neighbor " + first.Neighbor + " is down on " + prose.Count(len(sessions), "node"),
		Summary: "The session is in state " + first.State + ", so no routes are exchanged with this neighbor." +
			prose.Quoting("The reason for its last reset is", first.LastReset),
		Confirm: shell.Command("oc exec -n %s %s -c frr -- vtysh -c %s", first.Pod.Namespace, first.Pod.Name, "show bgp neighbor"),
	}
	for _, session := range sessions {
		where := session.Pod
		if pod := pass.Get(session.Pod); pod != nil {
			where = cluster.NodeOf(pod)
		}
		d.Subjects, d.Evidence = append(d.Subjects, session.Pod), append(d.Evidence, session.Evidence.Noting("On "+where.String()))
	}
	return d
}
