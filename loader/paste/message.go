package paste

import (
	_ "embed"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mgtriage/graph"
	"mgtriage/internal/embedded"
	"mgtriage/internal/lazy"
)

//go:embed messages.yaml
var messagesYAML []byte

// message is a message that belongs in a field of an object. messages.yaml describes the fields.
type message struct {
	Literal, Regexp string
	Kind            graph.Kind
	Fields          map[string]string

	expression func() *regexp.Regexp
}

var messages = sync.OnceValue(func() []*message {
	all := embedded.Decode[[]*message](messagesYAML)
	for _, m := range all {
		m.expression = lazy.Regexp(m.Regexp)
	}
	return all
})

// readMessage makes an object from a line that holds one of the messages.
func (p *parser) readMessage(l *line) {
	for _, m := range messages() {
		if !strings.Contains(l.text, m.Literal) {
			continue
		}
		groups := m.expression().FindStringSubmatch(l.text)
		if groups == nil {
			continue
		}
		group := func(name string) string {
			if at := m.expression().SubexpIndex(name); at >= 0 {
				return strings.ReplaceAll(groups[at], `\"`, `"`)
			}
			return ""
		}
		o := newObject(kindOf(m.Kind), group("namespace"), group("name"), l)
		if o.mentioned = true; o.name == "" {
			o.name = graph.UnknownName
		}
		for _, path := range slices.Sorted(maps.Keys(m.Fields)) {
			o.root.set(splitPath(path), str(os.Expand(m.Fields[path], group), l))
		}
		p.add(o)
		return
	}
}
