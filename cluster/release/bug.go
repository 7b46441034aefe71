package release

import (
	"cmp"
	"slices"
	"strings"

	"github.com/blang/semver/v4"

	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
)

// Bug is a known bug of OpenShift, or of an operator that OLM installs.
type Bug struct {
	ID string `yaml:"id"`
	// Operator is the package of the operator that has the bug. All releases are then that operator's.
	Operator string `yaml:"operator"`
	// URL is the page of a bug whose ID is not a Jira key.
	URL string `yaml:"url"`
	// FixedIn holds the first fixed release of each minor version.
	FixedIn []Fix `yaml:"fixedIn"`
	// Within, if set, tells which releases can have the bug at all.
	Within semver.Range `json:"-" yaml:"-"`
}

// Fix is a release that fixes a bug. ID is set if the backport has an ID of its own.
type Fix struct {
	Release string `yaml:"release"`
	ID      string `yaml:"id"`
}

// Fixes returns the fixes from the oldest release to the newest, each with an ID.
func (b *Bug) Fixes() []Fix {
	fixes := list.Map(b.FixedIn, func(fix Fix) Fix { return Fix{fix.Release, cmp.Or(fix.ID, b.ID)} })
	slices.SortFunc(fixes, func(a, b Fix) int { return Compare(a.Release, b.Release) })
	return fixes
}

// Releases returns the first fixed release of each minor version, oldest first. There are none for a nil bug.
func (b *Bug) Releases() []string {
	if b == nil {
		return nil
	}
	return list.Map(b.Fixes(), func(fix Fix) string { return fix.Release })
}

// Affects says whether a release has the bug and, if it may, which is the nearest release that fixes it.
func (b *Bug) Affects(release string) (cluster.Answer, Fix) {
	version, err := semver.ParseTolerant(release)
	if err != nil {
		return cluster.Unknown, Fix{ID: b.ID}
	}
	numbers := semver.Version{Major: version.Major, Minor: version.Minor, Patch: version.Patch}
	fixes, minor := b.Fixes(), MinorOf(release)
	at := slices.IndexFunc(fixes, func(fix Fix) bool { return !minor.After(MinorOf(fix.Release)) })
	if at < 0 || b.Within != nil && !b.Within(numbers) {
		return cluster.No, Fix{}
	}
	fix := fixes[at]
	fixed, _ := semver.Parse(fix.Release)
	switch {
	case MinorOf(fix.Release) != minor && at > 0:
		// An older minor version has the fix, so this one may have a backport that is not listed.
		return cluster.Unknown, fix
	case MinorOf(fix.Release) != minor:
		return cluster.Yes, fix
	case len(fixed.Pre) > 0:
		return cluster.AnswerOf(version.LT(fixed)), fix
	case isUnnumberedBuild(version):
		return cluster.Unknown, fix
	}
	return cluster.AnswerOf(numbers.LT(fixed)), fix
}

// isUnnumberedBuild reports whether a version's patch number says nothing about its age.
// Nightly builds, candidates, OKD and some operators keep it at zero, and count in a suffix.
func isUnnumberedBuild(version semver.Version) bool {
	return version.Patch == 0 && slices.ContainsFunc(version.Pre, func(part semver.PRVersion) bool { return strings.ContainsAny(part.String(), "0123456789") })
}

// IsFixedIn reports whether a release is known to be free of the bug.
func (b *Bug) IsFixedIn(release string) bool {
	affected, _ := b.Affects(release)
	return affected == cluster.No
}

// Exposure is how a bug concerns one cluster.
type Exposure struct {
	*Bug
	Affected cluster.Answer
	// Version is the release that has the bug, and Fix the nearest that fixes it. If the version is not known, Fix has only an ID.
	Version string
	Fix     Fix
}

// On says whether a cluster has the bug. During an update, its components run several releases, and the newest
// affected one counts. If a later one has the fix, the component may already run that, so the answer is Unknown.
func (b *Bug) On(g *graph.Graph) Exposure {
	versions := runningVersions(g, b.Operator)
	if len(versions) == 0 {
		if b.Operator == "" && cluster.IsOtherDistribution(g) {
			return Exposure{Bug: b, Affected: cluster.No}
		}
		return Exposure{Bug: b, Affected: cluster.Unknown, Fix: Fix{ID: b.ID}}
	}
	for i, version := range versions {
		if affected, fix := b.Affects(version); affected != cluster.No {
			if i > 0 {
				affected = cluster.Unknown
			}
			return Exposure{b, affected, version, fix}
		}
	}
	return Exposure{Bug: b, Affected: cluster.No}
}

type runningVersionsKey struct{ operator string }

// runningVersions returns the releases of OpenShift, or of an operator, that may be running, newest first.
func runningVersions(g *graph.Graph, operator string) []string {
	return graph.Memo(g, runningVersionsKey{operator}, func() []string {
		if operator != "" {
			return operatorVersions(g, operator)
		}
		var versions []string
		for _, entry := range cluster.History(g) {
			if versions = append(versions, entry.Version); entry.State == "Completed" {
				break
			}
		}
		return list.Filter(list.Distinct(append(versions, cluster.Version(g))), func(version string) bool { return version != "" })
	})
}

// operatorVersions reads the versions of a package's ClusterServiceVersions, which are not always named after it.
func operatorVersions(g *graph.Graph, operator string) []string {
	var installed []string
	for _, subscription := range g.List(graph.Subscription) {
		if subscription.Text("spec", "name") == operator {
			installed = append(installed, subscription.Text("status", "installedCSV"))
		}
	}
	versionOf := map[string]string{}
	for _, csv := range g.List(graph.CSV) {
		if versionOf[csv.Name] == "" && (strings.HasPrefix(csv.Name, operator+".") || slices.Contains(installed, csv.Name) ||
			csv.Mentions("operators.coreos.com/"+operator+".")) {
			versionOf[csv.Name] = csv.Text("spec", "version")
			installed = append(installed, csv.Name)
		}
	}
	versions := list.Map(installed, func(csv string) string {
		_, inName, _ := strings.Cut(csv, ".")
		return cmp.Or(versionOf[csv], strings.TrimPrefix(inName, "v"))
	})
	slices.SortFunc(versions, func(a, b string) int { return cmp.Or(Compare(b, a), cmp.Compare(a, b)) })
	return list.Filter(slices.Compact(versions), func(version string) bool { return version != "" })
}

var jiraKey = lazy.Regexp(`^[A-Z][A-Z0-9]+-\d+$`)

// Link returns the page of the bug or of one of its backports, if that is known.
func (b *Bug) Link(id string) (finding.Reference, bool) {
	if id == b.ID && b.URL != "" {
		return finding.Reference{Title: id, URL: b.URL}, true
	}
	return finding.Jira(id), jiraKey().MatchString(id)
}
