package graph

import "sync"

// File is one file of the input.
type File struct {
	// Path is the path inside the input.
	Path string
	// Clock says when the file was collected.
	Clock Clock
	// Blocks hold the text in order. A log has them only when it was loaded for browsing.
	Blocks []Block

	mu        sync.Mutex
	malformed map[int]string
}

// Block is a run of a file's text that can be read on its own. A log's blocks hold whole lines.
type Block struct {
	FirstLine int
	Text      Text
}

// Text is text that is stored compressed or on disk until it is read. Callers must not change the bytes.
type Text interface {
	Bytes() ([]byte, error)
}

// StoredText is Text that is read from disk each time, and so can be read into memory that the caller reuses.
type StoredText interface {
	Text
	// Append appends the text to a buffer.
	Append(buffer []byte) ([]byte, error)
}

// noteMalformed keeps one message for each line. It keeps the first in sort order, so that the result does not depend on the order of reads.
func (f *File) noteMalformed(line int, message string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.malformed == nil {
		f.malformed = map[int]string{}
	}
	if known, ok := f.malformed[line]; !ok || message < known {
		f.malformed[line] = message
	}
}

// InputFile is an entry in the list of all files of the input.
type InputFile struct {
	*File
	// Size is the size of the file as it is stored, which may be compressed.
	Size   int64
	Binary bool
}
