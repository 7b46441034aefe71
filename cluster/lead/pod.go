package lead

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// comparison is a failing pod with what it can be compared with.
type comparison struct {
	search
	pod      cluster.Pod
	workload graph.Ref
	// healthy are the ready pods of the same workload.
	healthy []cluster.Pod
}

// podDifferences compares the first failing pod with its template, its healthy siblings and its previous revision.
func (s search) podDifferences() []Lead {
	if len(s.pods) == 0 || s.pods[0].Partial() || s.pods[0].Ready() == cluster.Yes {
		return nil
	}
	c := comparison{search: s, pod: s.pods[0], workload: cluster.StableOwner(s.g, s.pods[0].Ref)}
	siblings := cluster.PodsOf(s.g, c.workload)
	if c.isStatic() {
		siblings = list.Filter(list.Map(s.g.ListIn(graph.Pod, c.pod.Namespace), cluster.AsPod), func(pod cluster.Pod) bool {
			return pod.Label("app") == c.pod.Label("app") && pod.Label("revision") != ""
		})
	}
	c.healthy = list.Filter(siblings, func(pod cluster.Pod) bool { return pod.Ready() == cluster.Yes && !pod.Partial() })
	leads := slices.Concat(c.mutation(), c.securityContextConstraint(), c.newRevision())
	if len(leads) == 0 && len(c.healthy) == len(siblings)-1 {
		return c.onlyOnItsNode()
	}
	return leads
}

func (c comparison) isStatic() bool {
	return c.pod.Annotation("kubernetes.io/config.mirror") != "" && c.pod.Label("revision") != ""
}

func specOf(object *graph.Object, path ...string) corev1.PodSpec {
	spec, _ := graph.Field[corev1.PodSpec](object, append(path, "spec")...)
	return spec
}

func revisionOf(pod cluster.Pod) string {
	return cmp.Or(pod.Label("pod-template-hash"), pod.Label("controller-revision-hash"), pod.Label("revision"), pod.Label("deployment"))
}

// template returns the pod's controller, if that still holds the template from which the pod was made.
func (c comparison) template() *graph.Object {
	ref, _ := c.g.Controller(c.pod.Object)
	owner := c.g.Get(ref)
	switch {
	case owner == nil || owner.Partial() || !owner.Has("spec", "template"):
		return nil
	case ref.Kind == graph.DaemonSet && owner.Annotation("deprecated.daemonset.template.generation") != c.pod.Label("pod-template-generation"),
		ref.Kind == graph.StatefulSet && owner.Text("status", "updateRevision") != revisionOf(c.pod):
		return nil
	}
	return owner
}

// mutation finds the signs that an admission webhook changed the pod, and did not change the healthy ones in the same way.
func (c comparison) mutation() []Lead {
	added := c.injected()
	annotation, webhook := c.mutationMark()
	if annotation == "" && len(added) == 0 {
		return nil
	}
	if candidates := c.mutators(); annotation == "" && len(candidates) == 1 {
		webhook = candidates[0]
	}
	l := Lead{Object: c.pod.Ref, Unusual: true, Evidence: c.pod.Evidence(pathOf(added, "spec")...)}
	// The platform's pods are not meant to be changed. An application's often are, so there it takes a healthy pod without the change.
	failsByItself := cluster.NodeOf(c.pod.Object).Name != "" && c.Failure.Target.Place != failure.Outside
	l.Fits = failsByItself && (cluster.IsPlatformNamespace(c.pod.Namespace) || len(c.healthy) > 0)
	l.Text = "A mutating admission webhook changed " + c.pod.String() + " when it was created."
	if annotation != "" {
		l.Evidence = c.pod.Evidence("metadata", "annotations", annotation)
		l.Text += " The pod has the annotation " + annotation
		// Only an annotation that lists the changes is quoted. Others can hold the injected configuration.
		if strings.HasSuffix(annotation, "patches") || strings.HasSuffix(annotation, "mutations") {
			l.Text += ", which says " + value{text: prose.OneLine(c.pod.Annotation(annotation))}.String()
		} else {
			l.Evidence.Excerpt = annotation
		}
		l.Text += "."
	}
	if len(added) > 0 {
		l.Text += " Compared with its template, " + describe(added) + "."
	}
	if len(c.healthy) > 0 {
		l.Text += " The ready pods of " + c.workload.String() + " do not have this change."
	}
	mutator := "the webhook"
	if webhook != nil {
		l.Object, mutator = webhook.Ref, webhook.String()
		changed := c.recentChange(webhook, "that configuration", "webhooks")
		l.Text, l.Recent = l.Text+" The change probably comes from "+mutator+"."+changed, changed != ""
	}
	l.Step = "Find the policy or the injection rule with which " + mutator + " changes the pods in namespace " + c.pod.Namespace + "."
	l.Undo = Undo{
		Text:  "If the mutation is not intended, exclude namespace " + c.pod.Namespace + " from it, and then delete the pod so that it is created unchanged.",
		Risks: []string{"restarts-pod", "changes-platform"},
	}
	if c.workload == c.pod.Ref {
		l.Undo = Undo{}
	}
	return []Lead{l}
}

