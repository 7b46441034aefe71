package certificate

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/analyzers/finding"
	"mgtriage/graph"
	"mgtriage/internal/kube"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

const (
	// Rotators act by nine tenths of a lifetime, and the usual outside issuers by two thirds.
	// A certificate is overdue with less than one part in so many left.
	rotatedParts  = 12
	suppliedParts = 4
	// shortLived certificates are made to be rotated.
	shortLived = 31 * 24 * time.Hour

	serviceAnnotation = "originating-service-name"
	mostShown         = 8
)

func holders() analyzers.Need {
	return analyzers.AnyOf(analyzers.Kind(graph.Secret), analyzers.Kind(graph.ConfigMap), analyzers.Kind(graph.Route))
}

func inUseExpired() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "certificate/in-use-expired",
		Title:       "A certificate in use has expired",
		Explanation: "A certificate that a pod mounts, a route serves or the cluster's configuration names was past its end when the gather was taken. A CA bundle counts only when all of its members are.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{holders()},
		Causes:      []string{"certificate/expired", "certificate/tls-handshake-errors", "auth/oauth-router-certs-invalid", "auth/*-route-unreachable", "ingress/canary-failing", "ingress/route-certificate-rejected"},
		Run:         func(pass *analyzers.Pass) { reportInUse(pass, true) },
	}
}

func inUseExpiring() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "certificate/in-use-expiring",
		Title:       "A certificate in use is about to expire",
		Explanation: "A certificate in use ends within 30 days of the gather, and is past the point at which it would normally have been renewed.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{holders()},
		Latent:      true,
		Run:         func(pass *analyzers.Pass) { reportInUse(pass, false) },
	}
}

func reportInUse(pass *analyzers.Pass, expired bool) {
	if !knowsTime(pass) {
		return
	}
	// Copies of one certificate are one finding, which the first holder names.
	keys := map[string]string{}
	for _, h := range due(pass.Graph) {
		if _, rotated := rotatorOf(pass.Graph, h); rotated || h.hasEnded(pass.Now()) != expired || !h.isOverdue(pass.Now(), suppliedParts) {
			continue
		}
		u, used := useOf(pass.Graph, h.object)
		if !used || !expired && !u.configured && h.mayYetRotate(pass.Now()) {
			continue
		}
		identity := string(h.cert.Raw)
		if h.isServiceCertificate() {
			identity = h.cert.Issuer.CommonName
		}
		keys[identity] = cmp.Or(keys[identity], h.object.String())
		d := analyzers.Diagnosis{
			Key:      keys[identity],
			Title:    fmt.Sprintf("The %s in %s %s", h.noun(), h.object, h.fate(pass.Now())),
			Summary:  fmt.Sprintf("It is %s. %s", u.role, h.describe(pass.Now())),
			Subjects: []graph.Ref{h.object.Ref}, Evidence: []graph.Evidence{h.evidence()},
			Confirm: h.showCommand(pass.Graph),
		}
		d.Remedy, d.Commands = h.remedy()
		if expired {
			d.Affects, d.Since = u.affects, h.cert.NotAfter
		}
		// Nothing shows that a pod checks any peer against a bundle that it mounts.
		if expired && h.isBundle {
			d.Severity = finding.Warning
		}
		pass.Report(d)
	}
}

func notRotated() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "certificate/control-plane-certificate-not-rotated",
		Title:       "A control-plane certificate was not renewed",
		Explanation: "Operators renew the control plane's certificates well before they end. One that has ended, or nearly has, shows that its operator was not running or cannot write, as after a long shutdown.",
		Severity:    finding.Critical,
		References: []finding.Reference{
			{Title: "KCS 5442201", URL: "https://access.redhat.com/solutions/5442201"},
			{Title: "Runbook: etcdSignerCAExpirationCritical", URL: "https://github.com/openshift/runbooks/blob/master/alerts/cluster-etcd-operator/etcdSignerCAExpirationCritical.md"},
		},
		Needs:  []analyzers.Need{analyzers.Kind(graph.Secret)},
		Causes: []string{"certificate/expired", "apiserver/static-pod-crashlooping"},
		Run:    reportNotRotated,
	}
}

