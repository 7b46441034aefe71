// Package describe writes everything that the input says about one object, as plain text or as data.
package describe

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/views/health"
	"mgtriage/views/manifest"
	"mgtriage/views/table"
)

// Mask hides the credentials in text.
type Mask func(string) string

// writer writes the description of one object.
type writer struct {
	strings.Builder
	graph  *graph.Graph
	object *graph.Object
	// masked is the object as get prints it, so that both commands hide the same values.
	masked  *graph.Object
	mask    Mask
	masking bool
	// all holds the findings of the cluster.
	all   []finding.Finding
	marks health.Marks
}

func newWriter(g *graph.Graph, object *graph.Object, findings []finding.Finding, mask Mask) *writer {
	w := &writer{graph: g, object: object, masked: object, mask: mask, masking: mask != nil, all: findings, marks: health.NewMarks(g, findings)}
	if mask == nil {
		w.mask = func(text string) string { return text }
	} else if masked, err := manifest.Masked(object); err == nil {
		w.masked = masked
	}
	return w
}

// Text describes an object. It takes all the findings of the cluster. Unless mask is nil, the text is masked,
// but it is not yet safe for a terminal. The first call for a graph computes all of its edges, so it can be slow.
func Text(g *graph.Graph, object *graph.Object, findings []finding.Finding, mask Mask) string {
	w := newWriter(g, object, findings, mask)
	w.identity()
	w.findings()
	w.conditions()
	w.containers()
	w.load()
	w.section("MachineConfig change", w.configChange())
	w.content()
	w.related()
	w.events()
	return w.String()
}

func (w *writer) identity() {
	o := w.object
	rows := [][]string{{"Name:", o.Name}}
	add := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				rows, name = append(rows, []string{name, value}), ""
			}
		}
	}
	add("Namespace:", o.Namespace)
	add("Kind:", o.Kind.Name()+" ("+o.APIVersion+")")
	add("Collected in:", fmt.Sprintf("%s:%d", o.File.Path, o.Line))
	add("Created:", w.timestamp(o.Created()))
	add("Deleting since:", w.timestamp(o.Deleted()))
	finalizers, _ := graph.Field[[]string](o, "metadata", "finalizers")
	add("Finalizers:", finalizers...)
	add("Status:", health.In(w.graph, o).Summary)
	if o.Kind == graph.Pod {
		message, _, _ := strings.Cut(o.Text("status", "message"), "\n")
		add("Message:", message)
		add("Node:", o.Text("spec", "nodeName"))
	}
	add("Labels:", w.pairs(w.masked.Labels(), "=")...)
	annotations, _ := graph.Decode[map[string]string](w.masked, "metadata", "annotations")
	// This annotation repeats the whole object.
	delete(annotations, "kubectl.kubernetes.io/last-applied-configuration")
	add("Annotations:", w.pairs(annotations, ": ")...)
	w.rows("", rows)
}

// pairs formats labels or annotations. It masks before it shortens, because half a credential is not recognized.
func (w *writer) pairs(values map[string]string, separator string) []string {
	const maxLength = 200
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		pair := []rune(prose.OneLine(w.mask(key + separator + values[key])))
		if len(pair) > maxLength {
			pair = append(pair[:maxLength], []rune("...")...)
		}
		pairs = append(pairs, string(pair))
	}
	return pairs
}

func (w *writer) conditions() {
	rows := [][]string{{"TYPE", "STATUS", "SINCE", "REASON", "MESSAGE"}}
	// A CSV keeps the history of its phases under this name.
	if w.object.Kind == graph.CSV || len(w.object.Conditions()) == 0 {
		return
	}
	for _, condition := range w.object.Conditions() {
		row := []string{condition.Type, condition.Status, table.Age(w.object.Clock(), condition.Since()).Text, condition.Reason}
		for line := range strings.SplitSeq(strings.TrimSpace(w.mask(condition.Message)), "\n") {
			rows, row = append(rows, append(row, line)), make([]string, len(row))
		}
	}
	w.WriteString("\nConditions:\n")
	w.rows("  ", rows)
}

// timestamp returns "2026-03-04T09:12:00Z (3h ago)", or "" for the zero time.
func (w *writer) timestamp(when time.Time) string {
	switch {
	case when.IsZero():
		return ""
	case prose.IsRelative(when):
		return prose.Time(when)
	case w.object.Clock().Now.IsZero():
		return when.UTC().Format(time.RFC3339)
	}
	return when.UTC().Format(time.RFC3339) + " (" + table.Age(w.object.Clock(), when).Text + " ago)"
}

// section writes a heading and its text, or nothing if there is no text.
func (w *writer) section(heading, text string) {
	if text == "" {
		return
	}
	w.WriteString("\n" + heading + ":\n")
	for line := range strings.Lines(w.mask(text)) {
		w.WriteString(strings.TrimRight("  "+line, " \r\n") + "\n")
	}
}

func (w *writer) rows(indent string, rows [][]string) {
	for _, row := range rows {
		for i := range row {
			row[i] = w.mask(row[i])
		}
	}
	// A strings.Builder does not fail.
	_ = table.Align(w, indent, rows)
}
