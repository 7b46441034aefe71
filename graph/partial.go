package graph

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// ShownField is one field of a partial record, such as a row of a table.
type ShownField struct {
	// Path has mapping keys. Its last step may be "key=value", which selects one item of a list.
	Path []string
	// Value is JSON. It is null where the text shows that the field is not set.
	Value []byte
	// Line is the line of the file that shows the field.
	Line int
	// Approximate marks a rounded value, such as a time that was worked out from an age. It never replaces another copy's value.
	Approximate bool
	// Locator, if set, knows the lines of the parts of the value.
	Locator Locator
}

// Locator finds the line that shows a part of a field. The path starts at the field.
type Locator interface {
	Locate(path []string) (number int, text string)
}

// partial is what a partial record shows, and the older copy that supplies the other fields, if there is one.
type partial struct {
	fields []ShownField
	older  *Record
}

// ShowOnly makes the span a partial record: its text is not decoded, and it has only the given fields.
// Fields whose paths start with the same steps must be next to each other.
func (s *Span) ShowOnly(fields []ShownField) {
	var buffer [1 << 10]byte
	s.partial, s.Resolved = &partial{fields: fields}, bytes.Clone(appendFields(buffer[:0], fields, 0))
}

// appendFields writes the value that holds the fields, which have the first steps of their paths in common.
func appendFields(data []byte, fields []ShownField, depth int) []byte {
	if len(fields) > 0 && len(fields[0].Path) == depth {
		return append(data, fields[0].Value...)
	}
	brackets := "{}"
	if len(fields) > 0 && strings.Contains(fields[0].Path[depth], "=") {
		brackets = "[]"
	}
	data = append(data, brackets[0])
	for start := len(data); len(fields) > 0; {
		step, count := fields[0].Path[depth], 1
		for count < len(fields) && fields[count].Path[depth] == step {
			count++
		}
		if slices.ContainsFunc(fields[:count], func(field ShownField) bool { return string(field.Value) != "null" }) {
			if len(data) > start {
				data = append(data, ',')
			}
			if brackets == "{}" {
				data = append(gjson.AppendJSONString(data, step), ':')
			}
			data = appendFields(data, fields[:count], depth+1)
		}
		fields = fields[count:]
	}
	return append(data, brackets[1])
}

// overlay sets the fields on top of an older copy.
// The older copy keeps a field on which the two agree, because it may hold more detail.
func (s *Span) overlay(older *Record, fields []ShownField) {
	data := []byte("{}")
	if whole, err := older.JSON(); err == nil && whole != nil {
		data = whole
	}
	s.partial = &partial{older: older}
	for _, field := range fields {
		path := jsonPath(data, field.Path)
		known := gjson.GetBytes(data, path)
		// A view that shows only some of a field, such as a node's roles among its labels, gives way to one that shows all of it.
		if known.Exists() && (field.Approximate || older.ShowsAll(field.Path...) && includes(known, gjson.ParseBytes(field.Value))) {
			continue
		}
		s.partial.fields = append(s.partial.fields, field)
		if string(field.Value) == "null" {
			data, _ = sjson.DeleteBytes(data, path)
		} else {
			data, _ = sjson.SetRawBytes(data, path, field.Value)
		}
	}
	s.Resolved = data
}

// jsonPath converts a path to gjson's syntax. A selector that matches no item leads to the end of its list.
func jsonPath(data []byte, path []string) string {
	steps := make([]string, len(path))
	for i, step := range path {
		steps[i] = gjson.Escape(step)
		if key, value, selects := strings.Cut(step, "="); selects {
			items := gjson.GetBytes(data, strings.Join(steps[:i], ".")).Array()
			at := slices.IndexFunc(items, func(item gjson.Result) bool { return item.Get(gjson.Escape(key)).String() == value })
			if at < 0 {
				at = len(items)
			}
			steps[i] = strconv.Itoa(at)
		}
	}
	return strings.Join(steps, ".")
}

// includes reports whether a value holds everything that part does.
func includes(value, part gjson.Result) bool {
	if part.Type != gjson.JSON {
		return value.Type == part.Type && value.String() == part.String()
	}
	included := value.Type == gjson.JSON && (!part.IsArray() || len(part.Array()) == len(value.Array()))
	part.ForEach(func(key, item gjson.Result) bool {
		included = included && includes(value.Get(gjson.Escape(key.String())), item)
		return included
	})
	return included
}

// Partial reports whether the record shows only some of its object's fields.
func (r *Record) Partial() bool {
	return r.partial != nil && (r.partial.older == nil || r.partial.older.Partial())
}

// Shows reports whether the input tells the value of a field, or of a part of it. A whole record shows
// every field, so a field that it lacks is not set. The path is written as for Evidence.
func (r *Record) Shows(path ...string) bool {
	if r.partial == nil {
		return true
	}
	field, found := r.partial.fieldAt(path)
	if !found {
		return r.partial.older != nil && r.partial.older.Shows(path...)
	}
	return len(path) <= len(field.Path) || string(field.Value) == "null" || gjson.GetBytes(r.Resolved, jsonPath(r.Resolved, path)).Exists()
}

// ShowsAll reports whether the input tells the whole value of a field, so that a key or an item that it lacks is not there.
func (r *Record) ShowsAll(path ...string) bool {
	return r.partial == nil || r.partial.older != nil && r.partial.older.ShowsAll(path...) || slices.ContainsFunc(r.partial.fields, func(field ShownField) bool {
		return len(field.Path) <= len(path) && slices.Equal(path[:len(field.Path)], field.Path)
	})
}

// fieldAt returns the first field that contains the path or lies below it.
func (p *partial) fieldAt(path []string) (ShownField, bool) {
	for _, field := range p.fields {
		if shared := min(len(path), len(field.Path)); slices.Equal(path[:shared], field.Path[:shared]) {
			return field, true
		}
	}
	return ShownField{}, false
}

// quotePartial points at the line that shows a field, in whichever copy the field came from.
func (r *Record) quotePartial(fragment string, path []string) Evidence {
	field, found := r.partial.fieldAt(path)
	if !found && r.partial.older != nil {
		return r.partial.older.Quote(fragment, path...)
	}
	if field.Locator != nil {
		line, text := field.Locator.Locate(path[min(len(path), len(field.Path)):])
		return Evidence{File: r.File.Path, Line: line, Excerpt: text}
	}
	line := max(field.Line, r.Line)
	return Evidence{File: r.File.Path, Line: line, Excerpt: string(bytes.TrimSpace(nthLine(r.Raw(), line-r.Line)))}
}
