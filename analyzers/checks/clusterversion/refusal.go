package clusterversion

import (
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/analyzers/upgrade"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// refusalReason is why a requested release is refused. One refusal can have several reasons.
type refusalReason int

const (
	unverified refusalReason = iota
	notDownloaded
	downgrade
	skipsMinor
	notRecommended
)

// messages returns the fragments with which the Cluster Version Operator states the reason.
func (r refusalReason) messages() []string {
	return [][]string{
		unverified:     {"The update cannot be verified", " against keyrings: ", "unable to locate a valid signature"},
		notDownloaded:  {"Unable to download and prepare the update"},
		downgrade:      {"is less than the current target"},
		skipsMinor:     {"is more than one minor version beyond the current target"},
		notRecommended: {" is not recommended", "Could not evaluate exposure to update risk"},
	}[r]
}

// refusal is the condition with which the ClusterVersion refuses a release, and the fragment that states the reason.
type refusal struct {
	graph.Condition
	cv       *graph.Object
	reason   refusalReason
	fragment string
}

// refusedAs finds the refusal if it states one of the reasons.
func refusedAs(reasons ...refusalReason) func(*analyzers.Pass) []refusal {
	return func(pass *analyzers.Pass) []refusal {
		condition, refused := release.Refusal(pass.Graph)
		for _, reason := range reasons {
			for _, fragment := range reason.messages() {
				if refused && strings.Contains(condition.Message, fragment) {
					return []refusal{{condition, cluster.ClusterVersion(pass.Graph), reason, fragment}}
				}
			}
		}
		return nil
	}
}

func (r refusal) diagnosis() analyzers.Diagnosis {
	d := aboutCondition(r.cv, r.Condition)
	d.Severity, d.Evidence = finding.Critical, []graph.Evidence{r.cv.QuoteCondition(r.fragment, r.Type)}
	return d
}

const applySignature = "apply the signature ConfigMap that was created when the release was mirrored."

func signatureUnverified() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:    "cluster-version/cvo-release-signature-unverified",
		Title: "The requested release has no trusted signature",
		Explanation: "The update is refused because the cluster cannot verify a signature of the release image. " +
			"This is common on a disconnected cluster to which the signature was not copied.",
		Remedy: "On a disconnected cluster, " + applySignature +
			" On a connected cluster, check that the release is an official one, and that the Cluster Version Operator can reach the signature store.",
		Severity: finding.Critical,
		Needs:    needsClusterVersion(),
		Run:      analyzers.ForEach(refusedAs(unverified), describeUnverified),
	}
}

func describeUnverified(pass *analyzers.Pass, r refusal) analyzers.Diagnosis {
	d := r.diagnosis()
	d.Title = "The " + upgrade.Requested(pass.Graph) + " is refused because its signature cannot be verified"
	d.Summary = "The cluster found no trusted signature for the release image, so it stays on its current release."
	d.Caution = "Do not use --force, because it also skips all other safety checks of the update."
	context, retrieved := cluster.ContextOf(pass.Graph), r.cv.Condition("RetrievedUpdates")
	public := r.cv.Text("spec", "upstream") == "" || context.OKD
	switch image := r.cv.Text("spec", "desiredUpdate", "image"); {
	case image != "" && !strings.Contains(image, "@"):
		d.Summary += " The image was requested by tag, but only an image that is requested by digest can be verified."
		d.Actions = platformChange("Request the release by its digest instead of its tag.")
		d.Evidence = append(d.Evidence, r.cv.Evidence("spec", "desiredUpdate", "image").Noting("The requested image"))
	case r.cv.Has("spec", "signatureStores"):
		d.Summary += " The cluster looks for signatures only in ConfigMaps and in the stores that spec.signatureStores lists."
		d.Remedy = "Check that one of these stores can be reached and has the signature of the release."
		d.Evidence = append(d.Evidence, r.cv.Evidence("spec", "signatureStores"))
	case context.Mirrored && (!public || !retrieved.True()):
		d.Remedy = "The cluster pulls its releases from a mirror registry, so " + applySignature
	case public && retrieved.False() && retrieved.Reason == "RemoteFailed":
		d.Summary += " The cluster cannot reach the update service either, so it probably cannot download the signature."
		d.Remedy = "Let the Cluster Version Operator reach the public signature store through the firewall or the proxy. " +
			"If the cluster is meant to be disconnected, " + applySignature
		d.Suspected, d.Evidence = true, append(d.Evidence, r.cv.ConditionEvidence(retrieved.Type))
	case context.OKD || prose.ContainsAny(r.Message, "-0.nightly", "-0.ci"):
		suspectSigningKey(&d)
	case public && retrieved.True():
		d.Summary += " The cluster can reach the update service, but signatures come from other hosts."
		d.Remedy = "Check that the digest is that of an official release, and that the firewall and the proxy allow the signature stores " +
			"that the log of the Cluster Version Operator names."
		d.Commands = []string{cvoLog}
	}
	return d
}

// suspectSigningKey is for community and development builds, which are not all signed with one key.
func suspectSigningKey(d *analyzers.Diagnosis) {
	d.Suspected = true
	d.Summary += " The release is probably signed with a different key than the running release trusts, or is not signed. " +
		"The keys of OKD releases have been rotated several times, and development builds have their own."
	d.Remedy = "Check in the release's announcement whether the signing key has changed, and compare the digest there with the requested one."
	d.Caution = "Forcing an update also skips all other safety checks, so first make sure that nothing else blocks it."
	d.Actions = platformChange("If the digest is right and the key has changed, request this one update again with the force option.")
	d.References = []finding.Reference{{Title: "OKD issue 1514", URL: "https://github.com/okd-project/okd/issues/1514"}}
}

