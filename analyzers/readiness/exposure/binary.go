package exposure

import (
	"slices"
	"strings"

	"github.com/VictoriaMetrics/metricsql"
)

func (e evaluator) binary(expression *metricsql.BinaryOpExpr) (vector, error) {
	op := strings.ToLower(expression.Op)
	if expression.Bool || strings.EqualFold(expression.JoinModifier.Op, "group_right") {
		return nil, unsupported("a modifier of " + op)
	}
	if number, constant := expression.Left.(*metricsql.NumberExpr); constant {
		return e.withNumber(expression.Right, func(value float64) (float64, bool, error) { return apply(op, number.N, value, value) })
	}
	if number, constant := expression.Right.(*metricsql.NumberExpr); constant {
		return e.withNumber(expression.Left, func(value float64) (float64, bool, error) { return apply(op, value, number.N, value) })
	}
	left, leftErr := e.evaluate(expression.Left)
	right, rightErr := e.evaluate(expression.Right)
	switch {
	// One side can settle the answer: a test that failed rules out a product, and a fallback is not needed after a result.
	case rightErr != nil && leftErr == nil && (op == "*" && left.allEqual(0) || op == "or" && outweighs(left, expression.GroupModifier)):
		return left, nil
	case leftErr != nil && rightErr == nil && op == "*" && right.allEqual(0):
		return right, nil
	case leftErr != nil:
		return nil, leftErr
	case rightErr != nil:
		return nil, rightErr
	case op == "or":
		return slices.Concat(left, matching(right, left, expression.GroupModifier, false)), nil
	case op == "and", op == "unless":
		return matching(left, right, expression.GroupModifier, op == "and"), nil
	}
	return join(op, left, right, expression)
}

// outweighs reports whether nothing that "or" could add to samples would change the answer: they already
// say exposed, or the clause matches on no label that a cluster's own series carry.
func outweighs(samples vector, clause metricsql.ModifierExpr) bool {
	matchesAll := strings.EqualFold(clause.Op, "on") && !slices.ContainsFunc(clause.Args, func(label string) bool { return label != "_id" })
	return samples.allEqual(1) || len(samples) > 0 && matchesAll
}

// apply is arithmetic, or a comparison that keeps or drops the sample's own value.
func apply(op string, a, b, own float64) (value float64, kept bool, err error) {
	switch op {
	case "*":
		return a * b, true, nil
	case "+":
		return a + b, true, nil
	case "-":
		return a - b, true, nil
	case "==":
		return own, a == b, nil
	case "!=":
		return own, a != b, nil
	case ">":
		return own, a > b, nil
	case ">=":
		return own, a >= b, nil
	case "<":
		return own, a < b, nil
	case "<=":
		return own, a <= b, nil
	}
	return 0, false, unsupported(op)
}

func (e evaluator) withNumber(operand metricsql.Expr, compute func(float64) (float64, bool, error)) (vector, error) {
	input, err := e.evaluate(operand)
	var output vector
	for _, s := range input {
		var kept bool
		if s.value, kept, err = compute(s.value); kept {
			output = append(output, s)
		}
	}
	return output, err
}

// matching returns the samples that have, or that lack, a partner among the others.
func matching(samples, others vector, clause metricsql.ModifierExpr, partnered bool) vector {
	partners := others.groups(clause)
	var output vector
	for _, s := range samples {
		found := partners[s.labels.under(clause).key()]
		if len(found) > 0 {
			s.origins = slices.Concat(s.origins, found[0].origins)
		}
		if len(found) > 0 == partnered {
			output = append(output, s)
		}
	}
	return output
}

func join(op string, left, right vector, expression *metricsql.BinaryOpExpr) (vector, error) {
	partners := right.groups(expression.GroupModifier)
	var output vector
	for _, s := range left {
		for _, partner := range partners[s.labels.under(expression.GroupModifier).key()] {
			value, kept, err := apply(op, s.value, partner.value, s.value)
			if err != nil {
				return nil, err
			}
			joined := sample{labels: s.labels.under(expression.GroupModifier), value: value, origins: slices.Concat(s.origins, partner.origins)}
			if expression.JoinModifier.Op != "" {
				joined.labels = s.labels.under(metricsql.ModifierExpr{})
				for _, name := range expression.JoinModifier.Args {
					joined.labels[name] = partner.labels[name]
				}
			}
			if kept {
				output = append(output, joined)
			}
		}
	}
	return output, nil
}
