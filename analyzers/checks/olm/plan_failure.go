package olm

import (
	"fmt"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

var invalidObject = lazy.Regexp(`([A-Z]\w+)\S* "([^"]+)" is invalid: (.+)`)

func planFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/installplan-failed",
		Title:       "An InstallPlan has failed",
		Explanation: "OLM could not create one of the operator's objects. It retries for a minute and then marks the InstallPlan as failed.",
		Remedy:      "Correct the object that the InstallPlan's error names, or send the error to the operator's vendor." + thenReinstall,
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{needPlans()},
		Reads:       []graph.Kind{graph.CRD, graph.CSV, graph.Deployment},
		Run: analyzers.ForEach(plansWith(otherPlanError), func(pass *analyzers.Pass, plan openPlan) analyzers.Diagnosis {
			g, d := pass.Graph, plan.failure(pass.Graph)
			d.Title = "An InstallPlan error blocks " + plan.goal(g)
			d.Summary = "OLM could not apply one of the operator's objects. " + plan.status(g)
			d.Remedy = fmt.Sprintf("OLM reports this error: %s. If it is about an object that already exists on the cluster, correct that object. "+
				"Otherwise, send the error to the operator's vendor.", strings.TrimPrefix(plan.message, retryingPrefix))
			switch invalid := invalidObject().FindStringSubmatch(plan.message); {
			case invalid != nil && strings.Contains(plan.message, "error creating "):
				d.Title = fmt.Sprintf("An invalid %s blocks %s", invalid[1], plan.goal(g))
				d.Summary = fmt.Sprintf("The API server rejected %s %s: %s. %s", invalid[1], invalid[2], invalid[3], plan.status(g))
				d.Remedy = "Report this error to the operator's vendor, and ask for a version of the operator that can be installed."
			case plan.message == "":
				d.Remedy, d.Commands = "The input does not contain the error. Look for it in the log of catalog-operator.", catalogOperatorLog(g)
			case strings.Contains(plan.message, dataLossRisked):
				d.Summary = "OLM rejected a new CRD because it removed a stored version. " + plan.status(g)
				d.Remedy = "The cause has already been removed, because the CRD on the cluster no longer lists that version as stored."
			default:
				d.Error = plan.message
			}
			plan.addRetry(g, &d, plan.message != "")
			return d
		}),
	}
}

func planDenied() analyzers.Analyzer {
	const remedy = "Change the permission, quota or admission policy that the InstallPlan's error names, so that it allows the request."
	return analyzers.Analyzer{
		ID:    "olm/installplan-forbidden",
		Title: "An InstallPlan is not allowed to create an object",
		Explanation: "When the API server forbids a step of an InstallPlan, OLM keeps retrying it and the Subscription shows no error. " +
			"If the OperatorGroup names a service account, the InstallPlan has only the permissions of that account.",
		Remedy:   remedy,
		Severity: finding.Critical,
		Needs:    []analyzers.Need{needPlans()},
		Reads:    []graph.Kind{graph.CRD, graph.CSV, graph.OperatorGroup},
		Run: analyzers.ForEach(plansWith(planForbidden), func(pass *analyzers.Pass, plan openPlan) analyzers.Diagnosis {
			g, d := pass.Graph, plan.failure(pass.Graph)
			d.Title, d.Remedy = "The API server forbids a step of "+plan.goal(g), remedy
			d.Error = plan.message
			d.Summary = "OLM is not allowed to create one of the operator's objects. " + plan.status(g)
			for _, group := range g.ListIn(graph.OperatorGroup, plan.ref.Namespace) {
				if account := group.Text("spec", "serviceAccountName"); account != "" {
					d.Remedy = fmt.Sprintf("%s makes OLM use service account %s. Grant that account the permission that the error names.", group.Ref, account)
					d.Evidence = append(d.Evidence, group.Evidence("spec", "serviceAccountName"))
					d.Error = ""
				}
			}
			if plan.state == failed {
				plan.addRetry(g, &d, true)
			}
			return d
		}),
	}
}

func bundleUsesRemovedAPI() analyzers.Analyzer {
	const remedy = "Choose a channel or version of the operator that supports this version of Kubernetes, and use it in the Subscription."
	return analyzers.Analyzer{
		ID:          "olm/bundle-uses-removed-api",
		Title:       "An operator bundle needs an API that the cluster does not serve",
		Explanation: "The operator bundle contains an object whose API version was removed from Kubernetes, or whose CRD is not installed.",
		Remedy:      remedy + thenReinstall,
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{needPlans()},
		Reads:       []graph.Kind{graph.CRD, graph.CSV},
		Run: analyzers.ForEach(plansWith(apiNotServed), func(pass *analyzers.Pass, plan openPlan) analyzers.Diagnosis {
			g, d := pass.Graph, plan.failure(pass.Graph)
			api, kind := wordAfter(plan.message, "GroupVersionKind "), wordAfter(plan.message, "Kind=")
			d.Title, d.Remedy = fmt.Sprintf("The InstallPlan failed because %s needs %s, an API that the cluster does not serve", plan.goal(g), api), remedy
			d.Summary = fmt.Sprintf("The operator bundle contains an object of kind %s with API version %s. %s", kind, api, plan.status(g))
			if group, _, _ := strings.Cut(api, "/"); strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") {
				d.Remedy = "Install the CRD of " + kind + ", or choose a version of the operator that does not need it."
			}
			plan.addRetry(g, &d, true)
			return d
		}),
	}
}
