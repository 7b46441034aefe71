package image

import (
	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

func pullBlockedByPolicy() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "image/pull-blocked-by-policy",
		Title:       "The cluster's image policy forbids an image",
		Explanation: "The container runtime rejects an image if its registry is blocked or not on the allowed list, or if it lacks a required signature.",
		Remedy:      "Use an image that the policy allows, or change the policy.",
		Severity:    finding.Warning,
		References:  []finding.Reference{finding.Jira("OCPNODE-4065")},
		Needs:       []analyzers.Need{needPodsOrEvents()},
		Reads:       []graph.Kind{imageConfig().Kind},
		Run: forFailures(failure.PullBlocked, func(g *graph.Graph, f failedPull) analyzers.Diagnosis {
			if !f.Is("image-policy") {
				return analyzers.Diagnosis{
					Key:       "signature/" + f.registry(),
					Title:     "Images from " + f.registry() + " lack the signature that the policy requires",
					PastTitle: "Images from " + f.registry() + " lacked the signature that the policy required",
					Summary:   "The container runtime finds no acceptable signature for " + f.image + ".",
					Remedy:    "Sign the image. If it is mirrored, also mirror its signatures.",
				}
			}
			d := analyzers.Diagnosis{
				Key:       f.registry(),
				Title:     "The cluster's policy forbids images from " + f.registry(),
				PastTitle: "The cluster's policy rejected images from " + f.registry(),
				Summary:   "The container runtime rejects " + f.image + " without contacting the registry.",
				Remedy:    "If the policy is intended, use an image from an allowed registry.",
				Actions: onAllNodes("To allow " + f.registry() + ", change the image policy (on OpenShift, spec.registrySources of " +
					"image.config.openshift.io/cluster). A list of allowed registries must include those of the platform."),
			}
			if config := g.Get(imageConfig()); config != nil && config.Has("spec", "registrySources") {
				d.Subjects, d.Evidence = []graph.Ref{config.Ref}, []graph.Evidence{config.Evidence("spec", "registrySources").Noting(config.String())}
				allowed, _ := graph.Field[[]string](config, "spec", "registrySources", "allowedRegistries")
				blocked, _ := graph.Field[[]string](config, "spec", "registrySources", "blockedRegistries")
				d.Summary += prose.Quoting("Its allowedRegistries are", prose.List(allowed, 8)) + prose.Quoting("Its blockedRegistries are", prose.List(blocked, 8))
			}
			return d
		}),
	}
}

func pullShortNameAmbiguous() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "image/pull-short-name-ambiguous",
		Title:       "An image name does not include its registry",
		Explanation: "CRI-O 1.34 and later reject a short name that could refer to several registries, so a workload can stop working after an update.",
		Remedy:      "Use the full name of each image, starting with its registry.",
		Severity:    finding.Warning,
		References:  []finding.Reference{finding.Jira("OCPNODE-4070")},
		Needs:       []analyzers.Need{needPodsOrEvents()},
		Run: forFailures(failure.PullAmbiguous, func(_ *graph.Graph, f failedPull) analyzers.Diagnosis {
			return analyzers.Diagnosis{
				Key:       "short-name",
				Title:     "The container runtime rejects short image names such as " + f.image,
				PastTitle: "The container runtime rejected short image names such as " + f.image,
				Summary:   "The name does not include a registry, and the container runtime does not choose among its search registries.",
			}
		}),
	}
}

func pullWrongArchitecture() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "image/pull-wrong-architecture",
		Title:       "An image is not built for its node's CPU architecture",
		Explanation: "A multi-architecture image that lacks the node's architecture cannot be pulled. An image for another architecture is pulled, but cannot run.",
		Remedy:      "Build the image for the node's architecture, or use a node selector on kubernetes.io/arch to run the pod on matching nodes.",
		Severity:    finding.Warning,
		Needs:       []analyzers.Need{needPodsOrEvents()},
		Run: forFailures(failure.PullWrongArchitecture, func(g *graph.Graph, f failedPull) analyzers.Diagnosis {
			owner := cluster.StableOwner(g, f.pod).String()
			d := analyzers.Diagnosis{
				Key:       owner,
				Title:     "The image of " + owner + " is not built for its node's CPU architecture",
				PastTitle: "The image of " + owner + " was not built for its node's CPU architecture",
				Summary:   "There is no variant of " + f.image + " for the node's architecture.",
			}
			if f.Text == execError {
				d.Suspected = true
				d.Summary = "The node cannot run the entry point of " + f.image + ". It is built for another architecture, or it is a script without a #! line."
			}
			return d
		}),
	}
}
