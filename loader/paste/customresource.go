package paste

import (
	"slices"
	"strings"
)

// readGeneric reads the form in which the client prints a custom resource.
func readGeneric(root *field, entries []*entry) {
	for _, e := range entries {
		if key := camelCase(e.key); key == "metadata" || key == "spec" || key == "status" {
			for _, child := range genericValue(key, e).items() {
				if child.key != "" && child.key != "resourceVersion" && child.key != "managedFields" && !strings.Contains(child.key, "=") {
					root.put(child, key, child.key)
				}
			}
		}
	}
}

func genericValue(key string, e *entry) *field {
	if len(e.below) == 0 || e.value != "" {
		return genericScalar(key, e)
	}
	if e.below[0].key == "" {
		return listOf(e.texts(), e.line)
	}
	// The items of a list follow each other without a mark. The keys of each are sorted, so an item starts where the order restarts.
	items, previous := newList(e.line), ""
	for _, below := range e.below {
		name := camelCase(below.key)
		if len(items.children) == 0 || name <= previous && (slices.Contains(formats().Lists, key) || items.children[0].get(name) != nil) {
			items.with("", newMapping(below.line))
		}
		items.children[len(items.children)-1].with(name, genericValue(name, below))
		previous = name
	}
	if len(items.children) == 1 && !slices.Contains(formats().Lists, key) {
		return items.children[0]
	}
	return items
}

func genericScalar(key string, e *entry) *field {
	for _, typeName := range []string{"int", "time"} {
		if value, fits := convert(typeName, e.value, e); fits && value != nil && !slices.Contains(formats().Strings, key) {
			return value
		}
	}
	if e.value == "true" || e.value == "false" {
		return literal(e.value, e.line)
	}
	value, _ := convert("", strings.Join(e.texts(), "\n"), e)
	return value
}
