package olm

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/version"

	"mgtriage/cluster"
	"mgtriage/graph"
)

// exposure says whether a release has OLM's integer bug. A greater value makes the bug more likely.
type exposure int

const (
	unaffected exposure = iota
	uncertain
	affected
)

// buggyStream is the patch releases of one minor version that have the bug.
type buggyStream struct {
	// minor and patch are those of the release that was looked up.
	minor, patch uint
	first        uint
	// fixed is 0 where no fix was released.
	fixed  uint
	ticket string
	// inferred marks bounds that come from the dates of merges and not from release notes.
	inferred bool
}

// inferredSlack is how many patch releases too early an inferred bound may be.
const inferredSlack = 2

func buggyStreamOf(release string) (buggyStream, bool) {
	parsed, err := version.ParseSemantic(release)
	if err != nil || parsed.Major() != 4 {
		return buggyStream{}, false
	}
	stream, buggy := map[uint]buggyStream{
		12: {first: 67, inferred: true},
		13: {first: 51, fixed: 55, ticket: "OCPBUGS-47507", inferred: true},
		14: {first: 38, fixed: 44, ticket: "OCPBUGS-46595", inferred: true},
		15: {first: 33, fixed: 42, ticket: "OCPBUGS-46479", inferred: true},
		16: {first: 14, fixed: 28, ticket: "OCPBUGS-46434"},
		17: {first: 0, fixed: 10, ticket: "OCPBUGS-46054"},
	}[parsed.Minor()]
	stream.minor, stream.patch = parsed.Minor(), parsed.Patch()
	return stream, buggy
}

func exposureOf(release string) exposure {
	stream, buggy := buggyStreamOf(release)
	if parsed, err := version.ParseSemantic(release); err != nil || parsed.PreRelease() != "" && stream.minor >= 17 && stream.minor <= 19 {
		return uncertain
	}
	near := func(bound uint) bool {
		return stream.inferred && bound > 0 && stream.patch+inferredSlack >= bound && stream.patch < bound+inferredSlack
	}
	switch {
	case !buggy:
		return unaffected
	case near(stream.first), near(stream.fixed):
		return uncertain
	case stream.patch >= stream.first && (stream.fixed == 0 || stream.patch < stream.fixed):
		return affected
	}
	return unaffected
}

// releaseAt returns the OpenShift release that ran at a time, or "". During an update, or without
// a time, several releases are possible, and it returns the one that is most likely to have the bug.
func releaseAt(g *graph.Graph, when time.Time) string {
	var possible []string
	for _, entry := range cluster.History(g) {
		if !when.IsZero() && entry.StartedTime.After(when) {
			continue
		}
		possible = append(possible, entry.Version)
		if !when.IsZero() && entry.State == "Completed" && !entry.CompletionTime.After(when) {
			break
		}
	}
	if len(possible) == 0 {
		return cluster.Version(g)
	}
	return slices.MaxFunc(possible, func(a, b string) int { return int(exposureOf(a) - exposureOf(b)) })
}

// integerBugRemedy says how to remove the bug, given the release on which the InstallPlan failed and the release that runs now.
func integerBugRemedy(failedOn, current string) string {
	stream, buggy := buggyStreamOf(current)
	switch {
	case exposureOf(current) == unaffected && exposureOf(failedOn) == unaffected:
		return "OpenShift " + current + " should not have this bug. If the error returns after the next step, report it as an OLM bug."
	case exposureOf(current) == unaffected:
		return "The cause has already been removed, because the cluster now runs " + current + " and that release does not have the bug."
	case !buggy:
		return "Update to a release with the fix: OpenShift 4.16.28, 4.17.10, 4.18.0 or later, or upstream OLM v0.31.0 or later."
	case stream.fixed == 0:
		return "Update OpenShift to the newest release of 4.13. The fix is in about 4.13.55 and later, and 4.12 has no fix."
	case stream.patch >= stream.fixed:
		return fmt.Sprintf("OpenShift %s probably has the fix (%s). If the error returns after the next step, update to the newest patch release.", current,
			stream.ticket)
	}
	remedy := fmt.Sprintf("Update OpenShift to 4.%d.%d or later (%s).", stream.minor, stream.fixed, stream.ticket)
	if stream.inferred {
		remedy += " The release notes do not confirm that version, so prefer the newest patch release."
	}
	return remedy
}
