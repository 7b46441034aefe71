// Package loader reads paths into graphs, in one pass and without unpacking anything.
package loader

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"mgtriage/graph"
	"mgtriage/loader/archive"
	"mgtriage/loader/layout"
	"mgtriage/loader/logscan"
)

// Options say what a load keeps.
type Options struct {
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Patterns are counted in the logs.
	Patterns []*graph.LogPattern
	// Browse keeps every log readable through its File until the Bundle is closed.
	Browse bool
	// Select, if set, picks the files to read by what their paths mean. A load that selects
	// cannot tell what the collector left out.
	Select func(layout.Meaning) bool
	// Progress, if set, is updated during the load.
	Progress *Progress
}

// Progress may be read from any goroutine while a load runs.
type Progress struct {
	// Done of Total bytes of the inputs have been read. Total is 0 where it is not known.
	Done, Total atomic.Int64
	Files       atomic.Int64
}

// Bundle is everything that was loaded.
type Bundle struct {
	// Clusters has a graph for each cluster and, newest first, for each gather of it.
	Clusters []*graph.Graph
	Problems []graph.Problem

	closers []io.Closer
}

// Close releases what browsing needs.
func (b *Bundle) Close() error {
	var errs []error
	for _, closer := range b.closers {
		errs = append(errs, closer.Close())
	}
	b.closers = nil
	return errors.Join(errs...)
}

// ErrUnrecognised means that the input holds nothing that can be analysed.
var ErrUnrecognised = errors.New("nothing recognisable")

const expected = "expected a must-gather, inspect or support bundle (a directory, tar or zip), " +
	"Kubernetes objects in YAML or JSON, a file-based catalog, an install-config or an install log"

// load is the state of one Load.
type load struct {
	Options
	ctx     context.Context
	scanner *logscan.Scanner
	spool   spool
	// workers holds a token for each file that is being read on a goroutine of its own.
	workers    chan struct{}
	buffers    archive.Buffers
	workspaces sync.Pool

	mu    sync.Mutex
	files []*file
}

// Load reads directories, archives, loose files and "-", and merges what is of one cluster.
func Load(ctx context.Context, paths []string, options Options) (*Bundle, error) {
	l := newLoad(ctx, options)
	for input, path := range paths {
		if err := l.readPath(input, path); err != nil {
			return nil, errors.Join(err, l.spool.Close())
		}
	}
	return l.finish(paths)
}

// LoadFS reads a file system as Load does a directory.
func LoadFS(ctx context.Context, directory fs.FS, options Options) (*Bundle, error) {
	l := newLoad(ctx, options)
	if err := l.readDirectory(0, directory); err != nil {
		return nil, errors.Join(err, l.spool.Close())
	}
	return l.finish([]string{"."})
}

func newLoad(ctx context.Context, options Options) *load {
	if options.Progress == nil {
		options.Progress = &Progress{}
	}
	return &load{Options: options, ctx: ctx, scanner: logscan.New(options.Patterns), workers: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

func (l *load) readPath(input int, path string) error {
	if path == "-" {
		l.readInput(input, "stdin", &countingReader{l.Stdin, l})
		return l.ctx.Err()
	}
	opened, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return l.readDirectory(input, os.DirFS(path))
	}
	l.Progress.Total.Add(info.Size())
	if info.Mode().IsRegular() {
		l.readInput(input, filepath.Base(path), &countingFile{countingReader{opened, l}, opened, info.Size()})
	} else {
		l.readInput(input, filepath.Base(path), &countingReader{opened, l})
	}
	return l.ctx.Err()
}

func (l *load) finish(paths []string) (*Bundle, error) {
	bundle := assemble(l.files, paths, l.Select == nil)
	bundle.closers = append(bundle.closers, &l.spool)
	if len(bundle.Clusters) > 0 {
		return bundle, nil
	}
	err := fmt.Errorf("%w in %s: %s", ErrUnrecognised, strings.Join(paths, ", "), expected)
	if len(bundle.Problems) > 0 {
		err = fmt.Errorf("%w (%s: %s)", err, bundle.Problems[0].File, bundle.Problems[0].Message)
	}
	return nil, errors.Join(err, bundle.Close())
}

// countingReader reports progress, and stops when the load is cancelled.
type countingReader struct {
	source io.Reader
	load   *load
}

func (r *countingReader) Read(into []byte) (int, error) {
	if err := r.load.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.source.Read(into)
	r.load.Progress.Done.Add(int64(n))
	return n, err
}

// countingFile is a countingReader that can also be read at any offset, as zip needs.
type countingFile struct {
	countingReader
	file io.ReaderAt
	size int64
}

func (f *countingFile) ReadAt(into []byte, offset int64) (int, error) {
	n, err := f.file.ReadAt(into, offset)
	f.load.Progress.Done.Add(int64(n))
	return n, err
}

func (f *countingFile) Size() int64 { return f.size }
