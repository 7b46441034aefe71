package detail

import (
	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
)

// managedByLabel says how the target namespace of an Application that lacks rights is labeled.
func managedByLabel() detail {
	const label = "argocd.argoproj.io/managed-by"
	return detail{checks: []string{"resource/failing"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		application := pass.Get(d.Subjects[0])
		if application.Kind != "Application.argoproj.io" || application.Text("spec", "destination", "server") != "https://kubernetes.default.svc" {
			return
		}
		namespace := pass.Get(graph.Ref{Kind: graph.Namespace, Name: application.Text("spec", "destination", "namespace")})
		switch {
		case namespace == nil || namespace.Name == application.Namespace || !failure.Classify(d.Error).Is("rbac-forbidden", "argocd-namespace-not-managed"):
		case namespace.Label(label) == "":
			addSentence(d, "The destination, "+namespace.String()+", has no label "+label+".", namespace.Evidence("metadata", "name"))
		default:
			addSentence(d, "The destination, "+namespace.String()+", has the label "+label+"="+namespace.Label(label)+".",
				namespace.Evidence("metadata", "labels", label))
		}
	}}
}
