package analyzers

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers/finding"
	"mgtriage/graph"
)

// onsetSlack is how much earlier than its cause a symptom may be stamped,
// since a cause is often reported only once it has lasted a while.
const onsetSlack = 15 * time.Minute

// tie is how two findings are related through their objects. A greater one is better proof.
type tie int

const (
	anywhere tie = iota + 1
	sameNamespace
	byEdge
	byName
	byBlame
	sameObject
)

type candidate struct {
	symptom, cause *report
	tie            tie
}

// linker indexes findings by the objects through which they can be a cause.
type linker struct {
	graph       *graph.Graph
	bySubject   map[graph.Ref][]*report
	byAffected  map[graph.Ref][]*report
	byName      map[string][]*report
	byNamespace map[string][]*report
	widespread  []*report
	checks      []*Analyzer
}

// link gives each finding the best-proven cause that is both declared possible and related to it.
// Timing can rule a link out, and never makes one.
func link(g *graph.Graph, reports []*report) {
	l := newLinker(g, reports)
	var candidates []candidate
	for _, symptom := range reports {
		candidates = append(candidates, l.candidates(symptom)...)
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(
			cmp.Compare(b.tie, a.tie),
			compareBool(a.cause.check.Generic, b.cause.check.Generic),
			cmp.Compare(b.cause.Severity.Rank(), a.cause.Severity.Rank()),
			compareBool(a.cause.Suspected, b.cause.Suspected),
			cmp.Compare(len(b.cause.Subjects), len(a.cause.Subjects)),
			cmp.Compare(a.cause.fingerprint, b.cause.fingerprint),
			cmp.Compare(a.symptom.fingerprint, b.symptom.fingerprint))
	})
	for _, c := range candidates {
		if c.symptom.cause == nil && !c.cause.descendsFrom(c.symptom) {
			c.symptom.cause = c.cause
		}
	}
}

func newLinker(g *graph.Graph, reports []*report) *linker {
	l := &linker{
		graph: g, bySubject: map[graph.Ref][]*report{}, byAffected: map[graph.Ref][]*report{},
		byName: map[string][]*report{}, byNamespace: map[string][]*report{},
	}
	for _, r := range reports {
		for _, subject := range r.Subjects {
			l.bySubject[subject] = append(l.bySubject[subject], r)
			if subject.Namespace != "" {
				l.byName[subject.Path()] = append(l.byName[subject.Path()], r)
			}
			// Other names, such as "worker" or "default", occur in messages as ordinary words.
			if subject.Kind == graph.Node || subject.Kind == graph.Machine || subject.Kind == graph.Pod && strings.Contains(subject.Name, "-") {
				l.byName[subject.Name] = append(l.byName[subject.Name], r)
			}
		}
		if len(r.Subjects) > 0 {
			l.byNamespace[r.Subjects[0].Namespace] = append(l.byNamespace[r.Subjects[0].Namespace], r)
		}
		for _, affected := range r.Affects {
			l.byAffected[affected] = append(l.byAffected[affected], r)
		}
		if len(r.check.CausesAnywhere) > 0 && r.Severity != finding.Info {
			l.widespread = append(l.widespread, r)
		}
		if !slices.Contains(l.checks, r.check) {
			l.checks = append(l.checks, r.check)
		}
	}
	return l
}

func (l *linker) candidates(symptom *report) []candidate {
	var candidates []candidate
	consider := func(tie tie, causes []*report) {
		for _, cause := range causes {
			if allowed(cause, symptom, tie) {
				candidates = append(candidates, candidate{symptom, cause, tie})
			}
		}
	}
	for _, subject := range symptom.Subjects {
		consider(sameObject, l.bySubject[subject])
		consider(byBlame, l.byAffected[subject])
	}
	for _, blamed := range symptom.Blames {
		consider(byBlame, l.bySubject[blamed])
	}
	consider(anywhere, l.widespread)
	if !slices.ContainsFunc(l.checks, func(check *Analyzer) bool { return check != symptom.check && declared(check, symptom.check) }) {
		return candidates
	}
	for _, name := range namesIn(symptom) {
		consider(byName, l.byName[name])
	}
	causes, namespaces := l.reachedByEdges(symptom)
	consider(byEdge, causes)
	for _, namespace := range namespaces {
		consider(sameNamespace, l.byNamespace[namespace])
	}
	return candidates
}

