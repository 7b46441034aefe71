package paste

import (
	"encoding/json"
	"slices"
	"strings"

	"mgtriage/graph"
)

// readDocument finds the end of YAML or JSON that starts on the line, and reports whether any does.
func (p *parser) readDocument() bool {
	first, start := p.peek(), p.next
	switch key, _, _ := strings.Cut(strings.TrimPrefix(first.text, "- "), ":"); {
	case first.text == "{", first.text == "[", strings.HasPrefix(first.text, `{"`) && isDocument(first.text), strings.HasPrefix(first.text, `[{"`):
		return p.readJSON()
	case !slices.Contains([]string{"apiVersion", "kind", "items", "schema", "baseDomain"}, key) || key == first.text:
		return false
	}
	for p.next++; p.peek() != nil && continuesYAML(p.peek(), first.indent); {
		p.next++
	}
	p.Documents = append(p.Documents, p.document(start))
	return true
}

func (p *parser) document(start int) Document {
	separate := p.lines[p.next-1].text == "" || p.peek() == nil || p.peek().text == "" || IsPrompt(p.peek().text)
	return Document{Part: p.part(p.lines[start:p.next]), Indent: p.lines[start].indent, Separate: separate}
}

func isDocument(text string) bool {
	return strings.Contains(text, `"apiVersion"`) && !isLogLine(text) || strings.Contains(text, `"alertname"`) || strings.HasPrefix(text, `{"schema"`)
}

func continuesYAML(l *line, indent int) bool {
	key, _, isEntry := strings.Cut(l.text+" ", ": ")
	return !l.fence && (l.text == "" || l.indent > indent || l.text == "---" || strings.HasPrefix(l.text, "- ") ||
		(l.text[0] == '#' || isEntry && 'a' <= l.text[0] && l.text[0] <= 'z' && !strings.ContainsAny(key, " @") && key != "error") && !IsPrompt(l.text))
}

func (p *parser) readJSON() bool {
	first, start := p.peek(), p.next
	p.next++
	closing := byte('}')
	if first.text[0] == '[' {
		closing = ']'
	}
	// Indented JSON ends at the first line that is not indented further.
	for l := p.peek(); len(first.text) == 1 && l != nil && !l.fence; l = p.peek() {
		if l.indent <= first.indent && l.text != "" && !strings.ContainsAny(l.text[:1], `"{}[]`) {
			break
		}
		if p.next++; l.indent <= first.indent && len(l.text) == 1 && l.text[0] == closing {
			break
		}
	}
	document := p.document(start)
	switch text := p.Text[document.Start:document.End]; {
	case !strings.Contains(string(text), `"alertname"`) || !json.Valid(text):
	case first.text[0] == '[':
		document.Role = graph.AlertList
	case !strings.Contains(string(text), `"apiVersion"`):
		document.Role = graph.AlertRules
	}
	p.Documents = append(p.Documents, document)
	return true
}
