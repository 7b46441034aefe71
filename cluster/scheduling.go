package cluster

import (
	"strings"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	schedulinghelpers "k8s.io/component-helpers/scheduling/corev1"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// SchedulerConfig is the kind of OpenShift's cluster-wide scheduler settings.
const SchedulerConfig graph.Kind = "Scheduler.config.openshift.io"

// UninitializedTaint is the key of the taint that a node has until the cloud controller manager has initialized it.
const UninitializedTaint = "node.cloudprovider.kubernetes.io/uninitialized"

// NodeSelector returns spec.nodeSelector.
func (p Pod) NodeSelector() map[string]string {
	selector, _ := graph.Field[map[string]string](p, "spec", "nodeSelector")
	return selector
}

// Tolerations returns spec.tolerations.
func (p Pod) Tolerations() []corev1.Toleration {
	tolerations, _ := graph.Field[[]corev1.Toleration](p, "spec", "tolerations")
	return tolerations
}

// Tolerates reports whether one of the tolerations matches a taint.
func Tolerates(tolerations []corev1.Toleration, taint corev1.Taint) bool {
	return schedulinghelpers.TolerationsTolerateTaint(logr.Discard(), tolerations, &taint, true)
}

// ToleratesCordon reports whether a pod with these tolerations can be scheduled on a cordoned node.
func ToleratesCordon(tolerations []corev1.Toleration) bool {
	return Tolerates(tolerations, corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
}

// UntoleratedTaints returns the taints that keep a pod with these tolerations from being scheduled on the node.
func (n Node) UntoleratedTaints(tolerations []corev1.Toleration) []corev1.Taint {
	return list.Filter(n.Taints(), func(taint corev1.Taint) bool {
		return taint.Effect != corev1.TaintEffectPreferNoSchedule && !Tolerates(tolerations, taint)
	})
}

// IsConditionTaint reports whether Kubernetes itself sets a taint, to reflect a node's condition or a cordon.
func IsConditionTaint(taint corev1.Taint) bool {
	return strings.HasPrefix(taint.Key, "node.kubernetes.io/")
}
