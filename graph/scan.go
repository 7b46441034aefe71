package graph

import (
	"bytes"
	"slices"

	"mgtriage/internal/list"
	"mgtriage/internal/yamlcut"
)

// The methods in this file are for readers that go through all objects of a kind, and cannot afford to decode each.

// Mentions reports whether the undecoded text holds any of the words. It is a cheap test to make
// before decoding, and exact only for text without spaces, which YAML never folds across lines.
func (r *Record) Mentions(words ...string) bool {
	text := r.Resolved
	if text == nil {
		whole, loan := r.borrow()
		defer loan.end()
		text = whole.Text
	}
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// Scan is Mentions for a test of one's own. It passes undecoded text that holds a top-level field, and is valid only during the call.
func (r *Record) Scan(key string, test func(text []byte)) {
	if r.Resolved != nil {
		test(r.Resolved)
		return
	}
	whole, loan := r.borrow()
	defer loan.end()
	// An alias in the field would stand for text outside it.
	if entry, cuttable := whole.Find(key); cuttable && !bytes.Contains(entry.Text, []byte(" *")) {
		test(entry.Text)
	} else {
		test(whole.Text)
	}
}

// Names returns the name of each item of a list, without decoding the rest of the items if it can.
func (r *Record) Names(path ...string) []string {
	if names, ok := r.cutNames(path); ok {
		return names
	}
	type named struct {
		Name string `json:"name"`
	}
	items, _ := Field[[]named](r, path...)
	return list.Map(items, func(item named) string { return item.Name })
}

func (r *Record) cutNames(path []string) (names []string, ok bool) {
	if r.Resolved != nil {
		return nil, false
	}
	whole, loan := r.borrow()
	defer loan.end()
	entry, rest, absent := narrow(whole, path)
	sequence, _ := entry.Block()
	items, isSequence := sequence.Items()
	for _, item := range items {
		field, cuttable := item.Find("name")
		name, isString := field.Scalar()
		if names = append(names, string(name)); !cuttable || !isString {
			return nil, false
		}
	}
	return names, absent || isSequence && len(rest) == 0
}

// texts is Text for several fields of one top-level mapping, which it goes through only once.
func (r *Record) texts(mapping string, keys ...string) []string {
	if r.Resolved == nil {
		if texts, ok := r.cutTexts(mapping, keys); ok {
			return texts
		}
	}
	return list.Map(keys, func(key string) string { return r.Text(mapping, key) })
}

func (r *Record) cutTexts(mapping string, keys []string) ([]string, bool) {
	texts := make([]string, len(keys))
	whole, loan := r.borrow()
	defer loan.end()
	entry, _ := whole.Find(mapping)
	fields, known := entry.Block()
	cuttable := known && fields.Entries(func(field yamlcut.Entry) {
		if at := slices.IndexFunc(keys, func(key string) bool { return key == string(field.Key) }); at >= 0 {
			text, isString := field.Scalar()
			texts[at], known = string(text), known && isString
		}
	})
	return texts, cuttable && known
}
