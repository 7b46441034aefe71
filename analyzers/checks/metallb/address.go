package metallb

import (
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

// refusalWindow is long, because the controller tries again only when a pool or a Service changes.
const refusalWindow = 6 * time.Hour

func serviceWithoutAddress() analyzers.Analyzer {
	failures := &graph.LogPattern{
		Scopes:   []graph.LogScope{{Namespace: "*metallb*", Container: "controller"}},
		Literals: []string{"IP allocation failed"},
	}
	return analyzers.Analyzer{
		ID:          "metallb/service-without-address",
		Title:       "MetalLB gives a LoadBalancer Service no address",
		Explanation: "The external IP address of the Service stays pending, so it cannot be reached from outside the cluster.",
		Remedy:      "Read the events of the Service and the log of MetalLB's controller.",
		Severity:    finding.Critical,
		Needs: []analyzers.Need{
			analyzers.AnyOf(analyzers.Kind(poolKind), analyzers.Log(failures), analyzers.Kind(graph.Event), analyzers.Kind(graph.Service)).IfPresent(),
		},
		Reads: []graph.Kind{graph.Deployment, graph.Namespace},
		Run: func(pass *analyzers.Pass) {
			if cluster.IsPublicCloud(cluster.Platform(pass.Graph)) && !pass.Collected(poolKind) {
				return
			}
			a := newAllocator(pass.Graph)
			found := slices.Concat(a.pendingServices(), a.refusedInEvents(pass))
			if len(found) == 0 && !pass.Complete(graph.Service, "") {
				found = a.refusedInLog(pass.Window(refusalWindow).Tally(pass.Matches(failures)...))
			}
			for _, d := range found {
				pass.Report(d)
			}
		},
	}
}

func refusalEvents(g *graph.Graph) cluster.EventQuery {
	return cluster.Events(g).Reason("AllocationFailed", "LoadBalancerFailed")
}

func (a allocator) pendingServices() (found []analyzers.Diagnosis) {
	for _, service := range loadBalancers(a.g) {
		if len(ingressOf(service)) > 0 || !settled(service) || !service.Deleted().IsZero() {
			continue
		}
		r, evidence := a.evaluate(service), []graph.Evidence{service.Evidence("status", "loadBalancer").Noting(service.String() + " has no address")}
		if event, exists := refusalEvents(a.g).About(service.Ref).Newest(); exists {
			evidence = append(evidence, event.MessageEvidence(""))
			if r.Name == "" {
				r = a.read(event.Message())
			}
		}
		// On a cloud, the provider's controller can be the one that has to act.
		if len(evidence) == 1 && cluster.IsPublicCloud(cluster.Platform(a.g)) {
			continue
		}
		if r.Name != "" {
			found = append(found, r.describe(service.Ref, evidence))
		}
	}
	return found
}

// refusedInEvents is for the Services that were not collected.
func (a allocator) refusedInEvents(pass *analyzers.Pass) (found []analyzers.Diagnosis) {
	for _, events := range list.GroupBy(refusalEvents(a.g).In(pass.Window(time.Hour)).NewestFirst(), cluster.Event.About) {
		event := events[0]
		_, presence := a.g.Lookup(event.About())
		assigned, _ := cluster.Events(a.g).Reason("IPAllocated").About(event.About()).Newest()
		if presence != graph.NotCollected || assigned.Object != nil && assigned.Last().After(event.Last()) {
			continue
		}
		if r := a.read(event.Message()); r.Name != "" {
			found = append(found, r.describe(event.About(), []graph.Evidence{event.MessageEvidence("")}))
		}
	}
	return found
}

// refusedInLog is for a default must-gather, which has none of the applications' Services. The log does not name the Service.
func (a allocator) refusedInLog(tally graph.Tally) []analyzers.Diagnosis {
	r := a.read(tally.Latest.Text)
	if r.Name == "" {
		return nil
	}
	d := r.describe(tally.Latest.Log.PodRef(), []graph.Evidence{tally.Latest.Evidence()})
	d.Key, d.Title = r.Name, "MetalLB gives a Service no address because "+r.Cause
	d.Summary += " The controller's log does not name the Service, or show whether it has been corrected since."
	d.Severity, d.Suspected, d.Confirm = finding.Warning, true, "oc get services -A --field-selector spec.type=LoadBalancer"
	d.Subjects = append(list.Map(r.pools, func(p pool) graph.Ref { return p.Ref }), d.Subjects[0])
	return []analyzers.Diagnosis{d}
}

func (r refusal) describe(service graph.Ref, evidence []graph.Evidence) analyzers.Diagnosis {
	d := analyzers.Diagnosis{
		Title:   service.String() + " gets no address from MetalLB because " + r.Cause,
		Summary: "Its external IP address stays pending, so it cannot be reached from outside the cluster.",
		Remedy:  r.Remedy, Subjects: []graph.Ref{service}, Affects: routedBy(service), Evidence: evidence,
	}
	if len(r.pools) > 0 {
		d.Summary += " The " + prose.Choose(len(r.pools), "pool is ", "pools are ") + prose.List(list.Map(r.pools, pool.describe), maxNamed) + "."
		d.Commands = []string{shell.Command("oc get ipaddresspools -n %s", r.pools[0].Namespace)}
	}
	for _, p := range r.pools {
		d.Subjects, d.Evidence = append(d.Subjects, p.Ref), append(d.Evidence, p.Evidence("spec").Noting(p.String()))
	}
	return d
}
