package archive

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"mgtriage/internal/prose"
)

// Entry is one regular file.
type Entry struct {
	// Name is a clean, relative, slash-separated path.
	Name string
	// Size is the size that the archive states, or 0.
	Size int64
	Open func() (io.ReadCloser, error)
	// Streamed means that Open works only once, and until the visit returns.
	// Other entries may be opened later, from any goroutine.
	Streamed bool
	// InPlace means that Open keeps working after the load, and returns an io.ReaderAt.
	InPlace bool
	// Link is set if the entry is reached through a link.
	Link Link
}

// Link describes the symbolic or hard link through which an entry is reached.
type Link struct {
	// Name is the path of the link: that of the entry, or of a directory above it.
	Name string
	// Target is the entry's own path. It is empty if the link does not lead to a file of the same input.
	Target string
}

// unsupportedError is the error for an archive that is intact, but uses a feature that this package cannot read.
type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }

const errEncrypted unsupportedError = "the archive is encrypted; extract it with its password and analyze the directory"

// IsUnsupported reports whether an archive could not be read because it is encrypted or uses an unsupported compression method.
func IsUnsupported(err error) bool {
	_, unsupported := errors.AsType[unsupportedError](err)
	return unsupported
}

func failing(name string, err error) Entry {
	return Entry{Name: cleanName(name), Open: func() (io.ReadCloser, error) { return nil, err }}
}

// archivedLink returns the entry for a link inside an archive. It cannot be opened, because an archive is read only once.
func archivedLink(name, target string) Entry {
	entry := failing(name, errors.New("it is a link inside an archive; to read it, extract the archive and analyze the directory"))
	if entry.Link.Name = entry.Name; target != "" && fs.ValidPath(target) {
		entry.Link.Target = target
	}
	return entry
}

// Visit is called for each entry. An error ends the walk.
type Visit func(Entry) error

func streamed(name string, size int64, content io.Reader) Entry {
	return Entry{Name: cleanName(name), Size: size, Streamed: true, Open: func() (io.ReadCloser, error) { return io.NopCloser(content), nil }}
}

func cleanName(name string) string {
	// Nearly every name is clean, which is much quicker to see than to make sure of. The copy frees the header that held it.
	if name != "" && name[0] != '/' && name[0] != '.' && !strings.HasSuffix(name, "/") && !prose.ContainsAny(name, `\`, "//", "/.") {
		return strings.Clone(name)
	}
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
