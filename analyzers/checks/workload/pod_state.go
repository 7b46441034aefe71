package workload

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/scheduling"
	"mgtriage/graph"
)

const (
	// startGrace covers a new container's first retries, as when its Secret is created just after it.
	startGrace = 2 * time.Minute
	// terminationGrace counts from the deletion timestamp, which is the end of the pod's own grace period.
	terminationGrace = 10 * time.Minute
	// minLoopRestarts is the number of restarts that make a loop.
	minLoopRestarts = 3
	// backOffCycle is three of the kubelet's longest waits between restarts.
	backOffCycle = 15 * time.Minute
	day          = 24 * time.Hour
)

// podState is the general way in which a pod is unhealthy. The rules tell the reasons apart.
type podState int

const (
	containerWaiting podState = iota
	crashLooping
	pending
	notReady
	onDownNode
	terminating
	// rejected is a pod that its kubelet did not admit.
	rejected
	// In the states from here on, the failure lies in the past.
	restarted
	failed
	// leftover is a failed pod that is old or has been replaced.
	leftover
)

type podProblem struct {
	pod   cluster.Pod
	owner graph.Ref
	state podState
	// container is the one at fault, if there is one.
	container cluster.Container
	since     time.Time
	// ageUnknown is set if the input cannot tell whether the grace period has passed.
	ageUnknown bool
}

func (p podProblem) outOfService() bool { return p.state < restarted }
func (p podProblem) node() string       { return cluster.NodeOf(p.pod.Object).Name }

func (p podProblem) seriousness() int {
	switch {
	case p.stoppedRestarting():
		return 0
	case !p.outOfService():
		return 1
	case p.ageUnknown:
		return 2
	}
	return 3
}

// stoppedRestarting reports whether a container has run for much longer than it did between its failures.
// A container that leaks memory is healthy for hours before each kill, so being ready proves nothing.
func (p podProblem) stoppedRestarting() bool {
	exit, _ := p.container.LastExit()
	if p.state != restarted || !p.container.Ready || p.since.IsZero() {
		return false
	}
	lastRun := p.since.Sub(cmp.Or(exit.StartedAt.Time, p.pod.Created()))
	return p.pod.Age(p.since)/2 >= max(lastRun, 2*backOffCycle)
}

// problemsOf lists the ways in which a pod may be unhealthy, the most specific first.
func problemsOf(pass *analyzers.Pass, pod cluster.Pod) []podProblem {
	g, phase, ready := pass.Graph, pod.Phase(), pod.Condition("Ready")
	node := cluster.AsNode(g.Get(cluster.NodeOf(pod.Object)))
	nodeDown := node.Object != nil && node.Down()
	withNode := podProblem{pod: pod, state: onDownNode, since: ready.Since()}
	switch deleted := !pod.Deleted().IsZero(); {
	case nodeDown && node.InTransition(g):
		return nil
	case deleted && nodeDown:
		return []podProblem{withNode}
	case deleted && cluster.Elapsed(pod, pod.Deleted(), terminationGrace) == cluster.Yes:
		return []podProblem{{pod: pod, state: terminating, since: pod.Deleted()}}
	case deleted, phase == corev1.PodSucceeded:
		return nil
	case phase == corev1.PodFailed:
		return failureOf(pass, pod, nodeDown)
	// The container statuses are stale if the kubelet has stopped reporting or has lost track of a container.
	case nodeDown && (!node.Condition("Ready").False() || pod.Mentions("ContainerStatusUnknown") && pod.Ready() != cluster.Yes):
		return []podProblem{withNode}
	// Most pods are healthy, and decoding their container statuses is slow.
	case ready.True() && !pod.Mentions("exitCode", "waiting") && len(cluster.Events(g).About(pod.Ref).Reason("Killing").List()) == 0:
		return nil
	}
	present, past := containerProblems(g, pod)
	whole := podProblem{pod: pod, state: notReady, since: ready.Since()}
	whole.container, _ = pod.FirstContainer(cluster.Container.NotReady)
	if phase == corev1.PodPending {
		whole.state, whole.since = pending, pod.Condition("PodScheduled").Since()
	}
	switch {
	case pod.Ready() == cluster.Yes:
	case nodeDown:
		present = append(present, withNode)
	case phase != "":
		whole.since = cmp.Or(whole.since, pod.Created())
		elapsed := cluster.Elapsed(pod, whole.since, rolloutGrace(g))
		if elapsed != cluster.Yes && whole.state == pending && (scheduling.Hopeless(g, pod) || pod.Partial() && isIgnoredByScheduler(g, pod)) {
			elapsed = cluster.Yes
		}
		if elapsed == cluster.Unknown && keepsWarning(g, pod) {
			elapsed = cluster.Yes
		}
		if whole.ageUnknown = elapsed == cluster.Unknown && !whole.since.IsZero(); elapsed.Possibly() {
			present = append(present, whole)
		}
	}
	return append(present, past...)
}

