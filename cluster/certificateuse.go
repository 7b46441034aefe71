package cluster

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const routerCertsPrefix = "router-certs-"

// CertificateUse says what depends on a certificate.
type CertificateUse struct {
	// Purpose completes the sentence "It is ...". It is empty if nothing is known to use the certificate.
	Purpose    string
	Dependents []graph.Ref
	// Configured is set for a certificate that the cluster's configuration names, and that the cluster never renews.
	Configured bool
	// Generated is set for the certificate that a router serves until an administrator supplies one.
	Generated bool
	// OnEveryNode is set for the cluster-wide trust bundle, which is written to every node.
	OnEveryNode bool
}

// certificateSetting is a field of a configuration object that names Secrets or ConfigMaps.
type certificateSetting struct {
	kind graph.Kind
	// query is a gjson path in the object's spec.
	query     string
	names     graph.Kind
	namespace string
	purpose   string
	operators []string
}

func certificateSettings() []certificateSetting {
	const (
		apiServer graph.Kind = "APIServer.config.openshift.io"
		ingress   graph.Kind = "Ingress.config.openshift.io"
		image     graph.Kind = "Image.config.openshift.io"
		oauth     graph.Kind = "OAuth.config.openshift.io"
	)
	secret, configMap, logins := graph.Secret, graph.ConfigMap, []string{"authentication", "console"}
	return []certificateSetting{
		{graph.IngressController, "defaultCertificate.name", secret, RouterNamespace, "the default certificate for routes", append(logins, "ingress")},
		{apiServer, "servingCerts.namedCertificates.#.servingCertificate.name", secret, ConfigNamespace, "a serving certificate of the API server", nil},
		{apiServer, "clientCA.name", configMap, ConfigNamespace, "the CA for clients of the API server", nil},
		{ingress, "componentRoutes.#.servingCertKeyPairSecret.name", secret, ConfigNamespace, "the certificate of a platform route", logins},
		{graph.Proxy, "trustedCA.name", configMap, ConfigNamespace, "the cluster's additional trust bundle", nil},
		{image, "additionalTrustedCA.name", configMap, ConfigNamespace, "the CA of an image registry", nil},
		{oauth, "identityProviders.#.@values|@flatten.#.ca.name", configMap, ConfigNamespace, "the CA of an identity provider", []string{"authentication"}},
	}
}

// Use finds what depends on the certificate. It reads the pods of the certificate's namespace, so ask it only where needed.
func (c Certificate) Use(g *graph.Graph) CertificateUse {
	if c.Object.Kind == graph.Route {
		return CertificateUse{Purpose: "the certificate that the Route serves", Configured: true}
	}
	use := configuredUse(g, c.Object.Ref)
	var pods []string
	for _, pod := range g.ListIn(graph.Pod, c.Object.Namespace) {
		if pod.Mentions(c.Object.Name) && !AsPod(pod).Finished() && slices.ContainsFunc(g.Edges(pod), func(edge graph.Edge) bool { return edge.To == c.Object.Ref }) {
			pods, use.Dependents = append(pods, pod.Name), append(use.Dependents, pod.Ref)
		}
	}
	if use.Purpose == "" && len(pods) > 0 {
		use.Purpose = "used by " + prose.Choose(len(pods), "pod ", "pods ") + prose.List(pods, 2)
	}
	return use
}

func configuredUse(g *graph.Graph, ref graph.Ref) CertificateUse {
	for _, s := range certificateSettings() {
		refers := func(config *graph.Object) bool { return s.refersTo(config, ref.Name) }
		if ref.Kind != s.names || ref.Namespace != s.namespace || !slices.ContainsFunc(g.List(s.kind), refers) {
			continue
		}
		use := CertificateUse{Purpose: s.purpose, Configured: true, Generated: strings.HasPrefix(ref.Name, routerCertsPrefix), OnEveryNode: s.kind == graph.Proxy}
		for _, operator := range s.operators {
			use.Dependents = append(use.Dependents, OperatorRef(operator))
		}
		return use
	}
	return CertificateUse{}
}

func (s certificateSetting) refersTo(config *graph.Object, name string) bool {
	spec, _ := config.JSON("spec")
	names := gjson.GetBytes(spec, s.query).Array()
	// Without a certificate of its own, a router serves the one that the operator generated.
	if len(names) == 0 && s.kind == graph.IngressController {
		return name == routerCertsPrefix+config.Name
	}
	return slices.ContainsFunc(names, func(named gjson.Result) bool { return named.String() == name })
}

// RotatedBy returns the operator that should renew a Secret. Static pods read theirs from the
// node's disk, so no pod shows that these are in use. The name is "" for any other operator.
func (c Certificate) RotatedBy(g *graph.Graph) (operator string, rotated bool) {
	ref := c.Object.Ref
	if ref.Kind != graph.Secret || c.IsBundle {
		return "", false
	}
	if node, perNode := etcdNodeOf(ref); perNode {
		_, presence := g.Lookup(node)
		return "etcd", presence != graph.Absent && !strings.HasSuffix(node.Name, "bootstrap")
	}
	// What the installer left in openshift-config is never renewed, and never read again.
	annotated := c.Object.Annotation(notAfterAnnotation) != "" && ref.Namespace != ConfigNamespace
	return staticPodOperatorOf(ref.Namespace), annotated
}

// etcdNodeOf returns the node to which one of etcd's per-member Secrets belongs.
func etcdNodeOf(ref graph.Ref) (graph.Ref, bool) {
	if ref.Kind == graph.Secret && ref.Namespace == EtcdNamespace {
		for _, prefix := range []string{"etcd-peer-", "etcd-serving-metrics-", "etcd-serving-"} {
			if node, found := strings.CutPrefix(ref.Name, prefix); found {
				return graph.Ref{Kind: graph.Node, Name: node}, true
			}
		}
	}
	return graph.Ref{}, false
}
