package redact

import (
	"strings"

	"mgtriage/internal/lazy"
)

const (
	pemDashes = "-----"
	// longestKey is more than the PEM of any private key, with a log's prefix on each line.
	longestKey = 32 << 10
	// keyBreak is what a line break of a key has become in a file, a log, a JSON string or a one-line message.
	keyBreak = `(?:\s|\\+[nr]|` + timestamp + `)`
)

var (
	keyMarker  = lazy.Regexp(`-----(BEGIN|END) [A-Z0-9 ]*$`)
	keyStart   = lazy.Regexp(`^PRIVATE KEY(?: BLOCK)?-----`)
	keyPadding = lazy.Regexp(`^` + keyBreak + `*`)
	cutKey     = lazy.Regexp(`^(?:` + keyBreak + `*(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info): [\w,-]+))*(?:` + keyBreak + `*[A-Za-z0-9+/=]+(?:…|\.\.\.|$))?`)
	keyEnding  = lazy.Regexp(`(?:[A-Za-z0-9+/]{40,}` + keyBreak + `+)*[A-Za-z0-9+/=]{4,}` + keyBreak + `*$`)
	keyLine    = lazy.Regexp(`(?:^|\s)([A-Za-z0-9+/]{64}|[A-Za-z0-9+/]{70}|[A-Za-z0-9+/]{20,68}={1,2})\s*$`)
)

func privateKeyRule() rule { return rule{[]string{"PRIVATE KEY"}, (*scan).privateKey} }

// privateKey masks the body of a PEM private key, also where the text has only its start or its end.
func (s *scan) privateKey(at int) {
	header := keyStart().FindString(s.after(at))
	if header == "" {
		return
	}
	marker := keyMarker().FindStringSubmatch(s.before(at))
	if marker != nil && marker[1] == "END" {
		end := at - len(marker[0])
		if body := s.text[max(0, end-longestKey):end]; !strings.Contains(body, "PRIVATE KEY") {
			s.keyBody(end-len(keyEnding().FindString(body)), end)
		}
		return
	}
	start := at + len(header)
	rest := s.text[start:min(len(s.text), start+longestKey)]
	if body, next, _ := strings.Cut(rest, pemDashes); strings.HasPrefix(next, "END") {
		s.keyBody(start, start+len(body))
	} else {
		s.keyBody(start, start+len(cutKey().FindString(rest)))
	}
}

// keyBody masks lines, less their indentation and timestamps.
func (s *scan) keyBody(start, end int) {
	for line := range strings.Lines(s.text[start:end]) {
		s.mask(start+len(keyPadding().FindString(line)), start+len(strings.TrimRight(line, " \r\n")))
		start += len(line)
	}
}

// loneKeyLine masks a text that ends as the inner lines of a key do. Nothing tells it from a line of a certificate.
func (s *scan) loneKeyLine() {
	tail := s.before(len(s.text))
	last := strings.TrimSpace(tail)
	if last = last[strings.LastIndexAny(last, " \t")+1:]; len(last) < 20 || strings.ToLower(last) == last || strings.ToUpper(last) == last {
		return
	}
	if match := keyLine().FindStringSubmatchIndex(tail); match != nil && !isHarmless(last) {
		offset := len(s.text) - len(tail)
		s.mask(offset+match[2], offset+match[3])
	}
}
