package archive

import (
	"io"
	"path"
	"strings"
)

// Entry is one regular file.
type Entry struct {
	// Name is a clean, relative, slash-separated path.
	Name string
	// Size is what the container claims, and 0 if it does not say.
	Size int64
	Open func() (io.ReadCloser, error)
	// Streamed means that Open works only once, and until the visit returns.
	// Other entries may be opened later, from any goroutine.
	Streamed bool
	// InPlace means that Open keeps working after the load, and returns an io.ReaderAt.
	InPlace bool
}

// Visit is called for each entry. An error ends the walk.
type Visit func(Entry) error

func streamed(name string, size int64, content io.Reader) Entry {
	return Entry{Name: cleanName(name), Size: size, Streamed: true, Open: func() (io.ReadCloser, error) { return io.NopCloser(content), nil }}
}

func cleanName(name string) string {
	return path.Clean("/" + strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./"))[1:]
}

func visitAll(entries []Entry, visit Visit) error {
	for _, entry := range JoinParts(entries) {
		if err := visit(entry); err != nil {
			return err
		}
	}
	return nil
}
