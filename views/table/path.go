package table

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/client-go/util/jsonpath"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// Path is one JSONPath expression, as in a printer column, a custom column or --sort-by.
type Path struct {
	// keys are the field names with which the path starts. Only that part of an object is decoded.
	keys []string

	mu     sync.Mutex
	parsed *jsonpath.JSONPath
}

// ParsePath reads "{.a.b}", ".a.b" or "a.b".
func ParsePath(expression string) (*Path, error) {
	inner := strings.TrimSuffix(strings.TrimPrefix(expression, "{"), "}")
	if !strings.HasPrefix(inner, ".") && !strings.HasPrefix(inner, "$") {
		inner = "." + inner
	}
	template := "{" + inner + "}"
	tree, err := jsonpath.Parse("", template)
	if err != nil {
		return nil, fmt.Errorf("%q is not a valid JSONPath expression: %w", expression, err)
	}
	path := &Path{parsed: jsonpath.New("").AllowMissingKeys(true)}
	if steps, isList := tree.Root.Nodes[0].(*jsonpath.ListNode); isList {
		for _, step := range steps.Nodes {
			key, plain := step.(*jsonpath.FieldNode)
			if !plain {
				break
			}
			path.keys = append(path.keys, key.Value)
		}
	}
	return path, path.parsed.Parse(template)
}

// values returns what the path finds in an object.
func (p *Path) values(object *graph.Object) []any {
	data, _ := graph.Decode[any](object, p.keys...)
	for _, key := range slices.Backward(p.keys) {
		data = map[string]any{key: data}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// An error means that the object has a different structure, and so has no value at this path.
	results, _ := p.parsed.FindResults(data)
	var values []any
	for _, result := range slices.Concat(results...) {
		if result.IsValid() && result.Interface() != nil {
			values = append(values, result.Interface())
		}
	}
	return values
}

// column shows everything that the path finds.
func (p *Path) column(name string) Column {
	return orNone(Column{Name: name, Cell: func(o *graph.Object) Cell {
		var joined Cell
		for i, value := range p.values(o) {
			if cell := cellOf(value); i == 0 {
				joined = cell
			} else {
				joined.Text += "," + cell.Text
			}
		}
		return joined
	}})
}

// Finds reports whether the path leads to a value in an object.
func (p *Path) Finds(object *graph.Object) bool { return len(p.values(object)) > 0 }

// First returns the first value that the path finds, or an empty cell.
func (p *Path) First(object *graph.Object) Cell {
	if values := p.values(object); len(values) > 0 {
		return cellOf(values[0])
	}
	return Cell{}
}

func cellOf(value any) Cell {
	switch value := value.(type) {
	case string:
		return quantity(value)
	case int64:
		return Cell{Text: fmt.Sprint(value), Order: float64(value)}
	case float64:
		return Cell{Text: fmt.Sprint(value), Order: value}
	}
	written, _ := json.Marshal(value)
	return Cell{Text: string(written)}
}

// Custom returns the table of "NAME:.metadata.name,NODE:.spec.nodeName".
func Custom(specification string) (Table, error) {
	var table Table
	for column := range strings.SplitSeq(specification, ",") {
		name, expression, found := strings.Cut(column, ":")
		if !found {
			return Table{}, fmt.Errorf("the custom column %q does not have the form HEADING:JSONPATH", column)
		}
		if err := table.AddPath(name, expression); err != nil {
			return Table{}, err
		}
	}
	return table, nil
}

// AddPath adds a custom column for a JSONPath expression.
func (t *Table) AddPath(heading, expression string) error {
	path, err := ParsePath(expression)
	if err != nil {
		return err
	}
	field := ""
	if len(path.keys) > 0 {
		field = path.keys[0]
	}
	t.Columns, t.Fields = append(t.Columns, path.column(heading)), list.Distinct(append(t.Fields, field))
	return nil
}
