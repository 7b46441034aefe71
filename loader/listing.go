package loader

import (
	"cmp"
	"io"
	"slices"

	"mgtriage/graph"
	"mgtriage/loader/layout"
)

// list adds a file to the list of all files, before it is read.
func (l *load) list(f *file, stream io.Reader) {
	if !l.Texts || l.Select != nil {
		return
	}
	if l.Only != nil {
		f.info, f.textOnly, f.linked = layout.FileInfo{Content: layout.Ignored}, true, false
	}
	if f.size == 0 {
		f.storedSize, _ = sizeOnDisk(stream)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listed = append(l.listed, f)
}

// inputFiles leaves out an archive that was given as a path, because it stands for the top directory.
func (l *load) inputFiles() []graph.InputFile {
	var files []graph.InputFile
	for _, f := range l.listed {
		if !f.named || !f.container {
			files = append(files, graph.InputFile{File: f.File, Size: max(f.size, f.storedSize), Binary: f.binary})
		}
	}
	slices.SortFunc(files, func(a, b graph.InputFile) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(b.Size, a.Size))
	})
	return files
}

// listOnly makes the Bundle of a load that interprets no file.
func (l *load) listOnly(inputs []string) *Bundle {
	sortFiles(l.listed)
	makePathsUnique(l.listed, inputs)
	bundle := &Bundle{spool: l.spool, Files: l.inputFiles()}
	for _, f := range l.listed {
		bundle.Problems = append(bundle.Problems, f.problems()...)
	}
	return bundle
}
