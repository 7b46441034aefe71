package archive

import (
	"archive/tar"
	"errors"
	"io"
)

// trailerBytes is the run of zeros that ends every tar archive.
const trailerBytes = 1024

// WalkTar visits the regular files of a tar stream.
func WalkTar(stream io.Reader, visit Visit) error {
	counted := &byteCounter{source: stream}
	reader := tar.NewReader(counted)
	for {
		before := counted.count
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			// The library takes a cut between two entries for the end.
			if counted.count-before < trailerBytes {
				return io.ErrUnexpectedEOF
			}
			// A compressed stream's checksum comes after the tar's end.
			_, err = io.Copy(io.Discard, stream)
			return err
		}
		if err != nil {
			return err
		}
		if header.Typeflag == tar.TypeReg || header.Typeflag == tar.TypeGNUSparse {
			if err := visit(streamed(header.Name, header.Size, reader)); err != nil {
				return err
			}
		}
		// The holes of a sparse file are no part of the stream, and may be endless.
		if header.Typeflag != tar.TypeGNUSparse && header.PAXRecords["GNU.sparse.major"]+header.PAXRecords["GNU.sparse.size"] == "" {
			if _, err := io.Copy(io.Discard, reader); err != nil {
				return err
			}
		}
	}
}

type byteCounter struct {
	source io.Reader
	count  int64
}

func (c *byteCounter) Read(into []byte) (int, error) {
	n, err := c.source.Read(into)
	c.count += int64(n)
	return n, err
}
