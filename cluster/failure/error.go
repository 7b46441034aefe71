package failure

import (
	"cmp"
	"slices"
	"strings"

	"mgtriage/internal/lazy"
	"mgtriage/internal/prose"
)

const (
	// maxMessage bounds the work on one message. The cause stands at the end, so the start is what is left out.
	maxMessage = 16 << 10
	// An ending has to say enough to be searched for, and still fit in a title.
	minEnding, maxEnding = 25, 200
)

// Error is what a message says by itself, without the cluster.
type Error struct {
	// Class is nil if the message ends in nothing that is known.
	Class *Class
	// Ending is the innermost part of the message, for quoting.
	Ending string
	// Host and Port are the endpoint that was called, and Address is the IP address that it had.
	Host, Port, Address string
	// Server is the name server or the proxy that was asked.
	Server string
	Path   string
	// Webhook is the admission webhook that was called or that answered.
	Webhook string

	values map[string]string
	// pull is set for the error of an image pull, which the node makes and not a pod.
	pull bool
}

// Is reports whether the error is of one of the named classes.
func (e Error) Is(names ...string) bool {
	return e.Class != nil && slices.Contains(names, e.Class.Name)
}

// Value returns a named group of the class's regexp.
func (e Error) Value(name string) string { return e.values[name] }

// Classify reads a message, which may have several lines.
func Classify(message string) Error {
	message = message[max(0, len(message)-maxMessage):]
	// Multus appends its whole configuration to the error of a pod sandbox.
	message, _, _ = strings.Cut(message, ": StdinData: {")
	e := Error{pull: isPull(message)}
	end, lower := -1, lowerASCII(message)
	for _, class := range classes() {
		at, values := class.match(message, lower)
		if at >= 0 && (e.Class == nil || class.Priority > e.Class.Priority || class.Priority == e.Class.Priority && at > end) {
			e.Class, e.values, end = class, values, at
		}
	}
	if e.Class == nil {
		line := lastLine(message)
		e.Ending = endingOf(line, len(line))
		e.readTarget(line)
		return e
	}
	start := strings.LastIndexByte(message[:end], '\n') + 1
	line := lineAt(message, end)
	e.Ending = endingOf(withoutFields(line, end-start), end-start)
	e.readTarget(message[start:end])
	if e.Host+e.Path == "" || e.Class.About == AboutProxy {
		e.readTarget(line)
	}
	e.Host = cmp.Or(e.values["host"], e.Host)
	// A timeout or a refusal explains nothing until it is known of what.
	if e.isUnnamed() && e.Class.About != AboutNode && e.Class.Priority <= 0 {
		e.Class = nil
	}
	return e
}

// isUnnamed reports whether the message leaves out the thing that its class is about.
func (e Error) isUnnamed() bool {
	switch e.Class.About {
	case AboutEndpoint, AboutNameServer:
		return e.Host == ""
	case AboutFile:
		return e.Path == ""
	}
	return e.Class.About == AboutNode && e.Port == ""
}

// lowerASCII keeps every byte at its position, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

// noise is what wrappers put after the innermost error: an exit status, a count of repeats, a request ID, or a pointer to a log.
var noise = lazy.Regexp(`(?:status code: \d+, request id: [\w-]*|The [\w-]+ logs may contain more details\.\)?|` +
	`[\s:]*exit status \d+|\s*\(x\d+ over \w+\)\)?|\\n|logger="UnhandledError"|[\s"}\\]+)+$`)

// grpcStatus is what is left of the wrapper "rpc error: " when an ending starts after it.
var grpcStatus = lazy.Regexp(`^code = \w+ desc = `)

var nextField = lazy.Regexp(`[^\\]" [\w.]+=`)

// withoutFields cuts a structured log line after the quoted value that holds the given position.
func withoutFields(line string, position int) string {
	from := max(0, min(position, len(line))-1)
	if at := nextField().FindStringIndex(line[from:]); at != nil {
		return line[:from+at[0]+1]
	}
	return line
}

func lastLine(message string) string {
	message = noise().ReplaceAllString(message, "")
	return message[strings.LastIndexByte(message, '\n')+1:]
}

// endingOf returns the last clauses of a line, starting no later than the clause that ends at the given position.
func endingOf(line string, position int) string {
	line = noise().ReplaceAllString(line, "")
	start := min(position, len(line))
	for {
		at := strings.LastIndex(line[:start], ": ")
		if at < 0 {
			// A structured log line starts with fields that say nothing about the error.
			if start = strings.LastIndex(line[:start], ` err="`) + len(` err="`); start < len(` err="`) {
				start = 0
			}
			break
		}
		if start = at; len(line)-at >= minEnding+len(": ") {
			start += len(": ")
			break
		}
	}
	ending := grpcStatus().ReplaceAllString(strings.ReplaceAll(prose.OneLine(line[start:]), `\"`, `"`), "")
	// A closing quote at the end of the line was taken for noise.
	if opening := strings.LastIndex(ending, ` "`); strings.Count(ending, `"`)%2 == 1 && opening >= 0 && opening+1 == strings.LastIndexByte(ending, '"') {
		ending += `"`
	}
	return prose.Clip(ending, maxEnding)
}
