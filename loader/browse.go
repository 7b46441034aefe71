package loader

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/klauspost/compress/s2"

	"mgtriage/graph"
)

type opener func() (io.ReadCloser, error)

// keepForBrowsing makes a log's next chunk readable later: in place if it can be, else from the spool.
func (l *load) keepForBrowsing(f *file, chunk []byte, reopen opener, w *workspace) error {
	if !l.Browse {
		return nil
	}
	block := graph.Block{FirstLine: f.scan.NextLine()}
	if reopen != nil {
		block.Text = textInPlace{reopen, f.scan.Log.Size, len(chunk)}
	} else {
		w.scratch = s2.Encode(w.scratch[:cap(w.scratch)], chunk)
		section, err := l.spool.keep(w.scratch)
		if err != nil {
			return err
		}
		block.Text = spooledText{section}
	}
	f.Blocks = append(f.Blocks, block)
	return nil
}

type textInPlace struct {
	open   opener
	offset int64
	size   int
}

func (t textInPlace) Bytes() ([]byte, error) {
	opened, err := t.open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }()
	at, ok := opened.(io.ReaderAt)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	return readSection(io.NewSectionReader(at, t.offset, int64(t.size)))
}

type spooledText struct{ section *io.SectionReader }

func (t spooledText) Bytes() ([]byte, error) {
	compressed, err := readSection(t.section)
	if err != nil {
		return nil, err
	}
	return s2.Decode(nil, compressed)
}

func readSection(section *io.SectionReader) ([]byte, error) {
	text := make([]byte, section.Size())
	if n, err := section.ReadAt(text, 0); n < len(text) {
		return nil, err
	}
	return text, nil
}

// spool is a temporary file, made on first use. It has no name where the system allows that,
// so that nothing of the customer's outlives the process.
type spool struct {
	mu    sync.Mutex
	file  *os.File
	size  int64
	named bool
}

func (s *spool) Write(data []byte) (int, error) {
	_, err := s.keep(data)
	return len(data), err
}

func (s *spool) keep(data []byte) (*io.SectionReader, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil {
		file, err := os.CreateTemp("", "mgtriage-")
		if err != nil {
			return nil, fmt.Errorf("cannot make a temporary file: %w", err)
		}
		s.file, s.named = file, os.Remove(file.Name()) != nil
	}
	if _, err := s.file.WriteAt(data, s.size); err != nil {
		return nil, fmt.Errorf("cannot write a temporary file: %w", err)
	}
	s.size += int64(len(data))
	return io.NewSectionReader(s.file, s.size-int64(len(data)), int64(len(data))), nil
}

func (s *spool) keepAll(stream io.Reader) (*io.SectionReader, error) {
	_, err := io.Copy(s, stream)
	return io.NewSectionReader(s.file, 0, s.size), err
}

func (s *spool) Close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if s.named {
		err = errors.Join(err, os.Remove(s.file.Name()))
	}
	return err
}
