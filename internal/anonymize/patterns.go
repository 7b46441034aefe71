package anonymize

import (
	"iter"
	"net/netip"
	"regexp"
	"strings"

	"mgtriage/internal/lazy"
)

var (
	emailAddress = lazy.Regexp(`[\w.+-]+(?:@|%40)[a-zA-Z0-9-]+(?:\.[a-zA-Z0-9-]+)*\.[a-zA-Z]{2,}`)
	systemdUnit  = lazy.Regexp(`\.(?:service|socket|target|mount|scope|slice|timer)$`)
	macAddress   = lazy.Regexp(`(?i)[0-9a-f]{2}(?:[:-][0-9a-f]{2}){5,}`)
	ipv4Address  = lazy.Regexp(`\d{1,3}(?:\.\d{1,3}){3}`)
	ipv6Address  = lazy.Regexp(`(?i)\b[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,8}`)

	dottedName = lazy.Regexp(`(?://|lookup )?[a-zA-Z0-9][a-zA-Z0-9-]*(?:\.[a-zA-Z0-9][a-zA-Z0-9-]*)+`)
	fileEnding = lazy.Regexp(`(?:\.(?:ya?ml|json|log|txt|crt|pem|tar|gz|conf))+$`)
	// A dotted name is as often a field or a file, so its ending decides.
	topLevel = lazy.Regexp(`\.(?:com|net|org|edu|gov|mil|int|biz|dev|cloud|tech|xyz|bank|internal|intranet|intra|local|localdomain|` +
		`lan|lab|corp|home|private|test|example|invalid|arpa|[a-z]{2}|domain-\d{4})$`)
	notTopLevel = lazy.Regexp(`\.(?:go|sh|py|md|gz|xz|js|ts|db|so|ko|id|ip|ns|os|pb|rb|rs|cc|ca|fs|vm)$`)
	publicName  = lazy.Regexp(`(?i)(?:^|\.)(?:(?:kubernetes|k8s|x-k8s|openshift|redhat|quay|docker|ghcr|gcr|cattle|k3s|rke2|etcd|prometheus|metal3|cncf|` +
		`operatorframework|kubevirt|longhorn|harvesterhci|cert-manager|argoproj|gke)\.io|` +
		`(?:redhat|coreos|github|githubusercontent|rancher|suse|google|googleapis|microsoft|vmware|csi\.aws|csi\.azure|aws\.amazon|` +
		`(?:api|docs|mirror)\.openshift|management\.azure)\.com|(?:golang|ovn|kernel)\.org|redhat\.atlassian\.net|svc|cluster\.local)$|` +
		`^(?:ec2|sts|s3|iam|route53|elasticloadbalancing)(?:\.[a-z]+-[a-z]+-\d)?\.amazonaws\.com$`)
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

// replaceWords replaces the matches that are whole words.
func replaceWords(expression *regexp.Regexp, text string, replace func(word string) string) string {
	var replaced strings.Builder
	done := 0
	for _, match := range expression.FindAllStringIndex(text, -1) {
		if startsWord(text, match[0]) && !isAlphanumeric(text, match[1]) {
			replaced.WriteString(text[done:match[0]] + replace(text[match[0]:match[1]]))
			done = match[1]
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
		return n.pseudonym(identifier{email, strings.Replace(address, "%40", "@", 1)})
	})
}

func (n *Names) replaceAddresses(text string) string {
	ip := func(c class) func(string) string {
		return func(word string) string {
			// A colon may follow an address, as in "fd00::1: connection refused".
			for _, candidate := range []string{word, strings.TrimSuffix(word, ":")} {
				if address, err := netip.ParseAddr(candidate); err == nil && !address.IsLoopback() && !address.IsUnspecified() {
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
		if len(word) != len("00:00:00:00:00:00") || strings.Trim(word, "0123456789-") == "" || strings.Count(word, word[2:3]) != 5 {
			return word
		}
		return n.pseudonym(identifier{mac, strings.ReplaceAll(word, "-", ":")})
	})
}

// replaceDomains replaces the names that nothing announced, but for those of well-known projects and vendors.
func (n *Names) replaceDomains(text string) string {
	return dottedName().ReplaceAllStringFunc(text, func(match string) string {
		start := strings.LastIndexAny(match, "/ ") + 1
		name := fileEnding().ReplaceAllString(match[start:], "")
		lower := strings.ToLower(name)
		isHost := start > 0 && strings.ContainsAny(lower, "abcdefghijklmnopqrstuvwxyz") ||
			topLevel().MatchString(lower) && (!notTopLevel().MatchString(lower) || strings.Count(lower, ".") > 1 && strings.HasSuffix(lower, ".ca"))
		if !isHost || publicName().MatchString(name) || !strings.Contains(name, ".") {
			return match
		}
		return match[:start] + n.hostIn(lower) + match[start+len(name):]
	})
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
