package report

import (
	"strconv"
	"strings"

	"mgtriage/analyzers/finding"
	"mgtriage/report/markup"
)

const longestPath = 400

// proof quotes evidence. What is like an earlier quote is only counted.
func (t teller) proof(evidence []finding.Evidence) markup.List {
	var list markup.List
	quoted := map[[2]string]bool{}
	for _, e := range evidence {
		likeness := [2]string{e.Excerpt, e.Note}
		if len(list) == t.evidence || quoted[likeness] && !t.verbose {
			continue
		}
		quoted[likeness] = true
		item := markup.Item{Line: markup.Paragraph{t.place(e)}, Quote: cutMiddle(condense(e.Excerpt), t.excerpt)}
		if e.Note != "" {
			item.Line = markup.Paragraph{markup.Text(strings.TrimSuffix(cut(e.Note, t.title), ".") + ", in"), t.place(e)}
		}
		list = append(list, item)
	}
	return andMore(list, len(evidence)-len(list), "place")
}

func (t teller) place(e finding.Evidence) markup.Span {
	path := cutMiddle(strings.TrimPrefix(e.File, t.root), longestPath)
	if e.Line > 0 {
		path += ":" + strconv.Itoa(e.Line)
	}
	return markup.Code(path)
}

// gatherRoot returns the directory of a gather's image, some 130 characters that most paths start with, or "".
func gatherRoot(findings []finding.Finding) string {
	counts := map[string]int{}
	root := ""
	for _, f := range findings {
		for _, e := range f.Evidence {
			_, digest, _ := strings.Cut(e.File, "-sha256-")
			if n := strings.IndexByte(digest, '/'); n >= 32 && len(e.File) <= longestPath {
				directory := e.File[:len(e.File)-len(digest)+n+1]
				if counts[directory]++; counts[directory] > counts[root] {
					root = directory
				}
			}
		}
	}
	return root
}

func (t teller) rootNote() markup.Paragraph {
	if t.root == "" {
		return nil
	}
	return markup.Paragraph{markup.Text("Paths start from"), markup.Code(t.root)}
}
