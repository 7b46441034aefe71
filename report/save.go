package report

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Save writes a report to a file, whole or not at all. A new file is readable by its owner alone.
func Save(path string, report []byte) error {
	if err := replaceFile(path, report); err != nil {
		// The inner error alone, since the outer one names the temporary file.
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func replaceFile(path string, content []byte) error {
	mode := os.FileMode(0o600)
	if existing, err := os.Stat(path); err == nil {
		if mode = existing.Mode(); !mode.IsRegular() {
			// A rename would replace the pipe or the device itself.
			return os.WriteFile(path, content, mode)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".mgtriage-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(content)
	if err = cmp.Or(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
