package workload

import (
	"maps"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/scheduling"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// refusedPod is a pod that is reported as unschedulable, and that waits for no node to return.
type refusedPod struct {
	podProblem
	verdict scheduling.Verdict
	source  scheduling.Setting
}

func refusedPods(pass *analyzers.Pass, constraints ...scheduling.Constraint) []refusedPod {
	var refused []refusedPod
	byRule := indexPods(pass).byRule
	for _, rule := range slices.Sorted(maps.Keys(byRule)) {
		for _, p := range list.Filter(byRule[rule], func(p *podProblem) bool { return p.state == pending && !p.ageUnknown }) {
			if verdict := scheduling.Evaluate(pass.Graph, p.pod); slices.Contains(constraints, verdict.Constraint) && len(verdict.Awaited) == 0 {
				source, _ := scheduling.Source(pass.Graph, p.pod)
				refused = append(refused, refusedPod{*p, verdict, source})
			}
		}
	}
	return refused
}

// sharedCause starts the diagnosis of what keeps a group of pods from being scheduled, and names their workloads.
func sharedCause(g *graph.Graph, pods []refusedPod) (d analyzers.Diagnosis, workloads string) {
	for _, p := range pods {
		d.Affects, d.Since = append(d.Affects, p.pod.Ref), graph.Earliest(d.Since, p.since)
	}
	d.Evidence = scheduling.RefusalOf(g, pods[0].pod).Evidence
	return d, prose.List(list.Distinct(list.Map(pods, func(p refusedPod) string { return p.owner.String() })), maxNamed)
}

func noWorkerNodes() analyzers.Analyzer {
	const remedy = "Add worker nodes. If workers were started and have not joined, look for pending certificate signing requests (CSRs) and failed Machines."
	return analyzers.Analyzer{
		ID:          "workload/no-worker-nodes",
		Title:       "The cluster has no worker nodes",
		Explanation: "All nodes belong to the control plane and are tainted, so the routers, the registry, monitoring and applications have nowhere to run.",
		Remedy:      remedy,
		Severity:    finding.Warning,
		Needs:       needPods(),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: func(pass *analyzers.Pass) {
			pods := list.Filter(refusedPods(pass, scheduling.NoWorkers), func(p refusedPod) bool { return p.verdict.Evaluated })
			if len(pods) == 0 {
				return
			}
			d, workloads := sharedCause(pass.Graph, pods)
			d.Key, d.Remedy, d.Commands = "cluster", remedy, []string{cluster.Client(pass.Graph) + " get nodes,csr"}
			d.Summary = "All nodes belong to the control plane and do not accept ordinary pods, so " + workloads + " cannot be scheduled."
			if config := cluster.Config(pass.Graph, cluster.SchedulerConfig); config != nil {
				d.Subjects = []graph.Ref{config.Ref}
				d.Evidence = append(slices.Clip(d.Evidence), config.Evidence("spec", "mastersSchedulable").Noting(config.String()))
				d.Actions = []analyzers.Action{{
					Text:  "To run workloads on the control-plane nodes, set spec.mastersSchedulable to true in " + config.String() + ".",
					Risks: analyzers.ChangesPlatform,
				}}
			}
			pass.Report(d)
		},
	}
}

func placementSetting() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "workload/placement-setting",
		Title: "A node selector setting or a taint leaves pods without a node",
		Explanation: "The default node selector of the cluster or of a namespace, or the node placement of a platform component, selects no node that " +
			"the pods can use. This check also reports one taint or one missing label that stops several platform workloads.",
		Remedy:   "Correct the setting that the finding names, or change the labels or taints of the nodes to match it.",
		Severity: finding.Warning,
		Needs:    needPods(),
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run: func(pass *analyzers.Pass) {
			refused := list.Filter(refusedPods(pass, scheduling.NodeSelector, scheduling.NodeAffinity, scheduling.Taint), func(p refusedPod) bool {
				return p.source.Name != "" || p.verdict.Evaluated && cluster.IsPlatformNamespace(p.pod.Namespace)
			})
			for _, pods := range list.GroupBy(refused, func(p refusedPod) string { return p.verdict.Wanted }) {
				if configured := list.Filter(pods, func(p refusedPod) bool { return p.source.Name != "" }); len(configured) > 0 {
					pass.Report(describeSetting(pass.Graph, pods, configured))
				} else if v := pods[0].verdict; (v.Nowhere || v.Constraint == scheduling.Taint) &&
					slices.ContainsFunc(pods, func(p refusedPod) bool { return p.owner != pods[0].owner }) {
					pass.Report(describeSharedObstacle(pass.Graph, pods))
				}
			}
		},
	}
}

