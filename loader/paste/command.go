package paste

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/prose"
)

// maxPrompt is the length of the longest prompt that is recognized.
const maxPrompt = 160

var (
	prompt = lazy.Regexp(`^(PS [^>]*>|[A-Z]:\\[^>]*>|➜ +\S*( git:\(\S+\))?( ✗)?|` +
		`(\(\S+\) )?((\[[^\]]*@[^\]]*\]|\S+@\S+( \S+){0,3}? ?|[a-z]+-\d[\d.]*|~\S* ?)?[$%>❯λ»]|(\[[^\]]*@[^\]]*\]|\S+@\S+|[a-z]+-\d[\d.]*) ?#))( |$)`)
	// clientCall finds the client and its verb. Flags can come between them.
	clientCall = lazy.Regexp("(?:^|[\\s`$#>\"'/])(oc|kubectl|k|omc|omg)(?:\\.exe)?((?: +-\\S+(?: +[^-\\s]\\S*)??)* +" +
		"(?:get|describe|logs|events|adm|project|top|exec|debug|rsh|apply|create|delete|edit|patch|scale|rollout|version|whoami|config)\\b.*)")
	endOfCommand = lazy.Regexp("[|;&>`#]| [=*-]{3}|[:\"']$")
)

// command is the command whose output follows.
type command struct {
	client, verb string
	// arguments are the words after the verb that are not flags.
	arguments []string
	flags     map[string]string
	// filtered is set if the output went through another program, or if the command is only mentioned in a sentence.
	filtered bool
}

// IsPrompt reports whether a line is a shell's prompt or a command of the client, and so not a command's output.
func IsPrompt(text string) bool { return parseCommand(text) != nil }

// parseCommand returns nil for a line that is not a command. It returns an empty command for a program that it does not know.
func parseCommand(text string) *command {
	head := text[:min(len(text), maxPrompt)]
	var promptLength int
	if strings.ContainsAny(head, "$%>#❯λ»➜") && !strings.HasPrefix(head, "{") && !strings.Contains(head, "   ") {
		promptLength = len(prompt().FindString(head))
	}
	if unit, isJournal := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(text[promptLength:], "# "), "sudo "), "journalctl"); isJournal {
		return newCommand("", "journalctl "+unit)
	}
	if mayCallClient(head) {
		if at := clientCall().FindStringSubmatchIndex(text); at != nil && at[2] < maxPrompt {
			before := strings.TrimSpace(strings.TrimSuffix(text[:at[2]], "sudo "))
			typed := promptLength > 0 || !strings.ContainsFunc(before, isLetter) || strings.ContainsAny(before[len(before)-1:], "$#>%") ||
				strings.HasSuffix(before, "❯") || strings.EqualFold(before, "command:")
			if typed || strings.HasSuffix(text, ":") && !strings.Contains(before, ": ") {
				c := newCommand(text[at[2]:at[3]], text[at[4]:])
				c.filtered = c.filtered || !typed
				return c
			}
		}
	}
	if promptLength > 0 {
		return &command{}
	}
	return nil
}

func isLetter(c rune) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func mayCallClient(head string) bool {
	return prose.ContainsAny(head, "kubectl", "oc ", "oc.exe", "omc ", "omg ", " k ") || strings.HasPrefix(head, "k ")
}

func newCommand(client, rest string) *command {
	c := &command{client: client, flags: map[string]string{}, filtered: strings.Contains(rest, "|")}
	if end := endOfCommand().FindStringIndex(rest); end != nil {
		rest = rest[:end[0]]
	}
	longNames := map[string]string{"n": "namespace", "o": "output", "l": "selector", "c": "container", "u": "unit", "L": "label-columns"}
	takesValue := []string{
		"namespace", "output", "selector", "container", "unit", "label-columns",
		"field-selector", "context", "kubeconfig", "sort-by", "tail", "since", "for", "role", "types", "f", "filename",
	}
	for words := strings.Fields(rest); len(words) > 0; words = words[1:] {
		word := strings.Trim(words[0], `"'`)
		if !strings.HasPrefix(word, "-") {
			c.arguments = append(c.arguments, word)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		if !strings.HasPrefix(word, "--") && len(name) > 1 && longNames[name[:1]] != "" {
			name, value, hasValue = name[:1], word[2:], true
		}
		name = cmp.Or(longNames[name], name)
		if !hasValue && len(words) > 1 && slices.Contains(takesValue, name) {
			words = words[1:]
			value = words[0]
		}
		c.flags[name] = cmp.Or(strings.Trim(value, `"'`), "true")
	}
	if len(c.arguments) > 0 {
		c.verb, c.arguments = c.arguments[0], c.arguments[1:]
	}
	if c.verb == "events" {
		c.verb, c.arguments = "get", []string{"events"}
	}
	return c
}

func (c *command) has(flags ...string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool { return c.flags[flag] != "" })
}

