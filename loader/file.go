package loader

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"

	"mgtriage/graph"
	"mgtriage/internal/limit"
	"mgtriage/internal/list"
	"mgtriage/loader/archive"
	"mgtriage/loader/index"
	"mgtriage/loader/layout"
	"mgtriage/loader/logscan"
)

// file holds the result of reading one entry. Only the goroutine that reads the entry writes to it.
type file struct {
	*graph.File
	origin
	info layout.FileInfo
	// inRoot is the path below its root, or all of it for a loose file.
	inRoot string
	// named is set for a file that was given as a path.
	named bool
	// linked is set for a file that is read under the name of a link.
	linked bool
	// stray is set where the content was recognised, and the path says nothing about a root.
	stray bool
	// wrapped is set for a compressed file or a container.
	wrapped, container bool
	// size is the size that an archive states, and storedSize that of a listed file on disk.
	size, storedSize int64

	index.Index
	scans  []*logscan.Scan
	pasted *transcript
	stamps []timestamp
	// image is the first line of a gather's version file.
	image string
	empty bool
	// binary is set only if the file was read as a text to keep.
	binary bool
	err    error

	// asText is set if the file was kept as text, and textOf is then the root that holds it, if any.
	asText *graph.Log
	textOf *root
}

func newFile(from origin, name string, info layout.FileInfo) *file {
	return &file{File: &graph.File{Path: name}, origin: from, info: info}
}

// addUnreadDocument records the file as a document without text.
func (f *file) addUnreadDocument() *graph.Document {
	document := &graph.Document{Role: f.info.Role, Name: path.Base(f.Path), About: f.info.About}
	document.Span = graph.Span{File: f.File, Resolved: []byte("{}")}
	f.Documents = append(f.Documents, document)
	return document
}

// fail keeps the first error.
func (f *file) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// fatalError returns the error, if any, that must end the walk of the archive that holds f.
func (f *file) fatalError(l *load) error {
	if _, ok := errors.AsType[expansionError](f.err); ok && !f.textOnly {
		return f.err
	}
	return l.ctx.Err()
}

// keep records a file, unless it is of no use.
func (l *load) keep(f *file) {
	if f.textOnly || f.info.Content == layout.Unknown && !f.info.Collector.Known() && !f.holdsData() && f.err == nil && len(f.Problems) == 0 {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.files = append(l.files, f)
}

// skip records the collector and the root of a file that is not read, once for each root.
func (l *load) skip(from origin, info layout.FileInfo) {
	if info.Unread != "" {
		l.noteUnread(info.Unread)
	}
	if !info.Collector.Known() {
		return
	}
	key := rootKey{from.input, info.Root, info.Collector.Name}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.skippedRoots[key] {
		l.skippedRoots[key] = true
		l.files = append(l.files, newFile(from, info.Root, layout.FileInfo{Content: layout.Ignored, Root: info.Root, Collector: info.Collector}))
	}
}

type rootKey struct {
	input           int
	root, collector string
}

func (f *file) holdsData() bool {
	return !f.info.Auxiliary && len(f.Objects)+len(f.Documents)+len(f.Listed)+len(f.scans) > 0 || f.pasted != nil
}

func objectsIn(files []*file) []*graph.Object {
	return slices.Concat(list.Map(files, func(f *file) []*graph.Object { return f.Objects })...)
}

// supplements reports whether the file holds only data that is about no particular cluster.
func (f *file) supplements() bool {
	return len(f.Objects) == 0 && f.pasted == nil && len(f.Documents) > 0 && f.Documents[0].Role.Supplements()
}

// damaged reports whether the file is an archive that is truncated or corrupt, as opposed to unsupported or over a limit.
func (f *file) damaged() bool {
	_, overLimit := errors.AsType[limit.Error](f.err)
	return f.err != nil && !overLimit && !archive.IsUnsupported(f.err) && (f.container || f.wrapped && f.named)
}

func (f *file) problems() []graph.Problem {
	var problems []graph.Problem
	if f.err != nil {
		problems = append(problems, graph.Problem{File: f.Path, Message: explain(f.err)})
	}
	for _, message := range f.Problems {
		problems = append(problems, graph.Problem{File: f.Path, Message: message})
	}
	return problems
}

func explain(err error) string {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Error() == err.Error() {
		return "it cannot be read: " + failed.Err.Error()
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return "it is truncated: " + err.Error()
	}
	return err.Error()
}
