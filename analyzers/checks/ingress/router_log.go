package ingress

import (
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

func skippedRoutePattern() *graph.LogPattern {
	routeField := lazy.Regexp(`\broute"?[=:] ?"([a-z0-9-]+/[a-z0-9.-]+)"`)
	return &graph.LogPattern{
		Scopes:   []graph.LogScope{{Namespace: cluster.RouterNamespace, Container: "router"}},
		Literals: []string{"skipping route due to invalid configuration", "does not support CA-signed certs using SHA1"},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			if named := routeField().FindSubmatch(line); named != nil {
				return graph.LogDetail{Key: string(named[1])}, true
			}
			return graph.LogDetail{}, false
		},
	}
}

// reportSkippedRoutes reports the invalid Routes that only the routers' logs name, because a must-gather has no Routes of user namespaces.
func reportSkippedRoutes(pass *analyzers.Pass, skipped *graph.LogPattern) {
	for _, matches := range list.GroupBy(pass.Matches(skipped), func(match *graph.LogMatch) string { return match.Key }) {
		namespace, name, named := strings.Cut(matches[0].Key, "/")
		route, tally := graph.Ref{Kind: graph.Route, Namespace: namespace, Name: name}, pass.SettledWindow(time.Hour).Tally(matches...)
		if _, presence := pass.Lookup(route); named && presence == graph.NotCollected && tally.Count > 0 {
			pass.Report(analyzers.Diagnosis{
				Key: namespace, Suspected: true, Since: tally.First, LastSeen: tally.Last,
				Title: route.String() + " is not served because " + invalidTLS, PastTitle: route.String() + " was not served because its TLS settings were invalid",
				Summary:  "A router logged that it skips the Route. The Route is not in the input, so it may have been corrected since.",
				Confirm:  cluster.Command(pass.Graph, "describe", route),
				Subjects: []graph.Ref{route}, Evidence: []graph.Evidence{tally.Latest.Evidence()},
			})
		}
	}
}
