package auditlog

import (
	"cmp"
	"slices"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

type summaryKey struct{}

// merged joins the summaries of all of a cluster's audit logs.
func merged(g *graph.Graph) Summary {
	return graph.Memo(g, summaryKey{}, func() (all Summary) {
		for _, document := range g.Documents(graph.AuditLog) {
			summary, _ := graph.Decode[Summary](document)
			for _, count := range summary.Counts {
				count.Evidence.File = document.File.Path
			}
			for _, change := range summary.Changes {
				change.Evidence.File = document.File.Path
			}
			all.Counts, all.Changes = append(all.Counts, summary.Counts...), append(all.Changes, summary.Changes...)
		}
		return all
	})
}

// Clients adds up the requests of each client, and of each API for the topic Removed, in the periods that overlap
// the window. The busiest client comes first.
func Clients(g *graph.Graph, topic Topic, window graph.Window) []Count {
	counts := list.Filter(merged(g).Counts, func(c *Count) bool {
		return c.Topic == topic && c.Start.Add(period).After(window.From) && (window.To.IsZero() || !c.Start.After(window.To))
	})
	byClient := list.GroupBy(counts, func(c *Count) [3]string {
		if topic == Removed {
			return [3]string{c.Client.User, c.Client.Program(), c.API}
		}
		return [3]string{cmp.Or(c.Client.User, c.Client.Name())}
	})
	totals := list.Map(byClient, func(periods []*Count) Count {
		total := *slices.MaxFunc(periods, func(a, b *Count) int { return a.Start.Compare(b.Start) })
		total.Requests = 0
		for _, count := range periods {
			total.Requests += count.Requests
		}
		return total
	})
	slices.SortStableFunc(totals, func(a, b Count) int { return b.Requests - a.Requests })
	return totals
}

// Users returns everybody who made a request or was impersonated in one. A name can be empty or repeated.
func Users(g *graph.Graph) (users []string) {
	for _, count := range merged(g).Counts {
		users = append(users, count.Client.User, count.Client.Impersonated)
	}
	for _, change := range merged(g).Changes {
		users = append(users, change.Client.User, change.Client.Impersonated)
	}
	return users
}

type changesKey struct{}

// Deletion returns the request that deleted an object or its namespace, or nil if there is none or the object was created again.
func Deletion(g *graph.Graph, ref graph.Ref) *Change {
	latest := graph.Memo(g, changesKey{}, func() map[[3]string]*Change {
		latest := map[[3]string]*Change{}
		for _, change := range merged(g).Changes {
			if key := [3]string{change.Resource, change.Namespace, change.Name}; change.Time.After(latest[key].when()) {
				latest[key] = change
			}
		}
		return latest
	})
	resource := Object{Resource: ref.Kind.Plural(), Group: ref.Kind.Group()}.QualifiedResource()
	own, all := latest[[3]string{resource, ref.Namespace, ref.Name}], latest[[3]string{resource, ref.Namespace, ""}]
	// A controller empties a deleted namespace, but whoever deleted the namespace is the answer.
	if namespace := latest[[3]string{"namespaces", "", ref.Namespace}]; namespace != nil && namespace.Deleted && namespace.Time.After(own.when()) {
		return namespace
	}
	// An object that was deleted by name was already gone when the rest followed.
	if own != nil && (own.Deleted || own.Time.After(all.when())) {
		all = own
	}
	if all == nil || !all.Deleted {
		return nil
	}
	return all
}

func (c *Change) when() time.Time {
	if c == nil {
		return time.Time{}
	}
	return c.Time
}
