package apiserver

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

const readInstallerLog = "Read the log of the newest installer pod, and check that the kubelet on its node is healthy and can reach the API."

// staticPodOperator installs one part of the control plane on each of its nodes.
type staticPodOperator struct {
	name   string
	config graph.Kind
}

func staticPodInstallerFailed() analyzers.Analyzer {
	operators := []staticPodOperator{
		{"etcd", cluster.EtcdConfig},
		{"kube-apiserver", kubeAPIServer},
		{"kube-controller-manager", "KubeControllerManager.operator.openshift.io"},
		{"kube-scheduler", "KubeScheduler.operator.openshift.io"},
	}
	needs := []analyzers.Need{analyzers.Kind(graph.ClusterOperator), analyzers.Kind(graph.Event)}
	for _, operator := range operators {
		needs = append(needs, analyzers.Kind(operator.config))
	}
	return analyzers.Analyzer{
		ID:          "apiserver/static-pod-installer-failed",
		Title:       "A new revision of a static pod cannot be installed",
		Explanation: "The installer pod could not write the revision to a node, or the kubelet did not start the new pod. The rollout stops at that node.",
		Remedy:      readInstallerLog,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{analyzers.AnyOf(needs...)},
		Run: func(pass *analyzers.Pass) {
			for _, operator := range operators {
				operator.reportFailedInstaller(pass)
			}
		},
	}
}

func (o staticPodOperator) reportFailedInstaller(pass *analyzers.Pass) {
	d := analyzers.Diagnosis{
		Title:     "A new revision of " + o.name + " cannot be installed",
		PastTitle: "A new revision of " + o.name + " could not be installed", Remedy: readInstallerLog,
		Actions: []analyzers.Action{{
			Text: "When the error is fixed, set spec.forceRedeploymentReason of the " + o.config.Name() + " resource to a new value to try again. " +
				"This restarts " + o.name + " on each control-plane node in turn.",
			Risks: analyzers.RestartsPod | analyzers.ChangesPlatform,
		}},
		Commands: []string{shell.Command("oc get pods -n %s -l app=installer -o wide", "openshift-"+o.name)},
		Subjects: []graph.Ref{cluster.OperatorRef(o.name)},
	}
	if operator := pass.Get(cluster.OperatorRef(o.name)); operator != nil {
		degraded := operator.Condition("Degraded")
		signs := []string{"installer pod failed", "static pod lifecycle failure", "NodeInstallerDegraded:"}
		if at := slices.IndexFunc(signs, func(sign string) bool { return strings.Contains(degraded.Message, sign) }); at >= 0 && degraded.True() {
			d.Since, d.Evidence = degraded.Since(), []graph.Evidence{operator.QuoteCondition(signs[at], "Degraded")}
		}
	}
	isDegraded := len(d.Evidence) > 0
	config := cluster.Config(pass.Graph, o.config)
	d.Evidence = append(d.Evidence, failingNodes(config)...)
	d.Suspected = len(d.Evidence) == 0
	failures := 0
	for _, event := range cluster.Events(pass.Graph).Reason("InstallerPodFailed").In(pass.SettledWindow(recentFailure)).NewestFirst() {
		if event.Namespace == "openshift-"+o.name+"-operator" {
			failures, d.Evidence = failures+event.Count(), append(d.Evidence, event.MessageEvidence(""))
			d.Since, d.LastSeen = graph.Earliest(d.Since, event.First()), cmp.Or(d.LastSeen, event.Last())
		}
	}
	// A single failure is usually fixed by the next retry, and failures of earlier revisions no longer matter.
	if isDegraded || failures > 1 && (config == nil || !d.Suspected) {
		pass.Report(d)
	}
}

// failingNodes shows the nodes that failed to install the latest revision.
func failingNodes(config *graph.Object) (evidence []graph.Evidence) {
	if config == nil {
		return nil
	}
	latest, nodes := cluster.StaticPodRevisions(config)
	for position, node := range nodes {
		if node.Failed(latest) {
			evidence = append(evidence, config.Evidence("status", "nodeStatuses", strconv.Itoa(position), "lastFailedRevision").
				Noting(node.Node+" is still at revision "+strconv.Itoa(node.Current)))
		}
	}
	return evidence
}
