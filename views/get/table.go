package get

import (
	"context"
	"slices"

	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/mask/redact"
	"mgtriage/views/manifest"
	"mgtriage/views/ordered"
	"mgtriage/views/table"
)

// Table is the text of some objects in columns. It is safe for a terminal.
type Table struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}

// Tabulate computes the cells of objects. Set anyField if the columns may show any field of an object: the object is then masked
// first, because a password cannot be recognized by its value alone.
func Tabulate(ctx context.Context, columns table.Table, objects []*graph.Object, anyField, showSecrets bool) (Table, error) {
	const rowsPerJob = 32
	display := redact.Display
	if showSecrets {
		display = redact.Printable
	}
	result := Table{Columns: list.Map(columns.Columns, func(column table.Column) string { return display(column.Name) })}
	err := ordered.Each(ctx, slices.Chunk(objects, rowsPerJob), func(objects []*graph.Object) (rows [][]string, err error) {
		for _, object := range objects {
			if anyField && !showSecrets {
				if object, err = manifest.Masked(object, columns.Fields...); err != nil {
					return nil, err
				}
			}
			rows = append(rows, list.Map(columns.Cells(object), func(cell table.Cell) string { return display(cell.Text) }))
		}
		return rows, nil
	}, func(rows [][]string) error {
		result.Rows = append(result.Rows, rows...)
		return nil
	})
	return result, err
}
