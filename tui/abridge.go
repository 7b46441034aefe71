package tui

import (
	"strings"
	"unicode"
)

// abridged shortens a name to the parts that tell it from its neighbours. It drops a prefix that
// most share and a domain, and keeps the end only where that is a number or generated.
func abridged(name span, width int) line {
	if (line{name}).width() <= width {
		return line{name}
	}
	name.text = strings.Replace("/"+name.text, "/openshift-", "/…", 1)[1:]
	host := line{{withoutDomain(name.text), name.tone}}
	kept := min(tellingEnd(host[0].text), width/2)
	if kept == 0 || host.width() < width {
		return line{name}.fit(width)
	}
	return host.elideAfter(width-kept-1, width)
}

func withoutDomain(name string) string {
	if top := name[strings.LastIndexByte(name, '.')+1:]; strings.TrimFunc(top, unicode.IsLower) != "" {
		return name
	}
	host, _, _ := strings.Cut(name, ".")
	return host
}

// tellingEnd is the length of an ending such as "x7k2p", "master-0" or "v3.14.0". It is 0 for a plain word.
func tellingEnd(name string) int {
	const hash, most = len("x7k2p"), len("master-10")
	start := strings.LastIndexByte(name, '-') + 1
	word := name[start:]
	switch {
	// What Kubernetes generates has no vowels.
	case start == 0, len(word) > 1 && strings.ContainsAny(word, "aeiou") && !strings.ContainsFunc(word, unicode.IsDigit):
		return 0
	case len(word) < hash:
		start = strings.LastIndexByte(name[:start-1], '-') + 1
	case !strings.Contains(word, "."):
		return hash
	}
	return min(len(name)-start, most)
}
