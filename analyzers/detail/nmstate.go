package detail

import (
	"cmp"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func enactmentError() detail {
	reads := []graph.Kind{cluster.EnactmentKind, cluster.NetworkStateKind}
	return detail{checks: []string{"network/nmstate-policy-failed"}, reads: reads, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		for _, enactment := range cluster.EnactmentsOf(pass.Graph, d.Subjects[0].Name) {
			message, failing := enactment.Failure()
			if !failing {
				continue
			}
			addSentence(d, cmp.Or(prose.Quoting("On "+enactment.Node+", the error is", message), "It failed on "+enactment.Node+"."),
				enactment.QuoteCondition(message, "Failing"))
			d.Remedy = "Correct the setting of the policy that the error names. NMState then tries again."
			if class := analyzers.ReadError(pass.Graph, message, enactment.Ref).Class; class != nil {
				d.Error = message
				if class.Name == "nmstate-interface-missing" {
					listInterfaces(pass, d, enactment.Node)
				}
			}
			return
		}
	}}
}

func listInterfaces(pass *analyzers.Pass, d *analyzers.Diagnosis, node string) {
	const maxInterfaces = 8
	type link struct {
		Name string `json:"name"`
		Type string `json:"type"`
	}
	state := pass.Get(graph.Ref{Kind: cluster.NetworkStateKind, Name: node})
	if state == nil {
		return
	}
	links, _ := graph.Field[[]link](state, "status", "currentState", "interfaces")
	links = list.Filter(links, func(l link) bool { return slices.Contains([]string{"ethernet", "bond", "vlan"}, l.Type) })
	if len(links) > 0 {
		addSentence(d, "That node has "+prose.List(list.Map(links, func(l link) string { return l.Name }), maxInterfaces)+".",
			state.Evidence("status", "currentState", "interfaces").Noting(state.String()))
	}
}
