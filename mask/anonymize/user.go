package anonymize

import (
	"encoding/json"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"mgtriage/internal/lazy"
)

const (
	// bareUser is a user's name that is not in quotes.
	bareUser = `[\pL\pN_][\pL\pM\pN_.-]*(?:'\pL+)?`
	// quotedText is a string in double quotes, the same inside another string, or a string in single quotes.
	quotedText = `(?:"([^"\s](?:[^"\\\n]|\\.)*)"|\\"([^"\s](?:[^"\\\n]|\\\\\\"|\\[^"])*)\\"|\\?'([^"'\s](?:[^"'\n]|''|'\pL)*)')`
)

// Each group of these expressions is a name.
var (
	quotedUser = lazy.Regexp(`\b(?i:user(?:name)?|requester|identity)\\?"?(?:[=:] ?| )` + quotedText)
	userInText = lazy.Regexp(`\b(?i:user(?:name)?)=(` + bareUser + `)|` +
		`\b(?:(?:[Ll]og(?:ged )?in|authenticat\w+|bind) as|for user) (\p{Ll}[\pL\pN_.'-]*[\pL\pN_])(?: (?:failed|from|with|was)|[:,]|$)|` +
		`\b[A-Z][A-Z0-9-]{2,}\\{1,2}(\pL[\pL\pN_.'-]+[\pL\pN_])|` +
		`\b(?i:uid|sAMAccountName)=(\pL` + bareUser + `)(?:\)|, ?(?i:ou|cn|dc)=)|` +
		`\b(?i:cn)=(\p{Lu}[\pL'.-]+(?:(?:\\+,)? \p{Lu}[\pL'.-]+)+|` + bareUser + `), ?(?i:ou|cn|dc)=|` +
		`://([\w.%-]+):REDACTED@|--as[= ](` + bareUser + `)(?: |$)`)
	// These are for an excerpt of an audit log, which can end in the middle of a name.
	auditedUser   = lazy.Regexp(`"username": ?"((?:[^"\\]|\\.)+)|"username\\": ?\\"([^"]+)`)
	auditedGroups = lazy.Regexp(`"groups\\?": ?\[([^\]]*)`)
)

var (
	listSeparator = lazy.Regexp(`", ?"`)
	// providerPrefix is what an identity provider can put before a name, such as "oidc:", "IAM#" or its URL.
	providerPrefix = lazy.Regexp(`^.*:(?://[^#]*#)?|^\w+#`)
	windowsAccount = lazy.Regexp(`^([\w.-]+)\\([^,].*)`)
	escape         = lazy.Regexp(`\\+(?:u[0-9a-fA-F]{4}|")?|''|(?:%[0-9a-fA-F]{2})+`)
)

func (n *Names) learnUsers(text string) {
	for name := range groups(userInText, text) {
		// "\n" after capitals is a line break.
		if !startsWithEscape(text, name) {
			n.learnUser(unescape(name))
		}
	}
	for name := range groups(quotedUser, text) {
		n.learnUser(unescape(name))
	}
	for name := range groups(auditedUser, text) {
		n.learnUser(unescape(name))
	}
	for names := range groups(auditedGroups, text) {
		for _, name := range listSeparator().Split(unescape(names), -1) {
			n.learnUser(strings.Trim(name, `" `))
		}
	}
}

func startsWithEscape(text, name string) bool {
	return (name[0] == 'n' || name[0] == 't') && strings.Contains(text, `\`+name) && !strings.Contains(text, `\\`+name)
}

// learnUser learns the name of a user or a group. A Windows domain and an e-mail address in it have their own pseudonyms.
func (n *Names) learnUser(name string) {
	if strings.HasPrefix(name, "system:") || strings.HasPrefix(name, "kube:") {
		return
	}
	name = providerPrefix().ReplaceAllString(name, "")
	if match := windowsAccount().FindStringSubmatch(name); match != nil {
		n.knowCustomerName(organization, match[1])
		name = match[2]
	}
	for _, part := range emailAddress().Split(name, -1) {
		part = strings.TrimFunc(part, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
		if n.isCustomerName(part) {
			for _, spelling := range spellings(part) {
				n.know(spelling, identifier{user, part})
			}
		}
	}
}

// spellings returns the ways in which JSON, Go, YAML, a URL or a shell writes a name.
func spellings(name string) []string {
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	encoded, _ := json.Marshal(name) // a string can always be encoded
	all := []string{name, url.PathEscape(name), url.QueryEscape(name), strings.ReplaceAll(name, "'", "''"), strings.ReplaceAll(name, "'", `'\''`)}
	for _, quoted := range []string{string(encoded), strconv.Quote(name), strconv.QuoteToASCII(name)} {
		// A log line often quotes a message that has quotes of its own.
		all = append(all, inner(quoted), inner(strconv.Quote(inner(quoted))))
	}
	return all
}

// unescape is the reverse of spellings. It does not need to know how often the text was quoted.
func unescape(text string) string {
	return escape().ReplaceAllStringFunc(text, func(match string) string {
		switch rest := strings.TrimLeft(match, `\`); {
		case rest == "", rest == "''":
			return match[:1]
		case rest[0] == '%':
			decoded, _ := url.PathUnescape(rest) // the expression matches only valid escapes
			return decoded
		case rest[0] == 'u':
			code, _ := strconv.ParseUint(rest[1:], 16, 16)
			return string(rune(code))
		}
		return `"`
	})
}
