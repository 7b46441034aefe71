package paste

import "strings"

// parser reads the lines of a paste in one pass.
type parser struct {
	*Paste
	lines []line
	next  int

	command *command
	// answered holds the kinds of which the last command's output has been read, and incomplete is set if some of that output is missing.
	answered   map[*kind]bool
	incomplete bool
	// described is the object whose description is being read.
	described *object
	// tableKind is set if the whole text is a table of that kind.
	tableKind *kind
	bare      map[*kind][]*table
	// loose is the first of the lines just read that belong to nothing else, or -1.
	loose int
}

func (p *parser) peek() *line {
	if p.next < len(p.lines) {
		return &p.lines[p.next]
	}
	return nil
}

// peekText returns the next line that is not empty.
func (p *parser) peekText() string {
	for _, l := range p.lines[p.next:min(len(p.lines), p.next+2)] {
		if l.text != "" {
			return l.text
		}
	}
	return ""
}

func (p *parser) run() {
	for l := p.peek(); l != nil; l = p.peek() {
		start := p.next
		switch {
		case l.text == "":
			p.next++
		case p.readCommand() || p.readTable() || p.readDescription() || p.readEvents() || p.readDocument() || p.readEmptyListing() || p.readBareRow():
			p.endExcerpt(start)
		default:
			if p.loose < 0 {
				p.loose = start
			}
			p.incomplete = p.incomplete || strings.HasPrefix(strings.ToLower(l.text), "error") || isEllipsis(l.text)
			p.readMessage(l)
			p.next++
		}
	}
	p.endExcerpt(p.next)
	p.endCommand()
}

func (p *parser) readCommand() bool {
	c := parseCommand(p.peek().text)
	if c == nil {
		return false
	}
	p.endExcerpt(p.next)
	p.endCommand()
	p.command, p.incomplete = c, false
	clear(p.answered)
	if p.next++; c.client == "oc" || c.client == "omc" || c.client == "omg" {
		p.Client = "oc"
	}
	if c.verb == "project" && len(c.arguments) == 1 && isName(c.arguments[0]) {
		p.project = c.arguments[0]
	}
	if p.project != "" && c.flags != nil && !c.has("namespace") {
		c.flags["namespace"] = p.project
	}
	if source, isLog := c.logSource(); isLog {
		p.readLog(source)
	}
	return true
}

// endCommand notes that there are no objects of the kinds for which a command with several kinds printed no table.
func (p *parser) endCommand() {
	if len(p.answered) == 0 || p.incomplete {
		return
	}
	// Only the tables before the last one that was printed are certain, because the end may not have been copied.
	kinds := p.command.kinds()
	for len(kinds) > 0 && !p.answered[kinds[len(kinds)-1]] && p.peek() == nil {
		kinds = kinds[:len(kinds)-1]
	}
	for _, k := range kinds {
		if !p.answered[k] {
			p.noteListing(k, len(p.objects))
		}
	}
}

// noteListing records that the objects from a position on are the last command's output for a kind.
func (p *parser) noteListing(k *kind, start int) {
	if p.answered[k] = true; p.command.listsAll() {
		p.listings = append(p.listings, listing{k, p.command.namespace(), p.command.allNamespaces(), start})
	}
}

// readEmptyListing also skips the client's notices, which say nothing about the cluster.
func (p *parser) readEmptyListing() bool {
	text := p.peek().text
	if !strings.HasPrefix(text, "No resources found") && !strings.HasPrefix(text, "Defaulted container ") &&
		(!strings.HasPrefix(text, "Warning: ") || !strings.Contains(text, " is deprecated in ")) &&
		(!strings.HasPrefix(text, "Error from server (NotFound)") || p.command.verb != "get" && p.command.verb != "describe") {
		return false
	}
	if rest, empty := strings.CutPrefix(text, "No resources found"); empty && len(p.answered) == 0 {
		if words := strings.Fields(rest); len(words) == 3 && p.command.flags != nil {
			p.command.flags["namespace"] = words[1]
		}
		for _, k := range p.command.kinds() {
			p.noteListing(k, len(p.objects))
		}
	}
	p.next++
	return true
}

func (p *parser) part(lines []line) Part {
	return Part{Line: lines[0].number, Start: lines[0].start, End: lines[len(lines)-1].end + 1}
}
