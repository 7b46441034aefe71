package cli

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The README's "go test" is this run, and its "go install" builds what every other test runs.
func TestReadmeCommands(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	if err != nil {
		t.Fatal(err)
	}
	commands := regexp.MustCompile(`(?m)^(?:go run \.|mgtriage) ([^#>\n]+)`).FindAllStringSubmatch(string(readme), -1)
	if len(commands) < 2 {
		t.Fatal("the README shows no commands")
	}
	for i, command := range commands {
		process := exec.Command("mgtriage", strings.Fields(command[1])...)
		process.Dir = ".."
		output, err := process.CombinedOutput()
		if err != nil || len(output) == 0 || i == 0 && !strings.Contains(string(output), "olm/crd-validation-spurious") {
			t.Errorf("%s: %v\n%s", command[0], err, output)
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	cases, _ := filepath.Glob("../docs/cases/*.md")
	link := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	for _, page := range append(append(pages, cases...), "../README.md", "../CHANGELOG.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range link.FindAllStringSubmatch(string(text), -1) {
			file, anchor := cmp.Or(found[1], filepath.Base(page)), found[2]
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), file))
			if err != nil {
				t.Errorf("%s links to %s, which is not there", page, file)
			} else if anchor != "" && !slices.Contains(anchorsOf(string(target)), anchor) {
				t.Errorf("%s links to %s#%s, which is not a heading", page, file, anchor)
			}
		}
	}
}

// anchorsOf returns the names that GitHub gives to the headings of a Markdown page.
func anchorsOf(page string) []string {
	punctuation := regexp.MustCompile(`[^\w -]`)
	var anchors []string
	for line := range strings.Lines(page) {
		if strings.HasPrefix(line, "#") {
			words := strings.TrimSpace(punctuation.ReplaceAllString(strings.ToLower(line), ""))
			anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
		}
	}
	return anchors
}
