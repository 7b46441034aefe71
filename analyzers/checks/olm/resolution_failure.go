package olm

import (
	"cmp"
	"fmt"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/shell"
)

func unresolvable() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/resolution-failed",
		Title:       "OLM cannot resolve the Subscriptions of a namespace",
		Explanation: "OLM chooses one set of versions for all Subscriptions in a namespace. If it cannot, it sets ResolutionFailed on all of them.",
		Remedy:      "Change the Subscriptions so that the constraints in the ResolutionFailed condition no longer conflict. catalog-operator logs each attempt.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Subscription)},
		Role:        analyzers.Symptom,
		Reads:       []graph.Kind{graph.CSV, graph.Deployment, graph.InstallPlan},
		Run: analyzers.ForEach(resolutionsWith(otherResolutionError), func(pass *analyzers.Pass, r failedResolution) analyzers.Diagnosis {
			s := r.named[0]
			if !r.updating {
				d := r.diagnosis("Resolution failed for "+namesOf(r.named), "OLM cannot find a set of versions that it can install together.")
				d.Commands, d.DependsOn = catalogOperatorLog(pass.Graph), []graph.Ref{s.Catalog()}
				return d
			}
			previous := s.previousCSV(pass.Graph).Name
			d := r.diagnosis(fmt.Sprintf("Resolution failed for %s because its update has not finished", s.Ref),
				fmt.Sprintf("CSVs %s and %s both exist until the new one succeeds, and OLM reports them as a conflict.", previous, s.Resolved().Name))
			d.Remedy = "Do not delete CSV " + previous + " to clear this condition, because that stops the operator. The condition clears when the update finishes."
			d.Commands, d.DependsOn = []string{cluster.Command(pass.Graph, "describe", s.Resolved())}, []graph.Ref{s.Resolved()}
			if len(d.Subjects) == 1 {
				d.Severity = finding.Warning
			}
			return d
		}),
	}
}

func packageOrChannelNotFound() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/package-or-channel-not-found",
		Title:       "A Subscription's package, channel or version is not in its catalog",
		Explanation: "The package, channel or startingCSV is misspelled, was removed from the catalog, or was not included in a mirror.",
		Remedy:      "Change the Subscription to a package, channel and version that the catalog has, or add them to the catalog.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Subscription)},
		Reads:       []graph.Kind{clusterExtension, graph.CSV, graph.CatalogSource, graph.InstallPlan},
		Run: func(pass *analyzers.Pass) {
			analyzers.ForEach(resolutionsWith(contentNotFound), describeMissingContent)(pass)
			for _, u := range upgradesIn(channelAbsent)(pass) {
				d := u.diagnosis(fmt.Sprintf("The provided catalog does not have %s of %s", u.where(), u.packageName),
					fmt.Sprintf("%s uses %s, but the cluster reports no error. %s %s", u.owner.Ref, u.where(), u.reason, u.basis))
				d.Severity, d.Suspected = finding.Warning, true
				d.Remedy = "Make sure that this is the catalog that the cluster serves. If it is, change the Subscription to a channel that exists."
				pass.Report(d)
			}
		},
	}
}

func describeMissingContent(pass *analyzers.Pass, r failedResolution) analyzers.Diagnosis {
	what, field, phrase := "package", "name", "no operators found in package "
	if strings.Contains(r.message, "no operators found in channel ") {
		what, field, phrase = "channel", "channel", "no operators found in channel "
	} else if strings.Contains(r.message, "no operators found with name ") {
		what, field, phrase = "starting version", "startingCSV", "no operators found with name "
	}
	ref := r.named[0].Ref
	ref.Name = cmp.Or(wordAfter(r.message, "referenced by subscription "), ref.Name)
	d := r.diagnosis(fmt.Sprintf("Resolution failed because the catalog of %s has no %s %s", ref, what, wordAfter(r.message, phrase)),
		"The "+what+" is misspelled, was removed from the catalog, or was not included in a mirror.")
	d.Remedy = fmt.Sprintf("Correct spec.%s in the Subscription, or add the %s to the catalog.", field, what)
	d.Subjects = append([]graph.Ref{ref}, d.Subjects...)
	if s := asSubscription(pass.Get(ref)); s.Object != nil {
		d.Evidence = append(d.Evidence, s.Evidence("spec", field))
		d.Commands = []string{cluster.Client(pass.Graph) + shell.Command(" get packagemanifests -n %s -l %s", s.Catalog().Namespace, "catalog="+s.Catalog().Name)}
	}
	d.Commands = append(d.Commands, cluster.Command(pass.Graph, "edit", ref))
	return d
}

