package archive

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
)

// Bits of a zip entry's flags.
const (
	zipEncrypted  = 1 << 0
	zipSizeAtEnd  = 1 << 3
	zipLocalMagic = "PK\x03\x04"
)

// WalkZip visits the regular files of a zip archive.
func WalkZip(file io.ReaderAt, size int64, visit Visit) error {
	reader, err := zip.NewReader(file, size)
	if err != nil {
		return salvageZip(bufio.NewReader(io.NewSectionReader(file, 0, size)), visit)
	}
	reader.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	var entries []Entry
	for _, member := range reader.File {
		if member.Flags&zipEncrypted != 0 {
			return ErrEncrypted
		}
		if member.Mode().IsRegular() && !strings.HasSuffix(member.Name, `\`) {
			entries = append(entries, Entry{Name: cleanName(member.Name), Size: member.FileInfo().Size(), Open: member.Open})
		}
	}
	return visitAll(entries, visit)
}

// ErrEncrypted is for an archive that needs a password.
var ErrEncrypted = errors.New("the archive is encrypted: unpack it with its password first")

// localHeader precedes each entry of a zip archive, after the magic.
type localHeader struct {
	Version, Flags, Method    uint16
	Modified, CRC             uint32
	CompressedSize, PlainSize uint32
	NameLength, ExtraLength   uint16
}

// salvageZip reads a zip archive from its start, because its directory, at the end, is missing.
func salvageZip(stream *bufio.Reader, visit Visit) error {
	for skipTo(stream, zipLocalMagic) {
		var header localHeader
		if binary.Read(stream, binary.LittleEndian, &header) != nil {
			break
		}
		name := make([]byte, int(header.NameLength)+int(header.ExtraLength))
		if _, err := io.ReadFull(stream, name); err != nil {
			break
		}
		name = name[:header.NameLength]
		var content io.Reader
		switch {
		case header.Flags&zipEncrypted != 0:
			return ErrEncrypted
		case header.Method == zip.Deflate:
			content = flate.NewReader(stream)
		case header.Method == zip.Store && (header.Flags&zipSizeAtEnd == 0 || header.CompressedSize > 0):
			content = &exactReader{stream, int64(header.CompressedSize)}
		default:
			continue
		}
		if !strings.HasSuffix(string(name), "/") {
			if err := visit(streamed(string(name), int64(header.PlainSize), content)); err != nil {
				return err
			}
		}
		// What the visit left unread is passed over in the search for the next entry.
	}
	return fmt.Errorf("the zip archive has no directory: %w", io.ErrUnexpectedEOF)
}

// skipTo reads up to the end of the next magic, whose first byte occurs in it only once.
func skipTo(stream *bufio.Reader, magic string) bool {
	for matched := 0; matched < len(magic); {
		c, err := stream.ReadByte()
		switch {
		case err != nil:
			return false
		case c == magic[matched]:
			matched++
		case c == magic[0]:
			matched = 1
		default:
			matched = 0
		}
	}
	return true
}

// exactReader is io.LimitedReader, except that an early end is an error.
type exactReader struct {
	source io.Reader
	left   int64
}

func (r *exactReader) Read(into []byte) (int, error) {
	if r.left == 0 {
		return 0, io.EOF
	}
	n, err := r.source.Read(into[:min(int64(len(into)), r.left)])
	if r.left -= int64(n); errors.Is(err, io.EOF) && r.left > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
