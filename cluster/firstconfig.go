package cluster

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"mgtriage/graph"
)

// ConfigDifference is a file, a unit or a setting in which two MachineConfigs differ.
type ConfigDifference struct {
	// Name reads well in a sentence: "the file /etc/mco/proxy.env".
	Name     string
	Evidence graph.Evidence
}

type configPart struct {
	value  json.RawMessage
	path   []string
	source *graph.Record
}

// BootstrapDifferences says how the config with which a node was installed differs from the one that the cluster rendered for its pool.
// Without both configs, it names the parts that the daemon found to differ.
func BootstrapDifferences(g *graph.Graph, node graph.Ref) []ConfigDifference {
	first, rendered := DocumentAbout(g, graph.FirstMachineConfig, node), renderedConfigOf(g, node)
	if first == nil || !first.IsJSON || !first.Has("spec") || rendered == nil {
		return differingParts(DocumentAbout(g, graph.BootstrapDiff, node))
	}
	installed, wanted := partsOf(&first.Record), partsOf(&rendered.Record)
	all := maps.Clone(wanted)
	maps.Copy(all, installed)
	var differences []ConfigDifference
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if part := all[name]; !sameJSON(installed[name].value, wanted[name].value) {
			differences = append(differences, ConfigDifference{name, part.source.Evidence(part.path...)})
		}
	}
	return differences
}

// DocumentAbout returns the last document of a role that was taken from a pod or a Node, or nil.
func DocumentAbout(g *graph.Graph, role graph.Role, about graph.Ref) *graph.Document {
	for _, document := range slices.Backward(g.Documents(role)) {
		if document.About == about {
			return document
		}
	}
	return nil
}

func renderedConfigOf(g *graph.Graph, node graph.Ref) *graph.Object {
	if object := g.Get(node); object != nil && g.PoolOf(object) != nil {
		return g.Get(graph.Ref{Kind: graph.MachineConfig, Name: g.PoolOf(object).Text("spec", "configuration", "name")})
	}
	return nil
}

// partsOf leaves the files encoded, unlike ignition.Parts, so that two encodings of the same text count as a difference.
func partsOf(config *graph.Record) map[string]configPart {
	parts := map[string]configPart{}
	add := func(noun, key string, path ...string) {
		items, _ := graph.Decode[[]json.RawMessage](config, path...)
		for _, item := range items {
			var named struct{ Path, Name string }
			if json.Unmarshal(item, &named) == nil {
				name := named.Path + named.Name
				parts[noun+name] = configPart{item, slices.Concat(path, []string{key + "=" + name}), config}
			}
		}
	}
	add("the file ", "path", "spec", "config", "storage", "files")
	add("the unit ", "name", "spec", "config", "systemd", "units")
	add("the keys of user ", "name", "spec", "config", "passwd", "users")
	for _, field := range []string{"extensions", "fips", "kernelArguments", "kernelType", "osImageURL"} {
		if value, _ := config.JSON("spec", field); !slices.Contains([]string{"", "null", "[]", `""`, "false", `"default"`}, string(value)) {
			parts["the setting "+field] = configPart{value, []string{"spec", field}, config}
		}
	}
	return parts
}

func sameJSON(a, b json.RawMessage) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}

// differingParts reads a line such as "&{osUpdate:false kargs:true ...}".
func differingParts(diff *graph.Document) []ConfigDifference {
	if diff == nil {
		return nil
	}
	names := map[string]string{
		"osUpdate": "the OS image", "kargs": "the kernel arguments", "fips": "the FIPS mode", "passwd": "the SSH keys or the password",
		"files": "the files", "units": "the systemd units", "kernelType": "the kernel type", "extensions": "the extensions",
	}
	var differences []ConfigDifference
	for line := range diff.Lines() {
		if !strings.HasPrefix(line.Excerpt, "&{") {
			continue
		}
		for field := range strings.FieldsSeq(strings.Trim(line.Excerpt, "&{}")) {
			if part, differs := strings.CutSuffix(field, ":true"); differs && names[part] != "" {
				differences = append(differences, ConfigDifference{names[part], line})
			}
		}
		break
	}
	return differences
}
