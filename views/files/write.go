package files

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/prose"
	"mgtriage/views/logtext"
)

// Write writes the text of the file at a whole path. Mask, if set, gets whole lines and must not change the number of lines.
func (t Tree) Write(ctx context.Context, out io.Writer, path string, mask func(string) string) error {
	file, isFile := t.File(path)
	switch {
	case !isFile || len(t.below(path)) > 0:
		return fmt.Errorf("%s is a directory or an archive; list it with ls", cmp.Or(path, "/"))
	case file.Binary:
		return fmt.Errorf("%s is a binary file, which cannot be masked or printed", path)
	case mask == nil || !holdsObjects(file.File):
		// No line is left out, so the graph, which only completes the times of lines, can be empty.
		return logtext.Excerpt{Tail: -1, Mask: mask}.Write(ctx, out, graph.New(graph.Contents{}), []*graph.Log{{File: file.File}})
	}
	text, err := logtext.ReadAll(file.File)
	if err == nil {
		_, err = io.WriteString(out, mask(string(text)))
	}
	return err
}

// holdsObjects reports whether a file may be YAML or JSON, which must be masked as a whole, because that needs whole Secrets.
func holdsObjects(file *graph.File) bool {
	if len(file.Blocks) == 0 {
		return false
	}
	// The error is reported later, when the lines of the block are read.
	start, _ := logtext.Read(file, 0)
	if first, _, _ := bytes.Cut(start.Text, []byte{'\n'}); bytes.Contains(first, []byte(`"audit.k8s.io/`)) {
		return false
	}
	return prose.ContainsAny(strings.ToLower(path.Base(file.Path)), ".yaml", ".yml", ".json") ||
		prose.ContainsAny("\n"+string(start.Text), "\napiVersion: ", "\n- apiVersion: ", `  "apiVersion": `, "\n"+`{"apiVersion":`, "\n"+`{"kind":`)
}
