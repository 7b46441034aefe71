package analyzers

import (
	"mgtriage/cluster/failure"
	"mgtriage/graph"
)

// Action is a step of a remedy that can do harm. It declares what it risks,
// and the guard withholds or rewords it where the cluster's context requires that.
type Action struct {
	// Text is one or more complete sentences in the imperative. The step must make sense
	// without the other steps, and they without it, because the guard may leave it out.
	Text     string
	Commands []string
	Risks    Risks
	// Loses names the data that the step destroys, such as "the metrics that Prometheus has stored".
	Loses string
	// On is the Node, Machine or MachineConfigPool that the step takes out of service. It defaults to the first
	// such subject, or to the node of the first pod. A pool stands for all of its nodes.
	On graph.Ref
	// Otherwise is what to say in place of a step that NeedsOtherNodes, where there are none.
	Otherwise string
}

// Risks is a set of the ways in which an action can do harm.
type Risks uint8

// The risks.
const (
	// RestartsPod interrupts what a pod serves.
	RestartsPod Risks = 1 << iota
	// RebootsNode takes a node out of service, by a reboot, a drain, a restart of its services or a replacement.
	RebootsNode
	// LosesData destroys data. Setting Action.Loses implies it.
	LosesData
	// ChangesPlatform changes something that only the SRE team of a managed service may change.
	ChangesPlatform
	// RestoresEtcd rebuilds etcd from a backup or from one member. It is offered only when quorum is known to be lost.
	RestoresEtcd
	// NeedsOtherNodes assumes that there is another node, or another etcd member if the step is on the control plane.
	NeedsOtherNodes
	// NeedsQuorum changes the members of etcd, and so is left out when quorum is known to be lost.
	NeedsQuorum
)

// Has reports whether the set holds any of the given risks.
func (r Risks) Has(risks Risks) bool { return r&risks != 0 }

// RiskNamed returns the risk that a signature pack means by a name such as "reboots-node".
func RiskNamed(name string) (Risks, bool) {
	risk, known := map[string]Risks{
		"restarts-pod": RestartsPod, "reboots-node": RebootsNode, "loses-data": LosesData,
		"changes-platform": ChangesPlatform, "restores-etcd": RestoresEtcd, "needs-other-nodes": NeedsOtherNodes, "needs-quorum": NeedsQuorum,
	}[name]
	return risk, known
}

// RisksNamed returns the set of the named risks. It leaves out unknown names, which validation and tests report.
func RisksNamed(names []string) Risks {
	var risks Risks
	for _, name := range names {
		risk, _ := RiskNamed(name)
		risks |= risk
	}
	return risks
}

// ActionsOf returns the action that a row of a YAML table states, or none if it has no text.
func ActionsOf(stated failure.Action) []Action {
	if stated.Text == "" {
		return nil
	}
	return []Action{{Text: stated.Text, Loses: stated.Loses, Risks: RisksNamed(stated.Risks)}}
}

// Declared returns the risks that the action states or that follow from them.
func (a Action) Declared() Risks {
	risks := a.Risks
	if a.Loses != "" {
		risks |= LosesData
	}
	if risks.Has(RebootsNode | RestoresEtcd) {
		risks |= ChangesPlatform
	}
	return risks
}
