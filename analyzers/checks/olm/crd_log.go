package olm

import (
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/shell"
)

const waivedValidation = "but a webhook conversion strategy was specified in the new CRD"

func crdWebhookWarning(log *graph.LogPattern) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "olm/crd-webhook-warning",
		Title: "OLM accepted a CRD that existing resources do not match",
		Explanation: `If the new CRD has a conversion webhook, "updated validation is too restrictive" is only a warning. ` +
			"OLM expects the webhook to convert the resources, and continues with the update.",
		Remedy:   "After the new version of the operator has started, make sure that the resources can be read.",
		Severity: finding.Info,
		Needs:    []analyzers.Need{analyzers.AnyOf(analyzers.Kind(graph.InstallPlan), analyzers.Kind(graph.Event), analyzers.Log(log))},
		Run: func(pass *analyzers.Pass) {
			report := func(message string, evidence graph.Evidence, first, last time.Time, subjects ...graph.Ref) {
				name := crdQuotedIn(message)
				title := "A validation warning about CRD " + name + " did not block its update"
				pass.Report(analyzers.Diagnosis{
					Key: name, Title: title, PastTitle: title, Since: first, LastSeen: last,
					Commands: []string{cluster.Client(pass.Graph) + shell.Command(" get %s -A", name)},
					Subjects: append(subjects, graph.Ref{Kind: graph.CRD, Name: name}),
					Evidence: []graph.Evidence{evidence},
				})
			}
			for _, event := range cluster.Events(pass.Graph).Reason("CRDValidation").List() {
				if strings.Contains(event.Message(), waivedValidation) {
					report(event.Message(), event.MessageEvidence(waivedValidation), event.First(), event.Last(), event.About())
				}
			}
			for _, match := range pass.Matches(log) {
				if logged := pass.Window(recentLogs).Tally(match); logged.Count > 0 && strings.Contains(logged.Latest.Text, waivedValidation) {
					report(logged.Latest.Text, logged.Latest.Evidence(), logged.First, logged.Last)
				}
			}
		},
	}
}

// validationLog counts catalog-operator's lines about CRD validation, by CRD.
func validationLog() *graph.LogPattern {
	return &graph.LogPattern{
		Scopes: []graph.LogScope{
			{Namespace: "openshift-operator-lifecycle-manager", Pod: "catalog-operator-*"}, {Namespace: "olm", Pod: "catalog-operator-*"},
		},
		Literals: []string{"existing CRs against"},
		Refine: func(line []byte) (graph.LogDetail, bool) {
			name := crdQuotedIn(string(line))
			return graph.LogDetail{Key: name}, name != ""
		},
	}
}

// crdQuotedIn returns the CRD that a validation error or warning is about. In a log its quotes are escaped.
func crdQuotedIn(text string) string {
	quoted := wordAfter(text, "CRD: ")
	if quoted == "" {
		quoted = wordAfter(text, validationFailed)
	}
	name, _, _ := strings.Cut(strings.TrimLeft(quoted, `\"`), `"`)
	return strings.Clone(strings.TrimRight(name, `\`))
}

var syncedPlan = lazy.Regexp(`([-a-z0-9]+)/(install-[a-z0-9]+)`)

// loggedPlans returns the InstallPlans that recently failed validation according to the log of catalog-operator.
// It skips the namespaces for which an InstallPlan or a Subscription in the input shows the outcome.
func loggedPlans(pass *analyzers.Pass, log *graph.LogPattern) []openPlan {
	var plans []openPlan
	for _, match := range pass.Matches(log) {
		logged := pass.Window(recentLogs).Tally(match)
		message := strings.ReplaceAll(logged.Latest.Text, `\"`, `"`)
		key := syncedPlan().FindStringSubmatch(message)
		if logged.Count == 0 || key == nil || strings.Contains(message, waivedValidation) {
			continue
		}
		plan := openPlan{ref: graph.Ref{Kind: graph.InstallPlan, Namespace: key[1], Name: key[2]}, state: failed, message: message, onlyLogged: true}
		plan.since, plan.lastLogged = logged.First, logged.Last
		_, presence := pass.Lookup(plan.ref)
		if presence == graph.NotCollected && len(subscriptionsIn(pass.Graph, plan.ref.Namespace)) == 0 && plan.reason(pass.Graph) == resourceRejected {
			plans = append(plans, plan)
		}
	}
	return plans
}
