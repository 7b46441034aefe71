package yamlcut

import (
	"bytes"
	"slices"
	"strings"
)

// Scalar returns the entry's value if it is a string in one of the forms that Kubernetes writes. The result may point into the text.
// It returns false for every other value, and wherever only a parser can tell.
func (e Entry) Scalar() ([]byte, bool) { return scalar(e.Text[e.value:], e.Indent) }

// HasStringKey reports whether Key is a string that reads exactly as it is written.
func (e Entry) HasStringKey() bool {
	_, isString := literal(e.Text[:e.value-1])
	return isString
}

// IsNull reports whether the entry's value is written as null.
func (e Entry) IsNull() bool { return string(trim(e.Text[e.value:])) == "null" }

// IsTrue reports whether the entry's value is written as true.
func (e Entry) IsTrue() bool { return string(trim(e.Text[e.value:])) == "true" }

// scalar reads a string whose further lines have to start to the right of a column.
func scalar(text []byte, column int) ([]byte, bool) {
	if value, ok := literal(text); ok {
		return value, true
	}
	value := trim(text)
	// The first line rules out a mapping, however long it is.
	if len(value) == 0 || strings.IndexByte(`|'"`, value[0]) < 0 && !isPlain(value[:lineEnd(value, 0)]) || !printableLines(value) {
		return nil, false
	}
	switch last := len(value) - 1; {
	case value[0] == '|':
		return blockScalar(bytes.TrimLeft(text, " "), column)
	case value[0] == '\'' && value[last] == '\'' && last > 0:
		folded, ok := fold(value, column)
		if !ok {
			return nil, false
		}
		inner := folded[1 : len(folded)-1]
		return bytes.ReplaceAll(inner, []byte("''"), []byte("'")), bytes.Count(inner, []byte("'")) == 2*bytes.Count(inner, []byte("''"))
	case value[0] == '"' && value[last] == '"' && last > 0:
		return doubleQuoted(value, column)
	}
	if folded, ok := fold(value, column); ok && isPlain(folded) {
		return folded, true
	}
	return nil, false
}

// literal returns a string that reads exactly as it is written.
func literal(text []byte) ([]byte, bool) {
	value := trim(text)
	if last := len(value) - 1; last > 0 && value[0] == '"' && value[last] == '"' {
		inner := value[1:last]
		return inner, printable(inner) && bytes.IndexByte(inner, '"') < 0 && bytes.IndexByte(inner, '\\') < 0
	}
	return value, printable(value) && isPlain(value)
}

// isPlain reports whether a line without quotes is a string.
func isPlain(value []byte) bool {
	if len(value) == 0 || value[len(value)-1] == ':' || isKeyword(value) {
		return false
	}
	if first := value[0]; !isLetter(first) && first != '/' && first != '(' && first != '$' && !isFlag(value) && !isDotted(value) && !isNonNumeric(value) {
		return false
	}
	return bytes.IndexByte(value, ' ') < 0 || !bytes.Contains(value, []byte(": ")) && !bytes.Contains(value, []byte(" #"))
}

// fold joins the lines of a value with spaces.
func fold(value []byte, column int) ([]byte, bool) {
	folded := make([]byte, 0, len(value))
	for rest, more := value, true; more; {
		var line []byte
		line, rest, more = cutFoldedLine(rest, column)
		if len(line) == 0 {
			return nil, false
		}
		folded = append(append(folded, line...), ' ')
	}
	return folded[:len(folded)-1], true
}

// cutFoldedLine returns the first line of a value, and the rest without its indentation.
// The line is empty if it ends in a space, or if the next one is blank or not indented.
func cutFoldedLine(value []byte, column int) (line, rest []byte, more bool) {
	line, indented, more := bytes.Cut(value, []byte{'\n'})
	rest = bytes.TrimLeft(indented, " ")
	if bytes.HasSuffix(line, []byte{' '}) || more && len(indented)-len(rest) <= column {
		return nil, nil, false
	}
	return line, rest, more
}

