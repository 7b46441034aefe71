// Package anonymize replaces the names and addresses that identify a customer with numbered pseudonyms.
//
// Names are first learned from the whole result. A name that is recognized in one place
// is then replaced everywhere, including inside the names of pods and files.
package anonymize

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/finding"
	"mgtriage/mask/redact"
)

// class is a kind of identifier, and the first word of its pseudonyms.
type class string

const (
	host           class = "host"
	domain         class = "domain"
	clusterID      class = "cluster-id"
	clusterName    class = "cluster-name"
	infrastructure class = "infra"
	account        class = "account"
	email          class = "email"
	user           class = "user"
	organization   class = "org"
	namespace      class = "namespace"
	workload       class = "workload"
	resource       class = "resource"
	image          class = "image"
	ipv4           class = "ipv4"
	ipv6           class = "ipv6"
	mac            class = "mac"
)

// identifier is one thing to hide, however it is spelled.
type identifier struct {
	class class
	name  string
}

// Names holds the identifiers of some results, and the pseudonyms given so far.
type Names struct {
	// known is keyed by lower-case spelling, and lengths has the lengths of those keys in order.
	known   map[string]identifier
	lengths []int
	// kept are the IDs of checks and the links to public pages, which stay even if a host has the name of a part of them.
	kept map[string]bool
	// namespaces are the customer's, and platform has the names of the platform's own objects.
	namespaces, platform map[string]bool
	pseudonyms           map[identifier]string
	counts               map[class]int
}

// New learns the identifiers in results.
func New(results ...finding.Result) *Names {
	n := &Names{
		known: map[string]identifier{}, kept: map[string]bool{}, namespaces: map[string]bool{}, platform: map[string]bool{},
		pseudonyms: map[identifier]string{}, counts: map[class]int{},
	}
	var users []string
	for _, result := range results {
		for _, cluster := range result.Clusters {
			if n.learnCluster(cluster); cluster.Inventory != nil {
				users = append(users, cluster.Inventory.Users...)
			}
		}
	}
	// An object is recognized by its namespace, so the namespaces are learned first.
	for _, learn := range []func(string){n.learnFromText, n.learnCustomerNames, n.learnObjectNames} {
		redact.Rewrite(results, func(text string) string {
			learn(text)
			return text
		})
	}
	// The client of a request queue can also be a namespace, which keeps the pseudonym of one.
	for _, name := range users {
		n.learnUser(name)
	}
	return n
}

// Apply returns a copy of plain data with pseudonyms in every string. They are numbered as they first occur.
func Apply[T any](n *Names, value T) T {
	return redact.Rewrite(value, func(text string) string {
		if n.kept[text] {
			return text
		}
		return n.replaceDomains(n.replaceAddresses(n.replaceKnown(n.replaceUndottedDomains(n.replaceEmails(text)))))
	})
}

func (n *Names) pseudonym(id identifier) string {
	id.name = strings.ToLower(id.name)
	if n.pseudonyms[id] == "" {
		n.counts[id.class]++
		n.pseudonyms[id] = fmt.Sprintf("%s-%04d", id.class, n.counts[id.class])
	}
	return n.pseudonyms[id]
}

// know registers a spelling, unless it is known already or is a common word.
func (n *Names) know(spelling string, id identifier) {
	lower := strings.ToLower(spelling)
	if _, known := n.known[lower]; known || len(lower) < 2 || commonWord().MatchString(lower) {
		return
	}
	n.known[lower] = id
	// A few letters, such as İ, have another length in lower case.
	for _, length := range []int{len(lower), len(spelling)} {
		if at, found := slices.BinarySearch(n.lengths, length); !found {
			n.lengths = slices.Insert(n.lengths, at, length)
		}
	}
}

// replaceKnown takes the longest name at the start of each word or part of a word.
func (n *Names) replaceKnown(text string) string {
	var replaced strings.Builder
	for at := 0; at < len(text); {
		if id, length := n.knownAt(text, at); length > 0 {
			replaced.WriteString(n.pseudonym(id))
			at += length
		} else {
			replaced.WriteByte(text[at])
			at++
		}
	}
	return replaced.String()
}

func (n *Names) knownAt(text string, at int) (id identifier, length int) {
	if !startsWord(text, at) {
		return id, 0
	}
	for _, length := range slices.Backward(n.lengths) {
		if end := at + length; end <= len(text) && !isAlphanumeric(text, end) {
			if id, known := n.known[strings.ToLower(text[at:end])]; known && !isInPlatformName(id, text[:at], text[end:]) {
				return id, length
			}
		}
	}
	return id, 0
}

// isInPlatformName reports whether a name that the customer chose is only part of a name of the platform, as in "openshift-NAME".
func isInPlatformName(id identifier, before, after string) bool {
	return (id.class == namespace || id.class == workload) &&
		(strings.HasSuffix(before, "openshift-") || strings.HasPrefix(after, ".openshift.io") || strings.HasPrefix(after, ".k8s.io"))
}

// startsWord allows for an escape before the word, such as \n, \u003c or %2F.
func startsWord(text string, at int) bool {
	return !isAlphanumeric(text, at-1) || at >= 2 && text[at-2] == '\\' || at >= 3 && text[at-3] == '%' || at >= 6 && text[at-6:at-4] == `\u`
}

func isAlphanumeric(text string, at int) bool {
	return 0 <= at && at < len(text) && ((text[at]|0x20)-'a' < 26 || text[at]-'0' < 10)
}
