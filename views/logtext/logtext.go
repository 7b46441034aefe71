// Package logtext reads the lines of logs that were loaded for browsing.
package logtext

import (
	"bytes"
	"fmt"
	"path"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/logline"
)

// MaskMargin is how many lines around a block are needed to see a whole private key or stack trace.
const MaskMargin = 128

// Passage is one block of a file with some of the lines around it.
type Passage struct {
	Text []byte
	// FirstLine is the number of the line with which Text starts.
	FirstLine int
	// The block itself lies between Start and End.
	Start, End int
}

// Read returns a block of a file.
func Read(file *graph.File, block int) (Passage, error) { return ReadInto(new([]byte), file, block) }

// ReadInto is Read for a caller that reuses a buffer, which it grows as needed. The passage is valid until the buffer's next use.
func ReadInto(buffer *[]byte, file *graph.File, block int) (_ Passage, err error) {
	var text []byte
	if stored, onDisk := file.Blocks[block].Text.(graph.StoredText); onDisk {
		text, err = stored.Append((*buffer)[:0])
		*buffer = text
	} else {
		text, err = file.Blocks[block].Text.Bytes()
	}
	if err != nil {
		return Passage{}, fmt.Errorf("cannot read %s: %w", file.Path, err)
	}
	return Passage{Text: text, FirstLine: file.Blocks[block].FirstLine, End: len(text)}, nil
}

// Widen adds up to margin lines on either side of a block that Read returned, as far as they were kept.
func (p Passage) Widen(file *graph.File, block, margin int) (Passage, error) {
	return p.extend(file, block, margin, margin)
}

// WidenAround is Widen for a margin around some lines of the block. It reads a neighboring block only if the margin reaches into it.
func (p Passage) WidenAround(file *graph.File, block, first, last, margin int) (Passage, error) {
	lastLine := p.FirstLine + bytes.Count(p.Text, []byte{'\n'}) - 1
	return p.extend(file, block, p.FirstLine-(first-margin), last+margin-lastLine)
}

func (p Passage) extend(file *graph.File, block, linesBefore, linesAfter int) (Passage, error) {
	for before, wanted := block-1, linesBefore; before >= 0 && wanted > 0; before-- {
		neighbor, err := Read(file, before)
		if err != nil {
			return p, err
		}
		if !neighbor.leadsTo(p.FirstLine) {
			break
		}
		start := len(neighbor.Text)
		for ; start > 0 && wanted > 0; wanted, p.FirstLine = wanted-1, p.FirstLine-1 {
			start = bytes.LastIndexByte(neighbor.Text[:start-1], '\n') + 1
		}
		added := neighbor.Text[start:]
		p.Text, p.Start, p.End = bytes.Join([][]byte{added, p.Text}, nil), p.Start+len(added), p.End+len(added)
	}
	for after, wanted := block+1, linesAfter; after < len(file.Blocks) && wanted > 0 && p.leadsTo(file.Blocks[after].FirstLine); after++ {
		neighbor, err := Read(file, after)
		if err != nil {
			return p, err
		}
		end := 0
		for line := range bytes.Lines(neighbor.Text) {
			if end, wanted = end+len(line), wanted-1; wanted == 0 {
				break
			}
		}
		p.Text = bytes.Join([][]byte{p.Text, neighbor.Text[:end]}, nil)
	}
	return p, nil
}

// Lines returns the part of a passage from one line number to another, as far as it has those lines.
func (p Passage) Lines(first, last int) Passage {
	start, end, number := 0, 0, p.FirstLine
	for line := range bytes.Lines(p.Text) {
		if number > last {
			break
		}
		if end += len(line); number < first {
			start = end
		}
		number++
	}
	return Passage{Text: p.Text[start:end], FirstLine: max(first, p.FirstLine), End: end - start}
}

// leadsTo reports whether the passage ends right before the start of a line.
func (p Passage) leadsTo(line int) bool {
	return bytes.HasSuffix(p.Text, []byte{'\n'}) && p.FirstLine+bytes.Count(p.Text, []byte{'\n'}) == line
}

// Header returns the header of a line. If the line's timestamp has no year, the year comes from the collection time.
func Header(g *graph.Graph, line []byte) logline.Header {
	header := logline.Parse(line)
	if !header.Time.IsZero() {
		header.Time = logline.Settle(header.Time, graph.Latest(g.End, g.LastLogLine()))
	}
	return header
}

// Clock tells the times of the lines of a text. It is fastest when it is asked for them in order.
type Clock struct {
	Graph *graph.Graph
	Text  []byte
	// The last answer was when, for the line that starts at asked. It came from the line that is distance lines before that one.
	when            time.Time
	asked, distance int
}

// At returns the time of the line that starts at an offset. A line that has none, as in
// a stack trace, takes that of the nearest one before it. It is zero if there is none.
func (c *Clock) At(start int) time.Time {
	const maxLines = 256
	var when time.Time
	distance := 0
	for at := start; distance < maxLines; distance++ {
		if at == c.asked && at > 0 {
			when, distance = c.when, distance+c.distance
			break
		}
		line, _, _ := bytes.Cut(c.Text[at:], []byte{'\n'})
		if when = Header(c.Graph, line).Time; !when.IsZero() || at == 0 {
			break
		}
		at = bytes.LastIndexByte(c.Text[:at-1], '\n') + 1
	}
	if distance >= maxLines {
		when = time.Time{}
	}
	c.when, c.asked, c.distance = when, start, distance
	return when
}

type hostKey struct{ host string }

// Node returns the node that wrote a line of a journal. In a journal of several nodes, the line's host name identifies it.
func Node(g *graph.Graph, log *graph.Log, header logline.Header) string {
	if log.Kind != graph.Journal || log.Node != "" || len(header.Host) == 0 {
		return log.Node
	}
	host := string(header.Host)
	return graph.Memo(g, hostKey{host}, func() string { return g.NodeOfHost(host).Name })
}

// Label names the source of a log. It includes the node for a journal, and says if the log is a previous or rotated one.
func Label(log *graph.Log, node string) string {
	if log.Kind == graph.Journal {
		return path.Join(node, log.Unit)
	}
	if log.Instance == graph.Current {
		return log.Label()
	}
	return log.Label() + " (" + Run(log.Instance) + ")"
}

// Run names an instance of a container's log.
func Run(instance graph.Instance) string {
	switch instance {
	case graph.Previous:
		return "previous"
	case graph.Rotated:
		return "rotated"
	}
	return "current"
}

// namesHosts reports whether a log starts with lines that say which host wrote them.
func namesHosts(log *graph.Log) bool {
	if len(log.File.Blocks) == 0 {
		return false
	}
	// The error is reported later, when the lines of the block are read.
	passage, _ := Read(log.File, 0)
	for line := range bytes.Lines(passage.Text) {
		if len(logline.Parse(line).Host) > 0 {
			return true
		}
	}
	return false
}

// ReadAll returns the whole text of a file.
func ReadAll(file *graph.File) ([]byte, error) {
	var text []byte
	for block := range file.Blocks {
		passage, err := Read(file, block)
		if err != nil {
			return nil, err
		}
		text = append(text, passage.Text...)
	}
	return text, nil
}
