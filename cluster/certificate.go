package cluster

import (
	"bytes"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const (
	// maxBundleSize leaves out the system's trust bundle, of which a must-gather holds dozens of copies.
	maxBundleSize = 100 << 10

	notAfterAnnotation = "auth.openshift.io/certificate-not-after"
)

// Certificate is a field of a Secret, ConfigMap or Route, and the certificate in it that decides when the field stops working.
// If the value was removed from the input, only NotBefore and NotAfter are set, from the Secret's annotations.
type Certificate struct {
	*x509.Certificate
	Object *graph.Object
	Path   []string
	// IsBundle is set for a bundle of trusted CAs, as opposed to the identity of a server or client.
	IsBundle bool
}

// Remaining is how long the certificate was still valid when its object was collected. It is negative after the expiry.
func (c Certificate) Remaining() time.Duration { return c.NotAfter.Sub(c.Object.Clock().Now) }

// Expired reports whether the certificate had expired when its object was collected.
func (c Certificate) Expired() bool { return c.Remaining() < 0 }

// Lifetime is the whole period of validity.
func (c Certificate) Lifetime() time.Duration { return c.NotAfter.Sub(c.NotBefore) }

// FromServiceCA reports whether the service CA issued the certificate for a Service.
func (c Certificate) FromServiceCA() bool { return c.Object.Mentions("originating-service-name") }

// FromOLM reports whether OLM issued the certificate for an operator.
func (c Certificate) FromOLM() bool { return c.Object.Annotation("olmcahash") != "" }

// Evidence shows only the start of the value, because it is long and may have a private key appended.
func (c Certificate) Evidence() graph.Evidence {
	const maxShown = 60
	evidence := c.Object.Evidence(c.Path...)
	evidence.Excerpt, _, _ = strings.Cut(evidence.Excerpt[:min(len(evidence.Excerpt), maxShown)], "\n")
	return evidence.Noting(fmt.Sprintf("The %s in %s, valid until %s", c.Noun(), c.Object, prose.Time(c.NotAfter)))
}

// Noun is what a sentence calls it.
func (c Certificate) Noun() string {
	if c.IsBundle {
		return "CA bundle"
	}
	return "certificate"
}

// certificateReader parses each distinct certificate once.
type certificateReader struct {
	graph  *graph.Graph
	parsed map[string]*x509.Certificate
	found  []Certificate
}

type certificatesKey struct{}

// Certificates returns the certificates of all Secrets, ConfigMaps and Routes, whether or not they are in use.
// It leaves out the copies that operators keep for each revision and in each namespace.
func Certificates(g *graph.Graph) []Certificate {
	return graph.Memo(g, certificatesKey{}, func() []Certificate {
		r := certificateReader{graph: g, parsed: map[string]*x509.Certificate{}}
		for _, secret := range g.List(graph.Secret) {
			r.addSecret(secret)
		}
		for _, configMap := range g.List(graph.ConfigMap) {
			r.addConfigMap(configMap)
		}
		for _, route := range g.List(graph.Route) {
			path := []string{"spec", "tls", "certificate"}
			r.add(Certificate{Object: route, Path: path, Certificate: firstToExpireInChain(r.parse([]byte(route.Text(path...))))})
		}
		return r.found
	})
}

func (r *certificateReader) add(c Certificate) {
	if c.Certificate != nil {
		r.found = append(r.found, c)
	}
}

func (r *certificateReader) addSecret(secret *graph.Object) {
	if isServiceAccountSecret(secret.Name) || isRevisionCopy(r.graph, secret.Ref) {
		return
	}
	c := Certificate{Object: secret, Path: []string{"data", "tls.crt"}}
	c.Certificate = firstToExpireInChain(r.parseEncoded(secret.Text(c.Path...)))
	if c.Certificate == nil {
		// A must-gather from which the certificate was removed still has the annotation.
		annotation := []string{"metadata", "annotations", notAfterAnnotation}
		if end := secret.Time(annotation...); !end.IsZero() {
			start := secret.Time("metadata", "annotations", "auth.openshift.io/certificate-not-before")
			c.Path, c.Certificate = annotation, &x509.Certificate{NotBefore: start, NotAfter: end}
		} else {
			c.Path, c.IsBundle = []string{"data", "ca.crt"}, true
			c.Certificate = lastToExpire(r.parseEncoded(secret.Text(c.Path...)))
		}
	}
	r.add(c)
}

func (r *certificateReader) addConfigMap(configMap *graph.Object) {
	// Every namespace has a copy of these two, whose originals are checked.
	if configMap.Name == "kube-root-ca.crt" || configMap.Name == "openshift-service-ca.crt" ||
		configMap.End-configMap.Start > maxBundleSize && configMap.Namespace != ConfigNamespace ||
		isRevisionCopy(r.graph, configMap.Ref) || !configMap.Mentions("CERTIFICATE-----") {
		return
	}
	data, _ := graph.Decode[map[string]string](configMap, "data")
	for _, key := range slices.Sorted(maps.Keys(data)) {
		r.add(Certificate{Object: configMap, Path: []string{"data", key}, Certificate: lastToExpire(r.parse([]byte(data[key]))), IsBundle: true})
	}
}

func (r *certificateReader) parseEncoded(encoded string) []*x509.Certificate {
	text, _ := base64.StdEncoding.DecodeString(encoded)
	return r.parse(text)
}

// parse returns the certificates in PEM text, with nil for each that cannot be read.
func (r *certificateReader) parse(text []byte) []*x509.Certificate {
	var certs []*x509.Certificate
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != "CERTIFICATE" {
			continue
		}
		cert, known := r.parsed[string(block.Bytes)]
		if !known {
			cert, _ = x509.ParseCertificate(block.Bytes)
			r.parsed[string(block.Bytes)] = cert
		}
		certs = append(certs, cert)
	}
	return certs
}

