package archive

import (
	"errors"
	"fmt"
	"io"

	"github.com/bodgit/sevenzip"
)

// WalkSevenZip visits the regular files of a 7z archive. Its directory comes last, so a cut one yields nothing.
func WalkSevenZip(file io.ReaderAt, size int64, visit Visit) error {
	reader, err := sevenzip.NewReader(file, size)
	if failed, ok := errors.AsType[*sevenzip.ReadError](err); ok && failed.Encrypted {
		return ErrEncrypted
	}
	if err != nil {
		return fmt.Errorf("the 7z archive has no readable directory: %w", err)
	}
	for _, member := range reader.File {
		if member.Mode().IsRegular() {
			if err := visitMember(member, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

// visitMember reads each member to its end, since the next one continues the same compressed stream.
func visitMember(member *sevenzip.File, visit Visit) error {
	content, err := member.Open()
	if err == nil {
		defer func() { _ = content.Close() }()
		err = visit(streamed(member.Name, member.FileInfo().Size(), content))
	}
	if err == nil {
		_, err = io.Copy(io.Discard, content)
	}
	if failed, ok := errors.AsType[*sevenzip.ReadError](err); ok && failed.Encrypted {
		return ErrEncrypted
	}
	return err
}
