package analyzers

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"mgtriage/internal/embedded"
	"mgtriage/internal/lazy"
)

//go:embed commands.yaml
var commandsYAML []byte

type commandTable struct {
	readOnly *regexp.Regexp
	risky    map[*regexp.Regexp]Risks
}

var commands = sync.OnceValue(func() commandTable {
	file := embedded.Decode[struct {
		ReadOnly string `yaml:"readOnly"`
		Risky    []struct {
			Matches string
			Risks   []string
		}
	}](commandsYAML)
	// YAML folds the line break after an alternative into a space.
	compile := func(expression string) *regexp.Regexp {
		return regexp.MustCompile(strings.ReplaceAll(expression, "| ", "|"))
	}
	table := commandTable{readOnly: compile(file.ReadOnly), risky: map[*regexp.Regexp]Risks{}}
	for _, row := range file.Risky {
		table.risky[compile(row.Matches)] = RisksNamed(row.Risks)
	}
	return table
})

// RisksOf returns the risks that a command is known to carry.
func RisksOf(command string) Risks {
	// These are most of all commands, and they can name any object, even one that is called "reboot".
	if inspects(command) {
		return 0
	}
	var risks Risks
	for expression, risk := range commands().risky {
		if expression.MatchString(command) {
			risks |= risk
		}
	}
	return risks
}

// IsReadOnly reports whether a command is known to change nothing.
func IsReadOnly(command string) bool {
	return inspects(command) || RisksOf(command) == 0 && commands().readOnly.MatchString(command) && !changesFurther().MatchString(command)
}

func inspects(command string) bool {
	words := strings.SplitN(command, " ", 3)
	return callsAPIServer(command) && (words[1] == "get" || words[1] == "describe" || words[1] == "logs") && !strings.ContainsAny(command, "|;&")
}

// callsAPIServer reports whether a command works only where the cluster has an API server.
func callsAPIServer(command string) bool {
	offline := strings.HasPrefix(command, "oc image ") || strings.HasPrefix(command, "oc adm release ")
	return !offline && (strings.HasPrefix(command, "oc ") || strings.HasPrefix(command, "kubectl "))
}

// changesFurther finds a second command, after a pipe or a separator, that changes the cluster.
var changesFurther = lazy.Regexp(`[|;&].*\b(?:oc|kubectl) (?:adm|apply|create|delete|edit|patch|replace|scale|label|annotate)\b`)
