package cause

import (
	"cmp"
	"slices"
	"time"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/order"
)

// longstanding is the age from which a problem that takes nothing out of service is unlikely to be what the case is about.
const longstanding = 24 * time.Hour

// weight is what a finding amounts to together with everything that it explains.
type weight struct {
	focus relevance
	worst int
	// scope is the widest among the findings.
	scope scope
	// outage is set if something is down or blocked.
	outage bool
	// urgent is set unless the problem is longstanding and takes nothing out of service.
	urgent bool
	// older is set if the problem began well before the newest problem of the platform that has symptoms.
	older bool
	// explained counts the findings that are more than context.
	explained int
}

// scope says whose problem a finding is.
type scope int

const (
	application scope = iota
	addOn
	platform
)

// tier is the severity of a tree, adjusted for how likely it is to be what the case is about.
type tier int

const (
	contextTier tier = iota
	// warningTier also holds a longstanding critical problem that takes nothing out of service.
	warningTier
	// loneWorkloadTier holds one failing workload outside the platform, which most large clusters have at any time,
	// and any other problem outside the platform that is clearly older than a problem of the platform.
	loneWorkloadTier
	// platformFaultTier holds a recent warning about the platform that has symptoms, or one that says why a layered product fails.
	platformFaultTier
	criticalTier
)

func (w weight) tier(r *report) tier {
	switch critical := w.worst == finding.Critical.Rank(); {
	case w.worst < finding.Warning.Rank():
		return contextTier
	case !w.urgent || r.Recovered:
		return warningTier
	case critical && w.scope != platform && w.older:
		return loneWorkloadTier
	case critical && w.scope != platform && r.Check.Area() == "workload" && w.explained <= 2:
		if r.product != nil {
			return platformFaultTier
		}
		return loneWorkloadTier
	case critical:
		return criticalTier
	case w.scope == platform && w.explained > 1 && (r.canExplain() || r.isBug()),
		r.product != nil && !w.older && r.canExplain() && (r.NamesCause() || r.Error != ""):
		return platformFaultTier
	}
	return warningTier
}

// rank orders findings by the weight of their trees, with each cause directly before its symptoms.
func rank(g *graph.Graph, reports []*report, focus []Focus) []*report {
	weights := weightsOf(g, reports, focusOn(g, focus))
	slices.SortFunc(reports, func(a, b *report) int {
		wa, wb := weights[a], weights[b]
		return cmp.Or(
			cmp.Compare(wb.focus, wa.focus),
			cmp.Compare(wb.tier(b), wa.tier(a)),
			order.FalseFirst(a.Recovered, b.Recovered),
			order.TrueFirst(a.stallsPhase, b.stallsPhase),
			cmp.Compare(wb.scope, wa.scope),
			order.TrueFirst(wa.outage, wb.outage),
			order.TrueFirst(wa.urgent, wb.urgent),
			cmp.Compare(wb.worst, wa.worst),
			cmp.Compare(wb.explained, wa.explained),
			cmp.Compare(b.Severity.Rank(), a.Severity.Rank()),
			order.FalseFirst(a.Suspected, b.Suspected),
			order.TrueFirst(a.isBug(), b.isBug()),
			order.TrueFirst(a.Check.Role.BreaksSomething(), b.Check.Role.BreaksSomething()),
			order.TrueFirst(a.Check.Role.IsSpecific(), b.Check.Role.IsSpecific()),
			cmp.Compare(len(b.Subjects), len(a.Subjects)),
			cmp.Compare(a.Check.ID, b.Check.ID),
			cmp.Compare(a.Key, b.Key))
	})
	symptoms := map[*report][]*report{}
	for _, r := range reports {
		if !r.isLastResort() || !r.hasSpecificCause() {
			symptoms[r.cause] = append(symptoms[r.cause], r)
		}
	}
	var ranked []*report
	var visit func(cause *report)
	visit = func(cause *report) {
		for _, r := range symptoms[cause] {
			ranked = append(ranked, r)
			visit(r)
		}
	}
	visit(nil)
	return ranked
}

func weightsOf(g *graph.Graph, reports []*report, focus focused) map[*report]weight {
	weights := make(map[*report]weight, len(reports))
	for _, r := range reports {
		relevance, scope, outage := focus.relevanceOf(r), r.scope(), r.isOutage(g)
		for cause := r; cause != nil; cause = cause.cause {
			w := weights[cause]
			w.focus, w.worst = max(w.focus, relevance), max(w.worst, r.Severity.Rank())
			w.outage = w.outage || outage
			// A known bug ranks at least as high as its symptoms would, however long it went without any.
			w.urgent = w.urgent || outage || cause.isRecent(g) || cause.isBug() && r.isRecent(g)
			if r.Severity != finding.Info || r == cause {
				w.scope = max(w.scope, scope)
			}
			if r.Severity != finding.Info {
				w.explained++
			}
			weights[cause] = w
		}
	}
	markOlder(weights)
	return weights
}

func (r *report) isRecent(g *graph.Graph) bool {
	return r.Since.IsZero() || g.Now().Sub(r.Since) < longstanding
}

func markOlder(weights map[*report]weight) {
	var newest time.Time
	for r, w := range weights {
		if r.cause == nil && w.tier(r) >= platformFaultTier && w.scope == platform && r.Since.After(newest) {
			newest = r.Since
		}
	}
	for r, w := range weights {
		w.older = r.cause == nil && !r.isBug() && !r.Since.IsZero() && newest.Sub(r.Since) > 2*onsetSlack
		weights[r] = w
	}
}

// isOutage reports whether a finding shows that something is down or blocked. An operator that is degraded but available is neither.
func (r *report) isOutage(g *graph.Graph) bool {
	if r.Severity != finding.Critical || len(r.Subjects) == 0 || r.Check.Role.IsSpecific() {
		return r.Severity == finding.Critical
	}
	if operator := g.Get(r.Subjects[0]); operator != nil && operator.Kind == graph.ClusterOperator {
		return cluster.AsOperator(operator).Unavailable()
	}
	return r.scope() == platform
}

func (r *report) hasSpecificCause() bool {
	return r.cause != nil && (r.cause.Check.Role.IsSpecific() || r.cause.hasSpecificCause())
}

func (r *report) scope() scope {
	switch {
	case r.component != nil, r.isProvenBug() && r.Check.Bug.Operator == "":
		return platform
	case r.product != nil:
		return addOn
	case len(r.Subjects) == 0 || r.Subjects[0].Namespace == "":
		return platform
	}
	subject := r.Subjects[0]
	ordinary := cluster.IsWorkload(subject.Kind) ||
		slices.Contains([]graph.Kind{graph.Pod, graph.PVC, graph.PDB, graph.HorizontalPodAutoscaler, graph.Service, graph.Route}, subject.Kind)
	if ordinary && !cluster.IsPlatformNamespace(subject.Namespace) {
		return application
	}
	return addOn
}
