package credentials

import (
	"slices"
	"strconv"

	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/graph"
)

const (
	operatorName = "cloud-credential"

	cloudCredential graph.Kind = "CloudCredential.operator.openshift.io"
	authentication  graph.Kind = "Authentication.config.openshift.io"
)

// style is how a cluster in manual mode authenticates to its cloud.
type style string

const (
	unknownStyle     style = ""
	plainManual      style = "manually managed credentials"
	sts              style = "AWS STS"
	wif              style = "GCP Workload Identity Federation"
	workloadIdentity style = "Azure workload identity"
)

// styleOf follows the operator: in manual mode, a service account issuer means short-lived tokens.
func styleOf(g *graph.Graph) (style, []graph.Evidence) {
	config := cluster.Config(g, authentication)
	if config == nil {
		return unknownStyle, nil
	}
	platform := cluster.Platform(g)
	tokens, offered := map[string]style{"AWS": sts, "GCP": wif, "Azure": workloadIdentity}[platform]
	switch {
	case config.Text("spec", "serviceAccountIssuer") == "", !offered && platform != "":
		return plainManual, nil
	case !offered:
		return unknownStyle, nil
	}
	return tokens, []graph.Evidence{config.Evidence("spec", "serviceAccountIssuer").Noting("The cluster uses " + string(tokens))}
}

// isManual reports whether the cluster is in manual mode. An empty mode counts as manual if the legacy ConfigMap disables the operator.
func isManual(g *graph.Graph, config *graph.Object) bool {
	if mode := config.Text("spec", "credentialsMode"); mode != "" {
		return mode == "Manual"
	}
	legacy := g.Get(graph.Ref{Kind: graph.ConfigMap, Namespace: "openshift-cloud-credential-operator", Name: "cloud-credential-operator-config"})
	if legacy == nil {
		return false
	}
	disabled, _ := strconv.ParseBool(legacy.Text("data", "disabled"))
	return disabled
}

// asksForAnnotation reports whether the operator of this release checks the annotation on this platform.
func asksForAnnotation(g *graph.Graph) bool {
	current, platform := release.Current(g), cluster.Platform(g)
	return current.After(release.Minor{Major: 4, Minor: 7}) && slices.Contains([]string{"AWS", "GCP", "OpenStack", "VSphere"}, platform) ||
		current.After(release.Minor{Major: 4, Minor: 9}) && slices.Contains([]string{"Azure", "oVirt", "KubeVirt"}, platform)
}
