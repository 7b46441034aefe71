package loader

import (
	"bytes"
	"errors"
	"slices"

	"mgtriage/internal/limit"
	"mgtriage/internal/prose"
	"mgtriage/loader/index"
	"mgtriage/loader/layout"
)

// partBytes is how much of a large List is indexed at a time, so that it is never whole in memory.
const partBytes = 512 << 10

// textBuffer collects the text of a file that is not a log, and indexes the objects in it.
type textBuffer struct {
	*textFile
	// line is the number of the first buffered line, and total is the number of bytes that have been added.
	line  int
	total int64
	// nextPart is the size at which the next part is indexed.
	nextPart int
}

func (t *textFile) newBuffer() *textBuffer {
	t.space.text = t.space.text[:0]
	return &textBuffer{textFile: t, line: 1, nextPart: partBytes}
}

func (b *textBuffer) add(text []byte) error {
	limits := &b.load.Limits
	if b.total += int64(len(text)); b.total > limits.FileBytes.Max {
		return b.reject("the file", limits.FileBytes)
	}
	if needed := len(b.space.text) + len(text); needed > max(cap(b.space.text), chunkBytes) {
		// Growing in one step leaves no smaller buffers behind.
		b.space.text = slices.Grow(b.space.text, b.nextPart+chunkBytes-min(len(b.space.text), b.nextPart))
	}
	b.space.text = appendPlainLines(b.space.text, text)
	if content := b.info.Content; len(b.space.text) < b.nextPart || content != layout.Objects && content != layout.Unknown {
		return nil
	}
	rest, line := b.index(b.space.text, true)
	if int64(len(rest)) > limits.ObjectBytes.Max+partBytes {
		return b.reject("an object", limits.ObjectBytes)
	}
	// Doubling the size prevents one long object from being examined again for every chunk.
	b.space.text, b.line, b.nextPart = append(b.space.text[:0], rest...), line, max(partBytes, 2*len(rest))
	return nil
}

func (b *textBuffer) reject(subject string, size limit.Limit) error {
	b.space.text = b.space.text[:0]
	return size.Exceeded(subject, prose.Bytes(size.Max))
}

// appendPlainLines appends text and converts CRLF and CR line endings to LF.
func appendPlainLines(to, text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return append(to, text...)
	}
	if bytes.IndexByte(text, '\n') < 0 {
		return append(to, bytes.ReplaceAll(text, []byte{'\r'}, []byte{'\n'})...)
	}
	for line := range bytes.Lines(text) {
		if body, crlf := bytes.CutSuffix(line, []byte("\r\n")); crlf {
			to = append(append(to, bytes.TrimRight(body, "\r")...), '\n')
		} else {
			to = append(to, line...)
		}
	}
	return to
}

// flush indexes the buffered text, at the end of the file or before a framed log.
func (b *textBuffer) flush() {
	text := b.space.text
	b.space.text = text[:0]
	b.empty = int64(len(text)) == b.total && len(bytes.TrimSpace(text)) == 0
	if b.empty && b.info.Content == layout.Objects {
		b.fail(errors.New("the file is empty, so the request for its objects failed"))
	}
	if b.info.Content != layout.FramedLogs {
		b.index(text, false)
	}
}

func (b *textBuffer) index(text []byte, more bool) (rest []byte, restLine int) {
	f, limits := b.file, b.load.Limits
	if f.info.Normalize != nil {
		text = f.info.Normalize(text)
	}
	if f.info.Content == layout.Unknown {
		if text = withoutPrompts(text); b.line == 1 {
			text = withoutPreamble(text)
		}
	}
	rest, restLine = f.Read(index.Source{
		File: f.File, Text: text, FirstLine: b.line, Info: f.info, CutShort: f.err != nil, More: more, Named: f.named,
		Packer: b.load.packer, Scratch: &b.space.scratch,
		Limits: index.Limits{ObjectBytes: limits.ObjectBytes, AliasBytes: limits.AliasBytes},
	})
	// Any directory may hold YAML or JSON of other kinds, and errors in those files do not matter.
	if f.info.Content == layout.Unknown && !f.named && !f.holdsData() && !bytes.Contains(text, []byte("apiVersion")) {
		f.Problems, f.Truncated = nil, false
	}
	return rest, restLine
}
