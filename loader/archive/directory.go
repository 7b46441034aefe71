package archive

import (
	"io"
	"io/fs"
	"path"
)

// WalkDirectory visits the regular files of a directory, and of those below it that enter allows.
// Links, pipes and devices are passed over. A directory that cannot be read is an entry that fails to open.
func WalkDirectory(root fs.FS, enter func(directory string) bool, visit Visit) error {
	for pending := []string{"."}; len(pending) > 0; {
		directory := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		listed, err := fs.ReadDir(root, directory)
		if err != nil && directory == "." {
			return err
		}
		var entries []Entry
		if err != nil {
			entries = append(entries, Entry{Name: directory, Open: func() (io.ReadCloser, error) { return nil, err }})
		}
		for _, found := range listed {
			name := path.Join(directory, found.Name())
			if found.IsDir() && enter(name) {
				pending = append(pending, name)
			} else if found.Type().IsRegular() {
				entries = append(entries, Entry{Name: cleanName(name), InPlace: true, Open: func() (io.ReadCloser, error) { return root.Open(name) }})
			}
		}
		if err := visitAll(entries, visit); err != nil {
			return err
		}
	}
	return nil
}
