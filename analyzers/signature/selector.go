package signature

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/glob"
	"mgtriage/internal/limit"
)

// defaultWindow is short enough that the problem probably still exists.
const defaultWindow = time.Hour

// selector picks the data that a source matches its text against. Each kind of source has one.
type selector interface {
	need(f *finder) analyzers.Need
	find(f *finder, pass *analyzers.Pass) []hit
	// reads lists the kinds that find reads in addition to those that it needs.
	reads() []graph.Kind
	// names lists the names that the selector compares with those of the cluster.
	names() []selectedNames
	// check returns what is wrong with how a source is written.
	check(s *source) []mistake
	// addExample adds an example to a gather, where the selector will find it.
	addExample(s *source, e example, gather *exampleGather)
}

// selectors returns the selectors that a source names. A valid source has exactly one.
func (s *source) selectors() []selector {
	return slices.Concat(
		ifSet(s.Condition), ifSet(s.Container), ifSet(s.Event), ifSet(s.Alert),
		ifSet(s.Log), ifSet(s.Journal), ifSet(s.InstallLog), ifSet(s.Object))
}

func ifSet[P interface {
	comparable
	selector
}](p P) []selector {
	if p == *new(P) {
		return nil
	}
	return []selector{p}
}

func (s *source) window() time.Duration { return cmp.Or(s.Window, defaultWindow) }

// finder is a compiled source.
type finder struct {
	*source
	selector selector
	text     textMatcher
	need     analyzers.Need
	// per names the values that split the signature's findings.
	per stringList
	// celCost limits the cost of one CEL expression on one object.
	celCost limit.Limit
	// readsExits is set if a log source also reads termination messages.
	readsExits bool
	// pattern is set by a selector that reads logs.
	pattern *graph.LogPattern
}

func newFinder(s *source, per stringList, celCost limit.Limit) *finder {
	f := &finder{source: s, selector: s.selectors()[0], text: newTextMatcher(s), per: per, celCost: celCost}
	if f.need = f.selector.need(f); s.Optional {
		f.need = f.need.IfPresent()
	}
	return f
}

// hit is what a source found for one object.
type hit struct {
	subjects []graph.Ref
	values   values
	// message is the whole text, where it can have more lines than the evidence quotes.
	message string
	// evidence is computed on demand, because only a few hits of a large finding are shown.
	evidence func() []graph.Evidence
	// count is 0 for a state, and otherwise how often it happened between first and last.
	count       int
	first, last time.Time
	severity    finding.Severity
	// recovered is set for an installer error after which the cluster finished installing.
	recovered bool
}

func one(evidence func() graph.Evidence) func() []graph.Evidence {
	return func() []graph.Evidence { return []graph.Evidence{evidence()} }
}

// allow reports whether name matches one of the patterns, or there are none.
func (l stringList) allow(name string) bool {
	return len(l) == 0 || glob.Any(l, name)
}

// sample returns a name that the list allows.
func (l stringList) sample(fallback string) string {
	if len(l) == 0 || l[0] == "*" {
		return fallback
	}
	return strings.NewReplacer("*", "example", "?", "x").Replace(l[0])
}

// selection picks objects by kind, namespace and name.
type selection struct {
	Kind      stringList `yaml:"kind"`
	Namespace stringList `yaml:"namespace"`
	Name      stringList `yaml:"name"`
}

func (s selection) need(*finder) analyzers.Need {
	var needs []analyzers.Need
	for _, name := range s.Kind {
		kind, _ := kindNamed(name)
		needs = append(needs, analyzers.Kind(kind))
	}
	return analyzers.AnyOf(needs...)
}

func (s selection) reads() []graph.Kind { return nil }

func (s selection) names() []selectedNames {
	return []selectedNames{{"kind", "kinds", s.Kind}, {"namespace", "namespaces", s.Namespace}}
}

func (s selection) objects(g *graph.Graph) []*graph.Object {
	var objects []*graph.Object
	for _, name := range s.Kind {
		kind, _ := kindNamed(name)
		for _, object := range g.List(kind) {
			if s.Namespace.allow(object.Namespace) && s.Name.allow(object.Name) {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

func (s selection) checkKinds(field string) []mistake {
	mistakes := require(len(s.Kind) > 0, "a kind is required", field)
	for _, name := range s.Kind {
		mistakes = append(mistakes, checkKind(name, field, "kind")...)
	}
	return mistakes
}

// combined adds two hits together, and keeps the values and evidence of the later one.
func combined(a, b hit) hit {
	if b.last.After(a.last) {
		a, b = b, a
	}
	a.count += b.count
	a.first = graph.Earliest(a.first, b.first)
	return a
}

func (l stringList) orAny() stringList {
	if len(l) == 0 {
		return stringList{""}
	}
	return l
}
