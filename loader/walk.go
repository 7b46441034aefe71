package loader

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"sync"

	"mgtriage/loader/archive"
	"mgtriage/loader/layout"
)

const (
	// handOffBytes is the largest streamed entry that is copied so that another goroutine can read it.
	handOffBytes   = 4 << 20
	deepestNesting = 8
)

// origin says where an entry is.
type origin struct {
	input int
	// prefix is the path of the nested archive that holds the entry.
	prefix string
	depth  int
}

// workspace is the memory for reading one file, which the next one reuses.
type workspace struct {
	entry, text, scratch []byte
	head                 *bufio.Reader
}

func (l *load) workspace() *workspace {
	if w, recycled := l.workspaces.Get().(*workspace); recycled {
		return w
	}
	return &workspace{head: bufio.NewReaderSize(nil, 16<<10)}
}

func (l *load) readDirectory(input int, directory fs.FS) error {
	return l.walk(origin{input: input}, func(visit archive.Visit) error { return archive.WalkDirectory(directory, visit) })
}

// readInput reads a file that was named directly. Its name says nothing about it.
func (l *load) readInput(input int, name string, stream io.Reader) {
	w := l.workspace()
	defer l.workspaces.Put(w)
	f := l.newFile(origin{input: input}, name, layout.Meaning{})
	f.named = true
	l.readStream(f, stream, nil, w)
}

// walk reads every entry that each visits, and returns when all are done.
func (l *load) walk(from origin, each func(archive.Visit) error) error {
	var running sync.WaitGroup
	defer running.Wait()
	return each(func(entry archive.Entry) error {
		name := path.Join(from.prefix, entry.Name)
		meaning := layout.Classify(name)
		l.Progress.Files.Add(1)
		f := l.newFile(from, name, meaning)
		if meaning.Content == layout.Ignored || l.Select != nil && !l.Select(meaning) {
			return l.ctx.Err()
		}
		w := l.workspace()
		read := func() {
			defer l.workspaces.Put(w)
			l.readEntry(f, entry, w)
		}
		if entry.Streamed && (entry.Size == 0 || entry.Size > handOffBytes) {
			read()
			return l.ctx.Err()
		}
		select {
		case l.workers <- struct{}{}:
			if entry.Streamed {
				entry = buffered(entry, w)
			}
			running.Go(func() {
				read()
				<-l.workers
			})
		default:
			read()
		}
		return l.ctx.Err()
	})
}

// buffered reads a streamed entry into memory. A failure to read shows at the same place later.
func buffered(entry archive.Entry, w *workspace) archive.Entry {
	stream, err := entry.Open()
	if err == nil {
		w.entry, err = readAll(stream, w.entry, entry.Size)
	}
	entry.Open = func() (io.ReadCloser, error) {
		if err != nil {
			return io.NopCloser(io.MultiReader(bytes.NewReader(w.entry), failingReader{err})), nil
		}
		return io.NopCloser(bytes.NewReader(w.entry)), nil
	}
	return entry
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

func readAll(stream io.Reader, into []byte, sizeHint int64) ([]byte, error) {
	buffer := bytes.NewBuffer(into[:0])
	buffer.Grow(int(min(sizeHint, 1<<30)) + bytes.MinRead)
	_, err := buffer.ReadFrom(stream)
	return buffer.Bytes(), err
}

func (l *load) readEntry(f *file, entry archive.Entry, w *workspace) {
	stream, err := entry.Open()
	if err != nil {
		f.fail(err)
		return
	}
	defer func() { _ = stream.Close() }()
	f.sizeHint = entry.Size
	var reopen opener
	if entry.InPlace {
		reopen = entry.Open
	}
	l.readStream(f, stream, reopen, w)
}

// readStream peels off compression, opens containers, and reads what is left as text.
// If reopen is set, it gives the same bytes as stream again.
func (l *load) readStream(f *file, stream io.Reader, reopen opener, w *workspace) {
	w.head.Reset(stream)
	defer w.head.Reset(nil)
	head, err := w.head.Peek(archive.HeadBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		// Peek has used up the error, and a stream need not repeat it.
		f.fail(err)
	}
	format := archive.Identify(head)
	if format == archive.Plain {
		l.readText(f, w.head, reopen, w)
		return
	}
	if f.depth++; f.depth > deepestNesting {
		f.fail(fmt.Errorf("archives are nested more than %d deep", deepestNesting))
		return
	}
	inside := f.origin
	if !f.named {
		inside.prefix = f.Path
	}
	switch format {
	case archive.Tar:
		f.container = true
		f.fail(l.walk(inside, func(visit archive.Visit) error { return archive.WalkTar(w.head, visit) }))
	case archive.Zip:
		f.container = true
		f.fail(l.readZip(inside, stream, w.head))
	default:
		f.fail(l.readCompressed(f, format, w.head))
	}
}

func (l *load) readCompressed(f *file, format archive.Format, compressed *bufio.Reader) error {
	plain, err := archive.Decompress(format, compressed, &l.buffers)
	if err != nil {
		return err
	}
	w := l.workspace()
	defer l.workspaces.Put(w)
	l.readStream(f, plain, nil, w)
	return plain.Close()
}

type sizedReaderAt interface {
	io.ReaderAt
	Size() int64
}

// readZip needs the archive's end first, so one that arrives as a stream is spooled.
func (l *load) readZip(inside origin, stream, fromStart io.Reader) error {
	whole, seekable := stream.(sizedReaderAt)
	if !seekable {
		var copied spool
		defer func() { _ = copied.Close() }()
		var err error
		if whole, err = copied.keepAll(fromStart); err != nil {
			return err
		}
	}
	return l.walk(inside, func(visit archive.Visit) error { return archive.WalkZip(whole, whole.Size(), visit) })
}
