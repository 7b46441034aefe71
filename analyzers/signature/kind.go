package signature

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"mgtriage/graph"
)

var kindsByName = sync.OnceValue(func() map[string]graph.Kind {
	kinds := map[string]graph.Kind{}
	for _, kind := range slices.Backward(graph.KnownKinds()) {
		kinds[kind.Name()] = kind
	}
	return kinds
})

// kindNamed reads "Kind.group", or the bare name of a well-known or core kind.
func kindNamed(name string) (graph.Kind, bool) {
	if kind, known := kindsByName()[name]; known {
		return kind, true
	}
	switch name {
	case "LimitRange", "ResourceQuota", "ServiceAccount":
		return graph.Kind(name), true
	}
	return graph.Kind(name), strings.Contains(name, ".") && name[0] >= 'A' && name[0] <= 'Z'
}

func checkKind(name string, path ...string) []mistake {
	_, known := kindNamed(name)
	return require(known, fmt.Sprintf(`kind %q needs its API group, as in "Etcd.operator.openshift.io"`, name), path...)
}
