package tui

import (
	"path"
	"strings"

	"mgtriage/internal/logline"
)

// The functions here colour one line, which is safe to show already.

func syntaxOf(file string) func(string) line {
	switch path.Ext(file) {
	case ".yaml", ".yml", ".json":
		return colourYAML
	}
	return colourLog
}

// colourYAML tells keys, comments and constants from text. It suits JSON and descriptions too.
func colourYAML(text string) line {
	content := strings.TrimLeft(text, " -")
	coloured := line{{text[:len(text)-len(content)], muted}}
	if strings.HasPrefix(content, "#") {
		return append(coloured, span{content, muted})
	}
	key, value, isEntry := strings.Cut(content+" ", ": ")
	if isEntry && strings.Count(key, " ") <= 1 {
		coloured, content = append(coloured, span{key, accent}, span{":", muted}), strings.TrimSuffix(" "+value, " ")
	}
	switch constant := strings.Trim(content, ` ",`); {
	case strings.EqualFold(constant, "true"), strings.EqualFold(constant, "false"), constant == "null", strings.Trim(constant, "0123456789.") == "":
		return append(coloured, span{content, literal})
	}
	return append(coloured, span{content, plain})
}

// colourLog dims what the collector put before a message, and tones the message by its level.
func colourLog(text string) line {
	start := []byte(text[:min(len(text), 512)])
	prefix, messageTone := logline.Parse(start).Length, plain
	switch logline.Level(start) {
	case logline.Error:
		messageTone = failing
	case logline.Warning:
		messageTone = warning
	}
	return line{{text[:prefix], muted}, {text[prefix:], messageTone}}
}
