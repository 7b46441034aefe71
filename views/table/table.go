// Package table gives each kind the columns of `oc get`. A cell is computed only when it is needed. Its text comes from the input, so the
// caller must mask it and make it safe for a terminal.
package table

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/glob"
	"mgtriage/internal/list"
	"mgtriage/views/kinds"
)

// Cell is one value, on one line.
type Cell struct {
	Text string
	// Order is the sort key of a number or an age, which would not sort correctly as text.
	Order float64
}

// Compare orders the cells of one column.
func (c Cell) Compare(other Cell) int {
	return cmp.Or(cmp.Compare(c.Order, other.Order), cmp.Compare(c.Text, other.Text))
}

// Column is a heading and how to fill it. Cell is safe for concurrent use.
type Column struct {
	Name string
	// Wide marks a column that only `-o wide` shows.
	Wide bool
	Cell func(*graph.Object) Cell
}

// Options choose among a kind's columns.
type Options struct {
	Wide bool
	// Namespace puts a NAMESPACE column first, if the kind has namespaces.
	Namespace bool
	// Kind writes each name as "kind/name".
	Kind bool
	// LabelColumns adds a column for each of these labels, and Labels one for all.
	LabelColumns []string
	Labels       bool
}

// Table is the columns of one kind.
type Table struct {
	Columns []Column
	// Fields lists the top-level fields that the columns from AddPath read. An empty name stands for the whole object.
	Fields []string
}

// For returns the table of a kind. It has the columns of oc for a built-in kind, and otherwise those of the kind's CRD.
func For(g *graph.Graph, kind graph.Kind, options Options) Table {
	columns := builtinColumns(kind)
	if columns == nil {
		columns = crdColumns(g, kind)
	}
	if name := nameColumn(options.Kind); cluster.IsEvent(kind) {
		columns = append(columns, wide(name))
	} else {
		columns = slices.Insert(columns, 0, name)
	}
	if options.Namespace && isNamespaced(g, kind) {
		columns = slices.Insert(columns, 0, computed("NAMESPACE", func(o *graph.Object) string { return o.Namespace }))
	}
	for _, key := range options.LabelColumns {
		columns = append(columns, label(strings.ToUpper(path.Base(key)), key))
	}
	if options.Labels {
		columns = append(columns, orNone(pairs("LABELS", "metadata", "labels")))
	}
	return Table{Columns: slices.DeleteFunc(columns, func(column Column) bool { return column.Wide && !options.Wide })}
}

// IsBuiltin reports whether a kind's columns are known without its CRD.
func IsBuiltin(kind graph.Kind) bool { return builtinColumns(kind) != nil }

func isNamespaced(g *graph.Graph, kind graph.Kind) bool {
	objects := g.List(kind)
	return cluster.IsEvent(kind) || len(objects) > 0 && objects[len(objects)-1].Namespace != ""
}

// Cells computes the cells of an object.
func (t Table) Cells(object *graph.Object) []Cell {
	return list.Map(t.Columns, func(column Column) Cell { return column.Cell(object) })
}

// Sorted returns the objects in the order of a column.
func Sorted(objects []*graph.Object, by Column) []*graph.Object {
	return sortedBy(objects, by.Cell, Cell.Compare)
}

// List returns the objects of a kind in the namespaces that glob.Match accepts. The kind Event includes the events of
// both API groups, oldest first. Other objects are ordered by namespace and name. Callers must not change the slice.
func List(g *graph.Graph, kind graph.Kind, namespace string) []*graph.Object {
	switch {
	case kind == graph.Event:
		all := graph.Memo(g, eventsKey{}, func() []*graph.Object { return OldestFirst(cluster.Events(g).List()) })
		return list.Filter(all, func(event *graph.Object) bool { return glob.Match(namespace, event.Namespace) })
	case glob.IsPattern(namespace) && isNamespaced(g, kind):
		return list.Filter(g.List(kind), func(object *graph.Object) bool { return glob.Match(namespace, object.Namespace) })
	case namespace != "" && isNamespaced(g, kind):
		return g.ListIn(kind, namespace)
	}
	return g.List(kind)
}

type eventsKey struct{}

// OldestFirst returns the objects of events in the order in which they were last seen.
func OldestFirst(events []cluster.Event) []*graph.Object {
	// Most timestamps are in whole seconds. The resourceVersion orders the events within one second.
	key := func(event *graph.Object) []int64 {
		return []int64{cluster.Event{Object: event}.Last().Unix(), int64(event.ResourceVersion)}
	}
	return sortedBy(list.Map(events, func(event cluster.Event) *graph.Object { return event.Object }), key, slices.Compare)
}

func sortedBy[Key any](objects []*graph.Object, key func(*graph.Object) Key, compare func(a, b Key) int) []*graph.Object {
	keys, order := make([]Key, len(objects)), make([]int, len(objects))
	for i, object := range objects {
		keys[i], order[i] = key(object), i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(compare(keys[a], keys[b]), a-b) })
	return list.Map(order, func(i int) *graph.Object { return objects[i] })
}

func nameColumn(withKind bool) Column {
	return computed("NAME", func(o *graph.Object) string {
		name := o.Name
		if withKind {
			name = kinds.Singular(o.Kind) + "/" + name
		}
		if o.Kind == graph.StorageClass && isDefaultClass(o) {
			name += " (default)"
		}
		return name
	})
}
