package loader

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mgtriage/graph"
	"mgtriage/internal/installlog"
	"mgtriage/loader/index"
	"mgtriage/loader/layout"
)

// readText reads a file that is not an archive. raw reads from stream, and has looked at its head.
func (l *load) readText(f *file, raw *bufio.Reader, stream io.Reader, reopen opener, w *workspace) {
	text := raw
	// Only a byte-order mark starts this high, and passing gigabytes of logs through the decoder would show.
	if head, _ := raw.Peek(1); len(head) > 0 && head[0] >= 0xef {
		text, reopen = bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), headBytes), nil
	}
	if f.meaning.Content == layout.Unknown && !l.recognise(f, text) {
		return
	}
	if f.meaning.Content == layout.Log {
		f.fail(l.readLog(f, text, reopen, w))
		return
	}
	if size, onDisk := sizeOnDisk(stream); onDisk {
		f.sizeHint = size
	}
	if f.meaning.Content == layout.Unknown || f.meaning.Content == layout.FramedLogs {
		l.readMixed(f, text, w)
		return
	}
	held := l.hold(f, w)
	defer held.release()
	if err := held.readFrom(text); err != nil {
		if f.fail(err); held.refused {
			return
		}
	}
	l.interpret(f, held.text(), 1, w)
}

// recognise judges a file of unknown meaning by its head, and reports whether it is worth reading.
func (l *load) recognise(f *file, text *bufio.Reader) bool {
	head, err := text.Peek(headBytes)
	if !errors.Is(err, io.EOF) {
		f.fail(err)
	}
	structured := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(f.Path)))
	stray, isLog := layout.StrayLog(f.Path)
	switch {
	case strings.Contains(path.Base(f.Path), "openshift_install") || installlog.Resembles(head):
		f.meaning = layout.Meaning{Content: layout.Document, Role: graph.InstallLog}
		f.stray = true
	case bytes.IndexByte(head[:min(len(head), 512)], 0) >= 0 && !isLog:
		if f.named {
			f.fail(errors.New("it is neither a known archive nor text in UTF-8, or in UTF-16 with a byte-order mark"))
		}
		return false
	case structured && !isLog || startsObjects(head):
	case isLog && (l.Select == nil || l.Select(stray)):
		f.meaning, f.stray = stray, true
	default:
		return false
	}
	return true
}

// startsObjects reports whether a key of an object, a catalog or an install-config starts a line or a JSON text.
func startsObjects(head []byte) bool {
	for line := range bytes.Lines(head) {
		key := bytes.TrimLeft(line, " \t-[{\"")
		for _, known := range []string{"apiVersion", "kind", "schema", "baseDomain"} {
			if rest, found := bytes.CutPrefix(key, []byte(known)); found && bytes.HasPrefix(bytes.TrimPrefix(rest, []byte{'"'}), []byte{':'}) {
				return !bytes.Contains(line, []byte("audit.k8s.io"))
			}
		}
	}
	return false
}

// interpret reads text that is held whole, and starts on a line of its file.
func (l *load) interpret(f *file, text []byte, firstLine int, w *workspace) {
	f.empty = firstLine == 1 && len(bytes.TrimSpace(text)) == 0
	switch f.meaning.Content {
	case layout.Timestamps:
		if f.stamps = parseTimestamps(string(text)); len(f.stamps) > 0 {
			index.Whole(f.File, text, "", &w.scratch)
			return
		}
		// It is somebody else's file of that name.
		f.meaning = layout.Meaning{}
	case layout.ImageVersion:
		f.image, _, _ = strings.Cut(string(text), "\n")
		return
	case layout.Watermark:
		return
	case layout.Document:
		if !f.empty {
			f.Documents = append(f.Documents, index.Whole(f.File, text, f.meaning.Role, &w.scratch))
		}
		return
	}
	if f.empty && f.meaning.Content == layout.Objects {
		f.fail(errors.New("the file is empty, so its request failed"))
	}
	if f.meaning.Mend != nil {
		text = f.meaning.Mend(text)
	}
	f.Read(index.Source{
		File: f.File, Text: text, FirstLine: firstLine, Meaning: f.meaning, CutShort: f.err != nil, Scratch: &w.scratch,
		Limits: index.Limits{ObjectBytes: l.Limits.ObjectBytes, AliasBytes: l.Limits.AliasBytes},
	})
	// Any directory may hold YAML or JSON of other kinds, whose faults are none of our business.
	if f.meaning.Content == layout.Unknown && !f.named && !f.holdsData() && !bytes.Contains(text, []byte("apiVersion")) {
		f.Index = index.Index{}
	}
}
