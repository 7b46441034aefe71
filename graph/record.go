package graph

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"mgtriage/internal/yamlcut"
)

// Span says where a record's text is.
type Span struct {
	File *File
	// Line is the line on which the text starts.
	Line int
	// Block holds the text between Start and End; its first byte stands at column Indent.
	Block              Text
	Start, End, Indent int
	// Keys are as in yamlcut.Piece.
	Keys []int32
	// IsJSON means that the text is known to be valid JSON.
	IsJSON bool
	// Resolved, if set, is the record as JSON. It replaces text that cannot be decoded
	// alone, such as an item with an alias to another item, or a row of a table.
	Resolved []byte

	partial *partial
}

// Record is YAML or JSON text that is decoded a field at a time, on demand.
type Record struct {
	Span

	mu      sync.Mutex
	decoded []decodedField
}

type decodedField struct {
	path  []string
	as    reflect.Type
	value any
	ok    bool
}

// Source is an Object or a Document.
type Source interface{ record() *Record }

func (r *Record) record() *Record { return r }

// Field decodes the value under the given mapping keys, and nothing else. Without keys it decodes
// the whole record. An absent field is the zero value. A field that does not fit T returns
// false and becomes one of the graph's problems. Results are cached and shared: do not change them.
func Field[T any](source Source, path ...string) (T, bool) {
	return cached(source, path, func() (T, bool) { return Decode[T](source, path...) })
}

// Derived computes a value of one type once for a record, and shares it as Field does. The function must read the record only with Decode.
func Derived[T any](source Source, compute func() T) T {
	value, _ := cached(source, nil, func() (T, bool) { return compute(), true })
	return value
}

func cached[T any](source Source, path []string, compute func() (T, bool)) (T, bool) {
	r, as := source.record(), reflect.TypeFor[T]()
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, known := range r.decoded {
		if known.as == as && slices.Equal(known.path, path) {
			value, _ := known.value.(T)
			return value, known.ok
		}
	}
	value, ok := compute()
	r.decoded = append(r.decoded, decodedField{slices.Clone(path), as, value, ok})
	return value, ok
}

// Decode is Field without the cache, for large values and for those that are read once.
func Decode[T any](source Source, path ...string) (T, bool) {
	var value T
	r := source.record()
	if texts, wanted := any(&value).(*map[string]string); wanted && r.cutMap(path, texts) {
		return value, true
	}
	data, err := r.JSON(path...)
	if err == nil && data != nil {
		err = kjson.Unmarshal(data, &value)
	}
	if err == nil {
		return value, true
	}
	// A description does not show the types of its values, so a mismatch is no fault of the input.
	if r.partial == nil {
		r.File.noteMalformed(r.Line, fmt.Sprintf("cannot read .%s of the object at line %d: %v", strings.Join(path, "."), r.Line, err))
	}
	return *new(T), false
}

// Text returns a string field, or "" if it is absent or not a string. It is the cheapest way to read one.
func (r *Record) Text(path ...string) string {
	if r.Resolved == nil {
		if text, known := r.scalar(path); known {
			return text
		}
	} else if found := lookUp(r.Resolved, path); !found.Exists() || found.Type == gjson.String {
		return found.Str
	}
	text, _ := Field[string](r, path...)
	return text
}

// scalar returns a field that is absent, or a string that can be read without a parser.
func (r *Record) scalar(path []string) (text string, known bool) {
	whole, loan := r.borrow()
	defer loan.end()
	entry, rest, absent := narrow(whole, path)
	if absent || entry.Text == nil || len(rest) > 0 {
		return "", absent
	}
	value, known := entry.Scalar()
	return string(value), known
}

// Has reports whether a field is present and not null, usually without decoding it.
func (r *Record) Has(path ...string) bool {
	if r.Resolved == nil {
		whole, loan := r.borrow()
		entry, rest, absent := narrow(whole, path)
		_, nested := entry.Block()
		if loan.end(); absent || nested && len(rest) == 0 {
			return !absent
		}
	}
	data, err := r.JSON(path...)
	return err == nil && data != nil && string(data) != "null"
}

// Raw returns the record's text as it was collected. Callers must not change it.
func (r *Record) Raw() []byte {
	whole, loan := r.borrow()
	defer loan.end()
	return loan.keep(whole.Standalone())
}

// JSON returns the value under the given mapping keys, with exact integers, or nil if it is absent.
func (r *Record) JSON(path ...string) ([]byte, error) {
	if r.Resolved != nil {
		return descend(r.Resolved, path), nil
	}
	whole, loan := r.borrow()
	defer loan.end()
	if r.IsJSON && len(path) == 0 {
		return loan.keep(whole.Text), nil
	} else if r.IsJSON {
		return descend(whole.Text, path), nil
	}
	entry, rest, absent := narrow(whole, path)
	if absent {
		return nil, nil
	}
	if entry.Text != nil && len(rest) == 0 {
		if data, ok := entry.ValueJSON(); ok {
			return data, nil
		}
	}
	if entry.Text != nil {
		if data, err := entry.JSON(); err == nil {
			return descend(data, path[len(path)-len(rest)-1:]), nil
		}
		// An alias may point outside the entry; in that case the whole record is decoded.
	}
	data, err := whole.JSON()
	return descend(data, path), err
}

// borrow returns the record's text, which is valid until the loan ends.
func (r *Record) borrow() (yamlcut.Piece, loan) {
	text, loan, err := borrow(r.Block)
	if err != nil {
		r.File.noteMalformed(r.Line, err.Error())
		return yamlcut.Piece{}, loan
	}
	return yamlcut.Piece{Text: text[r.Start:r.End:r.End], Indent: r.Indent, Keys: r.Keys}, loan
}

// narrow follows path as far as the text can be cut, and returns the last entry and the keys left.
func narrow(piece yamlcut.Piece, path []string) (entry yamlcut.Entry, rest []string, absent bool) {
	for len(path) > 0 {
		found, cuttable := piece.Find(path[0])
		if !cuttable {
			break
		}
		if found.Text == nil {
			return entry, path, true
		}
		entry, path = found, path[1:]
		var nested bool
		if piece, nested = found.Block(); !nested {
			break
		}
	}
	return entry, path, false
}

func descend(data []byte, path []string) []byte {
	if len(path) == 0 {
		return data
	}
	if found := lookUp(data, path); found.Exists() {
		return []byte(found.Raw)
	}
	return nil
}

func lookUp(data []byte, path []string) gjson.Result {
	keys := make([]byte, 0, 64)
	for _, key := range path {
		keys = append(append(keys, gjson.Escape(key)...), '.')
	}
	return gjson.GetBytes(data, string(keys[:max(0, len(keys)-1)]))
}
