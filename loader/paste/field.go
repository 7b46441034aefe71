package paste

import (
	"slices"
	"strconv"
	"strings"
)

// maxSiblings bounds the search for a key, and the fields of one mapping that are recorded one by one.
const maxSiblings = 100

type shape uint8

const (
	mapping shape = iota
	sequence
	// scalar has its JSON in value, and text has a string.
	scalar
	text
	// age is a time before the text was copied, and instant is a date and time. Both have nanoseconds in when.
	age
	instant
)

// field is a value that the text shows, with the line that shows it.
type field struct {
	// key is the field's key in its mapping. An item of a list has "key=value", or none.
	key      string
	value    string
	children []*field
	line     *line
	when     int64
	shape    shape
	// whole means that the text shows all of the value. Of other mappings and lists, only the children are known.
	whole bool
	// approximate is as in graph.ShownField.
	approximate bool
}

func literal(json string, at *line) *field {
	return &field{shape: scalar, value: json, line: at, whole: true}
}

func str(value string, at *line) *field {
	return &field{shape: text, value: value, line: at, whole: true}
}

func number(value int, at *line) *field   { return literal(strconv.Itoa(value), at) }
func boolean(value bool, at *line) *field { return literal(strconv.FormatBool(value), at) }
func newMapping(at *line) *field          { return &field{line: at, whole: true} }
func newList(at *line, of ...*field) *field {
	return &field{shape: sequence, line: at, whole: true, children: of}
}

// with adds a child, and returns the parent.
func (f *field) with(key string, child *field) *field {
	if f.children == nil {
		f.children = make([]*field, 0, 4)
	}
	child.key, f.children = key, append(f.children, child)
	return f
}

func (f *field) estimated() *field {
	f.approximate = true
	return f
}

// get returns the field at a path, or nil. The receiver may be nil.
func (f *field) get(path ...string) *field {
	for _, step := range path {
		if f == nil {
			return nil
		}
		at := f.index(step)
		if at < 0 {
			return nil
		}
		f = f.children[at]
	}
	return f
}

func (f *field) index(key string) int {
	return slices.IndexFunc(f.children[:min(len(f.children), maxSiblings)], func(child *field) bool { return child.key == key })
}

// String returns the value of a string field, which may be nil.
func (f *field) String() string {
	if f == nil || f.shape != text {
		return ""
	}
	return f.value
}

// items returns the children of a field, which may be nil.
func (f *field) items() []*field {
	if f == nil {
		return nil
	}
	return f.children
}

// set puts a value at a path. A mapping that is not whole is merged with the one that is already there.
func (f *field) set(path []string, value *field) {
	for _, step := range path[:len(path)-1] {
		next := f.get(step)
		if next == nil || next.shape > sequence {
			next = &field{line: value.line}
			if key, selected, selects := strings.Cut(step, "="); selects {
				f.shape, next.whole = sequence, true
				next.with(key, str(selected, value.line))
			}
			f.replace(step, next)
		}
		f = next
	}
	key := path[len(path)-1]
	if known := f.get(key); known != nil && known.shape == mapping && value.shape == mapping && !value.whole {
		for _, child := range value.children {
			known.replace(child.key, child)
		}
		return
	}
	f.replace(key, value)
}

func (f *field) replace(key string, value *field) {
	if at := f.index(key); at >= 0 {
		value.key, f.children[at] = key, value
	} else {
		f.with(key, value)
	}
}

// put is set for a path that is written out.
func (f *field) put(value *field, path ...string) { f.set(path, value) }

// Locate implements graph.Locator.
func (f *field) Locate(path []string) (number int, text string) {
	for _, step := range path {
		next := f.get(step)
		if key, value, selects := strings.Cut(step, "="); next == nil && f.shape == sequence {
			at, err := strconv.Atoi(step)
			if selects {
				at, err = slices.IndexFunc(f.children, func(item *field) bool { return item.get(key).String() == value }), nil
			}
			if err == nil && at >= 0 && at < len(f.children) {
				next = f.children[at]
			}
		}
		if next == nil {
			break
		}
		f = next
	}
	return f.line.number, f.line.text
}
