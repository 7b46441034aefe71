package scheduling

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// Refusal is what the scheduler says about a pod that it has not placed.
type Refusal struct {
	// Reasons is the message without the part about preemption.
	Reasons string
	// Evidence is nil if the scheduler has not refused the pod.
	Evidence []graph.Evidence
}

// RefusalOf reads the pod's PodScheduled condition, or else its newest FailedScheduling event.
func RefusalOf(g *graph.Graph, pod cluster.Pod) Refusal {
	if cluster.NodeOf(pod.Object).Name != "" {
		return Refusal{}
	}
	scheduled := pod.Condition("PodScheduled")
	if scheduled.Message == "" {
		if event, found := cluster.Events(g).About(pod.Ref).Reason("FailedScheduling").Newest(); found {
			return ReadRefusal(event.Message(), event.MessageEvidence(""))
		}
	}
	if !scheduled.False() {
		return Refusal{}
	}
	return ReadRefusal(scheduled.Message, pod.ConditionEvidence("PodScheduled"))
}

// ReadRefusal reads a message of the scheduler.
func ReadRefusal(message string, evidence ...graph.Evidence) Refusal {
	reasons, _, _ := strings.Cut(message, "preemption:")
	return Refusal{strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(reasons), "no new claims to deallocate,")), evidence}
}

var (
	nodeCount    = lazy.Regexp(`\b0/(\d+) nodes are available`)
	namedTaint   = lazy.Regexp(`taint \{([^:}]+): ?([^}]*)\}`)
	insufficient = lazy.Regexp(`Insufficient ([^\s,]*[^\s,.])`)
)

// nodes is the number of nodes that the scheduler considered, or 0 if the message does not tell.
func (r Refusal) nodes() int {
	count := 0
	if match := nodeCount().FindStringSubmatch(r.Reasons); match != nil {
		count, _ = strconv.Atoi(match[1])
	}
	return count
}

// taints returns the taints that the message names. Newer schedulers name none.
func (r Refusal) taints() []corev1.Taint {
	return list.Map(namedTaint().FindAllStringSubmatch(r.Reasons, -1), func(match []string) corev1.Taint { return corev1.Taint{Key: match[1], Value: match[2]} })
}

// Constraint returns the reason that says the most. The scheduler gives only the first reason for each node,
// so a node that it refused for a late reason, such as its resources, has met the placement rules.
func (r Refusal) Constraint() Constraint {
	text, taints := namedTaint().ReplaceAllString(r.Reasons, "taint"), r.taints()
	switch says := func(fragments ...string) bool { return prose.ContainsAny(text, fragments...) }; {
	case says("volume node affinity conflict", "PersistentVolume's node affinity"):
		return VolumeAffinity
	case says("volume", "Volume", "enough free storage"):
		return Other
	case says("Insufficient ", "Too many pods"):
		return Resources
	case says("free ports"):
		return HostPort
	case says("pod affinity rules"):
		return PodAffinity
	case says("topology spread constraints"):
		return Spread
	case says("anti-affinity"):
		return AntiAffinity
	case says("node affinity", "node selector", "[NodeAffinity]"):
		return NodeSelector
	case says("were unschedulable"), slices.ContainsFunc(taints, marksOutage):
		return OutOfService
	case says("no nodes available to schedule pods"), len(taints) > 0 && len(list.Filter(taints, reservesControlPlane)) == len(taints):
		return NoWorkers
	case says("taint"):
		return Taint
	}
	return Other
}

// verdict is what the message and the pod tell without the nodes.
func (r Refusal) verdict(t template) Verdict {
	v := Verdict{Constraint: r.Constraint()}
	switch v.Constraint {
	case Resources:
		for _, match := range insufficient().FindAllStringSubmatch(r.Reasons, -1) {
			name := corev1.ResourceName(match[1])
			v.Shortages = append(v.Shortages, Shortage{Name: name, Requested: t.Requests[name]})
		}
		if strings.Contains(r.Reasons, "Too many pods") {
			v.Shortages = append(v.Shortages, Shortage{Name: corev1.ResourcePods})
		}
	case HostPort:
		v.Wanted = strings.Join(list.Map(t.Ports, hostPort.String), " or ")
	case AntiAffinity:
		if len(t.AntiAffinity) == 1 && !strings.Contains(r.Reasons, "existing pods") {
			v.Wanted, v.Peers = t.AntiAffinity[0].TopologyKey, metav1.FormatLabelSelector(t.AntiAffinity[0].LabelSelector)
		}
	case PodAffinity:
		if len(t.PodAffinity) == 1 {
			v.Wanted, v.Peers = t.PodAffinity[0].TopologyKey, metav1.FormatLabelSelector(t.PodAffinity[0].LabelSelector)
		}
	case NodeSelector:
		// The scheduler looks at taints and cordons first, so the nodes that it refused for those might match.
		v.Wanted, v.Nowhere = t.placement(), !prose.ContainsAny(r.Reasons, "taint", "were unschedulable")
	case Taint:
		if taints := slices.DeleteFunc(r.taints(), reservesControlPlane); len(taints) > 0 {
			v.Wanted = taints[0].ToString()
		}
	default:
	}
	return v
}
