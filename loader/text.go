package loader

import (
	"bufio"
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/loader/layout"
	"mgtriage/mask/redact"
)

// textKeeper makes the text that is written to it readable later, unless the file turns out to be binary, or to hold objects or a log.
type textKeeper struct {
	*textFile
	pending  []byte
	blocks   []graph.Block
	size     int64
	newlines int
}

// keepingText runs read and, if the load asks for it, keeps the whole text of a file that is neither a log nor objects.
func (t *textFile) keepingText(read func()) {
	if t.load.Only != nil && !t.load.Only(t.Path) {
		return
	}
	if content := t.info.Content; !t.load.Texts || t.linked || content == layout.Log || content == layout.Objects || content == layout.FramedLogs {
		read()
		return
	}
	keeper := &textKeeper{textFile: t, pending: t.space.kept[:0]}
	if t.space.teed == nil {
		t.space.teed = bufio.NewReaderSize(nil, headBytes)
	}
	text := t.space.teed
	text.Reset(io.TeeReader(t.text, keeper))
	defer text.Reset(nil)
	t.text = text
	read()
	// An error here only ends the text early. It must not change the analysis, which does not read this far.
	for err := error(nil); err == nil && keeper.wanted(); {
		_, err = text.Discard(headBytes)
	}
	if t.space.kept = keeper.pending; !keeper.wanted() {
		return
	}
	lines := keeper.newlines + bytes.Count(keeper.pending, []byte{'\n'})
	if len(keeper.pending) > 0 && !bytes.HasSuffix(keeper.pending, []byte{'\n'}) {
		lines++
	}
	if keeper.flush(len(keeper.pending)); keeper.size > 0 {
		t.Blocks = keeper.blocks
		t.load.keepText(t.file, keeper.size, lines)
	}
}

func (k *textKeeper) wanted() bool {
	return !k.binary && (len(k.Objects)+len(k.Listed)+len(k.scans) == 0 || k.pasted != nil && k.pasted.HasOutput())
}

func (k *textKeeper) Write(data []byte) (int, error) {
	if k.size == 0 && len(k.pending) == 0 {
		k.binary = k.binary || isBinary(data)
	}
	if !k.wanted() {
		return len(data), nil
	}
	k.pending = append(k.pending, data...)
	if afterLine := bytes.LastIndexByte(data, '\n') + 1; len(k.pending) >= chunkBytes && afterLine > 0 {
		k.flush(len(k.pending) - len(data) + afterLine)
	} else if len(k.pending) >= maxLineBytes {
		k.flush(len(k.pending))
	}
	return len(data), nil
}

// flush makes a block of the first bytes of the pending text.
func (k *textKeeper) flush(length int) {
	chunk, reopen := k.pending[:length], k.reopen
	if length > 0 && k.load.browses(chunk) {
		// The views mask a text without knowing its path, so what only the path gives away is removed here.
		if !k.load.KeepCredentials && redact.HoldsBareValues(k.Path) {
			chunk, reopen = []byte(redact.BareValues(string(chunk))), nil
		}
		k.blocks = append(k.blocks, graph.Block{FirstLine: k.newlines + 1, Text: k.load.store(chunk, k.size, reopen, k.space)})
	}
	k.size, k.newlines = k.size+int64(length), k.newlines+bytes.Count(chunk, []byte{'\n'})
	k.pending = append(k.pending[:0], k.pending[length:]...)
}

func isBinary(head []byte) bool { return bytes.IndexByte(head[:min(len(head), 512)], 0) >= 0 }

func (l *load) keepText(f *file, size int64, lines int) {
	f.asText = &graph.Log{LogSource: graph.LogSource{Kind: graph.TextFile, Namespace: f.info.Namespace}, File: f.File, Size: size, Lines: lines}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.texts = append(l.texts, f)
}

// placeTexts finds the root of each kept text, and names the text by its path within that root.
func (l *load) placeTexts(roots []*root) {
	sortFiles(l.texts)
	byKey := map[rootPath]*root{}
	for _, r := range roots {
		byKey[rootPath{r.input, r.path}] = r
	}
	for _, f := range l.texts {
		f.asText.Unit = f.Path
		if f.textOf = enclosing(byKey, f.input, f.Path); f.textOf != nil {
			f.asText.Unit = strings.TrimPrefix(f.Path, f.textOf.path+"/")
		}
	}
}

// textsOf returns the texts of a cluster: those in its roots, and those that are in no root at all.
func (l *load) textsOf(c group) []*graph.Log {
	var texts []*graph.Log
	for _, f := range l.texts {
		if f.textOf == nil || slices.Contains(c, f.textOf) {
			text := *f.asText
			if f.textOf != nil {
				text.Unit = path.Join(f.textOf.host.node, text.Unit)
			}
			texts = append(texts, &text)
		}
	}
	return texts
}
