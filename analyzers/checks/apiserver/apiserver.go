// Package apiserver checks the API servers' static pods, admission webhooks and aggregated APIs.
package apiserver

import (
	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{
		staticPodNodeNotReady(), staticPodInstallerFailed(), staticPodRolloutStuck(), ungracefulTermination(),
		webhookUnreachable(), conversionWebhookUnserved(), apiServiceUnavailable(), backendCertificateRejected(),
		namespaceStuckTerminating(), leaderElectionLost(), leaderStoppedRenewing(), platformPodUnderForeignSCC(), sccPriorityRaised(),
	}
}

// serviceName is how a webhook or an APIService names its Service.
type serviceName struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

func (s serviceName) ref() graph.Ref {
	return graph.Ref{Kind: graph.Service, Namespace: s.Namespace, Name: s.Name}
}

func showBackend(service graph.Ref) string {
	return shell.Command("oc get services,endpoints,pods -n %s", service.Namespace)
}

// removeLeftover is the step that deletes an object whose backend was uninstalled.
func removeLeftover(object string) analyzers.Action {
	text := "If the product was uninstalled, save a copy of its remaining " + object + " and then delete it."
	return analyzers.Action{Text: text, Risks: analyzers.ChangesPlatform}
}
