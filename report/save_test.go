package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSaveReplacesAFileThroughALinkAndKeepsItsMode(t *testing.T) {
	directory := t.TempDir()
	file, link := filepath.Join(directory, "report.md"), filepath.Join(directory, "latest")
	if err := os.WriteFile(file, []byte("old"), 0o640); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(file, link); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(file)
	if err := Save(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(file)
	after, _ := os.Stat(file)
	if entries, _ := os.ReadDir(directory); string(text) != "new" || after.Mode() != before.Mode() || len(entries) != 2 {
		t.Errorf("text %q, mode %v, entries %v", text, after.Mode(), entries)
	}
}

func TestSaveThatFailsLeavesNothingBehind(t *testing.T) {
	directory := t.TempDir()
	// The draft can be written, and then not be given this name.
	err := Save(filepath.Join(directory, strings.Repeat("n", 300)), []byte("text"))
	if entries, _ := os.ReadDir(directory); err == nil || strings.Contains(err.Error(), ".mgtriage-") || len(entries) > 0 {
		t.Errorf("error %v, entries %v", err, entries)
	}
}
