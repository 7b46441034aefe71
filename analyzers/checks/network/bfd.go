package network

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func bfdSessionDown() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "network/bfd-session-down",
		Title:       "A BFD session is down",
		Explanation: "FRR has no BFD session with a peer, so a failure of the path to it is noticed only when the much slower BGP timers expire.",
		Remedy:      "Check that the peer has BFD enabled for each of these nodes, and that UDP port 3784 (4784 for multihop) is open in both directions.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.Document(graph.FRRState).IfPresent()},
		Run: analyzers.ForEach(downBFDSessions, func(_ *analyzers.Pass, sessions []cluster.BFDSession) analyzers.Diagnosis {
			first := sessions[0]
			return analyzers.Diagnosis{
				Key:      first.Peer,
				Title:    "The BFD session with peer " + first.Peer + " is down on " + prose.Count(len(sessions), "node"),
				Confirm:  shell.Command("oc exec -n %s %s -c frr -- vtysh -c %s", first.Pod.Namespace, first.Pod.Name, "show bfd peers"),
				Subjects: list.Map(sessions, func(s cluster.BFDSession) graph.Ref { return s.Pod }),
				Evidence: list.Map(sessions, func(s cluster.BFDSession) graph.Evidence { return s.Evidence.Noting("From " + s.Pod.Name) }),
			}
		}),
	}
}

// downBFDSessions groups the sessions by peer. It leaves out those whose BGP session is down too, because that is the greater problem.
func downBFDSessions(pass *analyzers.Pass) [][]cluster.BFDSession {
	bgp := downBGPSessions(pass.Graph)
	down := list.Filter(cluster.BFDSessions(pass.Graph), func(s cluster.BFDSession) bool {
		return s.Status == "down" && !slices.ContainsFunc(bgp, func(b cluster.BGPSession) bool { return b.Pod == s.Pod && b.Neighbor == s.Peer })
	})
	return list.GroupBy(down, func(s cluster.BFDSession) string { return s.Peer })
}
