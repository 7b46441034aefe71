package redact

import (
	"reflect"
	"strings"
	"sync"

	"mgtriage/finding"
	"mgtriage/internal/parallel"
)

// Result returns a copy of a result in which every string is printable and masked.
func Result(result finding.Result) finding.Result { return Value(result) }

// Value is Result for any part of a result, or any other plain data.
func Value[T any](value T) T {
	// The findings of one check repeat most of their text.
	var mu sync.Mutex
	masked := map[string]string{}
	mask := func(text string) string {
		mu.Lock()
		result, known := masked[text]
		if mu.Unlock(); !known {
			result = Line(Printable(text))
			mu.Lock()
			masked[text] = result
			mu.Unlock()
		}
		return result
	}
	return rewriter{text: mask, evidence: maskEvidence, entry: maskEntry, concurrent: true}.copyOf(reflect.ValueOf(value)).Interface().(T)
}

// Rewrite returns a deep copy of plain data in which change has replaced every exported string.
func Rewrite[T any](value T, change func(string) string) T {
	return rewriter{text: change}.copyOf(reflect.ValueOf(value)).Interface().(T)
}

var bareValue = lazyExpression(`^(?:- )?"?value"?: *`)

// maskEvidence masks an excerpt that is only a variable's value. The variable's name is then in the note.
func maskEvidence(evidence finding.Evidence) finding.Evidence {
	if key := bareValue().FindString(evidence.Excerpt); key != "" {
		for word := range strings.FieldsSeq(evidence.Note) {
			if word = strings.Trim(word, `"':,.`); isVariable(word) && sensitivityOf(word) > generic {
				evidence.Excerpt = key + Mask
			}
		}
	}
	return evidence
}

// maskEntry masks a value in a map if its key names a credential.
func maskEntry(key, value string) string {
	if isCredential(sensitivityOf(key), value) {
		return Mask
	}
	return value
}

// rewriter walks by reflection, so that a field added to a result cannot be forgotten.
type rewriter struct {
	text     func(string) string
	evidence func(finding.Evidence) finding.Evidence
	entry    func(key, value string) string
	// concurrent is set if the functions may be called from several goroutines.
	concurrent bool
}

func (r rewriter) copyOf(value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	r.rewrite(copied)
	return copied
}

func (r rewriter) rewrite(value reflect.Value) {
	switch kind := value.Kind(); {
	case !value.CanSet() || value.IsZero():
	case kind == reflect.String:
		value.SetString(r.text(value.String()))
	case kind == reflect.Pointer:
		value.Set(r.copyOf(value.Elem()).Addr())
	case r.concurrent && value.Type() == reflect.TypeFor[[]finding.Finding]():
		value.Set(reflect.ValueOf(parallel.Map(value.Interface().([]finding.Finding), func(f finding.Finding) finding.Finding {
			r.rewrite(reflect.ValueOf(&f).Elem())
			return f
		})))
	case kind == reflect.Slice:
		items := reflect.MakeSlice(value.Type(), value.Len(), value.Len())
		reflect.Copy(items, value)
		for i := range items.Len() {
			r.rewrite(items.Index(i))
		}
		value.Set(items)
	case kind == reflect.Map:
		entries := reflect.MakeMap(value.Type())
		for key, entry := range value.Seq2() {
			if entry = r.copyOf(entry); r.entry != nil && entry.Kind() == reflect.String {
				entry.SetString(r.entry(key.String(), entry.String()))
			}
			entries.SetMapIndex(r.copyOf(key), entry)
		}
		value.Set(entries)
	case kind == reflect.Struct:
		for i := range value.NumField() {
			r.rewrite(value.Field(i))
		}
		if evidence, is := value.Addr().Interface().(*finding.Evidence); is && r.evidence != nil {
			*evidence = r.evidence(*evidence)
		}
	}
}
