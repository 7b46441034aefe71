package embedded

import (
	"bytes"
	"slices"
)

// The functions in this file let a reader put off decoding the long texts of a table, of which a run needs few.
// They expect the dashes of a list in the first column.

// Without removes some fields from each item of a list, unless they define an anchor to which later text may refer.
func Without(text []byte, fields ...string) []byte {
	kept := make([]byte, 0, len(text)/2)
	for len(text) > 0 {
		field := text[:fieldLength(text)]
		name, _, _ := bytes.Cut(field, []byte{':'})
		if name, indented := bytes.CutPrefix(name, []byte("  ")); !indented || !slices.Contains(fields, string(name)) || bytes.Contains(field, []byte(" &")) {
			kept = append(kept, field...)
		}
		text = text[len(field):]
	}
	return kept
}

// fieldLength returns the length of the first line, with the lines that continue it if it starts a field of an item.
func fieldLength(text []byte) (length int) {
	for line := range bytes.Lines(text) {
		if length > 0 && line[0] != '\n' && !bytes.HasPrefix(line, []byte("   ")) && !bytes.HasPrefix(line, []byte("  -")) && !bytes.HasPrefix(line, []byte("  #")) {
			break
		}
		length += len(line)
	}
	return length
}

// Item reads one item of a table that is a list.
func Item[T any](text []byte, index int) T {
	items := bytes.Split(text, []byte("\n- "))[1:]
	needed := items[index : index+1]
	if bytes.Contains(items[index], []byte(" *")) {
		// An alias needs the item that defines its anchor.
		needed = append(slices.DeleteFunc(slices.Clone(items[:index]), func(item []byte) bool { return !bytes.Contains(item, []byte(" &")) }), items[index])
	}
	return Decode[[]T](slices.Concat([]byte("- "), bytes.Join(needed, []byte("\n- ")), []byte("\n")))[len(needed)-1]
}