func doubleQuoted(value []byte, column int) ([]byte, bool) {
	text := make([]byte, 0, len(value))
	for rest, more := value[1:], true; more; {
		var line []byte
		if line, rest, more = cutFoldedLine(rest, column); len(line) == 0 {
			return nil, false
		} else if !more {
			line = line[:len(line)-1]
		}
		var joined, ok bool
		if text, joined, ok = appendUnescaped(text, line); !ok || joined && !more {
			return nil, false
		} else if more && !joined {
			text = append(text, ' ')
		}
	}
	return text, true
}

// appendUnescaped appends a line of a string in double quotes. A backslash at its end joins it to the next line.
func appendUnescaped(text, line []byte) (_ []byte, joined, ok bool) {
	const escapes, meanings = `nt"\ `, "\n\t\"\\ "
	for at := 0; at < len(line); at++ {
		c := line[at]
		if c == '"' {
			return nil, false, false
		}
		if c == '\\' {
			if at++; at == len(line) {
				return text, true, true
			}
			escape := bytes.IndexByte([]byte(escapes), line[at])
			if escape < 0 {
				return nil, false, false
			}
			c = meanings[escape]
		}
		text = append(text, c)
	}
	return text, false, true
}

// blockScalar reads a literal block that has the header "|" or "|-".
func blockScalar(text []byte, column int) ([]byte, bool) {
	header, lines, _ := bytes.Cut(text, []byte{'\n'})
	margin := lines[:len(lines)-len(bytes.TrimLeft(lines, " "))]
	if string(header) != "|" && string(header) != "|-" || len(margin) <= column || len(margin) == len(lines) || lines[len(margin)] == '\n' {
		return nil, false
	}
	value := make([]byte, 0, len(lines))
	for line := range bytes.Lines(lines) {
		content, indented := bytes.CutPrefix(line, margin)
		if !indented && line[0] != '\n' {
			return nil, false
		}
		value = append(value, content...)
	}
	end := len(bytes.TrimRight(value, "\n"))
	if string(header) == "|" {
		end = min(end+1, len(value))
	}
	return value[:end], true
}

// trim is called for every value that is read, and is several times faster than bytes.Trim.
func trim(value []byte) []byte {
	start, end := 0, len(value)
	for end > 0 && (value[end-1] == ' ' || value[end-1] == '\n') {
		end--
	}
	for start < end && value[start] == ' ' {
		start++
	}
	return value[start:end]
}

func printable(text []byte) bool {
	return !slices.ContainsFunc(text, func(c byte) bool { return c < ' ' || c > '~' })
}

func printableLines(text []byte) bool {
	return !slices.ContainsFunc(text, func(c byte) bool { return (c < ' ' || c > '~') && c != '\n' })
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// isFlag reports whether a word starts like an option of a command.
func isFlag(word []byte) bool {
	name := bytes.TrimPrefix(word[1:], []byte{'-'})
	return word[0] == '-' && len(name) > 0 && isLetter(name[0])
}

// isDotted reports whether a word is a name that starts with a dot, or the lone dot that is a key in managedFields.
func isDotted(word []byte) bool {
	return word[0] == '.' && (len(word) == 1 || len(word) > len(".inf") && isLetter(word[1]))
}

// isNonNumeric reports whether a word starts with a digit and yet is text, as an address, a UID or a hash is.
func isNonNumeric(word []byte) bool {
	if word[0] < '0' || word[0] > '9' || len(word) > 4 && word[4] == '-' {
		return false
	}
	if bytes.Count(word, []byte{'.'}) > 1 || bytes.Count(word, []byte{'-'}) > 2 {
		return true
	}
	// A leading zero can start a hexadecimal, octal or binary number.
	return word[0] != '0' && slices.ContainsFunc(word, func(c byte) bool { return isLetter(c) && c|0x20 != 'e' })
}

// isKeyword reports whether YAML 1.1 may read the word as a boolean or as null.
func isKeyword(word []byte) bool {
	if len(word) > len("false") {
		return false
	}
	var lower [len("false")]byte
	for i, c := range word {
		lower[i] = c | 0x20
	}
	switch string(lower[:len(word)]) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
		return true
	}
	return false
}
