// Package loader reads paths into graphs, in one pass and without unpacking anything.
package loader

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"mgtriage/cluster/auditlog"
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
	// Bursts makes the pass count the errors of each log per minute, and keep the bursts.
	Bursts bool
	// Browse keeps every log readable through its File until the Bundle is closed.
	Browse bool
	// Texts makes Browse also keep the text files that are neither logs nor objects. It does not change what the checks see.
	Texts bool
	// Only, if set, makes the load list the files without interpreting them, and keep the text of those whose paths it accepts.
	// The Bundle then has no clusters. It needs Browse and Texts.
	Only func(path string) bool
	// KeepCredentials keeps the text of a file that is a credential as a whole.
	KeepCredentials bool
	// KeepChunk, if set, picks the blocks of logs that Browse keeps. It is called from many goroutines.
	KeepChunk func(chunk []byte) bool
	// Audit, if set, returns the reader for the lines of an audit log, which is then not summarized. It is called from many goroutines.
	Audit func(*graph.File) *auditlog.Reader
	// Select, if set, picks the files to read by what their paths say about them.
	Select func(layout.FileInfo) bool
	// Enter, if set, picks the directories on disk that are worth listing.
	Enter func(directory string) bool
	// Limits that are left at zero have their defaults.
	Limits Limits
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
	// Files lists every file that was read, by path. It is empty unless the load asked for Texts, and did not Select.
	Files []graph.InputFile

	spool *spool
}

// Close removes the temporary file that browsing uses.
func (b *Bundle) Close() error { return b.spool.Close() }

// load is the state of one Load.
type load struct {
	Options
	ctx     context.Context
	cancel  context.CancelCauseFunc
	scanner *logscan.Scanner
	spool   *spool
	packer  *graph.Packer
	// workers is shared by the worker pools of all walks.
	workers    chan struct{}
	buffers    archive.Buffers
	workspaces sync.Pool
	batches    sync.Pool

	mu           sync.Mutex
	files        []*file
	texts        []*file
	listed       []*file
	skippedRoots map[rootKey]bool
	// unread holds the kinds of data that were skipped because the loader does not support them.
	unread map[string]bool
	// readByLink holds the files that were also read under the more informative name of a link.
	readByLink map[inputPath]bool
}

// Load reads directories, archives, loose files and "-", and merges the data that belongs to one cluster.
func Load(ctx context.Context, paths []string, options Options) (*Bundle, error) {
	return run(ctx, options, func(l *load) ([]string, error) { return l.readPaths(paths) })
}

// LoadFS reads a file system in the same way as Load reads a directory.
func LoadFS(ctx context.Context, directory fs.FS, options Options) (*Bundle, error) {
	return run(ctx, options, func(l *load) ([]string, error) {
		return []string{"."}, l.readDirectory(0, archive.Directory{FS: directory})
	})
}

func run(ctx context.Context, options Options, read func(*load) (inputs []string, err error)) (*Bundle, error) {
	if options.Progress == nil {
		options.Progress = &Progress{}
	}
	options.Limits = options.Limits.orDefaults()
	l := &load{
		Options: options, spool: &spool{}, packer: graph.NewPacker(), workers: make(chan struct{}, runtime.GOMAXPROCS(0)),
		skippedRoots: map[rootKey]bool{}, unread: map[string]bool{}, readByLink: map[inputPath]bool{},
		scanner: logscan.New(options.Patterns, options.Select == nil || len(options.Patterns) > 0),
	}
	l.scanner.FindBursts = options.Bursts
	l.ctx, l.cancel = context.WithCancelCause(ctx)
	defer l.cancel(nil)
	inputs, err := read(l)
	if l.ctx.Err() != nil {
		err = context.Cause(l.ctx)
	}
	if err != nil {
		return nil, errors.Join(err, l.spool.Close())
	}
	if l.Only != nil {
		return l.listOnly(inputs), nil
	}
	l.files = slices.DeleteFunc(l.files, func(f *file) bool { return l.readByLink[inputPath{f.input, f.Path}] })
	l.files = l.withoutHostFiles(l.files)
	bundle := l.assemble(inputs)
	if err = l.unreadableError(inputs); err == nil && len(bundle.Clusters) == 0 {
		err = unrecognisedError(inputs, bundle.Problems)
	}
	if err != nil {
		return nil, errors.Join(err, bundle.Close())
	}
	return bundle, nil
}
