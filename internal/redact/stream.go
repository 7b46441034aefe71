package redact

import (
	"bytes"
	"io"

	"mgtriage/internal/lazy"
)

const chunkSize = 256 << 10

// Writer masks a log of any length on its way to another writer.
type Writer struct {
	to      io.Writer
	pending []byte
}

// NewWriter returns a Writer, which must be flushed.
func NewWriter(to io.Writer) *Writer { return &Writer{to: to} }

// Write holds text back until it has a chunk that ends between lines, and outside any private key.
func (w *Writer) Write(text []byte) (int, error) {
	w.pending = append(w.pending, text...)
	if len(w.pending) < chunkSize || bytes.IndexByte(text, '\n') < 0 {
		return len(text), nil
	}
	return len(text), w.emit(chunkEnd(w.pending))
}

// Flush writes what is still held back.
func (w *Writer) Flush() error { return w.emit(len(w.pending)) }

func (w *Writer) emit(n int) error {
	_, err := io.WriteString(w.to, Text(string(w.pending[:n])))
	w.pending = append(w.pending[:0], w.pending[n:]...)
	return err
}

// chunkEnd is the start of the last line that depends on no line before it.
func chunkEnd(text []byte) int {
	end := bytes.LastIndexByte(text, '\n')
	nearest := max(0, end-longestKey)
	if begin := bytes.LastIndex(text[nearest:end], []byte("-----BEGIN")); begin >= 0 {
		end = nearest + begin
	}
	for {
		end = bytes.LastIndexByte(text[:end], '\n')
		if end <= nearest || !dependentLine().Match(text[end+1:]) {
			return end + 1
		}
	}
}

var dependentLine = lazy.Regexp(`^(?:` + timestamp + ` )?[\s+-]`)
