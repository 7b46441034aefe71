// Package casefile keeps an engineer's marks and notes in a file, and applies them to a result.
package casefile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mgtriage/finding"
	"mgtriage/internal/atomicfile"
	"mgtriage/internal/prose"
)

// Version is the version of the format that this release writes.
const Version = 1

const (
	maxSize             = 16 << 20
	lockWait, lockRetry = 10 * time.Second, 5 * time.Millisecond
	heading             = "# An mgtriage case file. You can edit it, but comments are not kept.\n"
)

// File is the content of a case file.
type File struct {
	Version int `yaml:"version"`
	// Cluster is the ID of the cluster. It is empty until the file is changed together with an input that shows the ID.
	Cluster      string `yaml:"cluster,omitempty"`
	finding.Case `yaml:",inline"`

	path string
}

// Read reads a case file. A file that does not exist, or is empty, is an empty case with the version 0.
func Read(path string) (File, error) {
	file := File{path: path}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return file, nil
	case err == nil && !info.Mode().IsRegular():
		return file, fmt.Errorf("%s cannot be a case file, because it is not a regular file", path)
	case err == nil && info.Size() > maxSize:
		return file, fmt.Errorf("%s cannot be a case file, because it is larger than %s", path, prose.Bytes(maxSize))
	}
	text, err := os.ReadFile(path)
	if err != nil || isBlank(text) {
		return file, err
	}
	// A newer format may have fields that this one does not know, so its version is read first.
	var declared struct{ Version int }
	if yaml.Unmarshal(text, &declared) == nil && declared.Version > Version {
		return file, fmt.Errorf("the case file %s has version %d, and this mgtriage reads only version %d; use a newer mgtriage", path, declared.Version, Version)
	}
	if err := file.decode(text); err != nil {
		return File{}, fmt.Errorf("%s is damaged or is not a case file, and was left as it is: %s", path, prose.Clip(prose.OneLine(err.Error()), 200))
	}
	return file, nil
}

// isBlank also holds for what an editor saves as an empty file: a byte order mark, or a line break.
func isBlank(text []byte) bool {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	return len(bytes.TrimSpace(decoded)) == 0
}

// decode refuses whatever the next write would lose.
func (f *File) decode(text []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(f); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if f.Version != Version {
		return fmt.Errorf(`it lacks the line "version: %d"`, Version)
	}
	if !errors.Is(decoder.Decode(&yaml.Node{}), io.EOF) {
		return errors.New("it has more than one YAML document")
	}
	for _, mark := range f.Marks {
		if mark.Fingerprint == "" {
			return errors.New("a mark has no fingerprint")
		}
		if mark.Verdict != "" && !slices.Contains(finding.Judgments(), mark.Verdict) {
			return fmt.Errorf("the verdict %q is unknown", mark.Verdict)
		}
	}
	return nil
}

// Find returns the index of the cluster that the case is about. A cluster whose ID is not known, as in a pasted text, can be any.
func (f File) Find(clusters []finding.Cluster) (int, error) {
	for _, id := range []string{f.Cluster, ""} {
		if at := slices.IndexFunc(clusters, func(c finding.Cluster) bool { return f.Cluster == "" || c.ID == id }); at >= 0 {
			return at, nil
		}
	}
	return 0, f.Check(clusters[0].ID)
}

// Check returns an error if the case is about another cluster than the one with the given ID, which may be empty.
func (f File) Check(clusterID string) error {
	if f.Cluster == "" || clusterID == "" || f.Cluster == clusterID {
		return nil
	}
	return fmt.Errorf("the case file %s is about cluster %s, but the input is from cluster %s; choose another case file", f.path, f.Cluster, clusterID)
}

// Update makes changes to the newest content of a case file, and creates the file if necessary. It returns the case as it was saved.
// If anything fails, the file stays as it was. The ID of the cluster may be empty.
func Update(path, clusterID string, changes ...Change) (finding.Case, error) {
	// Reading first keeps a lock file from being left beside something that is not a case file.
	if _, err := Read(path); err != nil {
		return finding.Case{}, err
	}
	target, err := replaceable(path)
	if err != nil {
		return finding.Case{}, cannotSave(path, err)
	}
	unlock, err := lock(target)
	if err != nil {
		return finding.Case{}, cannotSave(path, err)
	}
	defer unlock()
	file, err := Read(path)
	if err = cmp.Or(err, file.Check(clusterID)); err != nil {
		return finding.Case{}, err
	}
	file.Version, file.Cluster = Version, cmp.Or(file.Cluster, clusterID)
	if file.Case, err = Changed(file.Case, changes...); err != nil {
		return finding.Case{}, err
	}
	if err := file.write(target); err != nil {
		return finding.Case{}, cannotSave(path, err)
	}
	return file.Case, nil
}

// replaceable returns the file that a save replaces. A rename alone would also replace a read-only file, or a symbolic link itself.
func replaceable(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return "", errors.New("it is read-only")
	} else if err == nil {
		return filepath.EvalSymlinks(path)
	}
	// Another writer may have created the file since then.
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
		return "", errors.New("it is a symbolic link to a file that does not exist")
	}
	return path, nil
}

// cannotSave shows only the inner error, because the outer one names the lock file or the temporary file.
func cannotSave(path string, err error) error {
	return fmt.Errorf("cannot save %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

// lock uses a file of its own, because each save replaces the case file. Removing that file would let two writers hold different locks.
func lock(path string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"))
	if _, err = lock.TryLockContext(ctx, lockRetry); errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("another program has locked it")
	}
	return func() { _ = lock.Unlock() }, err
}

func (f File) write(path string) error {
	text := bytes.NewBufferString(heading)
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	if err := cmp.Or(encoder.Encode(f), encoder.Close()); err != nil {
		return err
	}
	if text.Len() > maxSize {
		return errors.New("it would be larger than " + prose.Bytes(maxSize))
	}
	// What cannot be read again must not replace what can.
	if err := new(File).decode(text.Bytes()); err != nil {
		return err
	}
	atomicfile.RemoveLeftovers(path)
	return atomicfile.Write(path, text.Bytes(), 0o600)
}
