package workload

import (
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const fixLoggedError = "Correct the error that the container logs before it exits."

func crashLoop(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/crash-loop",
		Title:       "A container is in a crash loop",
		Explanation: "The container exits soon after each start, and the kubelet waits longer before each restart. The end of its log usually shows why.",
		Remedy:      fixLoggedError,
		Severity:    finding.Critical,
		Needs:       needPods(),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(pods, func(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
			d := analyzers.Diagnosis{Title: p.owner.String() + " is in a crash loop", Affects: p.nodesWithoutNetwork(pass.Graph)}
			p.explainExit(pass.Graph, &d)
			if exit, _ := p.container.LastExit(); exit.Reason == "Completed" && !p.container.Init {
				d.Title += " because its container exits without an error"
				d.Remedy = "The container finishes its work, but the pod's restart policy expects it to keep running. " +
					"Run its main process in the foreground, or use a Job for a task that finishes."
			}
			return p.diagnosis(pass, d)
		}),
	}
}

// nodesWithoutNetwork returns the nodes that are not ready because these pods provide their network.
func (p podGroup) nodesWithoutNetwork(g *graph.Graph) []graph.Ref {
	if p.owner.Kind != graph.DaemonSet || !prose.ContainsAny(p.owner.Path(), "ovnkube", "sdn", "multus", "calico", "cilium", "canal", "flannel") {
		return nil
	}
	var nodes []graph.Ref
	for _, problem := range p.all {
		if node := g.Get(cluster.NodeOf(problem.pod.Object)); node != nil && strings.Contains(node.Condition("Ready").Message, "NetworkPluginNotReady") {
			nodes = append(nodes, node.Ref)
		}
	}
	return nodes
}

func (p podProblem) restartedWithin(pass *analyzers.Pass, length time.Duration) bool {
	return p.state == restarted && !p.since.IsZero() && isRecent(pass, p.pod, p.since, length)
}

func lacksGlibc(pass *analyzers.Pass, p podProblem) bool {
	return p.state == crashLooping && isGlibcError(p.crashMessage(pass.Graph).Excerpt)
}

func isGlibcError(line string) bool {
	return strings.Contains(line, "version `GLIBC_") && strings.Contains(line, "not found")
}

func glibcMismatch(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/glibc-mismatch",
		Title:       "A binary needs a newer glibc than its image has",
		Explanation: "The binary was built against a newer C library than the one in its image, so the dynamic linker cannot start it.",
		Remedy:      "Use a build of the image whose binary was compiled on the same base image that it runs on.",
		Severity:    finding.Critical,
		Needs:       needPods(),
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(pods, func(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
			d := analyzers.Diagnosis{
				Title:   p.owner.String() + " cannot start because its binary needs a newer glibc",
				Summary: "The dynamic linker does not find the required glibc version in " + p.image() + ".",
			}
			p.explainExit(pass.Graph, &d)
			d.Error = ""
			return p.diagnosis(pass, d)
		}),
	}
}

// restartsOften allows for the restarts of an installation or an update, and for a count that built up over months.
func restartsOften(pass *analyzers.Pass, p podProblem) bool {
	const maxUsualRestarts = 10
	return p.restartedWithin(pass, time.Hour) && int(p.container.RestartCount) > max(maxUsualRestarts, int(p.pod.Age(p.pod.Created())/day))
}

func frequentRestarts(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/frequent-restarts",
		Title:       "A container restarts often",
		Explanation: "The container is running, but it has restarted more than ten times, more than once a day on average, and again within the last hour.",
		Remedy:      fixLoggedError,
		Severity:    finding.Warning,
		Needs:       needPods(),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(pods, func(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
			d := analyzers.Diagnosis{Title: p.owner.String() + " restarts often", PastTitle: p.owner.String() + " restarted often"}
			p.explainExit(pass.Graph, &d)
			return p.diagnosis(pass, d)
		}),
	}
}
