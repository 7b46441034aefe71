// Package readiness answers whether a cluster can be updated to a release, as one go / no-go list.
package readiness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blang/semver/v4"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
)

// target is a release, or a whole minor version.
type target struct {
	name  string
	minor release.Minor
	exact bool
}

func parseTarget(text string) (target, error) {
	name := strings.TrimPrefix(text, "v")
	parsed := target{name: name, minor: release.MinorOf(name)}
	_, err := semver.Parse(name)
	parsed.exact = err == nil
	if !parsed.minor.Known() || !parsed.exact && name != parsed.minor.String() {
		return target{}, fmt.Errorf("%q is not an OpenShift version to update to: expected a minor version such as 4.17, or a release such as 4.17.3", text)
	}
	return parsed, nil
}

// covers reports whether a release is the target, or one of its releases.
func (t target) covers(version string) bool {
	return version == t.name || !t.exact && release.MinorOf(version) == t.minor
}

// ValidateTarget returns the error that Assess would, without a cluster.
func ValidateTarget(text string) error {
	_, err := parseTarget(text)
	return err
}

// update is the update that is being assessed.
type update struct {
	*graph.Graph
	to target
	// from is the release at which it would start, or "" if the input does not show it.
	from string
	// bugs holds the known bugs of OpenShift itself, by the ID of their check.
	bugs map[string]*release.Bug
}

// Assess evaluates the gates for an update to a minor version ("4.17") or a release ("4.17.3").
// It takes the checks, their result and the problems in reading the input, so that its verdict never contradicts them.
func Assess(g *graph.Graph, target string, checks []analyzers.Analyzer, result finding.Cluster, problems []finding.Problem) (*finding.Readiness, error) {
	to, err := parseTarget(target)
	if err != nil {
		return nil, err
	}
	u := update{Graph: g, to: to, from: cluster.Version(g), bugs: map[string]*release.Bug{}}
	for _, check := range checks {
		if check.Bug != nil && check.Bug.Operator == "" {
			u.bugs[check.ID] = check.Bug
		}
	}
	if running, underWay := cluster.UpdateUnderWay(g); underWay && !to.covers(running.Version) {
		u.from = running.Version
	}
	gates := slices.Concat([]finding.Gate{
		u.path(), u.offer(), u.criticalFindings(result), completeness(result, problems), u.health(), u.alerts(), u.upgradeable(), u.acknowledgements(),
		u.removedAPIs(), u.maximumVersions(), u.pools(), u.disruptionBudgets(),
	}, u.knownBugs(result), u.declaredRisks())
	return &finding.Readiness{Target: to.name, Verdict: slices.MinFunc(gates, worstFirst).Verdict, Gates: gates}, nil
}

// isPatch reports whether the update stays within its minor version, which most gates let pass.
func (u update) isPatch() bool { return release.MinorOf(u.from) == u.to.minor }
