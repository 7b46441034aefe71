package suc

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func podCannotStart() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "suc/pod-cannot-start",
		Title: "An upgrade pod cannot be created or scheduled, or cannot pull its image",
		Explanation: "An upgrade pod must run on the node that it upgrades, and by default it tolerates only the cordon taint. " +
			"Any other taint, a missing image or a missing service account stops the Plan at that node.",
		Remedy:   "Make sure that the Plan tolerates the node's taints and that its image and service account exist.",
		Severity: finding.Critical,
		Needs:    needPlans(),
		Reads:    []graph.Kind{graph.Event, graph.Job, graph.Node, graph.Plan, graph.Pod},
		Run:      eachPlan(checkPodsStart),
	}
}

// startFailure is the reason why an upgrade pod does not start.
type startFailure struct {
	summary, remedy string
	evidence        []graph.Evidence
}

func checkPodsStart(pass *analyzers.Pass, p *plan) {
	d := p.diagnosis("")
	var stuck []string
	for _, object := range slices.Concat(p.pods, p.jobs) {
		node := nodeOf(object)
		f := startFailureOf(pass.Graph, p, object)
		if f == nil || !p.needsUpgrade(pass.Graph, node) || slices.Contains(stuck, node) {
			continue
		}
		if len(stuck) == 0 {
			d.Summary, d.Remedy = f.summary, f.remedy
			if jobs := forNode(node, p.jobs); len(jobs) > 0 {
				d.Actions = retryStep(pass.Graph, jobs[0])
			}
		}
		stuck, d.Subjects, d.Evidence = append(stuck, node), append(d.Subjects, object.Ref), append(d.Evidence, f.evidence...)
	}
	if len(stuck) > 0 {
		d.Title, d.Summary = p.title("cannot start its pod on "+prose.List(stuck, 2)), d.Summary+p.impact(stuck)
		pass.Report(d)
	}
}

// startFailureOf takes a Job or a pod, and returns nil if nothing prevents the pod from starting.
func startFailureOf(g *graph.Graph, p *plan, object *graph.Object) *startFailure {
	pod := cluster.AsPod(object)
	switch {
	case object.Kind == graph.Job:
		return creationFailure(g, p, object)
	case pod.Phase() != corev1.PodPending || !pod.Deleted().IsZero():
		return nil
	case pod.Condition("PodScheduled").False():
		return schedulingFailure(g, pod)
	}
	c, found := pod.FirstContainer(func(c cluster.Container) bool { return c.CannotPull() || c.Waiting().Reason == "InvalidImageName" })
	if !found {
		return nil
	}
	return &startFailure{
		summary:  fmt.Sprintf("%s cannot pull %s.", c, c.Image),
		remedy:   "Make sure that the registry has this image and that the node can pull it. The controller takes the tag from the Plan's version.",
		evidence: []graph.Evidence{c.Evidence("state", "waiting", "reason")},
	}
}

func creationFailure(g *graph.Graph, p *plan, job *graph.Object) *startFailure {
	active, _ := graph.Field[int](job, "status", "active")
	event, found := cluster.Events(g).About(job.Ref).Reason("FailedCreate").Newest()
	if !found || active > 0 || job.Condition("Complete").True() || len(forNode(nodeOf(job), p.pods)) > 0 {
		return nil
	}
	return &startFailure{
		summary:  "The API server rejects the upgrade pod." + prose.Quoting("The Job reports", event.Message()),
		remedy:   "Make sure that the Plan's service account exists in namespace " + p.Namespace + " and that the namespace allows privileged pods.",
		evidence: []graph.Evidence{event.MessageEvidence("")},
	}
}

func schedulingFailure(g *graph.Graph, pod cluster.Pod) *startFailure {
	node, message := g.Get(nodeRef(nodeOf(pod.Object))), pod.Condition("PodScheduled").Message
	f := &startFailure{
		summary:  "The scheduler cannot place the upgrade pod on its node." + prose.Quoting("It reports", message),
		remedy:   "Make sure that the node is ready and has room for the pod, and that the Plan's spec.tolerations cover the node's taints.",
		evidence: []graph.Evidence{pod.ConditionEvidence("PodScheduled")},
	}
	if node != nil && node.Has("spec") {
		if taints := slices.DeleteFunc(cluster.AsNode(node).UntoleratedTaints(pod.Tolerations()), cluster.IsConditionTaint); len(taints) > 0 {
			taint := taints[0]
			f.summary = fmt.Sprintf("Node %s has the taint %s, which the upgrade pod does not tolerate.", node.Name, taint.ToString())
			f.remedy = fmt.Sprintf("Add a toleration with key %s, operator Exists and effect %s to the Plan's spec.tolerations.", taint.Key, taint.Effect)
			f.evidence = append(f.evidence, node.Evidence("spec", "taints", "key="+taint.Key).Noting("Taint of "+node.String()))
			return f
		}
	} else if strings.Contains(message, "taint") && !strings.Contains(message, "node.kubernetes.io/") {
		return f
	}
	// The pod of an exclusive Plan waits for the other Plans' pods, and Kubernetes taints a node while it reboots.
	if strings.Contains(message, "anti-affinity") || !cluster.Elapsed(pod, pod.Created(), cluster.RebootGrace).Possibly() {
		return nil
	}
	return f
}
