package engine

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mgtriage/cluster"
	"mgtriage/cluster/auditlog"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

// namedUsers returns the users that the findings and the readiness gates name.
// In a sentence, nothing shows that a word is a user's name, so anonymizing needs this list.
func namedUsers(g *graph.Graph, result finding.Cluster) []string {
	users := auditlog.Users(g)
	if level, found := cluster.BusiestPriorityLevel(g); found {
		flow, _ := level.MainFlow(g)
		users = append(users, flow.Client)
	}
	sentences := list.Map(result.Findings, func(f finding.Finding) string { return f.Title + "\n" + f.Summary })
	if result.Readiness != nil {
		users = append(users, apiCallers(g)...)
		sentences = append(sentences, list.Map(result.Readiness.Gates, func(gate finding.Gate) string { return gate.Detail })...)
	}
	slices.Sort(users)
	text := strings.Join(sentences, "\n")
	return slices.DeleteFunc(slices.Compact(users), func(user string) bool {
		return user == "" || strings.HasPrefix(user, "system:") || !strings.Contains(text, user)
	})
}

// apiCallers returns the users of the APIs that a later release removes.
func apiCallers(g *graph.Graph) (users []string) {
	for _, api := range g.List(graph.APIRequestCount) {
		if api.Text("status", "removedInRelease") != "" {
			status, _ := api.JSON("status")
			users = append(users, list.Map(gjson.GetBytes(status, "@dig:username").Array(), gjson.Result.String)...)
		}
	}
	return users
}
