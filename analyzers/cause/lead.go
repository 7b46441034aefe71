package cause

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/lead"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/mask/redact"
)

const (
	// maxInvestigated is the number of first causes that get leads, and maxLeads is how many each gets.
	maxInvestigated, maxLeads = 3, 3
	// maxSymptomsRead bounds the symptoms whose errors help to choose the leads.
	maxSymptomsRead = 10
)

// addLeads says of the first few causes what is different and what changed. The reports are ranked, with each cause before its symptoms.
func addLeads(g *graph.Graph, reports []*report) {
	trees := list.Filter(list.GroupBy(reports, (*report).root), func(tree []*report) bool { return tree[0].canExplain() })
	for _, tree := range trees[:min(len(trees), maxInvestigated)] {
		r := tree[0]
		leads := list.Filter(lead.Find(g, problemOf(tree)), r.benefitsFrom)
		if len(leads) == 0 {
			if r == reports[0] {
				r.noteUnknownCause()
			}
			continue
		}
		// A fact that is merely unusual would only distract from a strong lead.
		if leads[0].Strong() {
			leads = list.Filter(leads, func(l lead.Lead) bool { return l.Fits || l.Recent })
		}
		if leads[0].Fits || leads[0].Strong() && !r.namesFault() {
			r.startWith(g, leads[0])
		}
		r.mentionLeads(leads[:min(len(leads), maxLeads)])
	}
}

func problemOf(tree []*report) lead.Problem {
	r := tree[0]
	problem := lead.Problem{Subjects: r.Subjects, Failure: r.Failure, Messages: []string{r.Title}}
	if r.component != nil {
		problem.Component = r.component.Name
		if !r.component.Unrelated {
			problem.Namespaces = r.component.Namespaces
		}
	}
	for i, member := range tree {
		if r.Since.IsZero() || !member.beganBefore(r) {
			problem.Onset = graph.Earliest(problem.Onset, member.Since)
		}
		// The symptoms of a common factor hold its errors. Other symptoms only have the errors that follow from the problem.
		if i == 0 || i <= maxSymptomsRead && member.via == finding.CommonFactor {
			problem.Messages, problem.Evidence = append(problem.Messages, member.Error), append(problem.Evidence, member.Evidence...)
		}
	}
	return problem
}

// benefitsFrom reports whether a lead adds to a finding. The more the finding knows, the better the lead has to be.
func (r *report) benefitsFrom(l lead.Lead) bool {
	switch {
	case r.alreadyCovers(l), r.isProvenBug():
		return false
	case r.namesFault() && !r.Suspected:
		return l.Strong()
	case r.Failure.Class != nil:
		return l.Fits || l.Recent
	}
	return true
}

// alreadyCovers reports whether a finding is already about the setting or the object of a lead.
func (r *report) alreadyCovers(l lead.Lead) bool {
	text := r.Title + " " + r.Summary
	if l.Field == "" || l.Object.Kind == graph.ConfigMap {
		// A finding names its own workload and node in any case.
		isOwn := cluster.IsWorkload(l.Object.Kind) || l.Object.Kind == graph.Pod || l.Object.Kind == graph.Node
		return r.namesFault() && !isOwn && (l.Field != "" || l.Undo.Text != "") && strings.Contains(text, l.Object.Name)
	}
	if !slices.Contains(r.Subjects, l.Object) {
		return false
	}
	// An IngressController is also the subject of its routers' faults.
	return strings.Contains(text, l.Field) || r.namesFault() && r.Subjects[0] == l.Object && l.Object.Kind != graph.IngressController
}

// namesFault reports whether the finding names what is wrong. A common factor only says where to look.
func (r *report) namesFault() bool { return r.Check.Role.IsSpecific() && !r.isCommonFactor() }

func (r *report) mentionLeads(leads []lead.Lead) {
	r.noteUnknownCause()
	introduction := " Suspected, but not proven: "
	for _, l := range leads {
		r.Summary += introduction + redact.Quotation(l.Text, l.Evidence.Excerpt)
		introduction = " Also suspected: "
		r.Subjects = list.Distinct(append(slices.Clip(r.Subjects), l.Object))
		r.Evidence = append(slices.Clip(r.Evidence), l.Evidence.Noting("This is a suspected cause."))
	}
}

// startWith adds the steps for a strong lead. They come first, unless the finding already names the fault.
func (r *report) startWith(g *graph.Graph, l lead.Lead) {
	command := []string{cluster.Command(g, "describe", l.Object)}
	if r.namesFault() {
		r.Remedy, r.Commands = strings.TrimSpace(r.Remedy+" "+l.Step), slices.Concat(r.Commands, command)
	} else {
		r.Remedy, r.Commands = strings.TrimSpace(l.Step+" "+r.Remedy), slices.Concat(command, r.Commands)
	}
	r.Commands = list.Distinct(r.Commands)
	if l.Undo.Text == "" {
		return
	}
	undo := analyzers.Action{Text: l.Undo.Text}
	undo.Risks |= analyzers.RisksNamed(l.Undo.Risks)
	if undo.Risks.Has(analyzers.RebootsNode) {
		undo.On = l.Undo.Pool
		undo.Text += " The change can reboot the nodes that it applies to, one after the other."
	}
	// The steps for a cause that the error names come before those for one that is only suspected.
	at := 0
	if class := r.Failure.Class; class != nil && !class.Unreachable {
		at = len(r.Actions)
	}
	r.Actions = slices.Insert(slices.Clip(r.Actions), at, undo)
}
