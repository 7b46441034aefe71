package redact

import (
	"iter"
	"regexp"
	"strings"

	"mgtriage/internal/lazy"
)

// shape is a rule for a credential that its own form or a fixed lead-in gives away.
// The expression starts at the literal, and its first group is the credential.
func shape(expression string, literals ...string) rule {
	compiled := lazy.Regexp(`^(?:` + expression + `)`)
	return rule{literals, func(s *scan, at int) {
		if match := compiled().FindStringSubmatchIndex(s.text[at:]); match != nil {
			if value := (span{at + match[2], at + match[3]}); !isHarmless(s.at(value)) {
				s.mask(value.start, value.end)
			}
		}
	}}
}

func shapeRules() []rule {
	const word = `[^\s"'\\]+`
	return []rule{
		shape(`sha256~([\w-]{6,})`, "sha256~"),
		shape(`(eyJ[\w-]{8,}={0,2}\.[\w-]{4,}={0,2}(?:\.[\w-]*)*)`, "eyJh", "eyJ0", "eyJr", "eyJp", "eyJ4", "eyJj", "eyJl", "eyJz"),
		shape(`(?i)authorization`+closing+`[:=] *[\["'\\]*(?:bearer|basic|token|negotiate|apikey)\s+([^\s"'\\\],]+)`, "authorization"),
		shape(`(?i:bearer):?\s+([\w.~+/=-]{20,}|[\w.~+/=-]{3,}[0-9A-Z_][\w.~+/=-]{2,})`, "bearer"),
		shape(`(?i)cookie: [\w.-]+=([^\r\n"'\\]+)`, "cookie: "),
		shape(`((?:AKIA|ASIA)[A-Z0-9]{12}[A-Za-z0-9]*)`, "AKIA", "ASIA"),
		shape(`(?:AKIA|ASIA)[A-Z0-9]{16}[:/, ]+([A-Za-z0-9/+]{40})(?:[^\w/+]|$)`, "AKIA", "ASIA"),
		shape(`(AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,})`, "AIza", "ya29.", "GOCSPX-"),
		shape(`((?:gh[pousr]_|github_pat_|glpat-|xox[abps]-|hvs\.)[\w-]{16,})`,
			"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xoxa-", "xoxb-", "xoxp-", "xoxs-", "hvs."),
		shape(`hooks\.slack\.com/services/([\w/]+)`, "hooks.slack.com"),
		shape(`(?i)(?:[?&]sig|-signature)=([\w%+/=-]{8,})`, "?sig=", "&sig=", "-signature="),
		shape(`(\$(?:2[aby]|apr1)\$[\w$./]{20,})`, "$2a$", "$2b$", "$2y$", "$apr1$"),
		// The join token of RKE2 and K3s.
		shape(`::(?:server|node):(\w{8,})`, "::server:", "::node:"),
		shape(`login(?: +[^\s|;&]+){0,8}? +-p[ =]?["']?(`+word+`)`, "login "),
		shape(`(?:curl(?: +[^\s|;&]+){0,12}? +(?:-u|--user|--proxy-user)[ =]|stats auth )["']?[^\s:]+:(`+word+`)`, "curl ", "stats auth "),
		shape(`(?i)password (?:is |was )?\\*["']([^\s"'\\]{4,})\\*["']`, "password "),
		shape(`(?i)password>([^<>\n]+)</`, "password>"),
		shape(`mysql\w*(?: +[^\s|;&]+){0,8}? +-p["']?(`+word+`)`, "mysql"),
		// The keys that "ip xfrm state" prints.
		shape(`(?:aead|auth-trunc|enc) \S+\) (0x[0-9a-f]{32,})`, "aead ", "auth-trunc ", "enc cbc("),
	}
}

var (
	// A password may hold "@" and "/" unescaped, so the "@" before a full host name is tried first.
	beforeFullHost = lazy.Regexp(`^[^\s/:"'\[]*:([^\s",]*?[^\s"/,]*)@[\w-]+[.:]\w`)
	beforeAnyHost  = lazy.Regexp(`^[^\s/:"'\[]*:([^\s"]*?[^\s"/,]*)@[\w\[]`)
	port           = lazy.Regexp(`^\d*(?:[/,?)]|$)`)
	tokenAsUser    = lazy.Regexp(`^([\w-]{20,})@`)
	// cutPassword is in a URL that ends before its "@", because a message was shortened.
	cutPassword = lazy.Regexp(`^[\w.%-]+:([^\s"'/@]*[a-zA-Z][^\s"'/@]*?)(?:…|\.\.\.)`)
	// Proxies and database drivers take an address without a scheme.
	bareUser = lazy.Regexp(`(?:^|[\s="'])[\w.%-]+:([^\s"'/:=]+)$`)
	bareHost = lazy.Regexp(`^@(?:tcp\(|[\w-]+(?:\.[\w-]+)*:\d{2,5}\b)`)
)

// urlPasswords masks the password of each URL, and keeps the user and the host.
func (s *scan) urlPasswords() {
	for at := range occurrences(s.text, "://") {
		start := at + len("://")
		rest := s.text[start:min(len(s.text), start+8*reach)]
		if end := strings.IndexAny(rest, " \n\""); end >= 0 {
			rest = rest[:end]
		}
		if !strings.Contains(rest, "@") && !strings.Contains(rest, "…") && !strings.Contains(rest, "...") {
			continue
		}
		for _, form := range []*regexp.Regexp{beforeFullHost(), beforeAnyHost(), tokenAsUser(), cutPassword()} {
			if match := form.FindStringSubmatchIndex(rest); match != nil && !port().MatchString(rest[match[2]:]) {
				s.urlPassword(start+match[2], start+match[3])
				break
			}
		}
	}
	for at := range occurrences(s.text, "@") {
		if strings.HasPrefix(s.text[at:], "@sha256:") || !bareHost().MatchString(s.after(at)) {
			continue
		}
		if match := bareUser().FindStringSubmatch(s.before(at)); match != nil {
			s.urlPassword(at-len(match[1]), at)
		}
	}
}

func (s *scan) urlPassword(start, end int) {
	if !strings.HasPrefix(s.text[end:], "@sha256:") && !isHarmless(s.text[start:end]) {
		s.mask(start, end)
	}
}

func occurrences(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(part) {
			n := strings.Index(text[at:], part)
			if at += n; n < 0 || !yield(at) {
				return
			}
		}
	}
}

const kubeadminPasswordLength = len("AbCdE-fGhIj-KlMnO-pQrSt")

// isKubeadminPassword reports whether text starts with what the installer generates: four groups of five.
// A capital tells it from the name of an object.
func isKubeadminPassword(text string) bool {
	if len(text) < kubeadminPasswordLength || len(text) > kubeadminPasswordLength && isAlphanumeric(text[kubeadminPasswordLength]) {
		return false
	}
	capital := false
	for i, c := range []byte(text[:kubeadminPasswordLength]) {
		if i%6 == 5 && c != '-' || i%6 != 5 && !isAlphanumeric(c) {
			return false
		}
		capital = capital || isUpper(c)
	}
	return capital
}
