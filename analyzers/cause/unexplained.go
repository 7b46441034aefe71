package cause

import (
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const noKnownCause = " The data does not show a known cause."

// markUnexplained says plainly of each first cause that only shows a symptom that its cause was not found, and gives the best lead.
func markUnexplained(g *graph.Graph, reports []*report) {
	for _, r := range reports {
		if r.followsSuspect = r.cause == nil && r.FollowSuspect(g); r.followsSuspect {
			continue
		}
		if r.cause == nil && r.Error != "" && r.Failure.Class == nil && r.Failure.Ending != "" && !r.Recovered {
			r.Suspected = true
			// Many errors of a product or a provisioner are plain enough to its administrator.
			if r.product != nil || len(r.Subjects) > 0 && r.Subjects[0].Kind == graph.PVC {
				r.Title += ": “" + prose.Clip(r.Failure.Ending, 100) + "”"
			}
			lead := `the end of the error: "` + r.Failure.Ending + `"`
			if strings.Contains(r.Summary, r.Failure.Ending) {
				lead = "that error"
			}
			r.Summary += noKnownCause + " The best lead is " + lead + "."
		}
	}
}

// noteUnknownCause says so if neither the check nor a quoted error tells why the problem exists.
func (r *report) noteUnknownCause() {
	if !r.NamesCause() && r.Failure.Class == nil && !r.followsSuspect && !strings.Contains(r.Summary, noKnownCause) {
		r.Summary += noKnownCause
	}
}
