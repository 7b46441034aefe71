package loader

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"mgtriage/internal/prose"
)

// largeTextBytes is the size from which files take turns in memory.
const largeTextBytes = 64 << 20

// heldText gathers text in a workspace, within the limit.
type heldText struct {
	load    *load
	space   *workspace
	hint    int64
	locked  bool
	refused bool
}

func (l *load) hold(f *file, w *workspace) *heldText {
	w.text = w.text[:0]
	return &heldText{load: l, space: w, hint: f.sizeHint}
}

// reserve makes room for more bytes. A large file gets all its room at once, since growing needs double.
func (h *heldText) reserve(more int) error {
	size, limit := int64(len(h.space.text)+more), h.load.Limits.FileBytes
	if size > limit {
		h.refused = true
		return limitError{prose.Bytes(limit) + " for a file that is not a log", "--max-file-size"}
	}
	if size > recycledBytes && size > int64(cap(h.space.text)) && h.hint > size {
		size = min(h.hint+1, limit)
	}
	if size > largeTextBytes && !h.locked {
		h.load.largeText.Lock()
		h.locked = true
	}
	h.space.text = slices.Grow(h.space.text, int(size)-len(h.space.text))
	return nil
}

func (h *heldText) add(text []byte) error {
	err := h.reserve(len(text))
	if err == nil {
		h.space.text = append(h.space.text, text...)
	}
	return err
}

func (h *heldText) readFrom(stream io.Reader) error {
	if h.hint > h.load.Limits.FileBytes {
		return h.reserve(int(h.load.Limits.FileBytes) + 1)
	}
	for w := h.space; ; {
		if len(w.text) == cap(w.text) || int64(len(w.text)) > h.load.Limits.FileBytes {
			if err := h.reserve(1); err != nil {
				return err
			}
			w.text = slices.Grow(w.text, int(min(max(h.hint+1, headBytes), recycledBytes)))
		}
		n, err := stream.Read(w.text[len(w.text):cap(w.text)])
		if w.text = w.text[:len(w.text)+n]; errors.Is(err, io.EOF) {
			return h.reserve(0)
		} else if err != nil {
			return err
		}
	}
}

// text returns what was gathered, with plain line ends, and starts anew.
func (h *heldText) text() []byte {
	text := h.space.text
	h.space.text = text[:0]
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	if bytes.IndexByte(text, '\n') < 0 {
		return bytes.ReplaceAll(text, []byte{'\r'}, []byte{'\n'})
	}
	plain := text[:0]
	for line := range bytes.Lines(text) {
		if body, crlf := bytes.CutSuffix(line, []byte("\r\n")); crlf {
			plain = append(append(plain, bytes.TrimRight(body, "\r")...), '\n')
		} else {
			plain = append(plain, line...)
		}
	}
	return plain
}

func (h *heldText) release() {
	if h.locked {
		h.load.largeText.Unlock()
	}
}
