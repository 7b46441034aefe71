// Package failure reads an error message to its end. It says which class of error it is and what the
// error is about, and finds that thing in the cluster. The classes are data, in classes.yaml.
package failure

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mgtriage/internal/embedded"
	"mgtriage/internal/lazy"
	"mgtriage/internal/prose"
)

//go:embed classes.yaml
var classesYAML []byte

//go:embed product_classes.yaml
var productClassesYAML []byte

// Subject is the kind of thing that the errors of a class are about.
type Subject string

// The subjects of errors. A class without one is about nothing outside the object that reports it.
const (
	AboutEndpoint   Subject = "endpoint"
	AboutNameServer Subject = "name-server"
	AboutProxy      Subject = "proxy"
	AboutCloud      Subject = "cloud"
	AboutCluster    Subject = "cluster"
	AboutFile       Subject = "file"
	AboutNode       Subject = "node"
	AboutObject     Subject = "object"
)

// Class is one way in which things fail. classes.yaml describes the fields.
type Class struct {
	Name         string
	Priority     int
	Literals     []string
	Unless       []string
	Regexp       string
	About        Subject
	BlocksEgress bool `yaml:"blocksEgress"`
	Unreachable  bool
	Certificate  bool
	// Texts decodes the wording on first use.
	Texts func() Texts `yaml:"-"`

	expression func() *regexp.Regexp
}

// Texts are the fields of a class from which a finding is written.
type Texts struct {
	Advice `yaml:",inline"`
	At     map[Place]Advice
}

// Advice is the wording for an error.
type Advice struct {
	// Cause is a clause that can follow "because".
	Cause    string
	Detail   string
	Remedy   string
	Commands []string
	Action   Action
}

// Action is a further step that can do harm, as a YAML table states it. Its risks are named as in a signature pack.
type Action struct {
	Text  string
	Risks []string
	Loses string
}

// Classes returns every class. Callers must not change them.
func Classes() []*Class { return classes() }

var classes = sync.OnceValue(func() []*Class {
	text := slices.Concat(classesYAML, productClassesYAML)
	all := embedded.Decode[[]*Class](embedded.Without(text, "cause", "detail", "remedy", "commands", "action", "at"))
	for i, class := range all {
		class.Texts = sync.OnceValue(func() Texts { return embedded.Item[Texts](text, i) })
		if class.Regexp != "" {
			class.expression = lazy.Regexp(class.Regexp)
		}
	}
	return all
})

// lineAt returns the line in which some text ends at the given position.
func lineAt(message string, end int) string {
	line, _, _ := strings.Cut(message[strings.LastIndexByte(message[:end], '\n')+1:], "\n")
	return line
}

// match returns where the class's text last ends in a message, or -1, and the values of its regexp's groups.
func (c *Class) match(message, lower string) (end int, values map[string]string) {
	end = -1
	for _, literal := range c.Literals {
		if at := strings.LastIndex(lower, literal); at >= 0 {
			end = max(end, at+len(literal))
		}
	}
	if end < 0 || c.Unless != nil && prose.ContainsAny(lineAt(lower, end), c.Unless...) {
		return -1, nil
	}
	if c.expression == nil {
		return end, nil
	}
	matches := c.expression().FindAllStringSubmatchIndex(message, -1)
	if matches == nil {
		return -1, nil
	}
	last := matches[len(matches)-1]
	values = map[string]string{}
	for i, name := range c.expression().SubexpNames() {
		if name != "" && last[2*i] >= 0 {
			values[name] = message[last[2*i]:last[2*i+1]]
		}
	}
	return last[1], values
}