func settingName(s scheduling.Setting) string {
	switch s.Kind {
	case graph.Namespace:
		return "the annotation openshift.io/node-selector of " + s.String()
	case cluster.SchedulerConfig:
		return "the defaultNodeSelector of " + s.String()
	case graph.IngressController:
		return "the nodePlacement of " + s.String()
	}
	return "the node selector in " + s.String()
}

func defaultSelectorRemedy(s scheduling.Setting) string {
	remedy := "Correct or remove " + settingName(s) + "."
	if s.Kind == cluster.SchedulerConfig {
		remedy += " To exempt one namespace, give it an empty openshift.io/node-selector annotation."
	}
	return remedy
}

func describeSetting(g *graph.Graph, pods, configured []refusedPod) analyzers.Diagnosis {
	d, workloads := sharedCause(g, pods)
	first, v := configured[0], configured[0].verdict
	_, key := scheduling.Source(g, first.pod)
	var names []string
	var evidence []graph.Evidence
	for _, same := range list.GroupBy(configured, func(p refusedPod) graph.Ref { return p.source.Ref }) {
		source := same[0].source
		d.Subjects, names = append(d.Subjects, source.Ref), append(names, settingName(source))
		evidence = append(evidence, g.Get(source.Ref).Quote(key, source.Field...).Noting(source.String()))
	}
	d.Key, d.Evidence = v.Wanted, slices.Concat(evidence, v.Evidence, d.Evidence)
	setting, change, onNodes := prose.Capitalize(names[0]), "Correct "+prose.List(names, maxNamed)+".", "add the label to the nodes that should run these pods"
	switch {
	case v.Constraint == scheduling.Taint:
		d.Title = setting + " selects only nodes with the taint " + v.Wanted + ", which the pods do not tolerate"
		d.Summary = "The label " + key + " sends " + workloads + " to " + excludedNodes(v) + ", where the taint keeps the pods off."
		change, onNodes = "Add a toleration for the taint next to "+prose.List(names, maxNamed)+".", "provide a node that has the label and no taint"
	case v.Nowhere:
		d.Title = setting + " requires " + v.Wanted + ", which no node has"
		d.Summary = "No node has that label, so " + workloads + " cannot be scheduled." + nearestLabels(v)
	default:
		d.Title = setting + " adds " + v.Wanted + ", which conflicts with the placement of some pods"
		d.Summary = "Other placement rules limit " + workloads + " to " + excludedNodes(v) + ", where that label is missing."
	}
	if first.source.IsDefault() {
		change = defaultSelectorRemedy(first.source) + " A pod keeps the selector that it was created with, so the pending pods must then be created again."
	}
	d.Actions = []analyzers.Action{{Text: change}, {Text: "If the setting is correct as it is, " + onNodes + ".", Risks: analyzers.ChangesPlatform}}
	if first.source.Kind == cluster.SchedulerConfig {
		d.Actions[0].Risks = analyzers.ChangesPlatform
	}
	d.Remedy, d.Commands = "Compare the setting with the labels and taints of the nodes.", []string{cluster.Client(g) + " get nodes --show-labels"}
	return d
}

// describeSharedObstacle is for a taint or a missing label that no collected setting accounts for.
func describeSharedObstacle(g *graph.Graph, pods []refusedPod) analyzers.Diagnosis {
	d, workloads := sharedCause(g, pods)
	v := pods[0].verdict
	d.Key, d.Evidence = v.Wanted, slices.Concat(v.Evidence, d.Evidence)
	if v.Nowhere {
		d.Title = "No node has the label " + v.Wanted + ", which platform pods require"
		d.Summary = "Without it, " + workloads + " cannot be scheduled." + nearestLabels(v)
		d.Remedy = "Add the label to the nodes that should run these pods, or correct the node selector in the configuration of each component."
		d.Commands = []string{cluster.Client(g) + " get nodes --show-labels"}
		return d
	}
	for _, node := range v.Excluded {
		for _, taint := range node.Taints() {
			if taint.ToString() == v.Wanted {
				d.Subjects = append(d.Subjects, node.Ref)
			}
		}
	}
	d.Title = "The taint " + v.Wanted + " leaves no node for platform pods"
	d.Summary = "The taint is on " + prose.Count(len(d.Subjects), "node") + ", and no other node can take the pods of " + workloads + "."
	d.Remedy = "Keep at least one worker node without the taint, or configure a toleration for it in each of these components."
	return d
}
