package loader

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mgtriage/graph"
	"mgtriage/loader/index"
	"mgtriage/loader/layout"
	"mgtriage/loader/logscan"
)

// file is what one entry yielded. Only the goroutine that reads the entry writes to it.
type file struct {
	*graph.File
	origin
	meaning layout.Meaning
	// named is set for a file that was given as a path.
	named     bool
	container bool
	sizeHint  int64

	index.Index
	scan   *logscan.Scan
	stamps []time.Time
	// image is the first line of a gather's version file.
	image string
	err   error
}

func (l *load) newFile(from origin, name string, meaning layout.Meaning) *file {
	f := &file{File: &graph.File{Path: name}, origin: from, meaning: meaning}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.files = append(l.files, f)
	return f
}

// fail keeps the first error.
func (f *file) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (l *load) readText(f *file, raw *bufio.Reader, reopen opener, w *workspace) {
	stream := raw
	if head, _ := raw.Peek(1); len(head) > 0 && head[0] >= 0xef {
		stream, reopen = bufio.NewReader(transform.NewReader(raw, unicode.BOMOverride(transform.Nop))), nil
	}
	if f.meaning.Content == layout.Log {
		f.fail(l.readLog(f, stream, reopen, w))
		return
	}
	if f.meaning.Content == layout.Unknown {
		head, _ := stream.Peek(4096)
		switch {
		case isInstallLog(f.Path, head):
			f.meaning.Content, f.meaning.Role = layout.Document, graph.InstallLog
		case !mayBeStructured(f.Path, head):
			return
		}
	}
	var err error
	w.text, err = readAll(stream, w.text, f.sizeHint)
	f.fail(err)
	text := w.text
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte{'\n'})
	}
	switch f.meaning.Content {
	case layout.Timestamps:
		f.stamps = parseTimestamps(string(text))
		index.Whole(f.File, text, "", "", &w.scratch)
	case layout.ImageVersion:
		f.image, _, _ = strings.Cut(string(text), "\n")
	case layout.Document:
		if len(bytes.TrimSpace(text)) > 0 {
			f.Documents = append(f.Documents, index.Whole(f.File, text, f.meaning.Role, path.Base(f.Path), &w.scratch))
		}
	default:
		f.Index = index.Read(f.File, text, f.meaning, f.err != nil, &w.scratch)
		if len(text) == 0 && f.meaning.Content == layout.Objects {
			f.fail(errors.New("the file is empty, so its request failed"))
		}
	}
}

func isInstallLog(name string, head []byte) bool {
	if strings.Contains(path.Base(name), "openshift_install") {
		return true
	}
	if bytes.Contains(head, []byte("apiVersion")) {
		return false
	}
	return bytes.Contains(head, []byte("OpenShift Installer")) || bytes.Contains(head, []byte("openshift-install ")) ||
		regexp.MustCompile(`(?m)^\s*(\x1b\[[0-9;]*m)?(FATAL|ERROR)\b.*(failed to (fetch|load|create|generate)|Bootstrap failed|Cluster operator)|^(time="[^"]*" )?level=(fatal|error) msg=.*(failed to (fetch|load|create|generate)|Bootstrap failed)`).Match(head)
}

func mayBeStructured(name string, head []byte) bool {
	if bytes.IndexByte(head, 0) >= 0 {
		return false
	}
	switch path.Ext(name) {
	case ".yaml", ".yml", ".json":
		return true
	}
	for _, key := range []string{"apiVersion", "schema", "baseDomain"} {
		if bytes.Contains(head, []byte(key+":")) || bytes.Contains(head, []byte(`"`+key+`"`)) {
			return true
		}
	}
	return false
}

// parseTimestamps reads lines of Go's default time format. The zone's name is of no use.
func parseTimestamps(text string) []time.Time {
	var stamps []time.Time
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) >= 3 {
			if stamp, err := time.Parse("2006-01-02 15:04:05 -0700", strings.Join(fields[:3], " ")); err == nil {
				stamps = append(stamps, stamp.UTC())
			}
		}
	}
	return stamps
}

const (
	chunkBytes  = 256 << 10
	longestLine = 16 << 20
)

// readLog scans a log in chunks of whole lines. A line past the longest is scanned in parts.
func (l *load) readLog(f *file, stream io.Reader, reopen opener, w *workspace) error {
	f.scan = l.scanner.Start(f.meaning.Log, f.File)
	defer f.scan.Close(&w.scratch)
	if cap(w.text) < chunkBytes {
		w.text = make([]byte, chunkBytes)
	}
	for chunk, held := w.text[:chunkBytes], 0; ; {
		n, err := fill(stream, chunk[held:])
		held += n
		end := held
		if err == nil {
			if end = bytes.LastIndexByte(chunk, '\n') + 1; end == 0 && len(chunk) < longestLine {
				chunk = append(chunk, make([]byte, len(chunk))...)
				continue
			} else if end == 0 {
				end = held
			}
		}
		if end > 0 {
			if err := l.keepForBrowsing(f, chunk[:end], reopen, w); err != nil {
				return err
			}
			f.scan.Add(chunk[:end])
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err = errors.Join(err, l.ctx.Err()); err != nil {
			return err
		}
		held = copy(chunk, chunk[end:held])
	}
}

// fill is io.ReadFull, except that it tells a clean end from a cut one.
func fill(stream io.Reader, into []byte) (filled int, err error) {
	for filled < len(into) && err == nil {
		var n int
		n, err = stream.Read(into[filled:])
		filled += n
	}
	return filled, err
}
