package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func waitsWith(reasons ...string) podMatcher {
	return func(_ *analyzers.Pass, p podProblem) bool {
		return p.state == containerWaiting && slices.Contains(reasons, p.container.Waiting().Reason)
	}
}

// waitingDiagnosis quotes the kubelet's reason for not starting the container.
func (p podGroup) waitingDiagnosis(pass *analyzers.Pass, d analyzers.Diagnosis) analyzers.Diagnosis {
	waiting, field := p.container.Waiting(), "message"
	if waiting.Message == "" {
		field = "reason"
	}
	d.Summary = fmt.Sprintf("%s has been unable to start%s (%s).%s %s", p.container, cluster.For(p.pod, p.since), waiting.Reason,
		prose.Quoting("The kubelet reports", waiting.Message), d.Summary)
	d.Evidence = slices.Insert(d.Evidence, 0, p.container.Evidence("state", "waiting", field))
	return p.diagnosis(pass, d)
}

func cannotPull(_ *analyzers.Pass, p podProblem) bool {
	return p.state == containerWaiting && p.container.CannotPull()
}

func (p podProblem) image() string {
	if p.container.Image == "" {
		return "its image"
	}
	return "image " + p.container.Image
}

func imagePull(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/image-pull",
		Title:       "An image cannot be pulled",
		Explanation: "The node cannot pull a container's image, so the pod does not start. The pod's Failed event contains the registry's response.",
		Remedy:      "Check that the image exists under that name, that the node can reach the registry or its mirror, and that a pull secret covers it.",
		Severity:    finding.Critical,
		Needs:       needPods(),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(pods, func(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
			d := analyzers.Diagnosis{Title: p.owner.String() + " cannot pull its image", Affects: p.nodesWithoutNetwork(pass.Graph)}
			if !strings.Contains(p.container.Waiting().Message, p.container.Image) {
				d.Summary = "It needs " + p.image() + "."
			}
			failures := latestWarnings(pass.Graph, p.pod.Ref, "Failed")
			d = p.waitingDiagnosis(pass, d)
			d.Evidence = append(failures.evidence(), d.Evidence...)
			// The image checks say what is wrong with a registry.
			if message := cmp.Or(failures.message(), p.container.Waiting().Message); !strings.HasSuffix(message, `"`) &&
				failure.ReadPull(p.container.Image, message).Reason == failure.PullUnexplained {
				d.Error = message
			}
			if p.container.Waiting().Reason == "ErrImageNeverPull" {
				d.Title, d.Error = d.Title+" because its pull policy is Never and the node does not have it", ""
				d.Remedy = "Load the image onto the node, or change imagePullPolicy."
			}
			return d
		}),
	}
}

func imageNameInvalid(pods podSource) analyzers.Analyzer {
	const remedy = "Correct the image reference. Look for capital letters, a URL scheme, or a template variable that was not replaced."
	return analyzers.Analyzer{
		ID:          "workload/image-name-invalid",
		Title:       "An image reference is not valid",
		Explanation: "The kubelet cannot parse a container's image reference, so it does not try to pull the image.",
		Remedy:      remedy,
		Severity:    finding.Critical,
		Needs:       needPods(),
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(pods, func(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
			return p.waitingDiagnosis(pass, analyzers.Diagnosis{
				Title:   p.owner.String() + " has an invalid image reference",
				Actions: changeAction(p.owner, 0, remedy, cluster.Command(pass.Graph, "edit", p.owner)),
			})
		}),
	}
}

func namesRunAsNonRoot(message string) bool { return strings.Contains(message, "runAsNonRoot") }

func lacksNumericUser(pass *analyzers.Pass, p podProblem) bool {
	return waitsWith("CreateContainerConfigError")(pass, p) && namesRunAsNonRoot(p.container.Waiting().Message)
}

func containerConfigError(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/container-config-error",
		Title:       "A container sets runAsNonRoot but has no non-root UID",
		Explanation: "With runAsNonRoot, the kubelet starts a container only if it has a numeric UID other than 0. On OpenShift, the SCC normally assigns one.",
		Remedy:      "Set runAsUser to a UID other than 0, or build the image with a numeric USER.",
		Severity:    finding.Critical,
		References:  []finding.Reference{finding.Bugzilla("2101880"), finding.Jira("OCPBUGS-959"), finding.KCS("6495371")},
		Needs:       needPodsOrEvents(),
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: podEvents{
			reason: "Failed", matches: namesRunAsNonRoot,
			present: "cannot start because it has no non-root UID", past: "could not start because it had no non-root UID",
		}.after(analyzers.ForEach(pods, describeRunAsNonRoot)),
	}
}

