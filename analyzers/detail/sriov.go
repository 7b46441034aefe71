package detail

import (
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const sriovState graph.Kind = "SriovNetworkNodeState.sriovnetwork.openshift.io"

// configDaemonError reads the log of the node's daemon, because the node state often says only "cannot configure sriov interfaces".
func configDaemonError() detail {
	pattern := &graph.LogPattern{
		Scopes:   []graph.LogScope{{Namespace: "*sriov*", Container: "sriov-network-config-daemon"}},
		Literals: []string{"fail to configure sriov interface", "fail to set NumVfs"},
	}
	checks, reads := []string{"network/sriov-sync-failed"}, []graph.Kind{sriovState, graph.Pod}
	return detail{checks: checks, reads: reads, pattern: pattern, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		states := subjectsOfKind(d, sriovState)
		for _, state := range states {
			for _, group := range functionGroups(pass.Get(state)) {
				d.Affects = append(d.Affects, cluster.PodsWaitingForDevice(pass.Graph, group.Resource)...)
			}
		}
		tally := pass.Window(time.Hour).Tally(list.Filter(pass.Matches(pattern), func(match *graph.LogMatch) bool {
			pod := pass.Get(match.Log.PodRef())
			return pod == nil || slices.ContainsFunc(states, func(state graph.Ref) bool { return state.Name == cluster.NodeOf(pod).Name })
		})...)
		if tally.Count > 0 && analyzers.ReadError(pass.Graph, d.Error, d.Subjects[0]).Class == nil {
			d.Error, d.Evidence = tally.Latest.Text, append(d.Evidence, tally.Latest.Evidence())
		}
	}}
}

// missingIOMMU notes a node that lacks the IOMMU arguments which the SR-IOV operator adds for a policy with the vfio-pci driver.
func missingIOMMU() detail {
	reads := []graph.Kind{sriovState, graph.Pod}
	return detail{checks: []string{"network/sriov-sync-failed"}, reads: reads, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, document := range pass.Documents(graph.KernelCommandLine) {
			node := document.About
			if node.Kind == graph.Pod && pass.Get(node) != nil {
				node = cluster.NodeOf(pass.Get(node))
			}
			line := slices.Collect(document.Lines())[0]
			if !strings.Contains(line.Excerpt, "iommu") && slices.ContainsFunc(subjectsOfKind(d, sriovState), func(state graph.Ref) bool {
				return state.Name == node.Name &&
					slices.ContainsFunc(functionGroups(pass.Get(state)), func(g functionGroup) bool { return g.Driver == "vfio-pci" })
			}) {
				addSentence(d, "A policy for "+node.Name+" uses the vfio-pci driver, but its kernel was started without the IOMMU arguments that the operator adds for it.",
					line.Noting("The kernel arguments of "+node.Name))
				return
			}
		}
	}}
}

type functionGroup struct {
	Driver   string `json:"deviceType"`
	Resource string `json:"resourceName"`
}

func functionGroups(state *graph.Object) (groups []functionGroup) {
	type card struct {
		Groups []functionGroup `json:"vfGroups"`
	}
	if state == nil {
		return nil
	}
	cards, _ := graph.Field[[]card](state, "spec", "interfaces")
	for _, c := range cards {
		groups = append(groups, c.Groups...)
	}
	return groups
}