func brokenChannel() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/channel-broken",
		Title:       "A catalog's channel does not have exactly one head",
		Explanation: "OLM v0 needs one head in a channel, and one chain of replaces from it. Entries that are linked only by a skipRange count as separate heads.",
		Remedy: "Ask the catalog's publisher to link the entries into one chain with replaces or skips. " +
			"If the catalog is a filtered mirror, mirror a range of versions without gaps. Until then, use another channel.",
		Severity: finding.Critical,
		Needs:    []analyzers.Need{analyzers.Kind(graph.Subscription)},
		Reads:    []graph.Kind{clusterExtension, graph.CSV, graph.CatalogSource, graph.InstallPlan},
		Run: func(pass *analyzers.Pass) {
			for _, r := range resolutionsWith(brokenChain)(pass) {
				pass.Report(r.diagnosis("Resolution failed because the channel of "+namesOf(r.named)+" is invalid",
					"OLM cannot order the channel's entries, because they do not form a single chain."))
			}
			for _, u := range upgradesIn(channelBroken)(pass) {
				d := u.diagnosis(fmt.Sprintf("The entries in %s of %s do not form a single chain", u.where(), u.packageName),
					fmt.Sprintf("OLM cannot order the channel that %s uses, because %s. %s", u.owner.Ref, u.reason, u.basis))
				d.Severity = finding.Warning
				pass.Report(d)
			}
		},
	}
}

func orphanedCSV() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/orphaned-csv",
		Title:       "An installed CSV does not belong to any Subscription",
		Explanation: "A new Subscription does not adopt a CSV that is left over from an earlier installation. OLM treats the two as a conflict.",
		Remedy:      "To remove the conflict, " + reinstallSteps,
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Subscription)},
		Reads:       []graph.Kind{graph.CSV, graph.InstallPlan},
		Run:         analyzers.ForEach(resolutionsWith(csvOrphaned), describeOrphanedCSV),
	}
}

func describeOrphanedCSV(pass *analyzers.Pass, r failedResolution) analyzers.Diagnosis {
	g, s := pass.Graph, r.named[0]
	csv := csvRef(s.Namespace, unreferencedCSV(r.message))
	if csv.Name == "" {
		return removeOtherOperator(r.diagnosis("Resolution failed because package "+wordAfter(r.message, "originate from package ")+" would be installed twice",
			"A namespace can have only one version of a package."))
	}
	d := r.diagnosis(fmt.Sprintf("Resolution failed because CSV %s does not belong to any Subscription", csv.Path()),
		"The CSV is left over from an earlier installation, and it conflicts with "+namesOf(r.named)+".")
	d.Subjects, d.Caution = append(d.Subjects, csv), keepCRDs
	required := wordAfter(r.message, "subscription "+s.Name+" requires ")
	samePackage := strings.Contains(r.message, "originate from package") || strings.Contains(required, "/"+operatorOf(csv.Name)+".")
	if len(r.named) > 1 || !r.names(s) || !samePackage || s.Installed().Name != "" {
		d.Actions = []analyzers.Action{{Text: "If you no longer need the operator that CSV " + csv.Name + " runs, delete that CSV.", Risks: analyzers.RestartsPod}}
		return d
	}
	if !succeeded(g.Get(csv)) {
		d.Remedy = "If an earlier installation or update of this operator failed, remove the cause of that failure first."
	}
	d.Actions = []analyzers.Action{reinstall(g, "To remove the conflict,", s, csv)}
	return d
}

func dependencyUnsatisfied() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "olm/dependency-unsatisfied",
		Title:       "An operator requires another operator that cannot be installed",
		Explanation: "An operator bundle can require a package or an API. OLM must find a suitable version in a catalog that is available to the namespace.",
		Remedy:      "Add the required operator to a catalog, or choose channels whose versions are compatible. A filtered mirror often lacks required operators.",
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Subscription)},
		Reads:       []graph.Kind{graph.CSV, graph.InstallPlan},
		Run: analyzers.ForEach(resolutionsWith(dependencyUnmet), func(_ *analyzers.Pass, r failedResolution) analyzers.Diagnosis {
			dependency := "another operator"
			if name := wordAfter(r.message, "requires an operator with package: "); name != "" {
				dependency = "package " + name
			}
			return r.diagnosis("Resolution failed for "+namesOf(r.named)+" because a dependency on "+dependency+" cannot be met",
				"The operator requires "+dependency+", and no catalog offers a suitable version of it.")
		}),
	}
}

func apiProviderConflict() analyzers.Analyzer {
	const cause = "Only one operator in a namespace can provide an API. The community and the supported build of an operator usually provide the same APIs."
	return analyzers.Analyzer{
		ID:          "olm/api-provider-conflict",
		Title:       "Two subscribed operators provide the same API",
		Explanation: cause,
		Remedy:      keepOneOperator,
		Severity:    finding.Critical,
		Needs:       []analyzers.Need{analyzers.Kind(graph.Subscription)},
		Reads:       []graph.Kind{graph.CSV, graph.InstallPlan},
		Run: analyzers.ForEach(resolutionsWith(providersConflict), func(_ *analyzers.Pass, r failedResolution) analyzers.Diagnosis {
			title := fmt.Sprintf("Resolution failed for %s because two operators provide %s", namesOf(r.named), wordAfter(r.message, " provide "))
			return removeOtherOperator(r.diagnosis(title, cause))
		}),
	}
}