// keepsWarning reports whether a pod in pasted text has a repeated warning. Someone chose to show the pod, so that counts for more than its age.
func keepsWarning(g *graph.Graph, pod cluster.Pod) bool {
	const repeated = 5
	return pod.Partial() && slices.ContainsFunc(cluster.Events(g).About(pod.Ref).Warnings().List(), func(e cluster.Event) bool { return e.Count() >= repeated })
}

func containerProblems(g *graph.Graph, pod cluster.Pod) (present, past []podProblem) {
	notReadySince := pod.Condition("Ready").Since()
	for _, c := range pod.Containers() {
		waiting := podProblem{pod: pod, container: c, state: containerWaiting, since: cmp.Or(notReadySince, pod.Created())}
		if c.State.Waiting != nil && waiting.hasWaitedEnough(g) {
			present = append(present, waiting)
		}
		exit, _ := c.LastExit()
		// Between two back-offs, a looping container is running or has just exited.
		exitedJustNow := c.State.Terminated != nil || !exit.FinishedAt.IsZero() && pod.Age(exit.FinishedAt.Time) <= backOffCycle
		looping := c.Waiting().Reason == "CrashLoopBackOff" || c.NotReady() && c.RestartCount >= minLoopRestarts && exitedJustNow
		switch {
		case !looping && !c.Completed():
			past = append(past, podProblem{pod: pod, container: c, state: restarted, since: exit.FinishedAt.Time})
		case looping && (c.RestartCount >= minLoopRestarts || exit.Reason == "OOMKilled" || cluster.Elapsed(pod, pod.Created(), rolloutGrace(g)).Possibly()):
			loop := podProblem{pod: pod, container: c, state: crashLooping}
			// If the pod is ready for a moment in every run, its condition does not tell when the loop began.
			if exit.StartedAt.IsZero() || notReadySince.Before(exit.StartedAt.Time) {
				loop.since = notReadySince
			}
			present = append(present, loop)
		}
	}
	return present, past
}

type rolloutGraceKey struct{}

// rolloutGrace is how long a pod may take to become ready. While nodes are drained in turn, a replica may have to wait for a reboot.
func rolloutGrace(g *graph.Graph) time.Duration {
	return graph.Memo(g, rolloutGraceKey{}, func() time.Duration {
		if _, updating := cluster.UpdateUnderWay(g); updating || slices.ContainsFunc(cluster.Nodes(g), cluster.Node.Updating) {
			return 15 * time.Minute
		}
		return 5 * time.Minute
	})
}

// isRecent reports whether a time is in the user's window or, without one, within the given length before the object was collected.
func isRecent(pass *analyzers.Pass, object cluster.Dated, when time.Time, length time.Duration) bool {
	if pass.HasUserWindow() {
		return pass.Window(length).Contains(when)
	}
	return object.Age(when) <= length
}

func failureOf(pass *analyzers.Pass, pod cluster.Pod, nodeDown bool) []podProblem {
	p := podProblem{pod: pod, state: failed, since: cluster.LastChange(pod.Object)}
	p.container, _ = pod.FirstContainer(func(c cluster.Container) bool { return c.State.Terminated != nil && !c.Completed() })
	if exit, _ := p.container.LastExit(); exit.FinishedAt.After(p.since) {
		p.since = exit.FinishedAt.Time
	}
	reason, replaced := pod.Text("status", "reason"), isReplaced(pass.Graph, pod)
	notAdmitted := slices.Contains([]string{"TopologyAffinityError", "SMTAlignmentError", "UnexpectedAdmissionError"}, reason)
	controller, _ := pass.Controller(pod.Object)
	switch {
	case controller.Kind == graph.Job && (replaced || jobFinished(pass.Get(controller))), pod.Superseded(pass.Graph):
		return nil
	case nodeDown && slices.Contains([]string{"NodeLost", "NodeShutdown", "Shutdown", "Terminated"}, reason):
		p.state = onDownNode
	case notAdmitted && !replaced:
		p.state = rejected
	case notAdmitted, pod.Age(p.since) > day && !isRecent(pass, pod, p.since, day):
		p.state = leftover
	case reason == "Evicted":
	case nodeDown:
		p.state = onDownNode
	case replaced:
		p.state = leftover
	}
	return []podProblem{p}
}

type newestHealthyKey struct{ owner graph.Ref }

// isReplaced reports whether a pod's owner has a pod, no older than it, that is ready or has succeeded.
func isReplaced(g *graph.Graph, pod cluster.Pod) bool {
	owner := cluster.StableOwner(g, pod.Ref)
	newest := graph.Memo(g, newestHealthyKey{owner}, func() (newest *graph.Object) {
		for _, other := range cluster.PodsOf(g, owner) {
			if (other.Phase() == corev1.PodSucceeded || other.Ready() == cluster.Yes) && (newest == nil || other.Created().After(newest.Created())) {
				newest = other.Object
			}
		}
		return newest
	})
	return newest != nil && !newest.Created().Before(pod.Created())
}
