package product

import (
	"cmp"
	"os"
	"strings"

	"github.com/blang/semver/v4"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/shell"
)

// imageAnnotation is where `oc adm must-gather --all-images` looks for the image of an operator.
const imageAnnotation = "operators.openshift.io/must-gather-image"

// Command collects the product's must-gather, with the image for the installed version. What the input does not show is a placeholder.
func (p *Product) Command(g *graph.Graph) string {
	image := graph.Memo(g, p, func() string { return p.image(g.Untraced()) })
	return strings.TrimSpace("oc adm must-gather --image=" + image + " " + p.Arguments)
}

// image returns a shell word.
func (p *Product) image(g *graph.Graph) string {
	values := map[string]string{"version": "<version>", "minor": "<major.minor>", "operator": "<image of the " + p.Package + " operator>"}
	installed := p.installedCSV(g)
	if csv := g.Get(installed); csv != nil {
		if image := csv.Annotation(imageAnnotation); image != "" {
			return shell.Quote(image)
		}
		if image := csv.Text("spec", "install", "spec", "deployments", "0", "spec", "template", "spec", "containers", "0", "image"); image != "" {
			values["operator"] = shell.Quote(image)
		}
	}
	image := p.Image
	_, number, _ := strings.Cut(installed.Name, ".")
	if version, err := semver.ParseTolerant(number); err == nil {
		values["version"] = version.FinalizeVersion()
		values["minor"] = values["version"][:strings.LastIndexByte(values["version"], '.')]
		if renamed, err := semver.ParseTolerant(p.Earlier.Before); err == nil && version.LT(renamed) {
			image = p.Earlier.Image
		}
	}
	return os.Expand(image, func(name string) string { return values[name] })
}

// installedCSV names the ClusterServiceVersion of the product's package. It is the zero value if the input shows none.
func (p *Product) installedCSV(g *graph.Graph) graph.Ref {
	for _, subscription := range list.Map(g.List(graph.Subscription), cluster.AsSubscription) {
		name := cmp.Or(subscription.Installed().Name, subscription.Resolved().Name)
		if name != "" && subscription.Text("spec", "name") == p.Package {
			return graph.Ref{Kind: graph.CSV, Namespace: subscription.Namespace, Name: name}
		}
	}
	for _, csv := range g.List(graph.CSV) {
		if name, _, _ := strings.Cut(csv.Name, "."); name == strings.TrimPrefix(p.Package, "redhat-") {
			return csv.Ref
		}
	}
	return graph.Ref{}
}
