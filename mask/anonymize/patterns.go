package anonymize

import (
	"iter"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"mgtriage/internal/lazy"
)

// mailbox is the part of an e-mail address before the @, in which a character can be escaped for JSON or a URL.
const mailbox = `[\pL\pN_.+-](?:[\pL\pM\pN_.+-]|\\+u[0-9a-fA-F]{4}|%(?:2[67bB]|[89a-fA-F][0-9a-fA-F]))*`

var (
	emailAddress = lazy.Regexp(mailbox + `(?:(?:'{1,2}|&)` + mailbox + `)?(?:@|%40)[a-zA-Z0-9-]+(?:\.[a-zA-Z0-9-]+)*\.[a-zA-Z]{2,}`)
	systemdUnit  = lazy.Regexp(`\.(?:service|socket|target|mount|scope|slice|timer)$`)
	macAddress   = lazy.Regexp(`(?i)(?:\b|\\[nt]|_)([0-9a-f]{2}(?:[:-][0-9a-f]{2}){5,}|[0-9a-f]{4}(?:\.[0-9a-f]{4}){2})`)
	// DNS names of pods and cloud hosts have an address with dashes.
	ipv4Address = lazy.Regexp(`(\d{1,3}(?:\.\d{1,3}){3})|((?:10|172|192|100)(?:-\d{1,3}){3})`)
	ipv6Address = lazy.Regexp(`(?i)(?:\b|\\[nt])([0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,8})`)
	// A gather's directory is named after its image, with dashes for the dots and slashes of the registry's address.
	imageDirectory = lazy.Regexp(`(?:^|/)([a-z0-9-]+)-sha256-[0-9a-f]{32}`)
	publicImage    = lazy.Regexp(`^(?:quay-io|registry-redhat-io|registry-access-redhat-com)-`)
	// ldapDomain is a domain in a distinguished name.
	ldapDomain = lazy.Regexp(`(?i)\b(dc=[\w-]+(?:, ?dc=[\w-]+)+)`)

	dottedName = lazy.Regexp(`(?://|lookup )?[a-zA-Z0-9][a-zA-Z0-9-]*(?:\.[a-zA-Z0-9][a-zA-Z0-9-]*)+`)
	fileEnding = lazy.Regexp(`(?:\.(?:ya?ml|json|log|txt|crt|pem|tar|gz|conf))+$`)
	// privateTopLevel has the endings that sites use without registering them.
	privateTopLevel = lazy.Regexp(`\.(?:internal|intranet|intra|local|localdomain|lan|lab|labs|loc|corp|home|priv|private|test|example|invalid|domain-\d{4})$`)
	// Some top-level domains also end the names of files, or of fields.
	fileLike  = lazy.Regexp(`\.(?:go|sh|py|md|so|zip|pub|java|target|properties|stream|events|data)$`)
	fieldLike = lazy.Regexp(`\.(?:id|rs|cc|ca|map|name|host|info|app|network|storage|security|services|run|build|` +
		`channel|new|read|select|search|total|active|group|zone|email|global|link|aws|azure)$`)
	fieldStart = lazy.Regexp(`^(?:spec|status|metadata|platform|networking|data|items|labels|annotations|config|olm|http|io|org|com)\.`)
	publicName = lazy.Regexp(`(?i)(?:^|\.)(?:(?:kubernetes|k8s|x-k8s|openshift|redhat|quay|docker|ghcr|gcr|cattle|k3s|rke2|etcd|prometheus|metal3|cncf|` +
		`operatorframework|kubevirt|longhorn|harvesterhci|cert-manager|argoproj|gke|nmstate|open-cluster-management|cnpg)\.io|` +
		`(?:coreos|github|githubusercontent|rancher|suse|google|googleapis|microsoft|vsphere\.vmware|csi\.aws|csi\.azure|aws\.amazon|` +
		`(?:api|cloud|docs|mirror)\.openshift|management\.azure)\.com|(?:golang|ovn|kernel)\.org|redhat\.atlassian\.net|svc|cluster\.local)$|` +
		// These vendors also have clusters of their own, deeper in their domains.
		`^(?:[\w-]+\.)?(?:(?:access\.|connect\.|cloud\.)?redhat|vmware)\.com$|` +
		`^(?:ec2|sts|s3|iam|route53|elasticloadbalancing)(?:\.[a-z]+-[a-z]+-\d)?\.amazonaws\.com$`)
	pseudonymForm = lazy.Regexp(`-\d{4}(?:-|$)`)
	// clusterService is what every cluster has in front of its domain.
	clusterService = lazy.Regexp(`^(?:api|api-int|(?:[\w-]*openshift[\w-]*\.)?apps)$`)
)

