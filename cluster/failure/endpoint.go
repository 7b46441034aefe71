package failure

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"strings"

	"mgtriage/internal/lazy"
)

const hostPattern = `(\[[\da-fA-F:]+\]|[\w.-]+)`

var (
	urlHost     = lazy.Regexp(`\b(https?|docker|ldaps?|grpcs?)://(?:[^\s/@"]+@)?` + hostPattern + `(?::(\d+))?`)
	dialed      = lazy.Regexp(`(?:dial|read|write|listen) (?:tcp|udp)[46]? (?:\S+->)?` + hostPattern + `?:(\d+)`)
	lookedUp    = lazy.Regexp(`(?:lookup|resolve host:|UnknownHostException:|ENOTFOUND) ([\w.-]+)(?: on (\S+:53))?`)
	connectedTo = lazy.Regexp(`(?i)(?:connect(?:ion|ing)? to(?: server at)?|ECONNREFUSED|container registry|route hostname) "?` + dottedHost +
		`"?(?:(?::|,? port )(\d+))?`)
	imageHost    = lazy.Regexp(`(?:manifest \S+ in |image \\*"|-registry:|reference \\*")` + dottedHost + `(?::(\d+))?/`)
	filePath     = lazy.Regexp(`(?:^|[\s"'=(])(/[\w.@+-]+(?:/[\w.@+:~-]*[\w.@+~-])*)`)
	expectedHost = lazy.Regexp(`certificate is valid for .*?, not ` + dottedHost)
	calledHook   = lazy.Regexp(`(?:calling|admission) webhook \\*"([^"\\]+)`)
	// relativePath needs a dot or a slash, because "failed to open database: ..." names no file.
	relativePath = lazy.Regexp(`(?:\b(?:open|l?stat|mkdir|chmod|chown|exec) |['"])([\w-]*[./][\w./-]*\w)` +
		`(?:['"]?: (?i:permission|operation not|no such file|read-only)|'$)`)
)

const dottedHost = `([\w-]+(?:\.[\w-]+)+)`

func lastMatch(expression *regexp.Regexp, text string) []string {
	if matches := expression.FindAllStringSubmatch(text, -1); matches != nil {
		return matches[len(matches)-1]
	}
	return nil
}

// readTarget takes the last endpoint and the last path that the text names.
func (e *Error) readTarget(text string) {
	if match := lastMatch(calledHook(), text); match != nil {
		e.Webhook = match[1]
	}
	if match := lastMatch(filePath(), text); match != nil {
		e.Path = match[1]
	} else if match := lastMatch(relativePath(), text); match != nil {
		e.Path = match[1]
	}
	// A request through a proxy names its destination first, and then the proxy.
	at := strings.LastIndex(text, "proxyconnect")
	if at < 0 {
		e.readEndpoint(text)
	} else {
		var via Error
		e.readEndpoint(text[max(0, strings.LastIndex(text[:at], "]): ")):at])
		via.readEndpoint(text[at:])
		if e.Server = via.Host; via.Port != "" {
			e.Server = net.JoinHostPort(via.Host, via.Port)
		}
	}
}

func (e *Error) readEndpoint(text string) {
	if match := lastMatch(imageHost(), text); match != nil {
		e.Host, e.Port = match[1], cmp.Or(match[2], "443")
	} else if match := lastMatch(connectedTo(), text); match != nil {
		e.Host, e.Port = match[1], match[2]
	}
	if match := lastMatch(urlHost(), text); match != nil && (e.Host == "" || match[1] != "docker") {
		e.Host, e.Port = match[2], cmp.Or(match[3], defaultPort(match[1]))
	}
	if match := lastMatch(lookedUp(), text); match != nil && (match[2] != "" || strings.Contains(match[1], ".") || strings.Contains(text, "dial tcp")) {
		e.Host, e.Server = match[1], match[2]
	} else if match := lastMatch(dialed(), text); match != nil {
		e.Address, e.Host, e.Port = strings.Trim(match[1], "[]"), cmp.Or(e.Host, match[1]), cmp.Or(e.Port, match[2])
	}
	if e.Host == "" {
		if match := lastMatch(expectedHost(), text); match != nil {
			e.Host = match[1]
		}
	}
	e.Host = strings.Trim(e.Host, "[].")
	if _, err := netip.ParseAddr(e.Host); err == nil {
		e.Address = e.Host
	}
}

func defaultPort(scheme string) string {
	return cmp.Or(map[string]string{"http": "80", "ldap": "389", "ldaps": "636"}[scheme], "443")
}
