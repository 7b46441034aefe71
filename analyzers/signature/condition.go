package signature

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

// conditionSelector is a current condition of an object.
type conditionSelector struct {
	selection `yaml:",inline"`
	Type      stringList `yaml:"type"`
	Status    stringList `yaml:"status"`
	Reason    stringList `yaml:"reason"`
	// From keeps the lines that a ClusterOperator repeats from these conditions of its operator.
	From stringList `yaml:"from"`
}

func (p *conditionSelector) find(f *finder, pass *analyzers.Pass) []hit {
	var hits []hit
	for _, object := range p.objects(pass.Graph) {
		for _, condition := range object.Conditions() {
			if !p.Status.allow(condition.Status) || !p.Type.allow(condition.Type) || !p.Reason.allow(condition.Reason) {
				continue
			}
			message := p.linesFrom(condition.Message)
			fragment, captures, ok := f.text.match(message)
			if !ok || len(p.From) > 0 && message == "" || !isPastGrace(object, condition, f.For) {
				continue
			}
			if fragment == "" && len(p.From) > 0 {
				fragment, _, _ = strings.Cut(message, "\n")
			}
			captures["reason"] = cmp.Or(captures["reason"], condition.Reason)
			hits = append(hits, hit{
				subjects: []graph.Ref{object.Ref}, values: captures, first: condition.Since(), message: passageOf(message, fragment),
				evidence: one(func() graph.Evidence { return object.QuoteCondition(fragment, condition.Type) }),
			})
		}
	}
	return hits
}

// conditionPrefix matches the name of the condition from which a ClusterOperator repeats a line.
var conditionPrefix = lazy.Regexp(`^\w+(?:Degraded|Available|Progressing|Upgradeable): `)

// passageOf returns the lines of a message from the one that holds a fragment up to those that come from another condition.
func passageOf(message, fragment string) string {
	lines := strings.Split(message, "\n")
	lines = lines[max(0, slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), strings.ToLower(fragment)) })):]
	own := conditionPrefix().FindString(lines[0])
	if end := slices.IndexFunc(lines, func(line string) bool { return cmp.Or(conditionPrefix().FindString(line), own) != own }); end >= 0 {
		lines = lines[:end]
	}
	return strings.Join(lines, "\n")
}

// isPastGrace reports whether a condition has held for the grace period, or might have.
// A rollout is normal until it is known to have taken too long, so there a doubt is not enough.
func isPastGrace(object *graph.Object, condition graph.Condition, grace time.Duration) bool {
	elapsed := cluster.Elapsed(object, condition.Since(), grace)
	if isRollout := strings.HasSuffix(condition.Type, "Progressing") || condition.Type == "Updating"; isRollout && !condition.Since().IsZero() {
		return elapsed == cluster.Yes
	}
	return elapsed.Possibly()
}

func (p *conditionSelector) names() []selectedNames {
	return append(p.selection.names(), selectedNames{"type", "conditionTypes", p.Type}, selectedNames{"reason", "reasons", p.Reason})
}

func (p *conditionSelector) linesFrom(message string) string {
	if len(p.From) == 0 {
		return message
	}
	return strings.Join(slices.DeleteFunc(strings.Split(message, "\n"), func(line string) bool {
		from, _, found := strings.Cut(line, ": ")
		return !found || !p.From.allow(from)
	}), "\n")
}

func (p *conditionSelector) check(s *source) []mistake {
	valid := len(p.Status) > 0 && !slices.ContainsFunc(p.Status, func(status string) bool { return status != "True" && status != "False" && status != "Unknown" })
	return slices.Concat(p.checkKinds("condition"), s.checkState(),
		require(len(p.Type) > 0, "a type is required", "condition"),
		require(valid, `a status of "True", "False" or "Unknown" is required`, "condition", "status"))
}

func (p *conditionSelector) addExample(s *source, e example, gather *exampleGather) {
	kind, _ := kindNamed(p.Kind[0])
	gather.addObject(kind, p.Namespace.sample(exampleNamespaceOf(kind)), p.Name.sample(exampleNameOf(kind)), fields{"status": fields{"conditions": []fields{{
		"type": p.Type.sample("Example"), "status": cmp.Or(e.Status, p.Status[0]), "reason": cmp.Or(e.Reason, p.Reason.sample("Example")),
		"message": e.Text, "lastTransitionTime": e.began(s),
	}}}})
}
