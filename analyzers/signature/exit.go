package signature

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
)

type failedContainersKey struct{}

// failedContainers returns the containers whose latest exit was a failure that left a message.
func failedContainers(g *graph.Graph) []cluster.Container {
	return graph.Memo(g, failedContainersKey{}, func() (failed []cluster.Container) {
		for _, pod := range cluster.NotablePodsOf(g).Exited {
			for _, container := range pod.Containers() {
				if exit, _ := container.LastExit(); exit.ExitCode != 0 && exit.Message != "" {
					failed = append(failed, container)
				}
			}
		}
		return failed
	})
}

func (p *logSelector) selects(container cluster.Container) bool {
	return p.Namespace.allow(container.Pod.Namespace) && p.Pod.allow(container.Pod.Name) && p.Container.allow(container.Name)
}

// hasExits reports whether there is a termination message for the signature to read.
func (c *compiled) hasExits(g *graph.Graph) bool {
	return slices.ContainsFunc(c.match, func(f *finder) bool { return f.readsExits && slices.ContainsFunc(failedContainers(g), f.Log.selects) })
}

// findInExits reads the termination messages of the pods that have no hit yet. The kubelet can fill them with the end of the log.
func (p *logSelector) findInExits(f *finder, pass *analyzers.Pass, known []hit) []hit {
	var hits []hit
	found := map[graph.Ref]bool{}
	for _, h := range known {
		for _, subject := range h.subjects {
			found[subject] = true
		}
	}
	for _, container := range failedContainers(pass.Graph) {
		pod := container.Pod
		if found[pod.Ref] || !p.selects(container) {
			continue
		}
		exit, field := container.LastExit()
		if !pass.SettledWindow(f.window()).At(pod.File.Clock).Contains(exit.FinishedAt.Time) || !f.While.holds(pass, pod.Ref) {
			continue
		}
		for _, line := range slices.Backward(strings.Split(exit.Message, "\n")) {
			if fragment, captures, ok := f.text.match(messageOf(line)); ok && !strings.Contains(line, statusChanged) {
				captures.fillIn(values{"container": container.Name})
				hits = append(hits, hit{subjects: []graph.Ref{pod.Ref}, values: captures, message: line, evidence: one(func() graph.Evidence {
					return pod.Quote(fragment, container.Path(field, "terminated", "message")...).Noting(container.String() + " of " + pod.String())
				})})
				break
			}
		}
	}
	return hits
}
