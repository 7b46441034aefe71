package signature

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"mgtriage/analyzers"
	"mgtriage/graph"
)

// objectPlace is the objects for which a CEL expression is true.
type objectPlace struct {
	selection `yaml:",inline"`
	CEL       string `yaml:"cel"`
	// Evidence is the field to point at, and the one whose text the source's literals are matched on.
	Evidence words `yaml:"evidence"`
	// Values are CEL expressions whose results fill the signature's text.
	Values map[string]string `yaml:"values"`
}

// expressions are an objectPlace's, compiled.
type expressions struct {
	test   *expression
	values map[string]*expression
}

func (p *objectPlace) compile(mostCost int64) (*expressions, error) {
	test, err := compileExpression(p.CEL, true, mostCost)
	compiled := &expressions{test: test, values: map[string]*expression{}}
	for _, name := range slices.Sorted(maps.Keys(p.Values)) {
		if err == nil {
			compiled.values[name], err = compileExpression(p.Values[name], false, mostCost)
		}
	}
	return compiled, err
}

func (p *objectPlace) evidencePath() []string {
	if len(p.Evidence) == 1 {
		return strings.Split(p.Evidence[0], ".")
	}
	return p.Evidence
}

func (p *objectPlace) find(f *finder, pass *analyzers.Pass) []hit {
	var hits []hit
	// Compiling is put off until an object gets past the literals.
	compile := sync.OnceValues(func() (*expressions, error) { return p.compile(pass.ExpressionCost) })
	for _, object := range p.objects(pass.Graph) {
		if len(f.Literals) > 0 && !slices.ContainsFunc(f.Literals, func(literal string) bool { return mentionsEveryWord(object, literal) }) {
			continue
		}
		compiled, err := compile()
		if err != nil {
			panic(err)
		}
		result, err := compiled.test.evaluate(object, pass.Now())
		if errors.Is(err, errTooCostly) {
			pass.NotChecked(fmt.Sprintf("on %s, %v", object, err), "")
			break
		}
		if result != "true" || !pass.MayHaveOutlasted(object.Created(), f.For) {
			continue
		}
		evidence := sync.OnceValue(func() graph.Evidence { return object.Evidence(p.evidencePath()...).Noting(object.String()) })
		captures, ok := values{}, true
		if f.Regexp != "" || len(f.Unless) > 0 {
			_, captures, ok = textMatcher{unless: f.text.unless, pattern: f.text.pattern}.match(evidence().Excerpt)
		}
		if !ok {
			continue
		}
		for name, value := range compiled.values {
			captures[name], _ = value.evaluate(object, pass.Now())
		}
		hits = append(hits, hit{subjects: []graph.Ref{object.Ref}, values: captures, evidence: one(evidence)})
	}
	return hits
}

// mentionsEveryWord allows for YAML folding a literal across lines, and escaping its quotes.
func mentionsEveryWord(object *graph.Object, literal string) bool {
	for word := range strings.FieldsFuncSeq(literal, func(c rune) bool { return c == ' ' || c == '"' || c == '\'' }) {
		if !object.Mentions(word) {
			return false
		}
	}
	return true
}

func (p *objectPlace) check(s *source) []mistake {
	return slices.Concat(p.checkKinds("object"), s.checkState(),
		require(p.CEL != "", "a cel expression is required", "object"),
		require(len(p.Evidence) > 0, "evidence, the field to point at, is required", "object"))
}

// plant has nothing to add: an example for this place is its objects.
func (p *objectPlace) plant(*source, example, *exampleGather) {}
