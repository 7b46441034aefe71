package anonymize

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"

	"mgtriage/finding"
	"mgtriage/internal/embedded"
	"mgtriage/internal/lazy"
)

//go:embed public.yaml
var publicYAML []byte

// publicNames is the content of public.yaml.
type publicNames struct {
	namespaces, owners *regexp.Regexp
	words              []string
}

var public = sync.OnceValue(func() publicNames {
	file := embedded.Decode[struct {
		Namespaces string   `yaml:"platformNamespaces"`
		Owners     string   `yaml:"publicOwners"`
		Words      []string `yaml:"commonWords"`
	}](publicYAML)
	// YAML folds a long expression with a space.
	compile := func(expression string) *regexp.Regexp {
		return regexp.MustCompile(strings.ReplaceAll(expression, " ", ""))
	}
	return publicNames{compile(file.Namespaces), compile(file.Owners), file.Words}
})

const (
	dnsLabel   = `[a-z0-9](?:[a-z0-9-]*[a-z0-9])?`
	objectKind = `(?:Pod|Deployment|DeploymentConfig|ReplicaSet|StatefulSet|DaemonSet|Job|CronJob|Service|Route|Ingress|Secret|ConfigMap|` +
		`PersistentVolumeClaim|PodDisruptionBudget|ServiceAccount|VirtualMachine|[Cc]ontainer|volume)`
)

// Each group of these expressions is a name.
var (
	namespaceInText = lazy.Regexp(`\bnamespaces/(` + dnsLabel + `)/|\b(?:oc|kubectl) .* -n (` + dnsLabel + `)(?: |$)|system:serviceaccount:(` + dnsLabel + `):|` +
		`\b(?i:namespace|project)(?:\\?"?[=:] ?\\?"| \\?"|=)(` + dnsLabel + `)|\b[Nn]amespace ([a-z0-9]+-` + dnsLabel + `)|` +
		`\b(?:` + objectKind + `|pod) \\?"?(` + dnsLabel + `)/[a-z0-9]|\.(` + dnsLabel + `)\.svc\b`)
	// qualifiedObject matches a namespace and a name. reversedObject has them in the other order.
	qualifiedObject = lazy.Regexp(`(?:^|[^\w/.-])(` + dnsLabel + `)\\?"?/\\?"?(` + dnsLabel + `)|serviceaccount:(` + dnsLabel + `):(` + dnsLabel + `)|` +
		`namespaces/(` + dnsLabel + `)/(?:pods|[a-z0-9.]+/[a-z]+s)/(` + dnsLabel + `)`)
	reversedObject = lazy.Regexp(`(` + dnsLabel + `)\.(` + dnsLabel + `)\.svc\b|(` + dnsLabel + `)_(` + dnsLabel + `)[(_]|` +
		`\\?"(` + dnsLabel + `)\\?" -n (` + dnsLabel + `)|\b([a-z0-9]+-` + dnsLabel + `) -n (` + dnsLabel + `)`)
	// objectInText matches a name without its namespace. A plain word needs quotes, or it could be the next word of the sentence.
	objectInText = lazy.Regexp(`\b(?i:` + objectKind + `)s?(?:\.apps)?(?:[ =]\\?"(` + dnsLabel + `)\\?"|[ /]([a-z0-9]+-` + dnsLabel + `))|` +
		`\blogs .* -c (` + dnsLabel + `)|\bcontainer=(` + dnsLabel + `)|\bContainer (` + dnsLabel + `) (?:has|is|was|of|last|exited|cannot)\b`)
	// objectInSentence matches the names in the report's own sentences about a similar object, a setting or a difference between two pods.
	objectInSentence = lazy.Regexp(`most similar name in namespace \S+ is (` + dnsLabel + `)|\bof (?:ConfigMap|container) (` + dnsLabel + `)|` +
		`\bcontainer (` + dnsLabel + `) is (?:added|missing)|\bthe (?:source of volume (` + dnsLabel + `)|service account) is ` +
		`(?:added|missing|set to (` + dnsLabel + `)|(` + dnsLabel + `) instead of (` + dnsLabel + `))`)
	otherNamespaces = lazy.Regexp(`with this name exists in namespaces? (` + dnsLabel + `)` +
		`(?:, (` + dnsLabel + `))?(?:, (` + dnsLabel + `))?(?:,? and (` + dnsLabel + `))?`)
	// generatedSuffix is what controllers add to the name of a workload.
	generatedSuffix    = lazy.Regexp(`(?:-[b-df-hj-np-tv-xz24-9]{5,10}|-\d+)+$`)
	organizationInText = lazy.Regexp(`\b([A-Z][A-Z0-9-]{2,})\\{1,2}[a-mo-su-zA-Z][\w.-]{2,}|\bO ?= ?([A-Z][\w&.-]*(?: [A-Z][\w&.-]*)*)`)
	repositoryInText   = lazy.Regexp(`\b(?:quay\.io|docker\.io|ghcr\.io|gcr\.io|github\.com|gitlab\.com|bitbucket\.org)[/:]([a-zA-Z][\w-]+)/([\w-]+)`)
)

