package certificate

import (
	"cmp"
	"fmt"
	"time"

	"mgtriage/analyzers"
	"mgtriage/analyzers/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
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
		References:  []finding.Reference{finding.KCS("5442201"), finding.Runbook("cluster-etcd-operator/etcdSignerCAExpirationCritical")},
		Needs:       []analyzers.Need{analyzers.Kind(graph.Secret)},
		Causes:      []string{"certificate/expired", "apiserver/static-pod-crashlooping"},
		Run:         reportNotRotated,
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
