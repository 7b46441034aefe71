package prose

import (
	"slices"
	"strings"
)

// ContainsAny reports whether a message holds one of the fragments.
func ContainsAny(text string, fragments ...string) bool {
	return slices.ContainsFunc(fragments, func(fragment string) bool { return strings.Contains(text, fragment) })
}