// firstToExpireInChain returns the leaf, or its issuer if that expires first. Certificates further up
// are ignored, because clients often reach a valid root without them.
func firstToExpireInChain(chain []*x509.Certificate) *x509.Certificate {
	if len(chain) == 0 || chain[0] == nil {
		return nil
	}
	leaf := chain[0]
	issuer := lastToExpire(slices.DeleteFunc(chain[1:], func(cert *x509.Certificate) bool {
		return cert != nil && !bytes.Equal(cert.RawSubject, leaf.RawIssuer)
	}))
	// If both expire within a minute, the leaf is the one whose name people know.
	if issuer != nil && leaf.NotAfter.Sub(issuer.NotAfter) > time.Minute {
		return issuer
	}
	return leaf
}

// lastToExpire returns the certificate that is valid for longest. Bundles keep old signers beside
// their successors, so a bundle has expired only when all of its certificates have.
func lastToExpire(bundle []*x509.Certificate) *x509.Certificate {
	if len(bundle) == 0 || slices.Contains(bundle, nil) {
		return nil
	}
	return slices.MaxFunc(bundle, func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
}

// isServiceAccountSecret goes by the generated name, since these are most of a gather's Secrets and need not be read.
func isServiceAccountSecret(name string) bool {
	const suffix = len("x7k2p")
	stem, random := name[:max(0, len(name)-suffix)], name[max(0, len(name)-suffix):]
	// Generated suffixes have no vowels.
	return (strings.HasSuffix(stem, "-token-") || strings.HasSuffix(stem, "-dockercfg-")) && !strings.ContainsAny(random, "aeiou")
}

// isRevisionCopy reports whether an object is a numbered copy that an operator keeps of another.
func isRevisionCopy(g *graph.Graph, ref graph.Ref) bool {
	stem, numbered := strings.CutSuffix(strings.TrimRight(ref.Name, "0123456789"), "-")
	if !numbered || !strings.HasPrefix(ref.Namespace, "openshift-") || ref.Namespace == ConfigNamespace {
		return false
	}
	if node, perNode := etcdNodeOf(ref); perNode {
		return g.Get(node) == nil && g.Get(graph.Ref{Kind: ref.Kind, Namespace: ref.Namespace, Name: stem}) != nil
	}
	return staticPodOperatorOf(ref.Namespace) != ""
}
