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
	if rows, ok := r.cutRows(path, "name"); ok {
		return slices.Concat(rows...)
	}
	type named struct {
		Name string `json:"name"`
	}
	items, _ := Field[[]named](r, path...)
	return list.Map(items, func(item named) string { return item.Name })
}

// texts is Text for several fields of one top-level mapping, which it goes through only once.
func (r *Record) texts(mapping string, keys ...string) []string {
	if r.Resolved == nil {
		whole, loan := r.borrow()
		entry, _ := whole.Find(mapping)
		fields, nested := entry.Block()
		texts, ok := cutTexts(fields, keys)
		if loan.end(); ok && nested {
			return texts
		}
	}
	return list.Map(keys, func(key string) string { return r.Text(mapping, key) })
}

// cutMap reads a mapping of strings, such as labels or the data of a ConfigMap. It returns false if the mapping has to be decoded.
func (r *Record) cutMap(path []string, into *map[string]string) bool {
	if r.Resolved != nil || r.IsJSON {
		return false
	}
	whole, loan := r.borrow()
	defer loan.end()
	entry, rest, absent := narrow(whole, path)
	mapping, known := entry.Block()
	if absent || !known || len(rest) > 0 {
		return absent
	}
	texts := map[string]string{}
	cuttable := mapping.Entries(func(field yamlcut.Entry) {
		text, isString := field.Scalar()
		texts[string(field.Key)], known = string(text), known && isString && field.HasStringKey()
	})
	if cuttable && known {
		*into = texts
	}
	return cuttable && known
}

// cutRows returns some string fields of each item of a list. It returns false if the list has to be decoded.
func (r *Record) cutRows(path []string, keys ...string) (rows [][]string, ok bool) {
	ok = r.cutItems(path, func(item yamlcut.Piece) bool {
		row, known := cutTexts(item, keys)
		rows = append(rows, row)
		return known
	})
	return rows, ok
}

// cutItems passes each item of a list to read, which must not keep it. It returns false if read does, or if the list has to be decoded.
func (r *Record) cutItems(path []string, read func(item yamlcut.Piece) bool) bool {
	if r.Resolved != nil || r.IsJSON {
		return false
	}
	whole, loan := r.borrow()
	defer loan.end()
	entry, rest, absent := narrow(whole, path)
	if absent {
		return true
	}
	sequence, nested := entry.Block()
	items, isSequence := sequence.Items()
	return nested && isSequence && len(rest) == 0 && !slices.ContainsFunc(items, func(item yamlcut.Piece) bool { return !read(item) })
}

// cutTexts returns some fields of a mapping, if each is a string with some text, null or absent.
func cutTexts(mapping yamlcut.Piece, keys []string) ([]string, bool) {
	texts, known := make([]string, len(keys)), true
	cuttable := mapping.Entries(func(field yamlcut.Entry) {
		if at := slices.IndexFunc(keys, func(key string) bool { return key == string(field.Key) }); at >= 0 {
			text, isString := field.Scalar()
			if texts[at] = string(text); !isString || len(text) == 0 {
				texts[at], known = "", known && field.IsNull()
			}
		}
	})
	return texts, cuttable && known
}
