package readiness

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func (u update) health() finding.Gate {
	const name = "Cluster health"
	if found := slices.Concat(u.versionHealth(), u.operatorHealth(), u.nodeHealth()); len(found) > 0 {
		return found.gate(name, "")
	}
	for _, kind := range []graph.Kind{graph.ClusterOperator, graph.Node} {
		if len(u.List(kind)) == 0 {
			return lacking(name, kind.Name()+" objects", mustGather)
		}
	}
	return gate(name, finding.Go, "No operator is degraded or unavailable, and every node is ready.")
}

// addCondition objects to a bad condition. The checks report no fault while it is within its grace period, so it is only a caution then.
func (o *objections) addCondition(object *graph.Object, conditionType, state string) {
	verdict, since := finding.NoGo, object.Condition(conditionType).Since()
	if cluster.Elapsed(object, since, cluster.ConditionGrace) == cluster.No {
		verdict, state = finding.Caution, state+", but only since "+prose.Time(since)
	}
	o.add(verdict, state+".", object.ConditionEvidence(conditionType))
}

func (u update) versionHealth() (found objections) {
	cv := cluster.ClusterVersion(u.Graph)
	if cv == nil {
		return nil
	}
	if running, underWay := cluster.UpdateUnderWay(u.Graph); underWay {
		// A patch update may take over from one that is stuck, but a minor update may not.
		verdict := finding.NoGo
		if u.isPatch() || u.to.covers(running.Version) {
			verdict = finding.Caution
		}
		found.add(verdict, "The update to "+running.Version+" has not finished.", cv.ConditionEvidence("Progressing"))
	}
	if cluster.ContextOf(u.Graph).Phase == cluster.Installing {
		found.add(finding.NoGo, "The installation has not finished.", cv.ConditionEvidence("Progressing"))
	}
	if cv.Condition("Failing").True() {
		found.addCondition(cv, "Failing", "The ClusterVersion is failing")
	}
	return found
}

func (u update) operatorHealth() (found objections) {
	for _, operator := range cluster.Operators(u.Graph) {
		if operator.Unavailable() {
			found.addCondition(operator.Object, "Available", "Operator "+operator.Name+" is unavailable")
		}
		if operator.Degraded() {
			found.addCondition(operator.Object, "Degraded", "Operator "+operator.Name+" is degraded")
		}
	}
	return found
}

func (u update) nodeHealth() (found objections) {
	for _, node := range cluster.Nodes(u.Graph) {
		switch {
		case node.InTransition(u.Graph):
			found.add(finding.Caution, node.String()+" is not ready, because it is rebooting or has just been created.", node.ConditionEvidence("Ready"))
		case node.Down():
			found.add(finding.NoGo, node.String()+" is not ready.", node.ConditionEvidence("Ready"))
		case node.Ready() == cluster.Unknown:
			found.add(finding.Unknown, node.String()+" has no Ready condition.", node.Evidence())
		}
	}
	return found
}

func (u update) hasAlerts() bool { return analyzers.Alerts().Met(u.Graph) }

func (u update) alerts() finding.Gate {
	const name = "Critical alerts"
	if !u.hasAlerts() {
		return lacking(name, "the alerts", mustGather)
	}
	var found objections
	critical := list.Filter(cluster.FiringAlerts(u.Graph), func(alert cluster.Alert) bool { return alert.Labels["severity"] == "critical" })
	for _, same := range list.GroupBy(critical, cluster.Alert.Name) {
		found.add(finding.Caution, same[0].Name()+" is firing.", same[0].Evidence())
	}
	if len(found) > 0 {
		firing := found.gate(name, "")
		firing.References = cluster.Runbooks(critical)
		return firing
	}
	return gate(name, finding.Go, "No critical alert is firing.")
}