func declared(cause, symptom *Analyzer) bool {
	return matchesAny(cause.Causes, symptom.ID) || matchesAny(symptom.CausedBy, cause.ID)
}

func allowed(cause, symptom *report, tie tie) bool {
	switch {
	case cause == symptom, cause.check == symptom.check && tie != byBlame:
		return false
	case cause.Severity == finding.Info && symptom.Severity != finding.Info:
		return false
	case tie <= byEdge && !cause.Since.IsZero() && !symptom.Since.IsZero() && symptom.Since.Before(cause.Since.Add(-onsetSlack)):
		return false
	case tie == anywhere:
		return matchesAny(cause.check.CausesAnywhere, symptom.check.ID)
	case symptom.check.Generic && (tie == byBlame || tie == sameObject && !cause.check.Generic && !declared(symptom.check, cause.check)):
		return true
	}
	return declared(cause.check, symptom.check)
}

// namesIn returns the words of a finding's evidence that could be an object's name or "namespace/name".
func namesIn(r *report) []string {
	var names []string
	for _, evidence := range r.Evidence {
		for word := range strings.FieldsFuncSeq(evidence.Excerpt, func(c rune) bool {
			return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' && c != '.' && c != '/'
		}) {
			word = strings.Trim(word, "./")
			names = append(append(names, word), strings.Split(word, "/")...)
		}
	}
	return distinct(names)
}

// reachedByEdges returns the findings that a symptom's objects depend on, and the namespaces that they
// relate to. One pod on a dead node does not explain its siblings, so a check counts only
// if every subject of some kind reaches one of its findings.
func (l *linker) reachedByEdges(symptom *report) (causes []*report, namespaces []string) {
	type reach struct {
		kind  graph.Kind
		check *Analyzer
	}
	subjects, reached, found := map[graph.Kind]int{}, map[reach]int{}, map[reach][]*report{}
	for _, subject := range symptom.Subjects {
		subjects[subject.Kind]++
		counted := map[reach]bool{}
		for _, target := range l.dependencies(subject) {
			if target.Kind == graph.Namespace {
				namespaces = append(namespaces, target.Name)
			}
			for _, cause := range l.bySubject[target] {
				key := reach{subject.Kind, cause.check}
				found[key] = append(found[key], cause)
				if !counted[key] {
					counted[key] = true
					reached[key]++
				}
			}
		}
	}
	for key, count := range reached {
		if count == subjects[key.kind] {
			causes = append(causes, distinct(found[key])...)
		}
	}
	return causes, namespaces
}

// dependencies follows an object's edges, and on through Services to their pods.
func (l *linker) dependencies(ref graph.Ref) []graph.Ref {
	object := l.graph.Get(ref)
	if object == nil {
		return nil
	}
	var targets []graph.Ref
	for _, edge := range l.graph.Edges(object) {
		// A ClusterOperator relates to far more than it depends on.
		if edge.Relation == graph.OwnedBy || edge.Relation == graph.RelatedTo && edge.To.Kind != graph.Namespace {
			continue
		}
		targets = append(targets, edge.To)
		if edge.Relation == graph.SendsTo {
			targets = append(targets, l.dependencies(edge.To)...)
		}
	}
	return targets
}

func (r *report) descendsFrom(other *report) bool {
	for ; r != nil; r = r.cause {
		if r == other {
			return true
		}
	}
	return false
}

// compareBool orders false before true.
func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