// isCustomerName rules out ordinary words and the platform's names.
func (n *Names) isCustomerName(name string) bool {
	lower := strings.ToLower(name)
	isPlatformName := n.platform[lower] || strings.HasPrefix(lower, "openshift-") || strings.HasPrefix(lower, "kube-")
	return len(name) > 2 && !isPlatformName && !slices.Contains(public().words, lower) && strings.Trim(name, "0123456789") != ""
}

func (n *Names) knowCustomerName(c class, name string) {
	if n.isCustomerName(name) {
		n.know(name, identifier{c, name})
	}
}

func isCustomerNamespace(name string) bool {
	return name != "" && !public().namespaces.MatchString(name)
}

func (n *Names) learnNamespace(name string) {
	if isCustomerNamespace(name) {
		n.namespaces[name] = true
		n.knowCustomerName(namespace, name)
	}
}

// learnWorkload gives a workload and its pods one pseudonym, and keeps the suffixes that distinguish the pods.
func (n *Names) learnWorkload(name string) {
	n.knowCustomerName(workload, generatedSuffix().ReplaceAllString(name, ""))
}

// notePlatformNames records the names that must stay even if one of the customer's objects has the same name.
func (n *Names) notePlatformNames(subject finding.Subject) {
	n.platform[strings.ToLower(subject.Kind)] = true
	if subject.Kind == "ClusterOperator" || strings.HasPrefix(subject.Namespace, "openshift-") && subject.Namespace != "openshift-config" {
		n.platform[generatedSuffix().ReplaceAllString(subject.Name, "")] = true
	}
}

// learnSubject learns the names of a subject, and reports whether it is one of the customer's objects.
func (n *Names) learnSubject(subject finding.Subject) bool {
	n.learnNamespace(subject.Namespace)
	switch {
	case subject.Kind == "Namespace", subject.Kind == "Project":
		n.learnNamespace(subject.Name)
		return isCustomerNamespace(subject.Name)
	case subject.Group == "user.openshift.io":
		n.learnUser(subject.Name)
	case subject.Group == "operators.coreos.com":
		// These are named after a vendor's product.
	case isCustomerNamespace(subject.Namespace), subject.Namespace == "default":
		n.learnWorkload(subject.Name)
		return true
	}
	return false
}

// learnOrganization learns the name under which a domain is registered, such as "acme" in "ocp.acme.co.uk".
func (n *Names) learnOrganization(name string) {
	if registered, err := publicsuffix.EffectiveTLDPlusOne(name); err == nil && !publicName().MatchString(name) {
		n.knowCustomerName(organization, registered[:strings.IndexByte(registered, '.')])
	}
}

func (n *Names) learnCustomerNames(text string) {
	if n.kept[text] {
		return
	}
	for name := range groups(namespaceInText, text) {
		n.learnNamespace(name)
	}
	for name := range groups(otherNamespaces, text) {
		n.learnNamespace(name)
	}
	for name := range groups(organizationInText, text) {
		n.knowCustomerName(organization, name)
	}
	n.learnUsers(text)
	for _, match := range repositoryInText().FindAllStringSubmatch(text, -1) {
		if !public().owners.MatchString(match[1]) {
			n.knowCustomerName(organization, match[1])
			n.knowCustomerName(workload, match[2])
		}
	}
}

// learnObjectNames learns the objects that a text names together with one of the customer's namespaces.
func (n *Names) learnObjectNames(text string) {
	for pair := range slices.Chunk(slices.Collect(groups(qualifiedObject, text)), 2) {
		if n.namespaces[pair[0]] {
			n.learnWorkload(pair[1])
		}
	}
	for pair := range slices.Chunk(slices.Collect(groups(reversedObject, text)), 2) {
		if n.namespaces[pair[1]] {
			n.learnWorkload(pair[0])
		}
	}
}

// learnFinding learns the subjects of a finding and, if they are the customer's, the other objects that it mentions.
func (n *Names) learnFinding(f finding.Finding) {
	isCustomers := false
	for _, subject := range f.Subjects {
		isCustomers = n.learnSubject(subject) || isCustomers
	}
	if !isCustomers {
		return
	}
	texts := slices.Concat([]string{f.Title, f.Summary, f.Confirm}, f.Remedy.Commands)
	for _, evidence := range f.Evidence {
		texts = append(texts, evidence.Excerpt)
	}
	for name := range groups(objectInText, strings.Join(texts, "\n")) {
		n.learnWorkload(name)
	}
	for name := range groups(objectInSentence, f.Summary) {
		n.learnWorkload(name)
	}
}
