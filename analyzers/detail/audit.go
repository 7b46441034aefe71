package detail

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster/auditlog"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// rejectedClient needs one client to stand out, because every cluster has a few rejected requests.
func rejectedClient() detail {
	return detail{checks: []string{"auth/api-token-rejected"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		const minRequests = 20
		clients := auditlog.Clients(pass.Graph, auditlog.Rejected, pass.Window(time.Hour))
		if len(clients) == 0 || clients[0].Requests < minRequests {
			return
		}
		first, total := clients[0], requestsOf(clients)
		if 2*first.Requests > total {
			d.Title = "The API server keeps rejecting the credentials of " + first.Client.Name()
		}
		addSentence(d, fmt.Sprintf("The audit logs show %d recent requests that were rejected: %s.", total, sharesOf(clients)), first.Evidence)
		d.Remedy, d.Commands = "Renew the credentials of "+first.Client.Name()+", or stop that client if it is no longer needed.", nil
	}}
}

func busiestClient() detail {
	return detail{checks: []string{"apiserver/overloaded"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		clients := auditlog.Clients(pass.Graph, auditlog.Served, pass.Window(time.Hour))
		if len(clients) == 0 {
			return
		}
		first, total := clients[0], requestsOf(clients)
		addSentence(d, fmt.Sprintf("The audit logs show %d recent requests: %s.", total, sharesOf(clients)), first.Evidence)
		// Some client is always the busiest, which alone does not make it the cause.
		if 3*first.Requests > total && !strings.Contains(d.Title, " mostly by ") {
			d.Title += fmt.Sprintf(", and %d%% of its requests come from %s", 100*first.Requests/total, first.Client.User)
			d.Remedy = reduceLoad(first.Client.User)
		}
	}}
}

func requestsOf(clients []auditlog.Count) (total int) {
	for _, client := range clients {
		total += client.Requests
	}
	return total
}

func sharesOf(clients []auditlog.Count) string {
	const most = 3
	shares := list.Map(clients[:min(len(clients), most)], func(c auditlog.Count) string {
		c.Client.Impersonated = ""
		return fmt.Sprintf("%d from %s", c.Requests, c.Client.Name())
	})
	if len(clients) > most {
		shares = append(shares, fmt.Sprintf("%d from other clients", requestsOf(clients[most:])))
	}
	return prose.List(shares, len(shares))
}

func removedAPICallers() detail {
	checks := []string{"cluster-version/cvo-admin-ack-required", "monitoring/alert-firing"}
	return detail{checks: checks, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		if !prose.ContainsAny(d.Title+d.Remedy, "APIRemovedInNext", "APIRequestCount") {
			return
		}
		callers := auditlog.Clients(pass.Graph, auditlog.Removed, graph.Window{})
		if len(callers) == 0 {
			return
		}
		calls := list.Map(callers, func(c auditlog.Count) string {
			return fmt.Sprintf("%s (removed in Kubernetes %s) from %s", c.API, c.RemovedIn, c.Client.User)
		})
		addSentence(d, "The audit logs show calls to "+prose.List(list.Distinct(calls), maxNamed)+".", callers[0].Evidence)
	}}
}

// deletedBy applies to every check, because many kinds of finding are about an object that does not exist.
func deletedBy() detail {
	return detail{amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		if len(pass.Documents(graph.AuditLog)) == 0 {
			return
		}
		for _, ref := range slices.Concat(d.DependsOn, d.Subjects) {
			deletion := auditlog.Deletion(pass.Graph, ref)
			if deletion == nil || pass.Get(ref) != nil || !strings.Contains(d.Title+d.Summary+d.Error, ref.Name) {
				continue
			}
			what := ref.String()
			if deletion.Name == "" {
				what = "all " + deletion.Resource + " in its namespace"
			} else if deletion.Name != ref.Name {
				what = "namespace " + deletion.Name
			}
			client := deletion.Client
			addSentence(d, fmt.Sprintf("The audit log shows that %s deleted %s at %s, with %s from %s.",
				client.Name(), what, prose.Time(deletion.Time), client.Program(), client.Source), deletion.Evidence.Noting("The request that deleted it"))
			return
		}
	}}
}
