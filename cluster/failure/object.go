package failure

import (
	"cmp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"mgtriage/cluster"
	"mgtriage/graph"
)

type webhooksKey struct{}

// configurationsOf returns the webhook configurations that define a webhook.
func configurationsOf(g *graph.Graph, webhook string) []graph.Ref {
	return graph.Memo(g, webhooksKey{}, func() map[string][]graph.Ref {
		index := map[string][]graph.Ref{}
		for _, configuration := range slices.Concat(g.List(graph.ValidatingWebhook), g.List(graph.MutatingWebhook)) {
			webhooks, _ := graph.Field[[]admissionv1.ValidatingWebhook](configuration, "webhooks")
			for _, hook := range webhooks {
				index[hook.Name] = append(index[hook.Name], configuration.Ref)
			}
		}
		return index
	})[webhook]
}

// resolveObject names the object of an error such as `secrets "tls" not found`. The error does not give its namespace.
func resolveObject(g *graph.Graph, e Error, namespace string) Target {
	resource, name := strings.ToLower(cmp.Or(e.Value("resource"), e.Value("kind"))), e.Value("name")
	if own, rest, qualified := strings.Cut(name, "/"); qualified {
		namespace, name = own, rest
	}
	resource, group, _ := strings.Cut(resource, ".")
	for _, kind := range slices.Concat(graph.KnownKinds(), g.Kinds()) {
		if resource != kind.Plural() && resource != strings.ToLower(kind.Name()) || group != "" && group != kind.Group() {
			continue
		}
		if kind == graph.Service && e.Host != "" {
			return resolveEndpoint(g, e.Host, e.Port, "")
		}
		// An operator's error does not tell in which of its namespaces it looked.
		ref := graph.Ref{Kind: kind, Namespace: namespace, Name: name}
		if others := g.List(kind); len(others) > 0 && others[0].Namespace == "" {
			ref.Namespace = ""
		}
		return Target{Name: kind.Name() + " " + e.Value("name"), Objects: []graph.Ref{ref}, Providers: providersOf(g, ref)}
	}
	return Target{Name: strings.TrimSpace(resource + " " + cmp.Or(e.Value("name"), e.Webhook))}
}

type providersKey struct{}

// providersOf returns the objects, and their operators, that are asked to write a Secret.
func providersOf(g *graph.Graph, secret graph.Ref) []graph.Ref {
	if secret.Kind != graph.Secret {
		return nil
	}
	return graph.Memo(g, providersKey{}, func() map[graph.Ref][]graph.Ref {
		providers := map[graph.Ref][]graph.Ref{}
		add := func(namespace, name string, by ...graph.Ref) {
			ref := graph.Ref{Kind: graph.Secret, Namespace: namespace, Name: name}
			providers[ref] = append(providers[ref], by...)
		}
		for _, request := range g.List("CredentialsRequest.cloudcredential.openshift.io") {
			add(request.Text("spec", "secretRef", "namespace"), request.Text("spec", "secretRef", "name"), request.Ref, cluster.OperatorRef("cloud-credential"))
		}
		for _, service := range g.List(graph.Service) {
			add(service.Namespace, service.Annotation("service.beta.openshift.io/serving-cert-secret-name"), cluster.OperatorRef("service-ca"))
		}
		for _, certificate := range g.List("Certificate.cert-manager.io") {
			add(certificate.Namespace, certificate.Text("spec", "secretName"), certificate.Ref)
		}
		return providers
	})[secret]
}
