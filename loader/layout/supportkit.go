package layout

import (
	"bytes"
	"strings"

	"mgtriage/graph"
)

// supportKit reads the paths of Rancher's support-bundle-kit, which Harvester and Longhorn use.
func supportKit(parts []string) (Meaning, bool) {
	switch root := joined(parts[:len(parts)-1]); parts[len(parts)-1] {
	case "bundleGenerationError.log":
		return Meaning{Content: Ignored, Collector: graph.SupportKit, Root: root}, true
	case "metadata.yaml":
		return Meaning{Content: Timestamps, Root: root}, true
	}
	return below(parts, graph.SupportKit, func(directory string, rest []string) (Meaning, bool) {
		name, suffix, isLog := strings.Cut(rest[len(rest)-1], ".log")
		switch {
		case directory == "yamls":
			return supportKitList(rest)
		case directory == "logs" && len(rest) == 3 && isLog && (suffix == "" || suffix == ".1"):
			meaning := containerLog(rest[0], rest[1], name, suffix == ".1")
			meaning.Collector = unproven
			return meaning, true
		case directory == "nodes" && len(rest) > 2 && rest[0] == rest[1]+".zip":
			if !isLog || rest[2] != "logs" {
				return Meaning{Content: Ignored}, true
			}
			return journal(rest[1], strings.Replace(name, "kernel", "dmesg", 1)), true
		}
		return Meaning{}, false
	})
}

// supportKitList reads "cluster/[<group>/]<version>/<plural>.yaml", and the same under "namespaced/<namespace>".
func supportKitList(rest []string) (Meaning, bool) {
	meaning := Meaning{Content: Objects, Exhaustive: true, Mend: restoreNulls}
	switch {
	case rest[0] == "cluster":
		rest = rest[1:]
	case rest[0] == "namespaced" && len(rest) > 2:
		meaning.Namespace, rest = rest[1], rest[2:]
	default:
		return Meaning{}, false
	}
	if len(rest) < 2 || len(rest) > 3 {
		return Meaning{}, false
	}
	if len(rest) == 3 {
		meaning.Group = rest[0]
	}
	var isYAML bool
	meaning.Resource, isYAML = strings.CutSuffix(rest[len(rest)-1], ".yaml")
	return meaning, isYAML
}

// restoreNulls undoes the collector's rewriting of nulls and empty strings as "null". A null decodes as either.
func restoreNulls(text []byte) []byte {
	return bytes.ReplaceAll(text, []byte(` "null"`+"\n"), []byte(" null\n"))
}
