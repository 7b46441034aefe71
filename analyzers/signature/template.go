package signature

import (
	"cmp"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/shell"
)

// template is text with "{{name}}" or "{{name|fallback}}" in it.
type template string

func (t template) expand(replace func(name, fallback string, hasFallback bool) string) string {
	var text strings.Builder
	rest := string(t)
	for {
		before, after, opened := strings.Cut(rest, "{{")
		inside, after, closed := strings.Cut(after, "}}")
		if !opened || !closed {
			return text.String() + rest
		}
		name, fallback, hasFallback := strings.Cut(inside, "|")
		text.WriteString(before)
		text.WriteString(replace(strings.TrimSpace(name), fallback, hasFallback))
		rest = after
	}
}

// prose fills the template. A name that has neither a value nor a fallback reads "(unknown name)" in a finding.
// In the catalogue, which has no values at all, it reads "<name>".
func (t template) prose(v values) string {
	return t.expand(func(name, fallback string, hasFallback bool) string {
		switch {
		case v[name] != "" || hasFallback:
			return cmp.Or(v[name], fallback)
		case v == nil:
			return "<" + name + ">"
		}
		return "(unknown " + name + ")"
	})
}

// missing returns the first name that has neither a value nor a fallback, or "".
func (t template) missing(v values) (first string) {
	t.expand(func(name, _ string, hasFallback bool) string {
		if v[name] == "" && !hasFallback {
			first = cmp.Or(first, name)
		}
		return ""
	})
	return first
}

// command fills the template with shell words. A name with neither a value nor a fallback reads "NAME".
func (t template) command(v values) string {
	return t.expand(func(name, fallback string, _ bool) string {
		if v[name] == "" {
			return cmp.Or(fallback, strings.ToUpper(name))
		}
		return shell.Quote(v[name])
	})
}

func (t template) names() []string {
	var names []string
	t.expand(func(name, _ string, _ bool) string {
		names = append(names, name)
		return ""
	})
	return names
}

// hasQuotedName reports whether a name is inside shell quotes, where the quotes that are added to its value would end them.
func (t template) hasQuotedName() bool {
	var quote rune
	for _, c := range t.expand(func(string, string, bool) string { return "\x00" }) {
		switch {
		case c == 0 && quote != 0:
			return true
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		}
	}
	return false
}

// refsOf returns the objects whose names can be filled in from the values.
func refsOf(templates []objectTemplate, v values) []graph.Ref {
	var refs []graph.Ref
	for _, t := range templates {
		kind, _ := kindNamed(t.Kind)
		if (t.Namespace + t.Name).missing(v) == "" {
			refs = append(refs, graph.Ref{Kind: kind, Namespace: t.Namespace.prose(v), Name: t.Name.prose(v)})
		}
	}
	return refs
}
