package archive

import (
	"archive/tar"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/klauspost/compress/zip"
)

// Entry is one regular file.
type Entry struct {
	// Name is a clean, relative, slash-separated path.
	Name string
	Size int64
	Open func() (io.ReadCloser, error)
	// Streamed means that Open works only until the visit returns.
	// Other entries may be opened later, from any goroutine.
	Streamed bool
	// InPlace means that Open keeps working after the load, and returns an io.ReaderAt.
	InPlace bool
}

// Visit is called for each entry. An error ends the walk.
type Visit func(Entry) error

// WalkDirectory visits the regular files of a directory. One that cannot be read fails to open.
func WalkDirectory(directory fs.FS, visit Visit) error {
	return fs.WalkDir(directory, ".", func(name string, found fs.DirEntry, err error) error {
		if err != nil && name == "." {
			return err
		}
		if err != nil {
			return visit(Entry{Name: name, Open: func() (io.ReadCloser, error) { return nil, err }})
		}
		if !found.Type().IsRegular() {
			return nil
		}
		return visit(Entry{Name: name, InPlace: true, Open: func() (io.ReadCloser, error) { return directory.Open(name) }})
	})
}

// WalkTar visits the regular files of a tar stream.
func WalkTar(stream io.Reader, visit Visit) error {
	reader := tar.NewReader(stream)
	open := func() (io.ReadCloser, error) { return io.NopCloser(reader), nil }
	for {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			// A compressed stream's checksum comes after the tar's end.
			_, err = io.Copy(io.Discard, stream)
			return err
		}
		if err != nil {
			return err
		}
		if header.FileInfo().Mode().IsRegular() && header.Typeflag != tar.TypeLink && header.Typeflag != tar.TypeXGlobalHeader {
			if err := visit(Entry{Name: cleanName(header.Name), Size: header.Size, Open: open, Streamed: true}); err != nil {
				return err
			}
		}
	}
}

// WalkZip visits the regular files of a zip archive.
func WalkZip(file io.ReaderAt, size int64, visit Visit) error {
	reader, err := zip.NewReader(file, size)
	if err != nil {
		return err
	}
	for _, member := range reader.File {
		if member.Mode().IsRegular() {
			if err := visit(Entry{Name: cleanName(member.Name), Size: member.FileInfo().Size(), Open: member.Open}); err != nil {
				return err
			}
		}
	}
	return nil
}

func cleanName(name string) string {
	return path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
}
