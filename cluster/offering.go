package cluster

import (
	"strconv"

	"mgtriage/graph"
)

// Offering is the form in which a customer gets OpenShift, which decides who operates the cluster.
type Offering string

// The offerings. On a managed service, an SRE team operates the platform and the customer may not change it.
const (
	UnknownOffering Offering = ""
	SelfManaged     Offering = "self-managed"
	ROSA            Offering = "ROSA"
	Dedicated       Offering = "OpenShift Dedicated"
	ARO             Offering = "ARO"
)

const aroCluster graph.Kind = "Cluster.aro.openshift.io"

// Managed reports whether the cluster is known to belong to a managed service.
func (o Offering) Managed() bool { return o != UnknownOffering && o != SelfManaged }

// offeringOf prefers the service's tag to the console's branding, which customers can edit.
func offeringOf(g *graph.Graph) (Offering, []graph.Evidence) {
	marked := func(as Offering, evidence graph.Evidence) (Offering, []graph.Evidence) {
		return as, []graph.Evidence{evidence.Noting("The cluster belongs to the " + string(as) + " service")}
	}
	infrastructure := Config(g, graph.Infrastructure)
	if infrastructure != nil {
		tags, _ := graph.Field[[]struct {
			Key   string `json:"key"`
			Value string `json:"value"`
		}](infrastructure, "status", "platformStatus", "aws", "resourceTags")
		for i, tag := range tags {
			if as := map[string]Offering{"rosa": ROSA, "osd": Dedicated}[tag.Value]; tag.Key == "red-hat-clustertype" && as != UnknownOffering {
				return marked(as, infrastructure.Evidence("status", "platformStatus", "aws", "resourceTags", strconv.Itoa(i), "value"))
			}
		}
	}
	for _, ref := range []graph.Ref{{Kind: graph.CRD, Name: "clusters.aro.openshift.io"}, {Kind: aroCluster, Name: "cluster"}, OperatorRef("aro")} {
		if object := g.Get(ref); object != nil {
			return marked(ARO, object.Evidence("metadata", "name"))
		}
	}
	if branded := Config(g, graph.ConsoleOperator); branded != nil {
		switch brand := branded.Text("spec", "customization", "brand"); {
		case brand == "ROSA":
			return marked(ROSA, branded.Evidence("spec", "customization", "brand"))
		case branded.Text("spec", "customization", "customProductName") == "Red Hat OpenShift Service on AWS":
			return marked(ROSA, branded.Evidence("spec", "customization", "customProductName"))
		case brand == "dedicated":
			return marked(Dedicated, branded.Evidence("spec", "customization", "brand"))
		}
	}
	// Without its Console object, a managed cluster on these clouds may look exactly like a self-managed one.
	_, presence := g.Lookup(graph.Ref{Kind: graph.ConsoleOperator, Name: "cluster"})
	if infrastructure == nil || presence == graph.NotCollected && IsPublicCloud(Platform(g)) {
		return UnknownOffering, nil
	}
	return SelfManaged, nil
}

// IsPublicCloud reports whether a platform has a managed service and short-lived tokens.
func IsPublicCloud(platform string) bool {
	return platform == "AWS" || platform == "GCP" || platform == "Azure"
}
