// Package glob matches names against lists of shell patterns, such as "shop,openshift-kube-*".
package glob

import (
	"path"
	"slices"
	"strings"
)

// IsPattern reports whether text can stand for more than one name.
func IsPattern(text string) bool { return strings.ContainsAny(text, ",*?[") }

// Match reports whether a name matches one of the patterns, which are separated by commas. An empty list matches every name.
// An empty name matches only an empty list.
func Match(patterns, name string) bool {
	if patterns == "" || name == "" || !IsPattern(patterns) {
		return patterns == "" || patterns == name
	}
	for pattern := range strings.SplitSeq(patterns, ",") {
		if One(pattern, name) {
			return true
		}
	}
	return false
}

// Any reports whether a name matches one of the patterns. Without patterns, it is false.
func Any(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return One(pattern, name) })
}

// One is path.Match, with a quick answer for the many patterns that differ from the name at their end, or before any wildcard.
func One(pattern, name string) bool {
	if pattern != "" && name != "" {
		if last := pattern[len(pattern)-1]; last != name[len(name)-1] && last != '*' && last != '?' && last != ']' {
			return false
		}
	}
	for at := range len(pattern) {
		switch c := pattern[at]; {
		case c == '*' && at == len(pattern)-1:
			return !strings.Contains(name[at:], "/")
		case c == '*', c == '?', c == '[', c == '\\':
			matched, _ := path.Match(pattern[at:], name[at:])
			return matched
		case at == len(name) || name[at] != c:
			return false
		}
	}
	return len(pattern) == len(name)
}
