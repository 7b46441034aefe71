package logtext

import (
	"bytes"
	"strings"
	"sync/atomic"

	"mgtriage/graph"
	"mgtriage/mask/redact"
)

type maskedKey struct{ file *graph.File }

// Masked returns a copy of a file whose text is printable and has no credentials. The first reading of each block is slow.
func Masked(g *graph.Graph, file *graph.File) *graph.File {
	return graph.Memo(g, maskedKey{file}, func() *graph.File {
		masked := &graph.File{Path: file.Path}
		for i, block := range file.Blocks {
			masked.Blocks = append(masked.Blocks, graph.Block{FirstLine: block.FirstLine, Text: MaskedBlock(file, i)})
		}
		return masked
	})
}

// MaskedBlock is one block of the file that Masked returns.
func MaskedBlock(file *graph.File, block int) graph.Text {
	return &maskedBlock{file: file, block: block}
}

type maskedBlock struct {
	file  *graph.File
	block int
	// edits is set once the block has been masked. Masking is much slower than reading, and changes few lines.
	edits atomic.Pointer[[]edit]
}

// edit replaces the line between two offsets.
type edit struct {
	start, end int
	text       []byte
}

func (b *maskedBlock) Bytes() ([]byte, error) {
	own, err := Read(b.file, b.block)
	if err != nil {
		return nil, err
	}
	if edits := b.edits.Load(); edits != nil {
		return apply(own.Text, *edits), nil
	}
	passage, err := own.Widen(b.file, b.block, MaskMargin)
	if err != nil {
		return nil, err
	}
	edits, size := maskingEdits(passage)
	// Keeping a large share of each block would make the memory grow with the logs.
	if size <= len(own.Text)/16 {
		b.edits.Store(&edits)
	}
	return apply(own.Text, edits), nil
}

// maskedLines returns every line of a passage with its line break. Mask may be nil, and must not change the number of lines.
func (p Passage) maskedLines(mask func(string) string) []string {
	text := string(p.Text)
	if mask != nil {
		text = mask(text)
	}
	return strings.SplitAfter(text, "\n")
}

// maskingEdits returns the edits that mask a passage's own block, and the size of their text.
func maskingEdits(passage Passage) (edits []edit, size int) {
	masked, start := passage.maskedLines(redact.Display), 0
	for line := range bytes.Lines(passage.Text[:passage.End]) {
		if start >= passage.Start && string(line) != masked[0] {
			edits, size = append(edits, edit{start - passage.Start, start - passage.Start + len(line), []byte(masked[0])}), size+len(masked[0])
		}
		masked, start = masked[1:], start+len(line)
	}
	return edits, size
}

func apply(text []byte, edits []edit) []byte {
	if len(edits) == 0 {
		return text
	}
	edited, from := make([]byte, 0, len(text)), 0
	for _, e := range edits {
		// A file in a directory can have become shorter since it was masked.
		edited, from = append(append(edited, text[from:min(e.start, len(text))]...), e.text...), min(e.end, len(text))
	}
	return append(edited, text[from:]...)
}
