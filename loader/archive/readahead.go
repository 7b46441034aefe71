package archive

import (
	"fmt"
	"io"
	"sync"
)

const (
	bufferBytes = 512 << 10
	// buffersAhead lets decompression continue while the reader is busy with one large file.
	buffersAhead = 8
)

// Buffers recycles the memory of read-ahead. Its zero value is ready to use.
type Buffers struct{ pool sync.Pool }

type buffer struct {
	data [bufferBytes]byte
	size int
	err  error
}

type aheadReader struct {
	buffers *Buffers
	filled  chan *buffer
	stop    chan struct{}
	current *buffer
	offset  int
}

func readAhead(source io.Reader, release func(), buffers *Buffers, ahead int) *aheadReader {
	r := &aheadReader{buffers: buffers, filled: make(chan *buffer, ahead), stop: make(chan struct{})}
	go func() {
		defer close(r.filled)
		defer release()
		for more := true; more; {
			b := buffers.fill(source)
			more = b.err == nil
			select {
			case r.filled <- b:
			case <-r.stop:
				return
			}
		}
	}()
	return r
}

func (p *Buffers) fill(source io.Reader) (b *buffer) {
	b, recycled := p.pool.Get().(*buffer)
	if !recycled {
		b = new(buffer)
	}
	defer func() {
		if cause := recover(); cause != nil {
			b.err = fmt.Errorf("cannot decompress: %v", cause)
		}
	}()
	b.size, b.err = 0, nil
	for b.size < len(b.data) && b.err == nil {
		var n int
		n, b.err = source.Read(b.data[b.size:])
		b.size += n
	}
	return b
}

func (r *aheadReader) Read(into []byte) (int, error) {
	for r.current == nil || r.offset == r.current.size {
		if r.current != nil {
			if r.current.err != nil {
				return 0, r.current.err
			}
			r.buffers.pool.Put(r.current)
		}
		if r.current, r.offset = <-r.filled, 0; r.current == nil {
			return 0, io.ErrClosedPipe
		}
	}
	n := copy(into, r.current.data[r.offset:r.current.size])
	r.offset += n
	return n, nil
}

// Close returns once the source is no longer being read.
func (r *aheadReader) Close() error {
	close(r.stop)
	for b := range r.filled {
		r.buffers.pool.Put(b)
	}
	if r.current != nil {
		r.buffers.pool.Put(r.current)
		r.current = nil
	}
	return nil
}
