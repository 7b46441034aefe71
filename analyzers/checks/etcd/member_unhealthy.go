package etcd

import (
	"fmt"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

func memberUnhealthy() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "etcd/member-unhealthy",
		Title: "An etcd member is down",
		Explanation: "An etcd member does not answer. etcd accepts writes only while it has quorum, " +
			"which means that more than half of its members work. A cluster of three members tolerates the loss of one.",
		Remedy:     "Find out why the member's node or its etcd container is not running, and recover it. Replace the member only if that is not possible.",
		Severity:   finding.Critical,
		References: []finding.Reference{runbook("etcdMembersDown"), runbook("etcdInsufficientMembers")},
		Needs: []analyzers.Need{
			analyzers.AnyOf(analyzers.Document(graph.EtcdInfo), analyzers.Kind(graph.ClusterOperator), analyzers.Kind(cluster.EtcdConfig)),
		},
		Reads: []graph.Kind{graph.Pod},
		Run: func(pass *analyzers.Pass) {
			info := cluster.EtcdInfoOf(pass.Graph)
			switch health := cluster.EtcdHealthOf(pass.Graph); {
			case len(health.Evidence) > 0:
				pass.Report(describeUnhealthy(pass.Graph, health))
			case len(info.HealthChecks)+len(info.Statuses) == 0 && pass.Get(operatorRef()) == nil && pass.Get(databaseRef()) == nil:
				pass.NotChecked("the input has neither the health of the etcd members nor the status of the etcd operator", finding.MustGatherCommand)
			}
		},
	}
}

func describeUnhealthy(g *graph.Graph, health cluster.EtcdHealth) analyzers.Diagnosis {
	context := cluster.ContextOf(g)
	d := analyzers.Diagnosis{
		Subjects: subjects(health.Down...), Evidence: health.Evidence, Since: health.Since,
		Title:    "etcd cannot tolerate the loss of another member",
		Summary:  "Too few members are healthy for etcd to keep its quorum after one more failure.",
		Remedy:   "Check whether the node and the etcd container of each affected member are running.",
		Commands: []string{listPods},
		Actions: append([]analyzers.Action{
			platformChange("Start the machine if it is stopped, or correct the error in the container's log. The member then rejoins automatically."),
			replaceMember("If the machine or its etcd data cannot be recovered"),
		}, restore(g, health.Available > 0)...),
	}
	for _, pod := range d.Subjects[1:] {
		d.Commands = append(d.Commands, shell.Command("oc logs -n %s %s -c etcd --tail=100", pod.Namespace, pod.Name))
	}
	for _, member := range health.Down {
		d.DependsOn = append(d.DependsOn, graph.Ref{Kind: graph.Node, Name: member.String()})
	}
	if n := len(health.Down); n > 0 {
		d.Title = "etcd " + memberNames(health.Down) + prose.Choose(n, " is down", " are down")
	}
	if len(context.ControlPlaneDown) > 0 && !context.SingleControlPlane {
		d.Caution = analyzers.QuorumCaution(context.ControlPlaneDown)
	}
	quorum := health.Members/2 + 1
	count := fmt.Sprintf("%d of %s %s available", health.Available, prose.Count(health.Members, "member"), prose.Choose(health.Available, "is", "are"))
	switch {
	case health.Available == health.Members:
	case context.Quorum == cluster.No:
		d.Summary = fmt.Sprintf("%s, and etcd needs %d for quorum. The API cannot serve requests until enough members work again.", d.Title, quorum)
		d.Title, d.Commands = "etcd has lost quorum: "+count, nil
		d.Remedy += " The oc command does not work without quorum, so use SSH or the consoles of the machines."
		return d
	case health.Available < quorum:
		d.Summary = fmt.Sprintf("%s, and etcd needs %d for quorum. However, other data in the input suggests that etcd still works.", d.Title, quorum)
		d.Title = "etcd may have lost quorum: " + count
		return d
	case health.Available == quorum:
		d.Summary = fmt.Sprintf("%s, so etcd still has quorum. One more failure would stop the API.", count)
	default:
		d.Summary = count + ", so etcd still has quorum."
	}
	if isRestarting(g, health) {
		d.Severity, d.Actions = finding.Info, nil
		d.Summary += " This is expected for now, because a rollout is restarting the members one at a time."
		d.Remedy = "Wait for the rollout to finish, and then check that all etcd pods are ready."
	}
	return d
}

// restartGrace is how long a member may be away while its pod is replaced or its node reboots.
const restartGrace = 15 * time.Minute

func isRestarting(g *graph.Graph, health cluster.EtcdHealth) bool {
	operator := g.Get(operatorRef())
	if operator == nil || operator.Clock().Inferred || health.Members-health.Available > 1 {
		return false
	}
	_, updating := cluster.UpdateUnderWay(g)
	return (updating || operator.Condition("Progressing").True()) && cluster.Elapsed(operator, health.Since, restartGrace) != cluster.Yes
}
