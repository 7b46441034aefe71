package files

import (
	"cmp"
	"strings"

	"mgtriage/graph"
	"mgtriage/mask/redact"
	"mgtriage/views/logtext"
)

// LineReader reads parts of the files that were loaded for browsing. A file of objects is masked as a whole, so it keeps those for the next read.
type LineReader map[*graph.File]logtext.Passage

// Lines returns the masked lines from first to last. It returns fewer if the file ends earlier.
func (r LineReader) Lines(file *graph.File, first, last int) ([]string, error) {
	passage, err := r.read(file, first, last)
	text := passage.Lines(first, last).Text
	if err != nil || first < passage.FirstLine || len(text) == 0 {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n"), nil
}

// read returns masked text that includes the lines from first to last.
func (r LineReader) read(file *graph.File, first, last int) (logtext.Passage, error) {
	if whole, known := r[file]; known {
		return whole, nil
	}
	if holdsObjects(file) {
		text, err := logtext.ReadAll(file)
		if err == nil {
			r[file] = logtext.Passage{Text: []byte(redact.Display(string(text))), FirstLine: file.Blocks[0].FirstLine}
		}
		return r[file], err
	}
	var passage logtext.Passage
	for i, block := range file.Blocks {
		if block.FirstLine > last || i+1 < len(file.Blocks) && file.Blocks[i+1].FirstLine < first {
			continue
		}
		text, err := logtext.MaskedBlock(file, i).Bytes()
		if err != nil {
			return passage, err
		}
		passage.Text, passage.FirstLine = append(passage.Text, text...), cmp.Or(passage.FirstLine, block.FirstLine)
	}
	return passage, nil
}
