package loader

import (
	"errors"
	"io"
	"slices"

	"mgtriage/graph"
	"mgtriage/internal/squeeze"
	"mgtriage/loader/logscan"
)

type opener func() (io.ReadCloser, error)

// keepForBrowsing makes a log's next chunk readable later: from the original file if possible, and otherwise from the spool.
// A full disk affects only browsing, so the error is returned when the chunk is read.
func (l *load) keepForBrowsing(scan *logscan.Scan, chunk []byte, reopen opener, w *workspace) {
	if l.browses(chunk) {
		scan.Log.File.Blocks = append(scan.Log.File.Blocks, graph.Block{FirstLine: scan.NextLine(), Text: l.store(chunk, scan.Log.Size, reopen, w)})
	}
}

func (l *load) browses(chunk []byte) bool {
	return l.Browse && (l.KeepChunk == nil || l.KeepChunk(chunk))
}

func (l *load) store(chunk []byte, offset int64, reopen opener, w *workspace) graph.StoredText {
	if reopen != nil {
		return textInPlace{reopen, offset, len(chunk)}
	}
	section, err := l.spool.keep(squeeze.Compress(chunk, &w.scratch))
	return spooledText{section, err}
}

type textInPlace struct {
	open   opener
	offset int64
	size   int
}

func (t textInPlace) Bytes() ([]byte, error) { return t.Append(nil) }

func (t textInPlace) Append(buffer []byte) ([]byte, error) {
	opened, err := t.open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }()
	at, ok := opened.(io.ReaderAt)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	return appendSection(buffer, io.NewSectionReader(at, t.offset, int64(t.size)))
}

type spooledText struct {
	section *io.SectionReader
	err     error
}

func (t spooledText) Bytes() ([]byte, error) { return t.Append(nil) }

func (t spooledText) Append(buffer []byte) ([]byte, error) {
	if t.err != nil {
		return nil, t.err
	}
	compressed, err := appendSection(nil, t.section)
	if err != nil {
		return nil, err
	}
	return squeeze.Expand(buffer, compressed)
}

func appendSection(buffer []byte, section *io.SectionReader) ([]byte, error) {
	start, size := len(buffer), int(section.Size())
	buffer = slices.Grow(buffer, size)[:start+size]
	if n, err := section.ReadAt(buffer[start:], 0); n < size {
		return nil, err
	}
	return buffer, nil
}