// injected returns the containers and mounts that the pod has, and that neither its template nor a healthy sibling has.
func (c comparison) injected() []difference {
	owner := c.template()
	if owner == nil {
		return nil
	}
	spec := specOf(c.pod.Object)
	added := list.Filter(podDifferences(spec, specOf(owner, "spec", "template")), func(d difference) bool {
		return d.healthy == nil && d.failing.value == "" && !d.failing.hidden
	})
	if len(added) == 0 || len(c.healthy) == 0 {
		return added
	}
	apart := podDifferences(spec, specOf(c.healthy[0].Object))
	return list.Filter(added, func(d difference) bool {
		return slices.ContainsFunc(apart, func(other difference) bool { return other.healthy == nil && other.failing.name == d.failing.name })
	})
}

// mutators returns the added webhook configurations that are called for the pod.
func (c comparison) mutators() []*graph.Object {
	return list.Filter(c.g.List(graph.MutatingWebhook), func(webhook *graph.Object) bool { return IsCustom(webhook) && c.intercepts(webhook, c.pod.Ref) })
}

// mutationMark returns an annotation that a webhook left on the pod, and the webhook configuration that bears the name of its domain.
func (c comparison) mutationMark() (string, *graph.Object) {
	annotations, _ := graph.Field[map[string]string](c.pod, "metadata", "annotations")
	owner := cmp.Or(c.template(), c.g.Get(c.workload))
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		domain, name, _ := strings.Cut(key, "/")
		labels := strings.Split(domain, ".")
		if len(labels) < 2 || prose.ContainsAny(domain, "kubernetes.io", "k8s.", "openshift.io") ||
			owner != nil && owner.Has("spec", "template", "metadata", "annotations", key) ||
			slices.ContainsFunc(c.healthy, func(pod cluster.Pod) bool { return pod.Annotation(key) != "" }) {
			continue
		}
		mutators, maker := c.mutators(), labels[len(labels)-2]
		vendor := slices.IndexFunc(mutators, func(webhook *graph.Object) bool { return len(maker) > 3 && webhook.Mentions(maker) })
		records := prose.ContainsAny(name, "patches", "mutat", "injected", "inject-status")
		if vendor >= 0 && (records || owner != nil && owner != c.pod.Object) {
			return key, mutators[vendor]
		} else if records {
			return key, nil
		}
	}
	return "", nil
}

// securityContextConstraint finds a pod that was admitted under another SCC than its healthy siblings, or a platform pod under an added one.
func (c comparison) securityContextConstraint() []Lead {
	scc := c.pod.Annotation(sccAnnotation)
	usual := list.Distinct(list.Map(c.healthy, func(pod cluster.Pod) string { return pod.Annotation(sccAnnotation) }))
	if scc == "" || slices.Contains(usual, scc) || c.pod.Annotation("openshift.io/required-scc") == scc {
		return nil
	}
	text := c.pod.String() + " was admitted under the SCC " + scc
	switch {
	case len(usual) == 1 && usual[0] != "":
		text += ", but the ready pods of " + c.workload.String() + " run under " + usual[0] + "."
	case slices.Contains(c.Namespaces, c.pod.Namespace) && !slices.Contains(settingsTable().ShippedSCCs, scc):
		text += ", which is not a part of OpenShift."
	default:
		return nil
	}
	ref := graph.Ref{Kind: sccKind, Name: scc}
	l := Lead{
		Object: ref, Unusual: true, Evidence: c.pod.Evidence("metadata", "annotations", sccAnnotation),
		Text: text + " The SCC decides the user ID, the SELinux context and whether the root file system can be written.",
		Fits: c.Failure.Class == nil || c.Failure.Is("permission-denied", "read-only") || prose.ContainsAny(c.messages, "runasnonroot", "not permitted"),
		Step: "Check the priority of the SCC " + scc + ", and which users and groups may use it.",
		Undo: Undo{
			Text:  "If the SCC " + scc + " is not meant for this pod, remove its priority or limit who may use it, and then recreate the pod.",
			Risks: []string{"restarts-pod", "changes-platform"},
		},
	}
	if object := c.g.Get(ref); object != nil {
		changed := c.recentChange(object, "this SCC")
		l.Text, l.Recent = l.Text+changed, changed != ""
	}
	return []Lead{l}
}

