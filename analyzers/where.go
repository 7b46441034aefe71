package analyzers

import "mgtriage/graph"

// Where confines a check to the bundles of which something holds. Of the others it says nothing.
func Where(name string, holds func(*graph.Graph) bool) Need {
	return Need{Name: name, met: holds, expected: never, collect: fixed("")}
}
