package archive

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Directory is a tree of files to walk.
type Directory struct {
	FS fs.FS
	// Path is the location of FS on disk. Without it, no link is followed.
	Path string
	// Enter, if set, picks the subdirectories to list.
	Enter func(directory string) bool
}

// OnDisk returns the Directory at a path.
func OnDisk(path string) Directory { return Directory{FS: os.DirFS(path), Path: path} }

// Walk visits the regular files, and skips pipes and devices. A file that a symbolic link leads to is also visited under
// the link's name. A link that leaves the directory, and a subdirectory that cannot be read, are entries that fail to open.
func (d Directory) Walk(visit Visit) error { return d.walk(".", ".", Link{}, visit) }

// walk visits the directory at source under the given name. The two differ below a link.
func (d Directory) walk(source, name string, via Link, visit Visit) error {
	listed, err := fs.ReadDir(d.FS, source)
	if err != nil {
		if source == "." {
			return err
		}
		return visit(failing(name, err))
	}
	var files []Entry
	var others []fs.DirEntry
	for _, found := range listed {
		if found.Type().IsRegular() {
			files = append(files, d.file(inside(source, found.Name()), inside(name, found.Name()), via))
		} else {
			others = append(others, found)
		}
	}
	err = visitAll(files, visit)
	for _, found := range others {
		switch child := inside(name, found.Name()); {
		case err != nil:
			return err
		case found.IsDir() && (d.Enter == nil || d.Enter(child)):
			err = d.walk(inside(source, found.Name()), child, via, visit)
		// Links below a link are followed only from their own location, so a walk cannot loop.
		case found.Type()&fs.ModeSymlink != 0 && via.Name == "":
			err = d.follow(child, visit)
		}
	}
	return err
}

// inside is path.Join for a directory and a name that are clean already.
func inside(directory, name string) string {
	if directory == "." {
		return name
	}
	return directory + "/" + name
}

func (d Directory) file(source, name string, via Link) Entry {
	if via.Name != "" {
		via.Target = cleanName(source)
	}
	return Entry{Name: cleanName(name), Link: via, InPlace: true, Open: func() (io.ReadCloser, error) { return d.FS.Open(source) }}
}

func (d Directory) follow(name string, visit Visit) error {
	link := Link{Name: cleanName(name)}
	target, info, err := d.resolve(name)
	switch {
	case err != nil:
		entry := failing(name, err)
		entry.Link, entry.InPlace = link, true
		return visit(entry)
	case info.Mode().IsRegular():
		return visit(d.file(target, name, link))
	case info.IsDir() && target != "." && !strings.HasPrefix(name, target+"/"):
		return d.walk(target, name, link, visit)
	}
	return nil
}

var (
	errBrokenLink   = errors.New("it is a symbolic link whose target does not exist or cannot be reached")
	errExternalLink = errors.New("it is a symbolic link that points outside the given directory; to read its target, give that as a path")
)

// resolve returns the path within the directory of the file at which a link ends.
func (d Directory) resolve(link string) (string, fs.FileInfo, error) {
	root, err := realPath(d.Path)
	if err != nil || d.Path == "" {
		return "", nil, errBrokenLink
	}
	target, err := realPath(filepath.Join(root, link))
	if err != nil {
		return "", nil, errBrokenLink
	}
	relative, err := filepath.Rel(root, target)
	if err != nil || !filepath.IsLocal(relative) {
		return "", nil, errExternalLink
	}
	info, err := os.Stat(target)
	return filepath.ToSlash(relative), info, err
}

func realPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
