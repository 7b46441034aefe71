package apiserver

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"slices"
	"strconv"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func backendCertificateRejected() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "apiserver/backend-certificate-rejected",
		Title: "The certificate of a webhook or an aggregated API does not match its configuration",
		Explanation: "The API server calls a webhook or an APIService only if the certificate of its Service has the Service's DNS name, " +
			"and was signed by a valid certificate authority in the caBundle.",
		Remedy: "Put the certificate authority that signed the Service's certificate into the caBundle. " +
			"If a controller, such as the cert-manager CA injector or the service CA operator, should do that, find out why it has not.",
		Severity: finding.Warning,
		Needs: []analyzers.Need{
			analyzers.AnyOfKinds(graph.ValidatingWebhook, graph.MutatingWebhook, graph.APIService, graph.CRD),
			analyzers.Kind(graph.Secret),
		},
		Reads: []graph.Kind{graph.ConfigMap, graph.Node, graph.Pod, graph.ReplicaSet, graph.Service},
		Run: func(pass *analyzers.Pass) {
			for _, config := range slices.Concat(pass.List(graph.MutatingWebhook), pass.List(graph.ValidatingWebhook)) {
				hooks, _ := graph.Field[[]webhook](config, "webhooks")
				for i, hook := range hooks {
					if hook.FailurePolicy != "Ignore" {
						verifyBackend(pass, config, "webhooks", strconv.Itoa(i), "clientConfig")
					}
				}
			}
			for _, api := range pass.List(graph.APIService) {
				verifyBackend(pass, api, "spec")
			}
			for _, crd := range convertedCRDs(pass) {
				verifyBackend(pass, crd, "spec", "conversion", "webhook", "clientConfig")
			}
		},
	}
}

// verifyBackend takes the path of the mapping that holds the fields service and caBundle.
func verifyBackend(pass *analyzers.Pass, client *graph.Object, path ...string) {
	field := func(names ...string) []string { return slices.Concat(path, names) }
	service := serviceName{client.Text(field("service", "namespace")...), client.Text(field("service", "name")...)}.ref()
	if pass.Get(service) == nil {
		return
	}
	v := cluster.VerifyServing(pass.Graph, service, client.Text(field("caBundle")...))
	if v.Rejection == cluster.NotRejected || neverConverts(client) {
		return
	}
	authorities := prose.List(list.Map(v.Authorities, func(ca *x509.Certificate) string {
		return fmt.Sprintf("%s (valid from %s until %s)", cmp.Or(ca.Subject.CommonName, ca.Subject.String()), prose.Time(ca.NotBefore), prose.Time(ca.NotAfter))
	}), 2)
	d := analyzers.Diagnosis{
		Key:   service.Path(),
		Title: fmt.Sprintf("The caBundle of %s lacks the authority that signed the certificate of %s", client, service),
		Summary: fmt.Sprintf("The certificate in %s was issued by %s at %s. The caBundle holds only %s, whose key did not sign it.",
			v.Secret, cmp.Or(v.Leaf.Issuer.CommonName, v.Leaf.Issuer.String()), prose.Time(v.Leaf.NotBefore), authorities),
		Subjects: []graph.Ref{client.Ref, v.Secret.Ref},
		Evidence: []graph.Evidence{
			client.Evidence(field("service", "name")...).Noting(client.String()), v.Secret.Evidence("metadata", "name").Noting(v.Secret.String()),
		},
	}
	switch v.Rejection {
	case cluster.AuthorityExpired:
		d.Title, d.Summary = fmt.Sprintf("The caBundle of %s has expired", client), "It holds only "+authorities+"."
		d.Remedy = "Renew the certificate authority, issue a new certificate for the Service from it, and put the new authority into the caBundle."
	case cluster.WrongName:
		d.Title = fmt.Sprintf("The certificate in %s is not valid for %s", v.Secret, v.Host)
		d.Summary = fmt.Sprintf("It has %s among its subject alternative names, and %s calls the Service as %s.",
			cmp.Or(prose.List(v.Leaf.DNSNames, 4), "no DNS name"), client, v.Host)
		d.Remedy = "Issue a certificate that has " + v.Host + " as a subject alternative name, and store it in the Secret."
		slices.Reverse(d.Subjects)
	}
	d.Summary += " The API server therefore cannot call the Service."
	pass.Report(d)
}
