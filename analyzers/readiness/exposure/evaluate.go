package exposure

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/VictoriaMetrics/metricsql"

	"mgtriage/graph"
)

// evaluator knows the part of PromQL that update risks are written in. An error means that the value is unknown.
type evaluator struct{ graph *graph.Graph }

func unsupported(what string) error {
	return fmt.Errorf("its query uses %s, which is not evaluated offline", what)
}

func (e evaluator) evaluate(expression metricsql.Expr) (vector, error) {
	switch expression := expression.(type) {
	case *metricsql.MetricExpr:
		return e.selector(expression)
	case *metricsql.AggrFuncExpr:
		return e.aggregation(expression)
	case *metricsql.FuncExpr:
		return e.function(expression)
	case *metricsql.BinaryOpExpr:
		return e.binary(expression)
	}
	return nil, unsupported("a form")
}

func (e evaluator) selector(expression *metricsql.MetricExpr) (vector, error) {
	if len(expression.LabelFilterss) != 1 || len(expression.LabelFilterss[0]) == 0 || expression.LabelFilterss[0][0].Label != "__name__" {
		return nil, unsupported("a selector without a metric")
	}
	name, filters := expression.LabelFilterss[0][0].Value, expression.LabelFilterss[0][1:]
	var namespace string
	if at := slices.IndexFunc(filters, func(f metricsql.LabelFilter) bool { return f.Label == "namespace" && !f.IsRegexp && !f.IsNegative }); at >= 0 {
		namespace = filters[at].Value
	}
	source, known := sourceOf(name)
	if !known {
		return nil, fmt.Errorf("it depends on the metric %s, which is not collected", name)
	}
	samples, whole := source.read(e.graph, namespace)
	for _, filter := range filters {
		matches, err := matcher(filter)
		if err != nil {
			return nil, err
		}
		samples = slices.DeleteFunc(samples, func(s sample) bool { return !matches(s.labels[filter.Label]) })
	}
	// The queries ask whether a series exists, so one that is found is proof even in partial data.
	if len(samples) == 0 && !whole {
		return nil, fmt.Errorf("the input lacks %s", source.data)
	}
	return samples, nil
}

func matcher(filter metricsql.LabelFilter) (func(string) bool, error) {
	if !filter.IsRegexp {
		// No label here contains "|", so type="AWS|GCP" can only be meant as a choice.
		values := strings.Split(filter.Value, "|")
		return func(value string) bool { return slices.Contains(values, value) != filter.IsNegative }, nil
	}
	pattern, err := compileAnchored(filter.Value)
	if err != nil {
		return nil, err
	}
	return func(value string) bool { return pattern.MatchString(value) != filter.IsNegative }, nil
}

func (e evaluator) aggregation(expression *metricsql.AggrFuncExpr) (vector, error) {
	if len(expression.Args) == 0 {
		return nil, unsupported(expression.Name + " without an argument")
	}
	input, err := e.evaluate(expression.Args[len(expression.Args)-1])
	if err != nil {
		return nil, err
	}
	clause := expression.Modifier
	clause.Op = cmp.Or(clause.Op, "by")
	groups := input.groups(clause)
	var output vector
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		group := groups[key]
		slices.SortStableFunc(group, func(a, b sample) int { return cmp.Compare(b.value, a.value) })
		if expression.Name == "min" || expression.Name == "bottomk" {
			slices.Reverse(group)
		}
		folded := sample{labels: group[0].labels.under(clause), value: group[0].value, origins: group[0].origins}
		switch k, ranked := expression.Args[0].(*metricsql.NumberExpr); {
		case ranked && k.N == 1 && (expression.Name == "topk" || expression.Name == "bottomk"):
			folded = group[0]
		case expression.Name == "group":
			folded.value = 1
		case expression.Name == "count":
			folded.value = float64(len(group))
		case expression.Name != "max" && expression.Name != "min":
			return nil, unsupported(expression.Name)
		}
		output = append(output, folded)
	}
	return output, nil
}

func (e evaluator) function(expression *metricsql.FuncExpr) (vector, error) {
	switch arguments := expression.Args; {
	case expression.Name == "max_over_time" && len(arguments) == 1:
		// It only smooths over missed scrapes, so the value at the time of the gather stands for it.
		if window, ranged := arguments[0].(*metricsql.RollupExpr); ranged {
			return e.evaluate(window.Expr)
		}
	case expression.Name == "label_replace" && len(arguments) == 5:
		return e.labelReplace(arguments[0], arguments[1:])
	}
	return nil, unsupported(expression.Name)
}

func (e evaluator) labelReplace(operand metricsql.Expr, arguments []metricsql.Expr) (vector, error) {
	var texts []string
	for _, argument := range arguments {
		text, isText := argument.(*metricsql.StringExpr)
		if !isText {
			return nil, unsupported("label_replace with a computed argument")
		}
		texts = append(texts, text.S)
	}
	destination, replacement, source := texts[0], texts[1], texts[2]
	pattern, err := compileAnchored(texts[3])
	if err != nil {
		return nil, err
	}
	samples, err := e.evaluate(operand)
	for i, s := range samples {
		if pattern.MatchString(s.labels[source]) {
			samples[i].labels = labels{}
			maps.Copy(samples[i].labels, s.labels)
			samples[i].labels[destination] = pattern.ReplaceAllString(s.labels[source], replacement)
		}
	}
	return samples, err
}

// compileAnchored compiles a regular expression as Prometheus does, so that it must match the whole value.
func compileAnchored(text string) (*regexp.Regexp, error) {
	pattern, err := regexp.Compile("^(?:" + text + ")$")
	if err != nil {
		return nil, unsupported("an invalid regular expression")
	}
	return pattern, nil
}
