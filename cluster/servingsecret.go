package cluster

import (
	"cmp"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/list"
)

// IngressSecrets returns the Secret whose certificate is served for a platform route's host, or nothing if the input does not tell.
func IngressSecrets(g *graph.Graph, host string) []graph.Ref {
	if config := Config(g, graph.IngressConfig); config != nil {
		routes, _ := graph.Field[[]struct {
			Hostname string `json:"hostname"`
			Secret   struct {
				Name string `json:"name"`
			} `json:"servingCertKeyPairSecret"`
		}](config, "spec", "componentRoutes")
		for _, route := range routes {
			if route.Secret.Name != "" && strings.EqualFold(route.Hostname, host) {
				return []graph.Ref{{Kind: graph.Secret, Namespace: ConfigNamespace, Name: route.Secret.Name}}
			}
		}
	}
	controller := g.Get(IngressControllerRef("default"))
	if controller == nil {
		return nil
	}
	name := cmp.Or(controller.Text("spec", "defaultCertificate", "name"), routerCertsPrefix+controller.Name)
	return []graph.Ref{{Kind: graph.Secret, Namespace: RouterNamespace, Name: name}}
}

// ServingSecrets returns the Secret that the service CA issues for a Service, or else the TLS Secrets that its pods use.
func ServingSecrets(g *graph.Graph, ref graph.Ref) []graph.Ref {
	service := g.Get(ref)
	if service == nil {
		return nil
	}
	const annotation = ".openshift.io/serving-cert-secret-name"
	if name := cmp.Or(service.Annotation("service.beta"+annotation), service.Annotation("service.alpha"+annotation)); name != "" {
		return []graph.Ref{{Kind: graph.Secret, Namespace: ref.Namespace, Name: name}}
	}
	var secrets []graph.Ref
	for _, pod := range SelectedBy(g, service) {
		for _, edge := range g.Edges(pod.Object) {
			if secret := g.Get(edge.To); secret != nil && secret.Kind == graph.Secret && secret.Has("data", "tls.crt") {
				secrets = append(secrets, secret.Ref)
			}
		}
	}
	return list.Distinct(secrets)
}