func payloadDownloadFailed() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "cluster-version/cvo-payload-download-failed",
		Title:       "The requested release cannot be downloaded",
		Explanation: "The pod that unpacks the release image could not pull the image or could not run, so the update has not started.",
		Remedy: "Read the events of the version pod in namespace " + cvoNamespace + ". " +
			"Check that the registry or its mirror has the release image, and that the pull secret gives access to it.",
		Severity:   finding.Critical,
		References: []finding.Reference{finding.Jira("OCPBUGS-52258")},
		Needs:      needsClusterVersion(),
		Reads:      []graph.Kind{graph.Event, graph.Pod},
		Run:        analyzers.ForEach(refusedAs(notDownloaded), describeDownload),
	}
}

func describeDownload(pass *analyzers.Pass, r refusal) analyzers.Diagnosis {
	d := r.diagnosis()
	d.Title = "The release image for the " + upgrade.Requested(pass.Graph) + " cannot be downloaded"
	d.Commands = []string{"oc get pods,events -n " + cvoNamespace}
	if strings.Contains(strings.ToLower(r.Message), "permission denied") {
		d.Remedy = `The error is "permission denied". Compare it with the linked bug, which is a known cause of this error.`
	} else if d.References = []finding.Reference{}; failure.Read(pass.Graph, r.Message).Class != nil {
		d.Error = r.Message
	}
	// The pod is deleted after each attempt, so only its events may still hold the error.
	for _, event := range cluster.Events(pass.Graph).Reason("Failed").In(pass.Window(time.Hour)).NewestFirst() {
		ofVersionPod := event.Namespace == cvoNamespace && strings.HasPrefix(event.About().Name, "version-")
		if d.Error == "" && ofVersionPod && failure.Read(pass.Graph, event.Message()).Class != nil {
			d.Error, d.Evidence = event.Message(), append(d.Evidence, event.MessageEvidence(""))
		}
	}
	if d.Error != "" {
		d.Title = "The " + upgrade.Requested(pass.Graph) + " cannot download its release image"
	}
	for _, pod := range pass.ListIn(graph.Pod, cvoNamespace) {
		if strings.HasPrefix(pod.Name, "version-") {
			d.DependsOn = append(d.DependsOn, pod.Ref)
		}
	}
	return d
}

const clearRequest = "oc adm upgrade --clear"

func unsupportedTarget() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "cluster-version/cvo-unsupported-target",
		Title:       "The requested release is a downgrade or skips a minor version",
		Explanation: "OpenShift can be updated only to a newer release, one minor version at a time. It refuses any other request.",
		Remedy:      "Cancel the update request, and choose a newer release of the same or the next minor version.",
		Severity:    finding.Critical,
		Needs:       needsClusterVersion(),
		Run:         analyzers.ForEach(refusedAs(downgrade, skipsMinor), describeTarget),
	}
}

func describeTarget(pass *analyzers.Pass, r refusal) analyzers.Diagnosis {
	problem, step := "is a downgrade", "Cancel the update request, and choose a newer release."
	if r.reason == skipsMinor {
		problem, step = "skips a minor version", "Cancel the update request, and update to "+upgrade.NextMinor(pass.Graph)+" first."
	}
	d := r.diagnosis()
	d.Title = "The " + upgrade.Requested(pass.Graph) + " is refused because it " + problem
	d.Summary = "The requested update " + problem + ". That is not supported, so the cluster stays on its current release."
	d.Actions = platformChange(step, clearRequest)
	return d
}

const meetPrecondition = "Meet the precondition that the message states. The cluster retries the update automatically."

func releaseNotAccepted() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "cluster-version/release-not-accepted",
		Title:       "The requested release is refused",
		Explanation: "The Cluster Version Operator has not accepted the requested release, so the cluster stays on its current release.",
		Remedy:      meetPrecondition,
		Severity:    finding.Critical,
		Needs:       needsClusterVersion(),
		Reads:       []graph.Kind{graph.ClusterOperator},
		Run:         reportOtherRefusal,
	}
}

func reportOtherRefusal(pass *analyzers.Pass) {
	g := pass.Graph
	condition, refused := release.Refusal(g)
	_, minorRefused := release.MinorRefused(g)
	_, notUpgradeable := release.RefusedAsNotUpgradeable(g)
	switch {
	case !refused:
	case minorRefused && len(release.UpgradeBlockers(g)) > 0, notUpgradeable && len(release.Overrides(g)) > 0,
		len(refusedAs(unverified, notDownloaded, downgrade, skipsMinor, notRecommended)(pass)) > 0:
		pass.Superseded()
	default:
		d := aboutCondition(cluster.ClusterVersion(g), condition)
		d.Title = "The " + upgrade.Requested(g) + " is refused"
		d.Summary = "The ClusterVersion reports " + condition.String() + ", so the update has not started and the cluster stays on its current release." +
			prose.Quoting("The message is", condition.Message)
		d.Remedy, d.Actions = meetPrecondition, platformChange("If you no longer want the update, cancel the request.", clearRequest)
		pass.Report(d)
	}
}
