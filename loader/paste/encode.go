package paste

import (
	"encoding/json"
	"slices"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/parallel"
	"mgtriage/internal/prose"
)

// encoder converts fields to those of a partial record. It allocates their paths and values in bulk.
type encoder struct {
	// now is zero if ages cannot be converted, and shift converts each instant.
	now    time.Time
	shift  func(time.Time) time.Time
	data   []byte
	steps  []string
	fields []graph.ShownField
}

func (e *encoder) shown(fields []graph.ShownField, parent *field, path []string) []graph.ShownField {
	for _, f := range parent.children[:min(len(parent.children), maxSiblings)] {
		switch path := append(path, f.key); {
		case f.shape == age && e.now.IsZero():
		case !f.whole:
			fields = e.shown(fields, f, path)
		default:
			if cap(e.data)-len(e.data) < 1<<10 {
				e.data = make([]byte, 0, 16<<10)
			}
			if cap(e.steps)-len(e.steps) < len(path) {
				e.steps = make([]string, 0, 256)
			}
			start, first := len(e.data), len(e.steps)
			e.data, e.steps = e.appendJSON(e.data, f), append(e.steps, path...)
			fields = append(fields, graph.ShownField{
				Path: slices.Clip(e.steps[first:]), Value: slices.Clip(e.data[start:]), Line: f.line.number, Approximate: f.approximate, Locator: f,
			})
		}
	}
	return fields
}

func (e *encoder) appendJSON(data []byte, f *field) []byte {
	switch f.shape {
	case scalar:
		return append(data, f.value...)
	case text:
		return appendString(data, f.value)
	case age, instant:
		when := e.now.Add(-time.Duration(f.when))
		if f.shape == instant {
			when = e.shift(time.Unix(0, f.when))
		}
		return append(when.UTC().AppendFormat(append(data, '"'), time.RFC3339), '"')
	}
	brackets := "{}"
	if f.shape == sequence {
		brackets = "[]"
	}
	data = append(data, brackets[0])
	start := len(data)
	for _, child := range f.children {
		if child.shape == scalar && child.value == "null" || child.shape == age && e.now.IsZero() {
			continue
		}
		if len(data) > start {
			data = append(data, ',')
		}
		if f.shape == mapping {
			data = append(appendString(data, child.key), ':')
		}
		data = e.appendJSON(data, child)
	}
	return append(data, brackets[1])
}

func appendString(data []byte, value string) []byte {
	for i := range len(value) {
		if c := value[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			// A string always encodes.
			quoted, _ := json.Marshal(value)
			return append(data, quoted...)
		}
	}
	return append(append(append(data, '"'), value...), '"')
}

// encoderAt counts ages back from now. If that is the fixed origin, the dates in the text move with it.
func (p *Paste) encoderAt(now time.Time) encoder {
	e := encoder{now: now, shift: func(t time.Time) time.Time { return t }}
	if prose.IsRelative(now) {
		e.shift = func(t time.Time) time.Time { return now.Add(min(0, t.Sub(p.copied))) }
	}
	return e
}

// records converts the objects on all cores, because that takes as long as parsing them.
func (p *Paste) records(span graph.Span, e encoder) []*graph.Object {
	const batchSize = 256
	return slices.Concat(parallel.Map(slices.Collect(slices.Chunk(p.objects, batchSize)), func(batch []*object) []*graph.Object {
		own := e
		return list.Map(batch, func(o *object) *graph.Object { return own.record(o, span) })
	})...)
}

func (e *encoder) record(o *object, span graph.Span) *graph.Object {
	if o.about != nil {
		o.showSubject()
	}
	if o.root.put(str(o.name, o.first), "metadata", "name"); o.namespace != "" {
		o.root.put(str(o.namespace, o.first), "metadata", "namespace")
	}
	record := &graph.Object{Ref: o.ref(), APIVersion: o.kind.Kind.UsualAPIVersion()}
	record.Span = span
	record.Line, record.Start, record.End = o.first.number, o.first.start, o.last.end
	e.fields = e.shown(e.fields[:0], o.root, make([]string, 0, 8))
	record.ShowOnly(slices.Clone(e.fields))
	return record
}

func (o *object) showSubject() {
	about, at := o.about.kind, o.first
	o.root.put(str(about.Kind.Name(), at), "involvedObject", "kind")
	o.root.put(str(o.about.name, at), "involvedObject", "name")
	if len(about.Header) > 0 || about.Kind.Group() != "" {
		o.root.put(str(about.Kind.UsualAPIVersion(), at), "involvedObject", "apiVersion")
	}
	if !about.Cluster && o.namespace != "" {
		o.root.put(str(o.namespace, at), "involvedObject", "namespace")
	}
}