func (c *command) allNamespaces() bool { return c.has("A", "all-namespaces") }

// namespace is "" if the command does not name one, or names it with a variable.
func (c *command) namespace() string {
	if namespace := c.flags["namespace"]; isName(namespace) {
		return namespace
	}
	return ""
}

// kinds returns the known kinds that a "get" or "describe" asks for.
func (c *command) kinds() []*kind {
	if len(c.arguments) == 0 || c.verb != "get" && c.verb != "describe" {
		return nil
	}
	names, _, _ := strings.Cut(c.arguments[0], "/")
	var kinds []*kind
	for name := range strings.SplitSeq(names, ",") {
		if name == "all" {
			kinds = append(kinds, (&command{verb: "get", arguments: []string{"po,svc,ds,deploy,rs,sts,hpa,cj,job"}}).kinds()...)
		} else if k := kindCalled(name); k != nil {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// name is the name of the first object that the command asks for, or "".
func (c *command) name() string {
	if len(c.arguments) == 0 {
		return ""
	}
	if _, name, found := strings.Cut(c.arguments[0], "/"); found || len(c.arguments) == 1 {
		return name
	}
	return c.arguments[1]
}

// printsTables reports whether the columns of the command's output have their usual meaning.
func (c *command) printsTables() bool {
	return c.verb != "top" && (c.flags["output"] == "" || c.flags["output"] == "wide")
}

// listsAll reports whether the command prints every object of its kinds.
func (c *command) listsAll() bool {
	return c.verb == "get" && c.name() == "" && !c.filtered && c.printsTables() && !c.has("selector", "field-selector", "for", "types", "w", "watch", "f")
}

// isName reports whether text can be the name of an object.
func isName(text string) bool {
	for i := range len(text) {
		if c := text[i]; !isDigit(c) && (c < 'a' || c > 'z') && (i == 0 || c != '-' && c != '.' && c != ':') {
			return false
		}
	}
	return text != "" && !strings.HasSuffix(text, ":") && !strings.HasSuffix(text, ".")
}

// logSource says whose log a command prints.
func (c *command) logSource() (source graph.LogSource, isLog bool) {
	switch {
	case c.verb == "journalctl":
		return graph.LogSource{Kind: graph.Journal, Unit: cmp.Or(strings.TrimSuffix(c.flags["unit"], ".service"), graph.AllUnits)}, true
	case c.verb == "adm" && slices.Contains(c.arguments, "node-logs") && !c.has("path"):
		return graph.LogSource{Kind: graph.Journal, Unit: cmp.Or(c.flags["unit"], graph.AllUnits)}, true
	case c.verb != "logs":
		return source, false
	}
	// Here "-f" follows the log, so the word after it is the pod.
	arguments := slices.DeleteFunc(append([]string{c.flags["f"]}, c.arguments...), func(word string) bool { return word == "" || word == "true" })
	source = graph.LogSource{Kind: graph.ContainerLog, Namespace: c.namespace(), Pod: graph.UnknownName, Container: c.flags["container"]}
	if len(arguments) > 0 {
		source.Pod = arguments[0][strings.IndexByte(arguments[0], '/')+1:]
	}
	if len(arguments) > 1 {
		source.Container = arguments[1]
	}
	if c.has("p", "previous") {
		source.Instance = graph.Previous
	}
	return source, true
}
