package loader

import (
	"cmp"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
)

// Limits bound what a load takes on. Each is set well above what real bundles need.
type Limits struct {
	// Depth is how many layers of archive and compression may wrap a file.
	Depth int64
	// Entries is how many files all inputs may hold.
	Entries int64
	// Ratio is how many times its own size an archive may expand to, once past ratioFloor.
	Ratio int64
	// FileBytes is the size of a file that is not a log, and so stays in memory, compressed.
	FileBytes   int64
	ObjectBytes int64
	// AliasBytes is how much text the aliases of one YAML document may stand for.
	AliasBytes int64
}

// DefaultLimits returns the limits that apply unless others are given.
func DefaultLimits() Limits {
	return Limits{Depth: 12, Entries: 2_000_000, Ratio: 1000, FileBytes: 1 << 30, ObjectBytes: 16 << 20, AliasBytes: 16 << 20}
}

func (l Limits) orDefaults() Limits {
	defaults := DefaultLimits()
	return Limits{
		Depth: cmp.Or(l.Depth, defaults.Depth), Entries: cmp.Or(l.Entries, defaults.Entries), Ratio: cmp.Or(l.Ratio, defaults.Ratio),
		FileBytes: cmp.Or(l.FileBytes, defaults.FileBytes), ObjectBytes: cmp.Or(l.ObjectBytes, defaults.ObjectBytes),
		AliasBytes: cmp.Or(l.AliasBytes, defaults.AliasBytes),
	}
}

// limitError says which limit an input went past, and the flag that moves it.
type limitError struct{ what, flag string }

func (e limitError) Error() string { return fmt.Sprintf("past the limit of %s (%s)", e.what, e.flag) }

const ratioFlag = "--max-ratio"

// ratioFloor is the least size, in bytes, by which the ratio is multiplied. Small files of any ratio do no harm.
const ratioFloor = 1 << 20

// expansion compares what an outermost archive yields with what has been read of it.
// Each layer has its own count, so that wrapping alone costs nothing.
type expansion struct {
	ratio  int64
	read   atomic.Int64
	layers sync.Map
}

// meter counts a stream of the layer at depth, and fails it past the limit.
func (e *expansion) meter(stream io.Reader, depth int64) io.Reader {
	yielded, _ := e.layers.LoadOrStore(depth, new(atomic.Int64))
	return &watchedReader{stream, func(n int) error {
		if yielded.(*atomic.Int64).Add(int64(n))/e.ratio > max(ratioFloor, e.read.Load()) {
			return limitError{fmt.Sprintf("%d times its compressed size", e.ratio), ratioFlag}
		}
		return nil
	}}
}

// watchedReader tells watch of every read. An error of watch fails the read.
type watchedReader struct {
	source io.Reader
	watch  func(n int) error
}

func (r *watchedReader) Read(into []byte) (int, error) {
	n, err := r.source.Read(into)
	return n, cmp.Or(r.watch(n), err)
}
