package signature

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blang/semver/v4"

	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/graph"
)

// knownBug returns the signature's bug, limited to the signature's versions, or nil.
func (s *Signature) knownBug() *release.Bug {
	if s.Bug == nil {
		return nil
	}
	bug := *s.Bug
	if s.Versions != "" {
		bug.Within = semver.MustParseRange(s.Versions)
	}
	return &bug
}

// recognize returns the part of a message that one of the signature's sources looks for, wherever the message is from.
func (c *compiled) recognize(message string) string {
	for _, f := range c.match {
		// The literals of an object source only narrow the search, and a source without text matches any message.
		if f.Object != nil || len(f.Literals) == 0 && f.Regexp == "" {
			continue
		}
		message := strings.ReplaceAll(message, `\"`, `"`)
		if fragment, _, matches := f.text.match(message); matches {
			literal, _ := f.text.literalIn(strings.ToLower(message))
			return slices.MaxFunc([]string{fragment, literal}, func(a, b string) int { return len(a) - len(b) })
		}
	}
	return ""
}

func checkBug(bug *release.Bug) []mistake {
	if bug == nil {
		return nil
	}
	mistakes := slices.Concat(
		require(bug.ID != "", "a bug needs an id", "bug"),
		require(bug.URL == "" || isWebAddress(bug.URL), "the url must be an http or https address", "bug", "url"),
		require(len(bug.FixedIn) > 0, "a bug needs at least one release in fixedIn", "bug"))
	var minors []release.Minor
	for i, fix := range bug.FixedIn {
		_, err := semver.Parse(fix.Release)
		minor, path := release.MinorOf(fix.Release), []string{"bug", "fixedIn", fmt.Sprint(i)}
		mistakes = slices.Concat(mistakes,
			require(err == nil, `a release needs three numbers, as in "4.16.30"`, path...),
			require(err != nil || !slices.Contains(minors, minor), "list only the first fixed release of "+minor.String(), path...))
		minors = append(minors, minor)
	}
	return mistakes
}

func (s *Signature) checkBugThoroughly() []mistake {
	if s.Bug == nil {
		return nil
	}
	_, linked := s.Bug.Link(s.Bug.ID)
	return slices.Concat(
		require(linked, `a bug needs a url unless its id is a Jira key, such as "OCPBUGS-1234"`, "bug", "id"),
		require(s.affectedRelease() != "", "no release is both within versions and older than its fix", "versions"))
}

// affectedRelease returns a release that certainly has the signature's bug, or "".
func (s *Signature) affectedRelease() string {
	bug := s.knownBug()
	var candidates []string
	for _, name := range slices.Backward(bug.Releases()) {
		switch fixed := semver.MustParse(name); {
		case len(fixed.Pre) > 0:
			candidates = append(candidates, fixed.FinalizeVersion()+"-0")
		case fixed.Patch > 0:
			candidates = append(candidates, fmt.Sprintf("%d.%d.%d", fixed.Major, fixed.Minor, fixed.Patch-1))
		case fixed.Minor > 0:
			candidates = append(candidates, fmt.Sprintf("%d.%d.0", fixed.Major, fixed.Minor-1))
		case fixed.Major > 0:
			candidates = append(candidates, fmt.Sprintf("%d.0.0", fixed.Major-1))
		}
	}
	bounds := strings.FieldsFunc(s.Versions, func(c rune) bool { return strings.ContainsRune("<>=!| ", c) })
	for _, candidate := range append(candidates, bounds...) {
		if affected, _ := bug.Affects(candidate); affected == cluster.Yes {
			return candidate
		}
	}
	return ""
}

// versionKind is the kind of the object that shows the release to which the signature's versions refer.
func (s *Signature) versionKind() graph.Kind {
	if s.Bug != nil && s.Bug.Operator != "" {
		return graph.CSV
	}
	return graph.ClusterVersion
}

// choosesVersionFor reports whether an example of a bug leaves its release open.
func (s *Signature) choosesVersionFor(e example) bool {
	return s.Bug != nil && e.Version == "" && !strings.Contains(e.Objects+"\n", "kind: "+s.versionKind().Name()+"\n")
}

func (s *Signature) addVersion(g *exampleGather, version string) {
	if s.versionKind() == graph.CSV {
		g.addObject(graph.CSV, "openshift-operators", s.Bug.Operator+".v"+version, fields{"spec": fields{"version": version}, "status": fields{"phase": "Succeeded"}})
		return
	}
	g.addObject(graph.ClusterVersion, "", "version", fields{"status": fields{"desired": fields{"version": version}}})
}
