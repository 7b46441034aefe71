package layout

import (
	"strings"

	"mgtriage/graph"
)

// troubleshoot reads the paths of a troubleshoot.sh support bundle.
func troubleshoot(parts []string) (Meaning, bool) {
	return below(parts, graph.Troubleshoot, func(directory string, rest []string) (Meaning, bool) {
		if directory != "cluster-resources" {
			return Meaning{}, false
		}
		base := rest[len(rest)-1]
		if container, isLog := strings.CutSuffix(base, ".log"); isLog && len(rest) == 5 && rest[1] == "logs" {
			container, previous := strings.CutSuffix(container, "-previous")
			return containerLog(rest[2], rest[3], container, previous), true
		}
		name, isJSON := strings.CutSuffix(base, ".json")
		if !isJSON || strings.HasSuffix(name, "-errors") || strings.HasSuffix(rest[0], "-errors.json") {
			// Each YAML file repeats a JSON one.
			return Meaning{Content: Ignored}, len(rest) <= 5
		}
		if rest[0] == "custom-resources" {
			rest = rest[1:]
		}
		meaning := Meaning{Content: Objects, Exhaustive: true, Resource: name}
		if len(rest) == 2 {
			meaning.Resource, meaning.Namespace = rest[0], name
		}
		switch meaning.Resource {
		case "groups", "resources", "auth-cani-list", "image-pull-secrets":
			return Meaning{Content: Ignored}, true
		}
		meaning.Kind = troubleshootKind(meaning.Resource)
		meaning.Resource = ""
		return meaning, len(rest) <= 2
	})
}

// troubleshootKind reads a file's name, which is often not the API's plural.
func troubleshootKind(name string) graph.Kind {
	switch name = strings.ReplaceAll(name, "-", ""); name {
	case "pvs":
		return graph.PV
	case "pvcs":
		return graph.PVC
	case "ingress":
		return "Ingress.networking.k8s.io"
	case "networkpolicy":
		return "NetworkPolicy.networking.k8s.io"
	case "resourcequota":
		return "ResourceQuota"
	}
	return KindCalled(name)
}
