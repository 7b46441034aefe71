package ingress

import (
	"bytes"
	"path"
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/shell"
)

const readLog = "Look in the router's log for errors in connecting to the API server or in writing the configuration."

func routerConfigStale() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "ingress/router-config-stale",
		Title: "A router's configuration is out of date",
		Explanation: "One router lacks a pod that has long been ready, and that another router of the same IngressController sends requests to. " +
			"Requests then fail or succeed depending on the router that receives them.",
		Remedy:   readLog,
		Severity: finding.Warning,
		Needs:    []analyzers.Need{analyzers.Document(graph.HAProxyConfig).IfPresent()},
		Role:     analyzers.Hint,
		Reads:    []graph.Kind{graph.Pod},
		Run: func(pass *analyzers.Pass) {
			// The routers of one ReplicaSet have the same settings, which those of a rollout do not.
			siblings := func(config *graph.Document) string {
				return path.Dir(path.Dir(config.File.Path)) + "/" + hashOf(pass.Get(config.About))
			}
			for _, configs := range list.GroupBy(pass.Documents(graph.HAProxyConfig), siblings) {
				if slices.ContainsFunc(configs[1:], func(other *graph.Document) bool { return !bytes.Equal(other.Raw(), configs[0].Raw()) }) {
					reportStaleRouters(pass, configs)
				}
			}
		},
	}
}

func hashOf(pod *graph.Object) string {
	if pod == nil {
		return ""
	}
	return pod.Label("pod-template-hash")
}

func longReady(pod *graph.Object) bool {
	const grace = 10 * time.Minute
	return pod != nil && pod.Deleted().IsZero() && cluster.AsPod(pod).Ready() == cluster.Yes &&
		cluster.Elapsed(pod, pod.Condition("Ready").Since(), grace) == cluster.Yes
}

func reportStaleRouters(pass *analyzers.Pass, configs []*graph.Document) {
	lines := list.Map(configs, cluster.HAProxyLines)
	servers := list.Filter(slices.Concat(lines...), func(line cluster.HAProxyLine) bool { return line.Pod.Name != "" })
	for i, config := range configs {
		// A copy that was cut short lacks its last backends, and perhaps the servers of the last one that it has.
		has := map[[2]graph.Ref]bool{}
		for _, line := range lines[i] {
			has[[2]graph.Ref{line.Route, line.Pod}] = true
		}
		last := lines[i][len(lines[i])-1].Route
		at := slices.IndexFunc(servers, func(server cluster.HAProxyLine) bool {
			return !has[[2]graph.Ref{server.Route, server.Pod}] && has[[2]graph.Ref{server.Route}] && server.Route != last && longReady(pass.Get(server.Pod))
		})
		if at < 0 || !longReady(pass.Get(config.About)) {
			continue
		}
		pass.Report(analyzers.Diagnosis{
			Title: "The configuration of router " + config.About.Name + " is out of date",
			Summary: "It does not send the requests for " + servers[at].Route.String() + " to " + servers[at].Pod.String() +
				", which has long been ready. Another router of the same IngressController does.",
			Remedy:   readLog,
			Commands: []string{shell.Command("oc logs -n %s %s -c router --tail=50", config.About.Namespace, config.About.Name)},
			Actions: []analyzers.Action{{
				Text:  "If the router does not catch up, delete its pod. That closes the connections that go through it.",
				Risks: analyzers.RestartsPod | analyzers.ChangesPlatform,
			}},
			Subjects: []graph.Ref{config.About},
			Evidence: []graph.Evidence{servers[at].Noting("The configuration of " + config.About.Name + " lacks this line")},
		})
	}
}
