package workload

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/parallel"
)

// podRule gives a check the pods whose problem it matches.
type podRule struct {
	matches podMatcher
	check   func(podSource) analyzers.Analyzer
}

type (
	podMatcher func(*analyzers.Pass, podProblem) bool
	podSource  func(*analyzers.Pass) []podGroup
)

func inState(state podState) podMatcher {
	return func(_ *analyzers.Pass, p podProblem) bool { return p.state == state }
}

// podGroup is the pods of one owner that match one rule. The embedded problem is the most serious of them.
type podGroup struct {
	podProblem
	all []podProblem
}

type podIndex struct {
	byRule map[int][]*podProblem
	groups map[int][]podGroup
	// superseded holds the rules that matched a pod which another check reports.
	superseded map[int]bool
	// outOfService holds the owners of the pods that are reported as out of service.
	outOfService map[graph.Ref]bool
}

type podIndexKey struct{ window graph.Window }

// indexPods matches every pod against the rules, once for all checks.
func indexPods(pass *analyzers.Pass) podIndex {
	return graph.Memo(pass.Graph, podIndexKey{pass.Window(0)}, func() podIndex {
		index, rules := podIndex{map[int][]*podProblem{}, map[int][]podGroup{}, map[int]bool{}, map[graph.Ref]bool{}}, podRules()
		pods := list.Filter(cluster.Pods(pass.Graph), func(pod cluster.Pod) bool { return !strings.HasPrefix(pod.Namespace, "openshift-must-gather") })
		for _, matches := range parallel.Map(pods, func(pod cluster.Pod) []ruleMatch { return matchRules(pass, rules, pod) }) {
			index.add(matches)
		}
		for rule, problems := range index.byRule {
			index.groups[rule] = groupsOf(problems)
		}
		return index
	})
}

// ruleMatch is a problem of a pod, and the position of a rule that it matches.
type ruleMatch struct {
	*podProblem
	rule int
}

func matchRules(pass *analyzers.Pass, rules []podRule, pod cluster.Pod) (matches []ruleMatch) {
	problems := problemsOf(pass, pod)
	for at := range problems {
		problem := &problems[at]
		for i, rule := range rules {
			if rule.matches(pass, *problem) {
				if problem.owner == (graph.Ref{}) {
					problem.owner = cluster.StableOwner(pass.Graph, pod.Ref)
				}
				matches = append(matches, ruleMatch{problem, i})
			}
		}
	}
	return matches
}

// add gives a pod to the first rule that it matches.
func (index podIndex) add(matches []ruleMatch) {
	for i, match := range matches {
		index.outOfService[match.owner] = index.outOfService[match.owner] || match.outOfService()
		// The checks of the System Upgrade Controller report its pods.
		if i > 0 || cluster.IsUpgradeWork(match.pod.Object) {
			index.superseded[match.rule] = true
		} else {
			index.byRule[match.rule] = append(index.byRule[match.rule], match.podProblem)
		}
	}
}

func podsOfRule(rule int) podSource {
	return func(pass *analyzers.Pass) []podGroup {
		index := indexPods(pass)
		if index.superseded[rule] {
			pass.Superseded()
		}
		return slices.Clone(index.groups[rule])
	}
}

func groupsOf(problems []*podProblem) []podGroup {
	return list.Map(list.GroupBy(problems, func(p *podProblem) graph.Ref { return p.owner }), func(ofOwner []*podProblem) podGroup {
		all := list.Map(ofOwner, func(p *podProblem) podProblem { return *p })
		return podGroup{slices.MaxFunc(all, func(a, b podProblem) int { return a.seriousness() - b.seriousness() }), all}
	})
}

// problems returns the pods without their grouping by owner.
func (source podSource) problems(pass *analyzers.Pass) []podProblem {
	return slices.Concat(list.Map(source(pass), func(p podGroup) []podProblem { return p.all })...)
}

// diagnosis adds what follows from the pods themselves: the subjects, the times, and a lower severity while the owner still serves.
func (p podGroup) diagnosis(pass *analyzers.Pass, d analyzers.Diagnosis) analyzers.Diagnosis {
	d.Subjects, d.Recovered, d.Confirm = []graph.Ref{p.owner}, p.stoppedRestarting(), cluster.Command(pass.Graph, "describe", p.pod.Ref)
	for _, problem := range p.all {
		d.Subjects, d.Since = append(d.Subjects, problem.pod.Ref), graph.Earliest(d.Since, problem.since)
		if !problem.outOfService() && problem.since.After(d.LastSeen) {
			d.LastSeen = problem.since
		}
	}
	if (p.state == crashLooping || p.state == notReady || p.container.Init) && d.Remedy == "" && !cluster.IsPlatformNamespace(p.pod.Namespace) {
		d.DependsOn = append(d.DependsOn, p.container.CalledServices(pass.Graph)...)
	}
	if len(p.all) > 1 {
		d.Summary += fmt.Sprintf(" %d pods are affected", len(p.all))
		if nodes := list.Distinct(list.Map(p.all, podProblem.node)); len(nodes) == 1 && nodes[0] != "" {
			d.Summary += ", all on node " + nodes[0]
		}
		d.Summary += "."
	}
	if d.Severity == "" && (!p.outOfService() || cluster.Down(pass.Graph, p.owner) == cluster.No) {
		d.Severity = finding.Warning
	}
	if d.Suspected = d.Suspected || p.ageUnknown; p.ageUnknown {
		d.Summary += " The input does not show how long this has lasted, so it might be a normal rollout."
		warned := p.pod.Partial() && len(cluster.Events(pass.Graph).About(p.pod.Ref).Warnings().List()) > 0
		if d.Severity != finding.Info && (warned || p.pod.Condition("PodScheduled").False()) {
			d.Severity = finding.Warning
		} else {
			d.Severity = finding.Info
		}
	}
	return d
}
