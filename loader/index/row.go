package index

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"mgtriage/graph"
	"mgtriage/loader/layout"
)

// mostContainers bounds what a READY column can make us allocate.
const mostContainers = 64

// row is one row of a kubectl table. The objects made from it hold only what its columns prove.
type row struct {
	cells map[string]string
	// collected is zero if unknown, and then so is every time.
	collected time.Time
}

func (r row) object(kind graph.Kind) runtime.Object {
	typeMeta := metav1.TypeMeta{APIVersion: kind.UsualAPIVersion(), Kind: kind.Name()}
	meta := metav1.ObjectMeta{Namespace: r.cells["NAMESPACE"], Name: r.cells["NAME"], CreationTimestamp: r.ago(r.cells["AGE"])}
	switch kind {
	case graph.Node:
		return r.node(typeMeta, meta)
	case graph.Job:
		return r.job(typeMeta, meta)
	case graph.Event:
		return r.event(typeMeta, meta)
	}
	return &corev1.Pod{TypeMeta: typeMeta, ObjectMeta: meta, Spec: corev1.PodSpec{NodeName: r.cells["NODE"]}, Status: r.podStatus()}
}

// ago reads an age such as "3m21s" or "2y14d".
func (r row) ago(age string) metav1.Time {
	var total time.Duration
	for rest := age; rest != ""; {
		end := strings.IndexAny(rest, "ydhms")
		count, err := strconv.Atoi(rest[:max(0, end)])
		if err != nil {
			return metav1.Time{}
		}
		total += time.Duration(count) * map[byte]time.Duration{
			'y': 365 * 24 * time.Hour, 'd': 24 * time.Hour, 'h': time.Hour, 'm': time.Minute, 's': time.Second,
		}[rest[end]]
		rest = rest[end+1:]
	}
	if age == "" || r.collected.IsZero() {
		return metav1.Time{}
	}
	return metav1.NewTime(r.collected.Add(-total))
}

func (r row) podStatus() corev1.PodStatus {
	var ready, total int
	var restarts int32
	_, _ = fmt.Sscanf(r.cells["READY"], "%d/%d", &ready, &total)
	_, _ = fmt.Sscanf(r.cells["RESTARTS"], "%d", &restarts)
	reason, initialising := strings.CutPrefix(r.cells["STATUS"], "Init:")
	status := corev1.PodStatus{Phase: corev1.PodRunning, PodIP: r.cells["IP"]}
	var state corev1.ContainerState
	switch reason {
	case "Running", "Terminating", "NotReady":
		state.Running = &corev1.ContainerStateRunning{}
	case "Pending", "SchedulingGated":
		return corev1.PodStatus{Phase: corev1.PodPending}
	case "Evicted", "Unknown", "NodeLost", "UnexpectedAdmissionError", "DeadlineExceeded":
		return corev1.PodStatus{Phase: corev1.PodFailed, Reason: reason}
	case "Completed":
		status.Phase, state.Terminated = corev1.PodSucceeded, &corev1.ContainerStateTerminated{Reason: reason}
	case "Error", "OOMKilled", "ContainerCannotRun", "StartError", "ContainerStatusUnknown":
		// The table has no exit code, and these reasons mean that it is not 0.
		if state.Terminated = (&corev1.ContainerStateTerminated{Reason: reason, ExitCode: 1}); ready == 0 && restarts == 0 {
			status.Phase = corev1.PodFailed
		}
	default:
		if state.Waiting = (&corev1.ContainerStateWaiting{Reason: reason}); restarts == 0 && ready == 0 || initialising {
			status.Phase = corev1.PodPending
		}
	}
	condition := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse}
	if ready == total {
		condition.Status = corev1.ConditionTrue
	}
	status.Conditions = []corev1.PodCondition{condition}
	for i := range min(total, mostContainers) {
		container := corev1.ContainerStatus{State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}, Ready: i >= total-ready}
		if !container.Ready {
			container.State = state
		}
		if i == 0 {
			container.RestartCount = restarts
		}
		status.ContainerStatuses = append(status.ContainerStatuses, container)
	}
	return status
}

func (r row) node(typeMeta metav1.TypeMeta, meta metav1.ObjectMeta) *corev1.Node {
	meta.Labels = map[string]string{}
	for role := range strings.FieldsFuncSeq(r.cells["ROLES"], func(c rune) bool { return c == ',' }) {
		meta.Labels["node-role.kubernetes.io/"+role] = ""
	}
	state, cordoned := strings.CutSuffix(r.cells["STATUS"], ",SchedulingDisabled")
	ready := corev1.NodeCondition{Type: corev1.NodeReady, Status: corev1.ConditionFalse}
	if state == "Ready" {
		ready.Status = corev1.ConditionTrue
	}
	return &corev1.Node{TypeMeta: typeMeta, ObjectMeta: meta, Spec: corev1.NodeSpec{Unschedulable: cordoned}, Status: corev1.NodeStatus{
		Conditions: []corev1.NodeCondition{ready},
		Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: r.cells["INTERNAL-IP"]}},
		NodeInfo: corev1.NodeSystemInfo{
			KubeletVersion: r.cells["VERSION"], OSImage: r.cells["OS-IMAGE"],
			KernelVersion: r.cells["KERNEL-VERSION"], ContainerRuntimeVersion: r.cells["CONTAINER-RUNTIME"],
		},
	}}
}

func (r row) job(typeMeta metav1.TypeMeta, meta metav1.ObjectMeta) *batchv1.Job {
	job := &batchv1.Job{TypeMeta: typeMeta, ObjectMeta: meta, Spec: batchv1.JobSpec{Completions: new(int32)}}
	_, _ = fmt.Sscanf(r.cells["COMPLETIONS"], "%d/%d", &job.Status.Succeeded, job.Spec.Completions)
	switch {
	case r.cells["STATUS"] == "Failed":
		job.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobFailed, Status: corev1.ConditionTrue}}
	case job.Status.Succeeded > 0 && job.Status.Succeeded >= *job.Spec.Completions:
		job.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobComplete, Status: corev1.ConditionTrue}}
	}
	return job
}

func (r row) event(typeMeta metav1.TypeMeta, meta metav1.ObjectMeta) *corev1.Event {
	count, _ := strconv.ParseInt(r.cells["COUNT"], 10, 32)
	kindName, name, _ := strings.Cut(r.cells["OBJECT"], "/")
	about := corev1.ObjectReference{Kind: kindName, Namespace: meta.Namespace, Name: name, FieldPath: r.cells["SUBOBJECT"]}
	if kind := layout.KindCalled(kindName); kind != "" {
		about.APIVersion, about.Kind = kind.UsualAPIVersion(), kind.Name()
	}
	return &corev1.Event{
		TypeMeta: typeMeta, ObjectMeta: meta, InvolvedObject: about, Count: int32(count),
		Type: r.cells["TYPE"], Reason: r.cells["REASON"], Message: r.cells["MESSAGE"],
		FirstTimestamp: r.ago(r.cells["FIRST SEEN"]), LastTimestamp: r.ago(r.cells["LAST SEEN"]),
	}
}
