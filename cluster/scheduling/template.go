package scheduling

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	resourcehelpers "k8s.io/component-helpers/resource"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// template is all that the scheduler reads of a pod. Its JSON form tells apart the pods that need an evaluation of their own.
type template struct {
	// Partial is set if the input shows none of the pod's placement rules, and HidesAffinity if it shows all but the affinity, as a description does.
	Partial, HidesAffinity bool
	Selector               map[string]string
	// Inherited holds the labels of Selector that the namespace or the cluster added.
	Inherited   map[string]string
	Affinity    *corev1.NodeSelector
	Tolerations []corev1.Toleration
	Requests    corev1.ResourceList
	Ports       []hostPort
	// Volumes names the bound PersistentVolumes that have a node affinity.
	Volumes                   []string
	AntiAffinity, PodAffinity []corev1.PodAffinityTerm
	Spread                    []corev1.TopologySpreadConstraint
	// Namespace and Labels are set only if a rule about other pods needs them.
	Namespace string
	Labels    map[string]string
}

func specOf(pod *graph.Object) corev1.PodSpec {
	spec, _ := graph.Decode[corev1.PodSpec](pod, "spec")
	return spec
}

func requestsOf(spec corev1.PodSpec) corev1.ResourceList {
	return resourcehelpers.PodRequests(&corev1.Pod{Spec: spec}, resourcehelpers.PodResourcesOptions{})
}

func templateOf(g *graph.Graph, pod cluster.Pod) template {
	spec := specOf(pod.Object)
	t := template{Selector: spec.NodeSelector, Tolerations: spec.Tolerations, Requests: requestsOf(spec), Ports: hostPortsOf(spec)}
	t.Partial, t.HidesAffinity = !pod.Shows("spec", "tolerations"), !pod.Shows("spec", "affinity")
	_, t.Inherited = defaultSelector(g, pod)
	affinity := cmp.Or(spec.Affinity, &corev1.Affinity{})
	t.Affinity = cmp.Or(affinity.NodeAffinity, &corev1.NodeAffinity{}).RequiredDuringSchedulingIgnoredDuringExecution
	t.AntiAffinity = cmp.Or(affinity.PodAntiAffinity, &corev1.PodAntiAffinity{}).RequiredDuringSchedulingIgnoredDuringExecution
	t.PodAffinity = cmp.Or(affinity.PodAffinity, &corev1.PodAffinity{}).RequiredDuringSchedulingIgnoredDuringExecution
	t.Spread = list.Filter(spec.TopologySpreadConstraints, func(c corev1.TopologySpreadConstraint) bool { return c.WhenUnsatisfiable == corev1.DoNotSchedule })
	if len(t.AntiAffinity)+len(t.PodAffinity)+len(t.Spread) > 0 {
		t.Namespace, t.Labels = pod.Namespace, pod.Labels()
	}
	for _, volume := range spec.Volumes {
		if volume.PersistentVolumeClaim == nil {
			continue
		}
		if pvc := g.Get(graph.Ref{Kind: graph.PVC, Namespace: pod.Namespace, Name: volume.PersistentVolumeClaim.ClaimName}); pvc != nil {
			if pv := g.Get(graph.Ref{Kind: graph.PV, Name: pvc.Text("spec", "volumeName")}); pv != nil && pv.Has("spec", "nodeAffinity", "required") {
				t.Volumes = append(t.Volumes, pv.Name)
			}
		}
	}
	return t
}

// placement writes the node selector and the required node affinity as one selector.
func (t template) placement() string {
	return strings.Trim(labels.Set(t.Selector).String()+","+formatTerms(t.Affinity), ",")
}

func formatTerms(selector *corev1.NodeSelector) string {
	if selector == nil {
		return ""
	}
	return strings.Join(list.Map(selector.NodeSelectorTerms, func(term corev1.NodeSelectorTerm) string {
		return strings.Join(append(list.Map(term.MatchExpressions, formatRequirement), list.Map(term.MatchFields, formatRequirement)...), ",")
	}), " or ")
}

func formatRequirement(r corev1.NodeSelectorRequirement) string {
	switch {
	case r.Operator == corev1.NodeSelectorOpExists:
		return r.Key
	case r.Operator == corev1.NodeSelectorOpDoesNotExist:
		return "!" + r.Key
	case r.Operator == corev1.NodeSelectorOpIn && len(r.Values) == 1:
		return r.Key + "=" + r.Values[0]
	}
	return fmt.Sprintf("%s %s (%s)", r.Key, strings.ToLower(string(r.Operator)), strings.Join(r.Values, ","))
}

type hostPort struct {
	Port     int32
	Protocol corev1.Protocol
	// Address is empty for a port on all addresses.
	Address string
}

func (p hostPort) String() string { return fmt.Sprintf("%d/%s", p.Port, p.Protocol) }

func (p hostPort) conflictsWith(other hostPort) bool {
	return p.Port == other.Port && p.Protocol == other.Protocol && (p.Address == other.Address || p.Address == "" || other.Address == "")
}

func hostPortsOf(spec corev1.PodSpec) []hostPort {
	var ports []hostPort
	for _, container := range spec.Containers {
		for _, port := range container.Ports {
			if port.HostIP == "0.0.0.0" {
				port.HostIP = ""
			}
			if port.HostPort > 0 {
				ports = append(ports, hostPort{port.HostPort, cmp.Or(port.Protocol, corev1.ProtocolTCP), port.HostIP})
			}
		}
	}
	return ports
}