func reportNotRotated(pass *analyzers.Pass) {
	if !knowsTime(pass) {
		return
	}
	d := analyzers.Diagnosis{
		Key: "cluster", Severity: finding.Warning,
		Remedy: "Find out why the operator that owns it does not renew it: it may not be running, be unmanaged, or be unable to reach the API. Once it works, it issues a new certificate by itself. After a long shutdown, also approve the pending CSRs.",
		Table:  &finding.Table{Columns: []string{"Secret", "Valid until"}},
	}
	var first holding
	for _, h := range due(pass.Graph) {
		operator, rotated := rotatorOf(pass.Graph, h)
		if !rotated || !h.isOverdue(pass.Now(), rotatedParts) {
			continue
		}
		if first.cert == nil || h.cert.NotAfter.Before(first.cert.NotAfter) {
			first = h
		}
		d.Subjects = append(d.Subjects, h.object.Ref)
		d.Table.Rows = append(d.Table.Rows, []string{h.object.Path(), prose.Time(h.cert.NotAfter)})
		if len(d.Evidence) < mostShown {
			d.Evidence = append(d.Evidence, h.evidence())
		}
		if h.hasEnded(pass.Now()) && operator != "" {
			d.Affects = append(d.Affects, graph.Ref{Kind: graph.ClusterOperator, Name: operator})
		}
	}
	if first.cert == nil {
		return
	}
	if first.hasEnded(pass.Now()) {
		d.Severity, d.Since = finding.Critical, first.cert.NotAfter
	}
	d.Title = fmt.Sprintf("Control-plane certificate %s %s", first.object.Path(), first.fate(pass.Now()))
	d.Summary, d.Confirm = "Its operator should have renewed it by now. "+first.describe(pass.Now()), first.showCommand(pass.Graph)
	if others := len(d.Subjects) - 1; others > 0 {
		d.Summary += fmt.Sprintf(" %s %s overdue too.", prose.Count(others, "other"), prose.Choose(others, "is", "are"))
	} else {
		d.Table = nil
	}
	pass.Report(d)
}

func knowsTime(pass *analyzers.Pass) bool {
	if pass.Now().IsZero() {
		pass.NotChecked("the bundle does not tell when it was collected", "oc adm must-gather")
	}
	return !pass.Now().IsZero()
}

func (h holding) hasEnded(now time.Time) bool { return h.cert.NotAfter.Before(now) }

func (h holding) lifetime() time.Duration { return h.cert.NotAfter.Sub(h.cert.NotBefore) }

func (h holding) isOverdue(now time.Time, parts time.Duration) bool {
	return h.hasEnded(now) || !h.cert.NotBefore.IsZero() && h.cert.NotAfter.Sub(now) < h.lifetime()/parts
}

// mayYetRotate reports whether renewal can still be expected. OLM waits for the last day.
func (h holding) mayYetRotate(now time.Time) bool {
	return h.object.Annotation("olmcahash") != "" || h.lifetime() <= shortLived && !h.isOverdue(now, rotatedParts)
}

func (h holding) isServiceCertificate() bool { return h.object.Mentions(serviceAnnotation) }

func (h holding) remedy() (remedy string, commands []string) {
	switch {
	case h.isServiceCertificate():
		return "Delete the Secret, so that the service CA issues a new one, and then restart the pods that use it.",
			[]string{shell.Command("oc delete secret %s -n %s", h.object.Name, h.object.Namespace)}
	case h.isBundle:
		return "Add the CA that replaces it to " + h.object.String() + ".", nil
	case h.object.Kind == graph.Route:
		return "Put a renewed certificate and its key in the route's spec.tls.", nil
	}
	return "Have its issuer renew it, and replace the full chain and the key in the Secret. Restart any pod that reads them only when it starts.",
		[]string{shell.Command("oc create secret tls %s -n %s --cert=tls.crt --key=tls.key --dry-run=client -o yaml | oc apply -f -", h.object.Name, h.object.Namespace)}
}

func (h holding) noun() string {
	if h.isBundle {
		return "CA bundle"
	}
	return "certificate"
}

func (h holding) fate(now time.Time) string {
	if h.hasEnded(now) {
		return "expired " + prose.Duration(now.Sub(h.cert.NotAfter)) + " before the gather"
	}
	return "expires " + prose.Duration(h.cert.NotAfter.Sub(now)) + " after the gather"
}

func (h holding) describe(now time.Time) string {
	subject := "It"
	if name := cmp.Or(h.cert.Subject.CommonName, prose.List(h.cert.DNSNames, 2)); name != "" {
		subject = name + ", issued by " + cmp.Or(h.cert.Issuer.CommonName, h.cert.Issuer.String()) + ","
	}
	if h.hasEnded(now) {
		return subject + " was valid until " + prose.Time(h.cert.NotAfter) + ", so whoever checks it refuses the connection."
	}
	return subject + " is valid until " + prose.Time(h.cert.NotAfter) + "."
}

// evidence shows only how the value starts, since it is long and may have a key appended.
func (h holding) evidence() graph.Evidence {
	const shown = 60
	evidence := h.object.Evidence(h.path...)
	evidence.Excerpt, _, _ = strings.Cut(evidence.Excerpt[:min(len(evidence.Excerpt), shown)], "\n")
	return evidence.Noting(fmt.Sprintf("The %s of %s, valid until %s", h.noun(), h.object, prose.Time(h.cert.NotAfter)))
}

func (h holding) showCommand(g *graph.Graph) string {
	const dates = " | openssl x509 -noout -subject -dates"
	if h.object.Kind == graph.Route {
		return kube.Command(g, "get", h.object.Ref) + " -o 'jsonpath={.spec.tls.certificate}'" + dates
	}
	key := "tls.crt"
	if h.isBundle {
		key = h.path[len(h.path)-1]
	}
	return shell.Command("oc extract %s -n %s --keys=%s --to=-", kube.Resource(h.object.Kind)+"/"+h.object.Name, h.object.Namespace, key) + dates
}