// groups yields what the groups of an expression matched.
func groups(expression func() *regexp.Regexp, text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, match := range expression().FindAllStringSubmatch(text, -1) {
			for _, group := range match[1:] {
				if group != "" && !yield(group) {
					return
				}
			}
		}
	}
}

// replaceWords replaces what the groups of an expression matched, where that is a whole word.
func replaceWords(expression *regexp.Regexp, text string, replace func(word string) string) string {
	var replaced strings.Builder
	done := 0
	for _, match := range expression.FindAllStringSubmatchIndex(text, -1) {
		for group := range slices.Chunk(match[2:], 2) {
			if start, end := group[0], group[1]; start >= 0 && startsWord(text, start) && !isAlphanumeric(text, end) {
				replaced.WriteString(text[done:start] + replace(text[start:end]))
				done = end
			}
		}
	}
	return replaced.String() + text[done:]
}

func (n *Names) replaceEmails(text string) string {
	return emailAddress().ReplaceAllStringFunc(text, func(address string) string {
		// What follows a masked password is a host.
		if systemdUnit().MatchString(address) || strings.HasPrefix(address, "REDACTED@") {
			return address
		}
		return n.pseudonym(identifier{email, unescape(address)})
	})
}

func (n *Names) replaceAddresses(text string) string {
	ip := func(c class) func(string) string {
		return func(word string) string {
			// A colon may follow an address, as in "fd00::1: connection refused".
			for _, candidate := range []string{word, strings.TrimSuffix(word, ":")} {
				if address, err := netip.ParseAddr(strings.ReplaceAll(candidate, "-", ".")); err == nil && !address.IsLoopback() && !address.IsUnspecified() {
					return n.pseudonym(identifier{c, address.String()}) + word[len(candidate):]
				}
			}
			return word
		}
	}
	text = replaceWords(ipv4Address(), text, ip(ipv4))
	text = replaceWords(ipv6Address(), text, ip(ipv6))
	return replaceWords(macAddress(), text, func(word string) string {
		// More groups make a certificate's fingerprint, and only digits a date.
		address, err := net.ParseMAC(word)
		if err != nil || len(address) != 6 || strings.Trim(word, "0123456789-.") == "" {
			return word
		}
		return n.pseudonym(identifier{mac, address.String()})
	})
}

// replaceUndottedDomains replaces the domains that are not written with dots.
func (n *Names) replaceUndottedDomains(text string) string {
	text = replaceWords(ldapDomain(), text, func(name string) string { return "dc=" + n.pseudonym(identifier{domain, name}) })
	for name := range groups(imageDirectory, text) {
		if !publicImage().MatchString(name) {
			text = strings.ReplaceAll(text, name+"-sha256-", n.pseudonym(identifier{image, name})+"-sha256-")
		}
	}
	return text
}

// replaceDomains replaces the host names that were not learned, except for those of well-known projects and vendors.
func (n *Names) replaceDomains(text string) string {
	text = replaceWords(shortHost(), text, func(name string) string {
		if commonWord().MatchString(name) || pseudonymForm().MatchString(name) {
			return name
		}
		return n.pseudonym(identifier{host, name})
	})
	return dottedName().ReplaceAllStringFunc(text, func(match string) string {
		start := strings.LastIndexAny(match, "/ ") + 1
		name := fileEnding().ReplaceAllString(match[start:], "")
		lower := strings.ToLower(name)
		isHost := start > 0 && strings.ContainsAny(lower, "abcdefghijklmnopqrstuvwxyz") || endsLikeHost(name)
		if !isHost || publicName().MatchString(name) || !strings.Contains(name, ".") {
			return match
		}
		return match[:start] + n.hostIn(lower) + match[start+len(name):]
	})
}

// endsLikeHost judges a dotted name by its last label.
func endsLikeHost(name string) bool {
	lower := strings.ToLower(name)
	if privateTopLevel().MatchString(lower) {
		return true
	}
	ending := name[strings.LastIndexByte(name, '.')+1:]
	_, registered := publicsuffix.PublicSuffix("example." + strings.ToLower(ending))
	switch {
	case !registered, fileLike().MatchString(lower), ending != strings.ToLower(ending) && ending != strings.ToUpper(ending):
		return false
	case fieldLike().MatchString(lower):
		return name == lower && strings.Count(name, ".") > 1 && !fieldStart().MatchString(name)
	}
	return true
}

// hostIn keeps the pseudonym of a domain, so that the reader sees what is under it.
func (n *Names) hostIn(name string) string {
	dot := strings.LastIndexByte(name, '.')
	front, last := name[:dot], name[dot+1:]
	switch {
	case !strings.HasPrefix(last, string(domain)+"-"):
		return n.pseudonym(identifier{host, name})
	case clusterService().MatchString(front):
		return name
	}
	return n.pseudonym(identifier{host, name}) + "." + last
}
