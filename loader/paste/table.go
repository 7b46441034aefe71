package paste

import (
	"slices"
	"strings"

	"mgtriage/graph"
)

// table is the columns of a table of one kind.
type table struct {
	kind    *kind
	columns []column
	// aligned is set if the header's columns are separated as the client does it, so that their offsets can be used.
	aligned bool
	// blanks are the positions of the columns that can be blank.
	blanks []int
	// namespace is that of the rows, unless they show their own.
	namespace string
}

func newTable(k *kind, header []column, aligned bool) *table {
	t := &table{kind: k, columns: slices.Clone(header), aligned: aligned}
	for i, c := range t.columns {
		t.columns[i].rule = k.Table[c.name]
		if own, _ := k.column(c.name); own.mayBeBlank {
			t.blanks = append(t.blanks, i)
		}
	}
	return t
}

// parseHeader returns nil for a line that is not the header of a table.
func parseHeader(text string) []column {
	const maxColumns = 32
	if !strings.HasPrefix(text, "NAME") && !strings.HasPrefix(text, "LAST SEEN") || text != strings.ToUpper(text) {
		return nil
	}
	var header []column
	for _, word := range split(text, " ") {
		if last := len(header) - 1; last >= 0 && formats().columns[text[header[last].start:word.end]] {
			header[last].name = text[header[last].start:word.end]
		} else {
			header = append(header, column{name: text[word.start:word.end], start: word.start})
		}
	}
	if len(header) < 2 || len(header) > maxColumns {
		return nil
	}
	return header
}

// readTable reads a table that starts with its header, and reports whether the line is a header.
func (p *parser) readTable() bool {
	first := p.peek()
	header := parseHeader(first.text)
	if header == nil {
		return false
	}
	p.next++
	k, asked := p.kindOfTable(header)
	if k == nil {
		// The columns of an unknown kind mean nothing here, but its rows can still hold error messages.
		return true
	}
	t := newTable(k, header, strings.Contains(first.text, "  "))
	if asked {
		t.namespace = p.command.namespace()
	}
	start := len(p.objects)
	if whole := p.readRows(t); whole && asked && len(p.objects) > start {
		p.noteListing(k, start)
	} else {
		p.incomplete = true
	}
	return true
}

// kindOfTable also reports whether the table is the output of the last command.
func (p *parser) kindOfTable(header []column) (k *kind, asked bool) {
	if p.tableKind != nil {
		return p.tableKind, true
	}
	if !p.command.printsTables() {
		return nil, false
	}
	kinds := p.command.kinds()
	// A table of several kinds puts the kind before each name.
	if words, at := strings.Fields(p.peekText()), slices.IndexFunc(header, func(c column) bool { return c.name == "NAME" }); 0 <= at && at < min(2, len(words)) {
		if prefix, _, found := strings.Cut(words[at], "/"); found {
			if k = kindCalled(prefix); k == nil || !k.fits(header, false) {
				return nil, false
			}
			return k, slices.Contains(kinds, k)
		}
	}
	if at := slices.IndexFunc(kinds, func(k *kind) bool { return k.fits(header, false) }); at >= 0 && !p.answered[kinds[at]] {
		return kinds[at], true
	}
	if p.command.verb == "get" && len(kinds) == 0 && len(p.command.arguments) > 0 {
		return nil, false
	}
	// Many kinds have only a name, a status and an age.
	const minColumns = 4
	for _, k := range formats().Kinds {
		if k.fits(header, true) && (len(k.Header) >= minColumns || k.Kind == graph.Endpoints) {
			return k, false
		}
	}
	return nil, false
}

// readRows reads rows up to the first line that is none, and reports whether no row seems to have been left out.
func (p *parser) readRows(t *table) (whole bool) {
	whole = true
	for l := p.peek(); l != nil && !l.fence; l = p.peek() {
		switch {
		case l.text == "":
			// Some ticket systems put an empty line after every line.
			if p.next+1 == len(p.lines) || t.readRow(&p.lines[p.next+1]) == nil {
				return whole
			}
		case isEllipsis(l.text):
			whole = false
		default:
			o := t.readRow(l)
			if o == nil {
				damaged := strings.Contains(l.text, "  ") && parseHeader(l.text) == nil && !IsPrompt(l.text) || isName(l.text)
				if !damaged && p.tableKind == nil || parseHeader(l.text) != nil {
					return whole
				}
				whole = whole && !damaged
				break
			}
			whole = whole && !o.cutShort
			p.add(o)
		}
		p.next++
	}
	return whole
}

// isEllipsis reports whether a line stands for lines that were left out.
func isEllipsis(text string) bool {
	word := strings.ToLower(strings.Trim(text, ".…[]<>()-*~: "))
	return word == "" && strings.ContainsAny(text, ".…") || slices.Contains([]string{"snip", "cut", "truncated", "omitted", "output omitted", "etc"}, word)
}

// readBareRow reads a row that has no header, as grep prints it, and reports whether the line is one.
func (p *parser) readBareRow() bool {
	l := p.peek()
	if first, _, _ := strings.Cut(l.text, " "); !p.command.printsTables() || !isName(first[strings.IndexByte(first, '/')+1:]) {
		return false
	}
	for _, t := range p.bareTables() {
		if o := t.readRow(l); o != nil {
			p.add(o)
			p.next++
			return true
		}
	}
	return false
}

// bareTables returns the forms that a row without a header can have after the last command.
func (p *parser) bareTables() []*table {
	kinds := p.command.kinds()
	asked := len(kinds) == 1 && p.command.verb == "get"
	var key *kind
	if asked {
		key = kinds[0]
	} else {
		kinds = slices.DeleteFunc(slices.Clone(formats().Kinds), func(k *kind) bool { return !k.Bare })
	}
	if _, known := p.bare[key]; !known {
		p.bare[key] = nil
		for _, k := range kinds {
			p.bare[key] = append(p.bare[key], formsOf(k)...)
		}
	}
	for _, t := range p.bare[key] {
		if t.namespace = ""; asked {
			t.namespace = p.command.namespace()
		}
	}
	return p.bare[key]
}

func formsOf(k *kind) []*table {
	// With fewer typed columns than this, a sentence could pass for a row.
	if len(k.Table) < len(formats().Common.Table)+3 {
		return nil
	}
	var tables []*table
	required := slices.DeleteFunc(slices.Clone(k.Header), func(c column) bool { return c.optional })
	for _, columns := range slices.CompactFunc([][]column{required, k.Header, slices.Concat(k.Header, k.Wide)}, slices.Equal) {
		if tables = append(tables, newTable(k, columns, false)); !k.Cluster {
			tables = append(tables, newTable(k, slices.Concat([]column{{name: "NAMESPACE"}}, columns), false))
		}
	}
	return tables
}
