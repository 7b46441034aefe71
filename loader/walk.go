package loader

import (
	"bufio"
	"fmt"

	"mgtriage/loader/archive"
	"mgtriage/loader/layout"
)

const (
	// maxRecycledBytes is the largest buffer worth keeping for the next file.
	maxRecycledBytes = 16 << 20
	// headBytes is how much of a file is looked at to recognise it.
	headBytes = 64 << 10
)

// origin says where an entry is.
type origin struct {
	input int
	// prefix is the path of the nested archive that holds the entry.
	prefix string
	depth  int64
	// expansion is set inside an archive or a compressed file.
	expansion *expansion
	// textOnly is set for a file that no check reads, and for everything inside it. It is read only for browsing.
	textOnly bool
}

// workspace is the memory for reading one file, which the next one reuses.
type workspace struct {
	chunk, text, kept, scratch []byte
	head, teed                 *bufio.Reader
}

func (l *load) workspace() *workspace {
	if w, recycled := l.workspaces.Get().(*workspace); recycled {
		return w
	}
	return &workspace{head: bufio.NewReaderSize(nil, headBytes)}
}

func (l *load) recycle(w *workspace) {
	if max(cap(w.chunk), cap(w.text), cap(w.kept), cap(w.scratch)) <= maxRecycledBytes {
		w.head.Reset(nil)
		l.workspaces.Put(w)
	}
}

// walk reads every entry that each visits, and returns when all are done.
func (l *load) walk(from origin, each func(archive.Visit) error) error {
	readers := &workerPool{queue: make(chan func(), queuedFiles), slots: l.workers}
	defer readers.finish()
	var open *batch
	handOver := func() {
		if full := open; full != nil {
			open = nil
			readers.do(func() { l.readBatch(full) })
		}
	}
	defer handOver()
	return each(func(entry archive.Entry) error {
		if l.Progress.Files.Add(1) > l.Limits.Entries.Max {
			l.cancel(l.Limits.Entries.Exceeded("the input", fmt.Sprintf("%d files", l.Limits.Entries.Max)))
		}
		switch f := l.fileFor(from, entry); {
		case f == nil:
		case !entry.Streamed:
			readers.do(func() { l.readEntry(f, entry) })
		case entry.Size > 0 && entry.Size <= batchBytes && len(readers.queue) < queuedBatches:
			if open == nil || !open.fits(entry) {
				handOver()
				open = l.newBatch()
			}
			open.add(f, entry)
		default:
			l.readEntry(f, entry)
			return f.fatalError(l)
		}
		return l.ctx.Err()
	})
}

// fileFor returns the file into which an entry is read, or nil if it is not needed.
func (l *load) fileFor(from origin, entry archive.Entry) *file {
	name := entry.Name
	if from.prefix != "" {
		name = from.prefix + "/" + name
	}
	info := layout.Classify(name)
	if from.textOnly {
		info = layout.FileInfo{Content: layout.Ignored, SystemMetadata: info.SystemMetadata}
	}
	selected := l.Select == nil || l.Select(info)
	if info.Content == layout.Ignored || !selected {
		l.skip(from, info)
		if from.textOnly = true; !l.Texts || !selected || info.SystemMetadata || entry.Link.Name != "" {
			return nil
		}
	} else if entry.Link.Name != "" && !l.needsLink(from, entry, info) {
		return nil
	}
	f := newFile(from, name, info)
	f.size, f.linked = entry.Size, entry.Link.Name != ""
	return f
}

func (l *load) readEntry(f *file, entry archive.Entry) {
	w := l.workspace()
	defer l.recycle(w)
	stream, err := entry.Open()
	if err != nil {
		f.fail(err)
		l.keep(f)
		return
	}
	defer func() { _ = stream.Close() }()
	switch {
	case entry.InPlace:
		l.read(f, stream, entry.Open, w)
	case f.expansion != nil:
		l.read(f, f.expansion.meter(stream, f.depth), nil, w)
	default:
		l.read(f, stream, nil, w)
	}
}
