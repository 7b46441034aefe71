package paste

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// rule says which fields a cell or an entry shows. kinds.yaml describes its form.
type rule struct {
	patterns []pattern
	below    rules
}

// rules has a rule for each column or key.
type rules map[string]*rule

// pattern is text with placeholders.
type pattern struct {
	prefix       string
	placeholders []placeholder
}

// placeholder stands for the value of a field, and ends where its suffix starts.
type placeholder struct {
	path             []string
	typeName, suffix string
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (r *rule) UnmarshalYAML(node *yaml.Node) error {
	texts := []string{node.Value}
	switch node.Kind {
	case yaml.MappingNode:
		return node.Decode(&r.below)
	case yaml.SequenceNode:
		if err := node.Decode(&texts); err != nil {
			return err
		}
	}
	for _, text := range texts {
		pieces := strings.Split(text, "{")
		p := pattern{prefix: pieces[0]}
		for _, piece := range pieces[1:] {
			inside, suffix, _ := strings.Cut(piece, "}")
			path, typeName, _ := strings.Cut(inside, ":")
			p.placeholders = append(p.placeholders, placeholder{splitPath(path), typeName, suffix})
		}
		r.patterns = append(r.patterns, p)
	}
	return nil
}

func splitPath(path string) []string {
	var steps []string
	for path != "" {
		separator := "."
		if path[0] == '[' {
			path, separator = path[1:], "]"
		}
		var step string
		step, path, _ = strings.Cut(path, separator)
		steps = append(steps, step)
	}
	return steps
}

// over returns the rules together with those of the defaults that they do not replace.
func (r rules) over(defaults rules) rules {
	all := maps.Clone(defaults)
	maps.Copy(all, r)
	return all
}

// apply sets the fields that the entries show.
func (r rules) apply(into *field, entries []*entry) {
	for _, e := range entries {
		r[e.key].apply(into, e.value, e)
	}
}

// apply sets the fields that text shows, and reports whether the text fits the rule. The text is the entry's value, or a part of it.
func (r *rule) apply(into *field, text string, e *entry) bool {
	if r == nil || text == "<unknown>" || text == "<invalid>" {
		return true
	}
	if r.below != nil {
		r.below.apply(into, e.below)
		return true
	}
	if isNone(text) && len(e.below) == 0 {
		// The last pattern is the most general one, and its first field is the main one.
		selectsItem := func(step string) bool { return strings.Contains(step, "=") }
		placeholders := r.patterns[len(r.patterns)-1].placeholders
		if len(placeholders) > 0 && placeholders[0].path != nil && !slices.ContainsFunc(placeholders[0].path, selectsItem) {
			into.set(placeholders[0].path, literal("null", e.line))
		}
		return true
	}
	for i := range r.patterns {
		if r.patterns[i].apply(into, text, e) {
			return true
		}
	}
	return false
}

func isNone(text string) bool {
	return text == "" || text == "<none>" || text == "<unset>" || text == "N/A" || text == "<nil>"
}

func (p *pattern) apply(into *field, text string, e *entry) bool {
	rest, fits := strings.CutPrefix(text, p.prefix)
	values := make([]*field, 0, 8)
	for i := 0; fits && i < len(p.placeholders); i++ {
		var part string
		switch next := &p.placeholders[i]; {
		case i == len(p.placeholders)-1:
			part, fits = strings.CutSuffix(rest, next.suffix)
			rest = ""
		default:
			part, rest, fits = strings.Cut(rest, next.suffix)
		}
		if fits {
			var value *field
			value, fits = convert(p.placeholders[i].typeName, strings.TrimSpace(part), e)
			values = append(values, value)
		}
	}
	if !fits || rest != "" {
		return false
	}
	for i, value := range values {
		if value != nil && p.placeholders[i].path != nil {
			into.set(p.placeholders[i].path, value)
		}
	}
	return true
}
