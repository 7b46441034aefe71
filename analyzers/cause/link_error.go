package cause

import (
	"cmp"
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/order"
)

// linkBySharedMessage joins the findings without a cause that describe one problem: those that rest on the very
// same message, and those about one component whose errors name the same cause.
func linkBySharedMessage(reports []*report) {
	joinBy(reports, func(r *report) graph.Evidence { return r.Evidence[0].Noting("") })
	type componentError struct {
		component *component
		cause     string
	}
	named := list.Filter(reports, func(r *report) bool {
		return r.component != nil && !r.component.Unrelated && r.Error != "" && r.errorKey() == ""
	})
	joinBy(named, func(r *report) componentError { return componentError{r.component, r.Failure.Advice().Cause} })
}

// joinBy makes the finding that says most the cause of the others that have the same key.
func joinBy[K comparable](reports []*report, key func(*report) K) {
	roots := list.Filter(reports, func(r *report) bool {
		return r.cause == nil && r.canExplain() && len(r.Evidence) > 0 && len(r.Subjects) > 0 && r.Failure.Class != nil
	})
	for _, same := range list.GroupBy(roots, key) {
		slices.SortFunc(same, func(a, b *report) int {
			return cmp.Or(
				order.TrueFirst(a.isProvenBug(), b.isProvenBug()),
				order.TrueFirst(a.Check.Role == analyzers.Fault, b.Check.Role == analyzers.Fault),
				order.FalseFirst(a.relays(), b.relays()),
				// A condition is a better account of a problem than a line of a log.
				order.TrueFirst(a.LastSeen.IsZero(), b.LastSeen.IsZero()),
				compareAsCauses(a, b))
		})
		for _, r := range same[1:] {
			if r.Check != same[0].Check {
				r.cause, r.via = same[0], finding.SameObject
			}
		}
	}
}

// relays reports whether a finding is about the object that reports an error, and not about the one that the error concerns.
func (r *report) relays() bool {
	kind := r.Subjects[0].Kind
	return kind == graph.ClusterOperator || kind == graph.ClusterVersion || kind == graph.Pod
}

// linkBySharedError puts the symptoms that have no cause under a specific fault that quotes the same error.
// That fault says more than a finding about the error would.
func linkBySharedError(reports []*report) {
	faults := map[string]*report{}
	for _, r := range slices.SortedFunc(slices.Values(reports), compareAsCauses) {
		if key := r.errorKey(); key != "" && faults[key] == nil && r.Check.Role == analyzers.Fault && r.canExplain() {
			faults[key] = r
		}
	}
	for _, r := range reports {
		if fault := faults[r.errorKey()]; fault != nil && r.cause == nil && !r.Check.Role.IsSpecific() && !fault.descendsFrom(r) {
			r.cause, r.via = fault, finding.CommonFactor
		}
	}
}

// adoptErrors words a failed probe that gives no error by the error of a client that it explains. Both send the same kind of request.
func adoptErrors(reports []*report) {
	for _, client := range reports {
		probe, f := client.probeAbove(), client.Failure
		if probe == nil || probe.Failure.Class != nil || f.Class == nil || len(client.Subjects) == 0 {
			continue
		}
		// A server error is about one backend, and says nothing about the path that the two share.
		if slices.Contains(probe.component.Places, f.Target.Place) && !f.Is("server-error") || f.Class.About == failure.AboutNameServer {
			probe.Title, probe.Error, probe.Failure = probe.Title+" because "+f.Advice().Cause, client.Error, f
			probe.Summary += " The check does not report its error, so this is the one that " + client.Subjects[0].String() + " gets on the same path."
			probe.Evidence = slices.Concat(probe.Evidence, client.Evidence[:min(1, len(client.Evidence))])
			probe.Advise(f)
		}
	}
}

// probeAbove returns the probe among a report's causes, or nil.
func (r *report) probeAbove() *report {
	cause := r.cause
	for cause != nil && (cause.component == nil || !cause.component.Probes.Match(cause.Check.ID)) {
		cause = cause.cause
	}
	return cause
}
