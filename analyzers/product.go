package analyzers

import (
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/cluster/product"
	"mgtriage/finding"
	"mgtriage/graph"
)

// layeredProduct returns the layered product that holds the report's main subject or the target of its error, or nil.
func (r *Report) layeredProduct() *product.Product {
	for _, ref := range slices.Concat(r.Subjects[:min(1, len(r.Subjects))], r.Failure.Target.Objects) {
		// The default must-gather has all there is to know about the installation of an operator.
		if p := product.Of(ref); p != nil && ref.Kind.Group() != graph.CSV.Group() {
			return p
		}
	}
	return product.MentionedIn(strings.Join(r.quotedErrors(), "\n"))
}

// askForProduct adds to a remedy the command that collects the must-gather of the report's layered product, if that is missing.
func (r *Report) askForProduct(g *graph.Graph, remedy *finding.Remedy) {
	p := r.layeredProduct()
	if p == nil || r.Severity == finding.Info || r.Recovered || p.Gathered(g) || !cluster.IsOpenShift(g.Untraced()) {
		return
	}
	remedy.Advice += " The input has no must-gather of " + p.Name + ". To look further into that product, collect one and analyze both together."
	remedy.Commands = append(slices.Clip(remedy.Commands), p.Command(g))
	remedy.Steps = append(remedy.Steps, finding.Step{
		Text: "If the problem remains, collect a must-gather of " + p.Name + ".", Commands: []string{p.Command(g)}, Risk: collectingRisk, Result: collectingResult,
	})
}
