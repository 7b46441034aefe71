package release

import (
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

var refusedVersion = lazy.Regexp(`version="([^"]+)"`)

// Requested is the release that the cluster was last asked to update to, or "".
func Requested(g *graph.Graph) string {
	cv := cluster.ClusterVersion(g)
	if cv == nil {
		return ""
	}
	if version := cv.Text("spec", "desiredUpdate", "version"); version != "" {
		return version
	}
	// A request by image alone shows its version only in the refusal.
	if refusal, refused := Refusal(g); refused {
		if match := refusedVersion().FindStringSubmatch(refusal.Message); match != nil {
			return match[1]
		}
	}
	return ""
}

// ImageOf is the image of a release that is requested or recommended, or "".
func ImageOf(g *graph.Graph, version string) string {
	cv := cluster.ClusterVersion(g)
	if image := cv.Text("spec", "desiredUpdate", "image"); image != "" && version == Requested(g) {
		return image
	}
	for _, offer := range availableUpdates(cv) {
		if offer.Version == version {
			return offer.Image
		}
	}
	return ""
}

// Refusal returns the condition by which the cluster refuses the requested release.
func Refusal(g *graph.Graph) (graph.Condition, bool) {
	cv := cluster.ClusterVersion(g)
	if cv == nil {
		return graph.Condition{}, false
	}
	if accepted := cv.Condition("ReleaseAccepted"); accepted.False() {
		return accepted, true
	}
	// Releases before 4.10 have no ReleaseAccepted.
	switch failing := cv.Condition("Failing"); failing.Reason {
	case "UpgradePreconditionCheckFailed", "ImageVerificationFailed", "UpdatePayloadRetrievalFailed":
		return failing, failing.True()
	}
	return graph.Condition{}, false
}

// RefusedAsNotUpgradeable returns the refusal of a requested release, if Upgradeable=False is the reason for it.
func RefusedAsNotUpgradeable(g *graph.Graph) (graph.Condition, bool) {
	refusal, refused := Refusal(g)
	if strings.Contains(refusal.Message, `Precondition "`) {
		return refusal, refused && strings.Contains(refusal.Message, `"ClusterVersionUpgradeable"`)
	}
	return refusal, refused && strings.Contains(refusal.Reason, "Precondition") && MinorOf(Requested(g)).After(Current(g))
}

// MinorRefused is RefusedAsNotUpgradeable, unless the request is for a patch update.
func MinorRefused(g *graph.Graph) (graph.Condition, bool) {
	refusal, refused := RefusedAsNotUpgradeable(g)
	requested := MinorOf(Requested(g))
	return refusal, refused && (!requested.Known() || requested != Current(g))
}
