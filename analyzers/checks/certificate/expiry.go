package certificate

import (
	"fmt"
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const (
	// warningPeriod is how long before its expiry a certificate can be reported.
	warningPeriod = 30 * 24 * time.Hour
	// Operators renew a certificate within nine tenths of its lifetime, and the usual external issuers within two thirds.
	// A certificate is overdue when less than its lifetime divided by one of these numbers is left.
	rotatedDivisor  = 12
	suppliedDivisor = 4
	// A certificate with at most this lifetime is meant to be renewed automatically.
	shortLifetime = 31 * 24 * time.Hour
)

func needCertificates() analyzers.Need {
	return analyzers.AnyOfKinds(graph.Secret, graph.ConfigMap, graph.Route)
}

func inUseExpired() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "certificate/in-use-expired",
		Title: "A certificate that is in use has expired",
		Explanation: "A certificate that a pod mounts, a Route serves or the cluster's configuration names had expired when the data was collected. " +
			"A CA bundle is reported only when all of its certificates have expired.",
		Remedy:   renew,
		Severity: finding.Critical,
		Needs:    []analyzers.Need{needCertificates()},
		Reads:    []graph.Kind{analyzers.AnyKind},
		Run:      analyzers.ForEach(inUse(cluster.Certificate.Expired), describeInUse),
	}
}

func inUseExpiring() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "certificate/in-use-expiring",
		Title:       "A certificate that is in use is about to expire",
		Explanation: "A certificate that is in use expires within 30 days, and would normally have been renewed by now.",
		Remedy:      renew,
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{needCertificates()},
		Role:        analyzers.Risk,
		Reads:       []graph.Kind{graph.Node, graph.Pod},
		Run:         analyzers.ForEach(inUse(func(c cluster.Certificate) bool { return !c.Expired() }), describeInUse),
	}
}

func notRotated() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "certificate/control-plane-certificate-not-rotated",
		Title: "A control-plane certificate was not renewed",
		Explanation: "Operators renew the control-plane certificates long before they expire. A certificate that has expired, or is about to, " +
			"shows that its operator was not running or could not write to the API, for example during a long shutdown.",
		Remedy:     findOperator,
		Severity:   finding.Critical,
		References: []finding.Reference{finding.KCS("5442201"), finding.Runbook("cluster-etcd-operator/etcdSignerCAExpirationCritical")},
		Needs:      []analyzers.Need{analyzers.Kind(graph.Secret)},
		Reads:      []graph.Kind{graph.ConfigMap, graph.Node, graph.Route},
		Run:        reportNotRotated,
	}
}

// overdue returns the certificates that should have been renewed by now, whether or not they are in use.
func overdue(pass *analyzers.Pass, divisor time.Duration) []cluster.Certificate {
	if pass.Now().IsZero() {
		pass.NotChecked("the input does not show when it was collected", finding.MustGatherCommand)
		return nil
	}
	return list.Filter(cluster.Certificates(pass.Graph), func(c cluster.Certificate) bool { return isOverdue(c, divisor) })
}

func isOverdue(c cluster.Certificate, divisor time.Duration) bool {
	return c.Expired() || !c.NotBefore.IsZero() && c.Remaining() < min(warningPeriod, c.Lifetime()/divisor)
}

// usedCertificate is a certificate on which something depends.
type usedCertificate struct {
	cluster.Certificate
	use cluster.CertificateUse
}

func (c usedCertificate) isOperatorManaged() bool {
	return !c.use.Configured && cluster.IsPlatformNamespace(c.Object.Namespace)
}

// mayStillBeRenewed reports whether an automatic renewal can still be expected. OLM waits until the last day.
func (c usedCertificate) mayStillBeRenewed() bool {
	return !c.Expired() && !c.use.Configured &&
		(c.FromOLM() || c.Lifetime() <= shortLifetime && !isOverdue(c.Certificate, rotatedDivisor))
}

// group is the same for certificates that expire together and have one remedy.
func (c usedCertificate) group() string {
	switch {
	case c.FromServiceCA():
		return "service CA"
	case c.isOperatorManaged():
		return "platform"
	}
	return string(c.Raw)
}

func inUse(wanted func(cluster.Certificate) bool) func(*analyzers.Pass) [][]usedCertificate {
	return func(pass *analyzers.Pass) [][]usedCertificate {
		var used []usedCertificate
		for _, c := range list.Filter(overdue(pass, suppliedDivisor), wanted) {
			if _, rotated := c.RotatedBy(pass.Graph); rotated {
				continue
			}
			if candidate := (usedCertificate{c, c.Use(pass.Graph)}); candidate.use.Purpose != "" && !candidate.mayStillBeRenewed() {
				used = append(used, candidate)
			}
		}
		return list.GroupBy(used, usedCertificate.group)
	}
}

func describeInUse(pass *analyzers.Pass, group []usedCertificate) analyzers.Diagnosis {
	first := group[max(0, slices.IndexFunc(group, func(c usedCertificate) bool { return !c.IsBundle }))]
	d := describeAll(pass.Graph, first.Certificate, list.Map(group, func(c usedCertificate) cluster.Certificate { return c.Certificate }))
	d.Title = fmt.Sprintf("The %s in %s %s", first.Noun(), first.Object, expiry(first.Certificate))
	d.Summary = "It is " + first.use.Purpose + ". " + d.Summary
	if d.Remedy, d.Actions = remedyFor(first); !first.Expired() {
		return d
	}
	for _, c := range group {
		d.Affects = append(d.Affects, c.use.Dependents...)
	}
	// A pod may mount a CA bundle without ever verifying a peer against it.
	if first.IsBundle {
		d.Severity = finding.Warning
	}
	return d
}

func reportNotRotated(pass *analyzers.Pass) {
	var late []cluster.Certificate
	var operators []graph.Ref
	for _, c := range overdue(pass, rotatedDivisor) {
		if operator, rotated := c.RotatedBy(pass.Graph); rotated {
			if late = append(late, c); operator != "" && c.Expired() {
				operators = append(operators, cluster.OperatorRef(operator))
			}
		}
	}
	if len(late) == 0 {
		return
	}
	first := slices.MinFunc(late, func(a, b cluster.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
	d := describeAll(pass.Graph, first, late)
	d.Key, d.Affects, d.Remedy, d.Actions = "cluster", operators, findOperator, []analyzers.Action{approveCSRs()}
	d.Title = fmt.Sprintf("Control-plane certificate %s %s", first.Object.Path(), expiry(first))
	d.Summary = "Its operator should have renewed it by now. " + d.Summary
	if !first.Expired() {
		d.Severity = finding.Warning
	}
	pass.Report(d)
}
