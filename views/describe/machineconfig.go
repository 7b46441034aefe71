package describe

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/ignition"
	"mgtriage/internal/linediff"
	"mgtriage/mask/redact"
)

// configChange shows what a Node or a pool that is between two MachineConfigs is about to change.
func (w *writer) configChange() string {
	var current, desired string
	switch o := w.object; o.Kind {
	case graph.Node:
		current, desired = o.Annotation(cluster.MachineConfigAnnotation+"currentConfig"), o.Annotation(cluster.MachineConfigAnnotation+"desiredConfig")
		// A node that waits for its turn does not have the pool's target in its annotation yet.
		if pool := w.graph.PoolOf(o); pool != nil && current == desired {
			desired = pool.Text("spec", "configuration", "name")
		}
	case graph.MachineConfigPool:
		current, desired = o.Text("status", "configuration", "name"), o.Text("spec", "configuration", "name")
	}
	if current != "" && desired != "" && current != desired {
		return fmt.Sprintf("From %s\nTo   %s\n%s", current, desired, w.configDifferences(current, desired))
	}
	return ""
}

func (w *writer) configDifferences(names ...string) string {
	var configs []map[string]ignition.Part
	for _, name := range names {
		config, presence := w.graph.Lookup(graph.Ref{Kind: graph.MachineConfig, Name: name})
		if presence == graph.Absent {
			return name + " does not exist, so the two cannot be compared."
		}
		if presence == graph.NotCollected {
			return name + " was not collected, so the two cannot be compared."
		}
		configs = append(configs, partsOf(config))
	}
	before, after := configs[0], configs[1]
	all := maps.Clone(before)
	maps.Copy(all, after)
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(all)) {
		old, wasThere := before[name]
		current, isThere := after[name]
		switch {
		case !wasThere:
			fmt.Fprintf(&text, "\nAdded %s\n%s", name, w.partDifferences(old, current))
		case !isThere:
			fmt.Fprintf(&text, "\nRemoved %s\n", name)
		case old.Listing() != current.Listing():
			fmt.Fprintf(&text, "\nChanged %s\n%s", name, w.partDifferences(old, current))
		}
	}
	if text.Len() == 0 {
		return "Their specs do not differ."
	}
	return text.String()
}

func (w *writer) partDifferences(old, current ignition.Part) string {
	left, right := linediff.Text{Raw: old.Listing(), Shown: w.partText(old)}, linediff.Text{Raw: current.Listing(), Shown: w.partText(current)}
	if left.Shown == right.Shown {
		return "  It differs only in what is masked.\n"
	}
	return indented(strings.Join(linediff.Hunks(left, right), "\n") + "\n")
}

// ignition lists all that a MachineConfig sets.
func (w *writer) ignition(config *graph.Object) string {
	parts := partsOf(config)
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		text.WriteString(name + "\n" + indented(w.partText(parts[name])))
	}
	return text.String()
}

// partText returns a part's attributes and its masked text.
func (w *writer) partText(part ignition.Part) string {
	if w.masking {
		part.Text = redact.File(part.Path, part.Text)
	}
	return part.Listing()
}

func partsOf(config *graph.Object) map[string]ignition.Part {
	spec, _ := config.JSON("spec")
	return ignition.Parts(spec)
}

func indented(text string) string {
	var all strings.Builder
	for line := range strings.Lines(text) {
		all.WriteString("  " + line)
	}
	return all.String()
}

// IgnitionFiles yields the path and the decoded contents of each file that a MachineConfig writes, in the order of the paths.
// The contents are not masked.
func IgnitionFiles(config *graph.Object) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		parts := partsOf(config)
		for _, name := range slices.Sorted(maps.Keys(parts)) {
			if file := parts[name]; file.Path != "" && !yield(file.Path, file.Text) {
				return
			}
		}
	}
}
