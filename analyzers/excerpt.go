package analyzers

import (
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

// runOnExcerpts gives a check that has found nothing a further look at the pasted text.
func (p *Pass) runOnExcerpts() {
	if p.check.RunOnExcerpts == nil || len(p.diagnoses) > 0 || len(p.Documents(graph.Excerpt)) == 0 {
		return
	}
	p.check.RunOnExcerpts(p)
	if len(p.diagnoses) > 0 {
		p.notChecked = nil
	}
}

// unnamedObject matches the mention of an object whose name the text does not give.
var unnamedObject = lazy.Regexp(`(\b[A-Z]\w+|\bnode|\bpod) (\S+/)?` + graph.UnknownName)

// suspectIfOnlyPasted makes a report suspected if all of its evidence is a pasted message or log, and gives it a command that gets proof.
func (r *Report) suspectIfOnlyPasted(g *graph.Graph) {
	if len(r.Evidence) == 0 || slices.ContainsFunc(r.Evidence, func(e graph.Evidence) bool { return !g.InExcerpt(e) }) {
		return
	}
	r.Suspected, r.Summary = true, r.Summary+" This finding rests only on a pasted message, which does not show whether the problem still exists."
	for _, text := range []*string{&r.Title, &r.Summary} {
		*text = unnamedObject().ReplaceAllStringFunc(*text, func(mention string) string {
			kind, _, _ := strings.Cut(mention, " ")
			return "a " + strings.ToLower(kind)
		})
		*text = strings.ReplaceAll(strings.ToUpper((*text)[:1])+(*text)[1:], ". a ", ". A ")
	}
	if len(r.Subjects) > 0 && r.Subjects[0].Name == graph.UnknownName {
		r.Confirm = cluster.Client(g) + " describe " + cluster.Resource(r.Subjects[0].Kind)
	}
	r.Subjects = list.Filter(r.Subjects, func(ref graph.Ref) bool { return ref.Name != graph.UnknownName })
	if r.Confirm == "" && len(r.Subjects) == 0 {
		r.Confirm = cluster.Client(g) + " get events -A --field-selector type=Warning"
	}
}
