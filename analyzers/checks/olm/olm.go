// Package olm checks the Operator Lifecycle Manager: installations and updates of add-on operators, and their catalogs.
package olm

import (
	"strings"

	"mgtriage/analyzers"
	"mgtriage/internal/list"
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	log := validationLog()
	return []analyzers.Analyzer{
		crdValidationSpurious(log),
		crdValidationIncompatible(log),
		crdValidationUndecided(log),
		crdWebhookWarning(log),
		crdStoredVersionRemoved(),
		crdListingFailed(),

		planFailed(),
		planDenied(),
		bundleUsesRemovedAPI(),
		bundleUnpackDeadline(),
		planAwaitingApproval(),
		planStuck(),
		planMissing(),
		subscriptionStalled(),

		noUpgradeEdge(),
		catalogBehind(),
		catalogMissing(),
		catalogUnreachable(),
		unresolvable(),
		packageOrChannelNotFound(),
		brokenChannel(),
		orphanedCSV(),
		dependencyUnsatisfied(),
		apiProviderConflict(),

		csvNotSucceeded(),
		csvInstallTimeout(),
		requirementsNotMet(),
		csvOwnerConflict(),
		operatorConditionNotUpgradeable(),
		multipleOperatorGroups(),
		noOperatorGroup(),
		unsupportedInstallMode(),
		intersectingOperatorGroups(),

		extensionNotProgressing(),
		clusterCatalogNotServing(),
	}
}

// objectRef is how OLM's objects refer to another object.
type objectRef struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// withReason returns the problems that belong to a check. A general check is superseded by the checks that take the others.
func withReason[T any](pass *analyzers.Pass, problems []T, general bool, belongs func(T) bool) []T {
	own := list.Filter(problems, belongs)
	if general && len(own) < len(problems) {
		pass.Superseded()
	}
	return own
}

// wordAfter returns the text between a phrase and the next space or comma.
func wordAfter(message, phrase string) string {
	_, rest, _ := strings.Cut(message, phrase)
	if end := strings.IndexAny(rest, " ,\n"); end >= 0 {
		return rest[:end]
	}
	return rest
}
