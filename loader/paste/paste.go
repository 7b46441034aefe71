// Package paste reads text that was copied from a terminal or a ticket: the tables and descriptions
// that kubectl and oc print, logs, and error messages. Objects become partial records, which
// have only the fields that the text shows. The formats are data, in kinds.yaml and messages.yaml.
package paste

import (
	"bytes"
	"slices"
	"time"

	"mgtriage/graph"
)

const resourceQuota graph.Kind = "ResourceQuota"

// Paste is what a text holds.
type Paste struct {
	// Text is the text without quotation marks, fences and other additions. Its lines have the same numbers as the original's.
	Text []byte
	// Client is "oc" if the text shows that client or OpenShift, and otherwise "kubectl".
	Client    string
	Documents []Document
	Excerpts  []*Excerpt

	objects  []*object
	listings []listing
	// placements has the node of each pod that a node's description lists.
	placements map[graph.Ref]*field
	// project is the namespace that "oc project" chose, and currentNamespace the one that a command without a namespace printed.
	project, currentNamespace      string
	copied                         time.Time
	precise, hasError, hasSentence bool
}

// Part is some lines of the text.
type Part struct{ Line, Start, End int }

// Document is YAML or JSON within the text.
type Document struct {
	Part
	// Indent is the number of spaces that were added before each line.
	Indent int
	// Separate is set if an empty line or a fence follows it, so that the text after it is not a damaged part of it.
	Separate bool
	// Role is set if it is not made of objects.
	Role graph.Role
}

// Excerpt is a log, or other lines that are not the output of a known command.
type Excerpt struct {
	Part
	// Source is zero if the text does not say what wrote the lines.
	Source graph.LogSource
	IsLog  bool
}

// object is one view of an object: a row, a description, or a mention in other output.
type object struct {
	kind            *kind
	namespace, name string
	root            *field
	first, last     *line
	// newReplicaSet is set for a described Deployment, and about for an event.
	newReplicaSet                  string
	about                          *subject
	described, mentioned, cutShort bool
}

func newObject(k *kind, namespace, name string, at *line) *object {
	if k.Cluster {
		namespace = ""
	}
	return &object{kind: k, namespace: namespace, name: name, root: &field{line: at}, first: at, last: at}
}

func (o *object) ref() graph.Ref {
	return graph.Ref{Kind: o.kind.Kind, Namespace: o.namespace, Name: o.name}
}

// listing is a table that visibly holds every object of its kind.
type listing struct {
	kind          *kind
	namespace     string
	allNamespaces bool
	// start is the position of its first row among the objects.
	start int
}

func (p *Paste) add(o *object) { p.objects = append(p.objects, o) }

func newParser(text []byte) *parser {
	p := &parser{Paste: &Paste{Client: "kubectl", placements: map[graph.Ref]*field{}}, command: &command{}, loose: -1}
	p.answered, p.bare = map[*kind]bool{}, map[*kind][]*table{}
	p.lines, p.Text = clean(string(text))
	return p
}

// Parse reads text with Unix line endings. It does not keep the text.
func Parse(text []byte) *Paste {
	p := newParser(text)
	p.run()
	p.copied, p.precise = p.inferTime()
	if bytes.Contains(text, []byte("openshift")) {
		p.Client = "oc"
	}
	return p.Paste
}

// Table reads a file in which a collector saved the table of one kind. It reports whether the text has a header.
// The records point into the text that it returns, and have no times if now is zero.
func Table(text []byte, of graph.Kind, now time.Time) (objects []*graph.Object, cleaned []byte, listed bool) {
	p := newParser(text)
	p.tableKind = kindOf(of)
	for p.peek() != nil {
		if p.readTable() {
			listed = true
		} else {
			p.next++
		}
	}
	return p.records(graph.Span{}, encoder{now: now}), p.Text, listed
}

// HasOutput reports whether the text has a table or a description.
func (p *Paste) HasOutput() bool {
	return len(p.listings) > 0 || slices.ContainsFunc(p.objects, func(o *object) bool { return !o.mentioned })
}

// HasMessages reports whether the text has a log, or a line that could be an error message.
func (p *Paste) HasMessages() bool {
	return p.hasError || len(p.objects) > 0 || slices.ContainsFunc(p.Excerpts, func(e *Excerpt) bool { return e.IsLog })
}

// HasSentences reports whether any other line is long enough to be a message.
func (p *Paste) HasSentences() bool { return p.hasSentence }

// Contents returns the objects, and the scopes of which the text shows every object. It can be called once.
// The file's clock must be set, and the block must hold Text. The others are the cluster's objects from other inputs.
func (p *Paste) Contents(file *graph.File, block graph.Text, others []*graph.Object) ([]*graph.Object, []graph.Scope) {
	p.resolveNamespaces(others)
	p.nameEvents()
	p.dropOutdated()
	p.infer(others)
	var complete []graph.Scope
	for _, l := range p.listings {
		switch {
		case l.kind.Cluster || l.allNamespaces:
			complete = append(complete, graph.Scope{Kind: l.kind.Kind})
		case l.namespace != "":
			complete = append(complete, graph.Scope{Kind: l.kind.Kind, Namespace: l.namespace})
		}
	}
	return p.records(graph.Span{File: file, Block: block}, p.encoderAt(file.Clock.Now)), complete
}
