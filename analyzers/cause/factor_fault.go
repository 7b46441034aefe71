package cause

import (
	"cmp"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func sharedNodeFault() factor {
	return factor{
		check: analyzers.Analyzer{
			ID:          "common/node-fault",
			Title:       "Several nodes have the same problem",
			Explanation: "One check reports several nodes with the same message, so the cause is something that these nodes share.",
			Remedy:      "Look for what the nodes share, such as their configuration, their network or their hypervisor.",
			Severity:    finding.Warning,
			Needs:       []analyzers.Need{analyzers.Kind(graph.Node).IfPresent()},
		},
		key: sameFaultOf(graph.Node),
		describe: func(_ *graph.Graph, _ string, members []*report) (analyzers.Diagnosis, bool) {
			nodes := nodesOfAll(members)
			more := len(nodes) - len(members[0].nodes)
			return members[0].sharedWith(prose.Count(more, "more node")+prose.Choose(more, " has", " have"),
				"The nodes "+prose.List(nodes, maxNodesNamed)+" all report this"), more > 0 && beganTogether(members)
		},
	}
}

func sharedMachineFault() factor {
	return factor{
		check: analyzers.Analyzer{
			ID:          "common/machine-fault",
			Title:       "The Machines of several sets have the same problem",
			Explanation: "One check reports Machines of several MachineSets with the same message, so the cause is something that they share.",
			Remedy:      "Look for what the Machines share, such as their account, their network or their boot image.",
			Severity:    finding.Warning,
			Needs:       []analyzers.Need{analyzers.Kind(graph.Machine).IfPresent()},
		},
		key: sameFaultOf(graph.Machine),
		describe: func(_ *graph.Graph, _ string, members []*report) (analyzers.Diagnosis, bool) {
			return members[0].sharedWith("further Machines have", "The same holds for "+firstSubjects(members[1:])), beganTogether(members)
		},
	}
}

// sameFaultOf returns a key that is equal where one check reports objects of a kind with the same message, apart from their names.
func sameFaultOf(kind graph.Kind) func(*graph.Graph, *report) string {
	return func(_ *graph.Graph, r *report) string {
		if r.Subjects[0].Kind != kind || len(r.Evidence) == 0 {
			return ""
		}
		ending := cmp.Or(r.Failure.Ending, failure.Classify(r.Evidence[0].Excerpt).Ending)
		return r.Check.ID + " " + strings.ReplaceAll(ending, r.Subjects[0].Name, "")
	}
}

// sharedWith repeats a finding as one that other objects have too.
func (r *report) sharedWith(others, proof string) analyzers.Diagnosis {
	return analyzers.Diagnosis{
		Title: r.Title + ", and " + others + " the same problem", Summary: r.Summary + " " + proof + ", so look for a cause that they share.",
		Remedy: r.Remedy, Commands: r.Commands, Actions: r.Actions, References: r.References, Suspected: r.Suspected, Error: r.Error,
	}
}
