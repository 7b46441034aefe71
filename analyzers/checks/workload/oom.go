package workload

import (
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/product"
	"mgtriage/finding"
	"mgtriage/graph"
)

func isOOMKilled(pass *analyzers.Pass, p podProblem) bool {
	exit, _ := p.container.LastExit()
	return exit.Reason == "OOMKilled" && (p.state == crashLooping || p.state == failed && !isEvicted(pass, p) || p.restartedWithin(pass, 6*time.Hour))
}

func oomKilled(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/container-oom-killed",
		Title:       "A container was killed because it ran out of memory",
		Explanation: "The kernel killed the container because it reached its memory limit or its node ran out of memory. Exit code 137 alone does not count.",
		Remedy:      "Raise the container's memory request and limit to cover what it uses, or find out why it uses more than expected.",
		Severity:    finding.Critical,
		Needs:       needPods(),
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run:         analyzers.ForEach(pods, describeOOMKill),
	}
}

func describeOOMKill(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
	_, field := p.container.LastExit()
	d := analyzers.Diagnosis{
		Title: p.owner.String() + " is being OOM-killed", PastTitle: p.owner.String() + " was OOM-killed",
		Evidence: []graph.Evidence{p.container.Evidence(field, "terminated", "reason")},
	}
	limitText := " The input shows no memory limit for it, so its node might have run out of memory."
	remedy := "Give the container a memory request that covers what it uses, and check its node for memory pressure."
	if limit, evidence := memoryLimit(p.container); limit != "" {
		limitText, d.Evidence = " Its memory limit is "+limit+".", append(d.Evidence, evidence)
		remedy = "Raise the memory limit above " + limit + ", or find out why the container needs more memory than that."
	}
	if p.gotDefaultMemoryLimit() {
		limitText += " The container sets no limit of its own, and got this default from a LimitRange in namespace " + p.pod.Namespace + "."
		d.Title += " at the default memory limit of a LimitRange"
		d.Evidence = append(d.Evidence, p.pod.Evidence("metadata", "annotations", limitRangerAnnotation))
		remedy = "Give the container a memory limit of its own, or raise or remove the default in the LimitRange and then delete the pod."
	}
	if owner := pass.Get(p.owner); owner != nil && owner.Label("olm.owner") != "" {
		remedy += " OLM manages this Deployment, so make the change in spec.config.resources of the operator's Subscription."
	} else if setting := product.MemorySetting(p.owner); setting != "" {
		limitText += " The memory of this workload is set by " + setting + "."
		remedy += " Make the change in that setting, because the operator reverts a change to the workload."
	}
	d.PastSummary = p.exitSummary() + limitText
	d.Summary, d.Actions = d.PastSummary, changeAction(p.owner, analyzers.RestartsPod, remedy)
	if !p.outOfService() {
		d.Title = d.PastTitle
	}
	if p.state == restarted && p.container.Ready {
		d.Summary += " It is running again, but not yet for long enough to show that the problem has ended."
	}
	return p.diagnosis(pass, d)
}

const limitRangerAnnotation = "kubernetes.io/limit-ranger"

// gotDefaultMemoryLimit reads an annotation such as "LimitRanger plugin set: cpu request for container a; cpu, memory limit for container a".
func (p podProblem) gotDefaultMemoryLimit() bool {
	return slices.ContainsFunc(strings.Split(p.pod.Annotation(limitRangerAnnotation), ";"), func(set string) bool {
		return strings.Contains(set, "memory limit for ") && strings.HasSuffix(set, "container "+p.container.Name)
	})
}

func memoryLimit(c cluster.Container) (string, graph.Evidence) {
	limits := c.Spec().Resources.Limits
	if limits.Memory().IsZero() {
		return "", graph.Evidence{}
	}
	return limits.Memory().String(), c.Pod.Evidence(c.SpecPath("resources", "limits", "memory")...).Noting("The container's memory limit")
}
