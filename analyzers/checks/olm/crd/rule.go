package crd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Rule is what one schema requires of one field.
type Rule struct {
	// Known is false if the input does not contain the schema.
	Known    bool
	required bool
	field    *apiextensionsv1.JSONSchemaProps
}

// Rules returns what the old and the new schema of a version require at a path.
func (u Update) Rules(version string, path Path) (before, after Rule) {
	return ruleAt(schemaOf(u.Old, version), path.keys()), ruleAt(schemaOf(u.New, version), path.keys())
}

func ruleAt(schema *apiextensionsv1.JSONSchemaProps, keys []string) Rule {
	switch {
	case schema == nil:
		return Rule{}
	case schema.Items != nil && schema.Items.Schema != nil && len(keys) > 0:
		return ruleAt(schema.Items.Schema, keys)
	case len(keys) == 0:
		return Rule{Known: true, field: schema}
	}
	// A key may hold dots itself, so each way of joining the steps is tried.
	for taken := 1; taken <= len(keys); taken++ {
		key := strings.Join(keys[:taken], ".")
		var rule Rule
		if property, named := schema.Properties[key]; named {
			rule = ruleAt(&property, keys[taken:])
		} else if schema.AdditionalProperties != nil {
			rule = ruleAt(schema.AdditionalProperties.Schema, keys[taken:])
		}
		if taken == len(keys) {
			rule.Known, rule.required = true, slices.Contains(schema.Required, key)
			return rule
		}
		if rule.field != nil || rule.required {
			return rule
		}
	}
	return Rule{Known: true}
}

// ForbidsFractions reports whether the field, or each item of it, can hold no number but an integer.
func (r Rule) ForbidsFractions() bool {
	field := r.field
	for field != nil && field.Items != nil {
		field = field.Items.Schema
	}
	return field != nil && (field.Type == "integer" || field.XIntOrString)
}

// String lists the constraints: "string, required, at most 63 characters".
func (r Rule) String() string {
	if !r.Known {
		return "unknown"
	}
	constraints := []string{"not declared"}
	if r.field != nil {
		constraints = constraintsOf(r.field)
	}
	if r.required {
		constraints = slices.Insert(constraints, 1, "required")
	}
	return strings.Join(constraints, ", ")
}

func constraintsOf(field *apiextensionsv1.JSONSchemaProps) []string {
	constraints := []string{cmp.Or(field.Type, "any type")}
	if field.XIntOrString {
		constraints[0] = "integer or string"
	}
	if field.Items != nil && field.Items.Schema != nil {
		constraints = constraintsOf(field.Items.Schema)
		constraints[0] = "array of " + constraints[0]
	}
	if field.Format != "" {
		constraints[0] += " (" + field.Format + ")"
	}
	if field.Nullable {
		constraints = append(constraints, "nullable")
	}
	if field.Pattern != "" {
		constraints = append(constraints, "matching "+field.Pattern)
	}
	if len(field.Enum) > 0 {
		values := make([]string, len(field.Enum))
		for i, value := range field.Enum {
			values[i] = string(value.Raw)
		}
		constraints = append(constraints, "one of "+strings.Join(values, " "))
	}
	return slices.Concat(constraints,
		bounds(field.Minimum, field.Maximum, ""),
		bounds(field.MinLength, field.MaxLength, " characters"),
		bounds(field.MinItems, field.MaxItems, " items"),
		bounds(field.MinProperties, field.MaxProperties, " keys"))
}

func bounds[N int64 | float64](minimum, maximum *N, unit string) []string {
	var constraints []string
	if minimum != nil {
		constraints = append(constraints, fmt.Sprintf("at least %v%s", *minimum, unit))
	}
	if maximum != nil {
		constraints = append(constraints, fmt.Sprintf("at most %v%s", *maximum, unit))
	}
	return constraints
}
