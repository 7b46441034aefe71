package cause

import (
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
)

// componentLinker holds the findings that can be causes according to the component table.
type componentLinker struct {
	// causes holds the best few reports of each component that can explain others, with the lowest component first.
	causes []*report
	onNode map[string]shortlist
	outage map[*report]bool
	// onset is the earliest time in each tree.
	onset map[*report]time.Time
}

// linkComponents puts each finding that has no cause under the lowest broken component that explains it.
func linkComponents(g *graph.Graph, reports []*report) {
	l := componentLinker{onNode: map[string]shortlist{}, outage: map[*report]bool{}, onset: map[*report]time.Time{}}
	byComponent := make([]shortlist, len(components()))
	for _, r := range slices.SortedFunc(slices.Values(reports), compareAsCauses) {
		l.onset[r.root()] = graph.Earliest(l.onset[r.root()], r.Since)
		if r.component == nil || !r.canExplain() {
			continue
		}
		l.outage[r] = r.showsOutage(g)
		byComponent[r.component.level] = byComponent[r.component.level].with(r)
		if r.component.PerNode {
			for _, node := range r.nodes {
				l.onNode[node] = l.onNode[node].with(r)
			}
		}
	}
	l.causes = slices.Concat(byComponent...)
	for _, r := range reports {
		if r.cause == nil && r.Check.Role != analyzers.Risk && !r.Recovered {
			l.link(r)
		}
	}
}

func (l componentLinker) link(symptom *report) {
	var local []*report
	if len(symptom.nodes) == 1 {
		local = l.onNode[symptom.nodes[0]]
	}
	for _, cause := range slices.Concat(local, l.causes) {
		if !cause.descendsFrom(symptom) && l.onsetsAgree(cause, symptom) && l.explains(cause, symptom, slices.Contains(local, cause)) {
			symptom.cause, symptom.via = cause, finding.ByComponent
			return
		}
	}
}

func (l componentLinker) onsetsAgree(cause, symptom *report) bool {
	// Events expire and logs are read within a window, so a problem that only they show may be older than it looks.
	if !cause.LastSeen.IsZero() && symptom.Failure.Is(cause.component.Errors...) {
		return true
	}
	onset := l.onset[cause.root()]
	return symptom.Since.IsZero() || onset.IsZero() || !symptom.Since.Before(onset.Add(-onsetSlack))
}

func (l componentLinker) explains(cause, symptom *report, sameNode bool) bool {
	lower, upper := cause.component, symptom.component
	if lower.PerNode && !sameNode && !l.outage[cause] && lower != upper {
		return false
	}
	// An error that names its cause agrees only with a component whose failure gives that error.
	if err := symptom.Failure; err.Class != nil && !symptom.callsItself() {
		agrees := err.Is(lower.Errors...) && (len(lower.Places) == 0 || slices.Contains(lower.Places, err.Target.Place))
		if lower.Name == nodesComponent {
			agrees = agrees && (sameNode && err.Target.Place == "" || !sameNode && slices.Contains(placesInCluster(), err.Target.Place))
		}
		if agrees && (lower != upper || !symptom.Check.Role.IsSpecific()) && !cause.contradicts(symptom) {
			return l.outage[cause] || sameNode || cause.Check.Role.IsSpecific() && !lower.PerNode
		}
		return false
	}
	switch {
	case symptom.Check.Role.IsSpecific() && (!l.outage[cause] || !symptom.cannotBeScheduled()):
		return false
	case sameNode && symptom.Subjects[0].Kind != graph.Node:
		return cause.Check.Role.IsSpecific() || lower.Name == networkComponent && upper != lower
	case upper == nil:
		return false
	case lower == upper:
		return !lower.Unrelated && !lower.PerNode && cause.Check.Role.IsSpecific() && !cause.onOtherNodes(symptom)
	}
	return l.outage[cause] && (upper.below[lower.Name] || lower.Name == nodesComponent && upper.below[workersComponent])
}

func placesInCluster() []failure.Place {
	return []failure.Place{failure.Ingress, failure.Service, failure.Pod}
}

func (r *report) cannotBeScheduled() bool {
	return Patterns{"workload/pod-unschedulable-placement", "ingress/router-unschedulable"}.Match(r.Check.ID)
}
