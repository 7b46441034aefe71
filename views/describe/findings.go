package describe

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/mask/redact"
	"mgtriage/views/health"
)

// findingsAbout returns the findings that have one of the objects as a subject.
func (w *writer) findingsAbout(refs ...graph.Ref) []finding.Finding {
	wanted := map[finding.Subject]bool{}
	for _, ref := range refs {
		wanted[cluster.SubjectOf(ref)] = true
	}
	found := list.Filter(w.all, func(f finding.Finding) bool {
		return slices.ContainsFunc(f.Subjects, func(subject finding.Subject) bool { return wanted[subject] })
	})
	if w.masking {
		return redact.Value(found)
	}
	return found
}

// nearbyFindings returns the present faults of the objects around an unhealthy object that has no finding of its own.
// A check reports a problem once, and often on an owner, an operator or a pod.
func (w *writer) nearbyFindings() []finding.Finding {
	if health.In(w.graph, w.object).State != health.Unhealthy || len(w.findingsAbout(w.object.Ref)) > 0 {
		return nil
	}
	refs := list.Map(slices.Concat(Relatives(w.graph, w.object.Ref)...), func(relative Relative) graph.Ref { return relative.Ref })
	if w.object.Kind == graph.IngressController {
		refs = append(refs, cluster.OperatorRef("ingress"), cluster.RouterOf(w.object.Ref))
	}
	return list.Filter(w.findingsAbout(refs...), finding.Finding.IsPresentFault)
}

func (w *writer) findings() {
	heading, found := "Findings", w.findingsAbout(w.object.Ref)
	if len(found) == 0 {
		heading, found = "Findings about related objects", w.nearbyFindings()
	}
	var lines []string
	for _, f := range found {
		severity := strings.ToUpper(string(f.Severity))
		if f.Recovered {
			severity += " (recovered)"
		}
		lines = append(lines, fmt.Sprintf("%s %s: %s", severity, f.ID, f.Title), "  "+f.Summary)
		if cause, found := f.Cause(w.all); found {
			lines = append(lines, fmt.Sprintf("  Caused by %s: %s", cause.ID, cause.Title))
		}
		lines = append(lines, "  Next: "+f.Remedy.Advice)
		for _, caution := range f.Remedy.Cautions {
			lines = append(lines, "  Caution: "+caution)
		}
		for _, command := range f.Remedy.Commands {
			lines = append(lines, "    $ "+command)
		}
	}
	if len(lines) == 0 {
		w.WriteString("\nFindings: <none>\n")
	}
	w.section(heading, strings.Join(lines, "\n"))
}
