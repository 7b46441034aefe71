package signature

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"mgtriage/internal/list"
	"mgtriage/internal/literal"
)

// textMatcher decides whether a message is the one that a source describes, without regard to case.
type textMatcher struct {
	literals, unless []string
	// pattern is compiled on first use, because the literals of most signatures never match. It is nil without one.
	pattern func() (pattern, error)
}

// pattern is a regular expression, and lower-case literals of which every match holds one, if it has such.
type pattern struct {
	*regexp.Regexp
	required []string
}

func compilePattern(text string) (pattern, error) {
	tree, err := syntax.Parse("(?i)"+text, syntax.Perl)
	if err != nil {
		return pattern{}, err
	}
	compiled, err := regexp.Compile("(?i)" + text)
	return pattern{compiled, list.Map(literal.Required(tree), func(n literal.Needle) string { return strings.ToLower(n.Text) })}, err
}

func newTextMatcher(s *source) textMatcher {
	m := textMatcher{literals: list.Map(s.Literals, strings.ToLower), unless: list.Map(s.Unless, strings.ToLower)}
	if s.Regexp != "" {
		m.pattern = sync.OnceValues(func() (pattern, error) { return compilePattern(s.Regexp) })
	}
	return m
}

// match returns the text to quote and the expression's named captures.
func (m textMatcher) match(message string) (fragment string, captures values, ok bool) {
	lower := strings.ToLower(message)
	if fragment, ok = m.literalIn(lower); !ok {
		return "", nil, false
	}
	captures = values{}
	if m.pattern == nil {
		return fragment, captures, true
	}
	pattern, err := m.pattern()
	if err != nil {
		panic(err)
	}
	if len(pattern.required) > 0 && firstIn(lower, pattern.required) == "" {
		return "", nil, false
	}
	groups := pattern.FindStringSubmatch(message)
	if groups == nil {
		return "", nil, false
	}
	for i, name := range pattern.SubexpNames() {
		if name != "" && groups[i] != "" {
			captures[name] = groups[i]
		}
	}
	if quoted, _, _ := strings.Cut(groups[0], "\n"); quoted != "" {
		fragment = quoted
	}
	return fragment, captures, true
}

// literalIn finds a literal on a line that holds none of the exceptions.
func (m textMatcher) literalIn(lower string) (string, bool) {
	if len(m.literals) == 0 {
		return "", firstIn(lower, m.unless) == ""
	}
	for line := range strings.Lines(lower) {
		if found := firstIn(line, m.literals); found != "" && firstIn(line, m.unless) == "" {
			return found, true
		}
	}
	return "", false
}

func firstIn(text string, literals []string) string {
	if at := slices.IndexFunc(literals, func(literal string) bool { return strings.Contains(text, literal) }); at >= 0 {
		return literals[at]
	}
	return ""
}
