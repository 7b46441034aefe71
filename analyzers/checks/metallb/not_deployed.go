package metallb

import (
	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/shell"
)

func notDeployed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "metallb/not-deployed",
		Title: "MetalLB is configured but has not been started",
		Explanation: "The MetalLB Operator starts the controller and the speakers only when a MetalLB resource exists. " +
			"Until then, no Service gets an address.",
		Remedy:   "Create a MetalLB resource named metallb in the namespace of the operator. If one exists, read its status and the log of the operator.",
		Severity: finding.Warning,
		Needs:    needPools(),
		Reads:    []graph.Kind{graph.Deployment},
		Run: func(pass *analyzers.Pass) {
			for _, pool := range list.Filter(pass.List(poolKind), settled) {
				if operator := operatorWithoutController(pass.Graph, pool.Namespace); operator != nil {
					instance := graph.Ref{Kind: "MetalLB.metallb.io", Namespace: pool.Namespace, Name: "metallb"}
					pass.Report(analyzers.Diagnosis{
						Title:    "MetalLB has address pools but no controller or speakers, probably because the MetalLB resource was not created",
						Confirm:  shell.Command("oc get metallb -n %s", pool.Namespace),
						Subjects: []graph.Ref{instance, pool.Ref}, DependsOn: []graph.Ref{operator.Ref},
						Evidence: []graph.Evidence{
							pool.Evidence("spec", "addresses", "0").Noting(pool.String()),
							operator.Evidence("metadata", "name").Noting("The namespace has the operator, but no Deployment of the controller"),
						},
					})
				}
			}
		},
	}
}

// operatorWithoutController returns the operator's Deployment if it is the only part of MetalLB in a namespace.
func operatorWithoutController(g *graph.Graph, namespace string) *graph.Object {
	operator := g.Get(graph.Ref{Kind: graph.Deployment, Namespace: namespace, Name: "metallb-operator-controller-manager"})
	if !g.Complete(graph.Deployment, namespace) || len(workloadsNamed(g, graph.Deployment, namespace, "controller")) > 0 {
		return nil
	}
	return operator
}