// newRevision compares the pod's revision with the one before, unless a pod of the same revision is ready.
func (c comparison) newRevision() []Lead {
	revision := revisionOf(c.pod)
	if revision == "" || slices.ContainsFunc(c.healthy, func(pod cluster.Pod) bool { return revisionOf(pod) == revision }) {
		return nil
	}
	l := Lead{Object: c.workload, Unusual: len(c.healthy) > 0, Step: "Review the latest change to " + c.workload.String() + "."}
	created := c.pod.Created()
	var found []difference
	switch current, previous := c.replicaSets(); {
	case previous != nil:
		found, created = podDifferences(specOf(current, "spec", "template"), specOf(previous, "spec", "template")), current.Created()
		l.Evidence = current.Evidence(pathOf(found, "spec", "template", "spec")...)
	case len(c.healthy) == 0 || !c.healthy[0].Created().Before(created):
		return nil
	case c.isStatic():
		l.Evidence = c.pod.Evidence("metadata", "labels", "revision")
		l.Text = c.pod.String() + " runs revision " + revision + " of its configuration, but the ready pods run revision " + revisionOf(c.healthy[0]) + "."
		l.Step = "Compare the ConfigMaps of the two revisions in namespace " + c.pod.Namespace + "."
		l.Recent = c.justBefore(created)
		return []Lead{l}
	default:
		found = podDifferences(specOf(c.pod.Object), specOf(c.healthy[0].Object))
		l.Evidence = c.pod.Evidence(pathOf(found, "spec")...)
	}
	// A faulty revision fails as soon as its pods start.
	const promptly = 15 * time.Minute
	if l.Recent = c.justBefore(created) && c.Onset.Sub(created) < promptly; len(found) == 0 || !l.Recent && !l.Unusual {
		return nil
	}
	l.Fits = c.namesAny(found)
	l.Text = "The failing pod belongs to a new revision of " + c.workload.String() + ", in which " + describe(found) + "."
	if l.Recent {
		l.Text += " The revision was rolled out " + c.when(created) + "."
	}
	if len(c.healthy) > 0 {
		l.Text += " An earlier revision still has a ready pod."
	}
	// Operators roll out the platform's workloads all the time, and undo any change to them.
	if !cluster.IsPlatformNamespace(c.pod.Namespace) {
		l.Unusual = true
		l.Undo = Undo{Text: "If the latest change to " + c.workload.String() + " is the cause, correct it or revert it.", Risks: []string{"restarts-pod"}}
	}
	return []Lead{l}
}

// replicaSets returns the pod's ReplicaSet and the last earlier one that worked, or else the one just before it.
func (c comparison) replicaSets() (current, previous *graph.Object) {
	if current = c.template(); current == nil || current.Kind != graph.ReplicaSet {
		return nil, nil
	}
	number := func(set *graph.Object) int {
		n, _ := strconv.Atoi(set.Annotation("deployment.kubernetes.io/revision"))
		return n
	}
	earlier := list.Filter(c.g.ListIn(graph.ReplicaSet, c.pod.Namespace), func(set *graph.Object) bool {
		return strings.HasPrefix(set.Name, c.workload.Name) && cluster.StableOwner(c.g, set.Ref) == c.workload && number(set) < number(current)
	})
	if len(earlier) == 0 {
		return nil, nil
	}
	ready := func(set *graph.Object) int { return min(cluster.AsWorkload(set).Replicas().Ready, 1) }
	return current, slices.MaxFunc(earlier, func(a, b *graph.Object) int { return cmp.Or(ready(a)-ready(b), number(a)-number(b)) })
}

// onlyOnItsNode points to the node of the one pod that fails among equals. The pods of a StatefulSet also differ in their data.
func (c comparison) onlyOnItsNode() []Lead {
	node := cluster.NodeOf(c.pod.Object)
	if len(c.healthy) < 2 || node.Name == "" || c.workload.Kind == graph.StatefulSet || c.isStatic() || slices.Contains(c.Subjects, node) ||
		slices.ContainsFunc(c.healthy, func(pod cluster.Pod) bool {
			return cluster.NodeOf(pod.Object) == node || revisionOf(pod) != revisionOf(c.pod)
		}) {
		return nil
	}
	return []Lead{{
		Object: node, Unusual: true, Evidence: c.pod.Evidence("spec", "nodeName"),
		Text: "Only the pod on " + node.String() + " fails. The other " + prose.Count(len(c.healthy), "pod") +
			" of the same revision are ready on other nodes, so the cause may be on this node.",
	}}
}
