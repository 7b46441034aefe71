package logs

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
)

// othersFindings says what the other checks have already reported.
type othersFindings struct {
	*analyzers.Pass
	classes map[*failure.Class]bool
}

// explain reports whether an error adds no cause to the other findings: they quote its class, or it is what any outage leads to.
func (o *othersFindings) explain(f failure.Failure) bool {
	if len(o.Unhealthy) == 0 {
		return false
	}
	if f.Class == nil || followsOutage(f) {
		return true
	}
	if o.classes == nil {
		o.classes = map[*failure.Class]bool{}
		for _, messages := range o.Errors {
			for _, message := range messages {
				o.classes[failure.Read(o.Graph, message).Class] = true
			}
		}
	}
	return o.classes[f.Class]
}

// knowCauseOf reports whether a finding about an object, or about its workload, quotes an error that names a cause.
func (o *othersFindings) knowCauseOf(ref graph.Ref) bool {
	return slices.ContainsFunc(slices.Concat(o.Errors[ref], o.Errors[cluster.StableOwner(o.Graph, ref)]), func(message string) bool {
		f := failure.Read(o.Graph, message, ref)
		return f.Class != nil && !followsOutage(f)
	})
}
