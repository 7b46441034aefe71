package cause

import (
	"slices"

	"mgtriage/finding"
)

// linkByEgress explains the findings that only say that a host outside the cluster cannot be
// reached, if another finding shows a fault that stands between the cluster and every such host.
func linkByEgress(reports []*report) {
	at := slices.IndexFunc(reports, func(r *report) bool { return r.canExplain() && r.Failure.Class != nil && r.Failure.Class.BlocksEgress })
	if at < 0 {
		return
	}
	cause := reports[at].root()
	for _, r := range reports {
		needsEgress := r.component != nil && r.component.Name == egressComponent
		if needsEgress && r.cause == nil && r != cause && r.Failure.Class == nil && !r.Recovered && r.Severity != finding.Info && !r.beganBefore(cause) {
			r.cause, r.via = cause, finding.ByComponent
		}
	}
}