func describeRunAsNonRoot(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
	const sccAnnotation, runLevelLabel = "openshift.io/scc", "openshift.io/run-level"
	d := analyzers.Diagnosis{Title: p.owner.String() + " cannot start because it sets runAsNonRoot but has no non-root UID"}
	namespace := pass.Get(graph.Ref{Kind: graph.Namespace, Name: p.pod.Namespace})
	if scc := p.pod.Annotation(sccAnnotation); scc != "" {
		d.Summary = "SCC " + scc + " admitted the pod and did not assign a UID."
		d.Actions = changeAction(p.owner, analyzers.RestartsPod, "If SCC "+scc+" is not meant for this pod, remove the service account's access to it "+
			"or lower its priority, and then delete the pod. Otherwise, set runAsUser to a UID other than 0.")
		d.Evidence = []graph.Evidence{p.pod.Evidence("metadata", "annotations", sccAnnotation)}
	} else if namespace != nil && namespace.Label(runLevelLabel) != "" {
		d.Summary = "The namespace has a run-level label, which turns off the SCC admission that would assign a UID."
		d.Actions = changeAction(p.owner, analyzers.RestartsPod, "If the label "+runLevelLabel+" is left over from an earlier release, "+
			"remove it from the namespace, and then delete the pod. Do not remove it from a namespace of the control plane.")
		d.Evidence = []graph.Evidence{namespace.Evidence("metadata", "labels", runLevelLabel)}
	}
	return p.waitingDiagnosis(pass, d)
}

func lacksReference(pass *analyzers.Pass, p podProblem) bool {
	return waitsWith("CreateContainerConfigError")(pass, p) && prose.ContainsAny(p.container.Waiting().Message, `" not found`, "n't find key")
}

func containerReferenceMissing(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/container-reference-missing",
		Title:       "A container's environment refers to a missing Secret, ConfigMap or key",
		Explanation: "The kubelet cannot build the container's environment, and it retries until the object or key exists.",
		Remedy:      "Create the missing object or key in the pod's namespace, or correct the reference. The pod then starts automatically.",
		Severity:    finding.Critical,
		Needs:       needPods(),
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(pods, func(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
			d := analyzers.Diagnosis{Title: p.owner.String() + " cannot start", Error: p.container.Waiting().Message}
			needed := p.neededReference(pass.Graph)
			d.Summary, d.DependsOn = needed.Alternatives(pass.Graph), []graph.Ref{needed.Ref}
			others := list.Filter(cluster.MissingReferences(pass.Graph, p.pod), func(other cluster.Reference) bool { return other != needed })
			if len(others) > 0 {
				d.Summary += " The pod also lacks " + prose.List(list.Map(others, cluster.Reference.String), 4) + "."
			}
			return p.waitingDiagnosis(pass, d)
		}),
	}
}

// neededReference returns the object or key that the kubelet has not found for the container's environment, or the zero value.
func (p podProblem) neededReference(g *graph.Graph) cluster.Reference {
	err := failure.Read(g, p.container.Waiting().Message, p.pod.Ref)
	if !err.Is("object-not-found", "key-not-found") || len(err.Target.Objects) == 0 {
		return cluster.Reference{}
	}
	return cluster.Reference{Ref: err.Target.Objects[0], Key: err.Value("key")}
}

// hasWaitedEnough reports whether a container that cannot start is past its first retries, or has a fault that no retry can heal.
func (p podProblem) hasWaitedEnough(g *graph.Graph) bool {
	switch waiting := p.container.Waiting(); waiting.Reason {
	case "InvalidImageName", "ErrImageNeverPull":
		return true
	case "CreateContainerConfigError":
		needed := p.neededReference(g)
		if object := g.Get(needed.Ref); object != nil && (needed.Key == "" || slices.Contains(cluster.KeysOf(object), needed.Key)) {
			// It has been created since the kubelet's last attempt.
			return false
		}
		if namesRunAsNonRoot(waiting.Message) || needed.Name != "" && !cluster.MayBeWritten(g, p.pod.Object, needed.Ref) {
			return true
		}
	}
	return cluster.Elapsed(p.pod, p.since, startGrace).Possibly()
}

func containerStartFailed(pods podSource) analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "workload/container-start-failed",
		Title:       "A container cannot be created or started",
		Explanation: "The kubelet or the container runtime fails before the container's process runs, or in one of its lifecycle hooks.",
		Remedy:      "If the error names the command, a hook or a mount, correct the pod's spec. Otherwise, read the container runtime's journal on the node.",
		Severity:    finding.Critical,
		Needs:       needPods(),
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(pods, func(pass *analyzers.Pass, p podGroup) analyzers.Diagnosis {
			d := analyzers.Diagnosis{Title: p.owner.String() + " cannot start its container", Error: p.container.Waiting().Message}
			if p.node() != "" {
				d.Summary = "Pod " + p.pod.Name + " is on node " + p.node() + "."
			}
			return p.waitingDiagnosis(pass, d)
		}),
	}
}
