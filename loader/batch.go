package loader

import (
	"bytes"
	"io"

	"mgtriage/loader/archive"
)

const (
	// batchBytes is the size of a batch, and so of the largest entry that is copied.
	batchBytes = 256 << 10
	// batchFiles keeps a batch of very small entries from being more work than one of large entries.
	batchFiles = 32
	// queuedBatches bounds the batches that wait in memory.
	queuedBatches = 4
)

// batch holds copies of streamed entries, so that another goroutine can read them.
// Most entries are small, and are read sooner than they could be handed over one by one.
type batch struct {
	text    bytes.Buffer
	files   []*file
	entries []archive.Entry
}

func (l *load) newBatch() *batch {
	if b, recycled := l.batches.Get().(*batch); recycled {
		return b
	}
	b := &batch{}
	b.text.Grow(batchBytes + bytes.MinRead)
	return b
}

func (b *batch) fits(entry archive.Entry) bool {
	return len(b.files) < batchFiles && int64(b.text.Len())+entry.Size <= batchBytes
}

// add copies an entry that fits. A read error is returned later, at the same offset.
func (b *batch) add(f *file, entry archive.Entry) {
	start := b.text.Len()
	stream, err := entry.Open()
	if err == nil {
		// Asking for one more byte makes the archive verify the entry's checksum.
		_, err = b.text.ReadFrom(io.LimitReader(stream, entry.Size+1))
	}
	copied := bytes.NewReader(b.text.Bytes()[start:])
	entry.Open = func() (io.ReadCloser, error) {
		return io.NopCloser(&watchedReader{copied, func(int) error {
			if copied.Len() == 0 {
				return err
			}
			return nil
		}}), nil
	}
	b.files, b.entries = append(b.files, f), append(b.entries, entry)
}

func (l *load) readBatch(b *batch) {
	for i, f := range b.files {
		l.readEntry(f, b.entries[i])
	}
	b.text.Reset()
	b.files, b.entries = b.files[:0], b.entries[:0]
	l.batches.Put(b)
}
