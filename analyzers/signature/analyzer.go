package signature

import (
	"slices"
	"strings"

	"github.com/blang/semver/v4"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/limit"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// compiled is a signature that is ready to run.
type compiled struct {
	*Signature
	bug                *release.Bug
	match, corroborate []*finder
}

// Analyzer compiles a signature of a pack that Parse accepted. If celCost is zero, DefaultCELCost applies.
func (s *Signature) Analyzer(celCost limit.Limit) analyzers.Analyzer {
	c := &compiled{Signature: s, bug: s.knownBug()}
	celCost = celCost.Or(DefaultCELCost)
	var needs, optional []analyzers.Need
	for i := range s.Match {
		c.match = append(c.match, newFinder(&s.Match[i], s.Per, celCost))
		needs = append(needs, c.match[i].need)
	}
	for i := range s.Corroborate {
		c.corroborate = append(c.corroborate, newFinder(&s.Corroborate[i], nil, celCost))
		optional = append(optional, c.corroborate[i].need.Optional())
	}
	need := analyzers.AnyOf(needs...)
	if s.Bug != nil {
		for _, f := range slices.Concat(c.match, c.corroborate) {
			// The trace of a bug is often a panic, which one line proves.
			f.readsExits = f.Log != nil && f.Count <= 1 && f.Minutes == 0 && f.Rate == 0
		}
		// The general checks already say what the input lacks, and most bugs are in components that only some clusters have.
		need = need.OrWhen(c.hasExits).IfPresent()
	}
	role := roles()[s.Role]
	if s.Latent {
		role = analyzers.Risk
	}
	check := analyzers.Analyzer{
		ID: s.ID, Describe: s.describe, Severity: s.Severity, Bug: c.bug, Recognize: c.recognize,
		Ambiguous: c.bug != nil && s.Confidence == finding.Suspected,
		Needs:     append([]analyzers.Need{need}, optional...),
		Reads:     s.reads(), Role: role, Run: c.run, RunOnExcerpts: c.runOnExcerpts,
	}
	if s.decodeWording == nil {
		return check.Described()
	}
	return check
}

func (s *Signature) describe(check *analyzers.Analyzer) {
	s = s.worded()
	check.Title, check.Explanation = prose.OneLine(s.Title.prose(nil)), prose.OneLine(s.Explanation.prose(nil))
	check.Remedy, check.References = s.generalRemedy(), s.References
}

func roles() map[string]analyzers.Role {
	return map[string]analyzers.Role{"": analyzers.Fault, "fault": analyzers.Fault, "symptom": analyzers.Symptom, "risk": analyzers.Risk, "hint": analyzers.Hint}
}

// reads lists the kinds that the signature reads in addition to those that it needs.
func (s *Signature) reads() []graph.Kind {
	var kinds []graph.Kind
	s.eachSource(func(_ string, _ int, source *source) { kinds = append(kinds, source.selectors()[0].reads()...) })
	if s.versionKind() == graph.CSV {
		kinds = append(kinds, graph.CSV, graph.Subscription)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

func (c *compiled) run(pass *analyzers.Pass) {
	applies, known := c.appliesTo(pass.Untraced())
	if !applies {
		return
	}
	hits := findAll(c.match, pass)
	if len(hits) == 0 {
		return
	}
	support := findAll(c.corroborate, pass)
	if len(c.corroborate) > 0 && len(support) == 0 {
		if c.bug == nil && !slices.ContainsFunc(c.corroborate, func(f *finder) bool { return f.need.Met(pass.Graph) }) {
			pass.Lacks(c.corroborate[0].need)
		}
		return
	}
	for _, group := range list.GroupBy(hits, func(h hit) string { return h.values.key(c.Per) }) {
		diagnosis := c.diagnose(pass.Untraced(), group)
		diagnosis.Key, diagnosis.Suspected = "per:"+group[0].values.key(c.Per), !known || c.Confidence == finding.Suspected
		if len(support) > 0 {
			diagnosis.Evidence = append(diagnosis.Evidence, support[0].evidence()...)
		}
		pass.Report(diagnosis)
	}
}

// appliesTo tests the version and platform limits.
// If the input does not show the version or the platform, the signature applies, but that is not known.
func (c *compiled) appliesTo(g *graph.Graph) (applies, known bool) {
	applies, known = true, true
	if c.bug != nil {
		affected := c.bug.On(g).Affected
		applies, known = affected != cluster.No, affected == cluster.Yes
	} else if c.Versions != "" {
		applies, known = inRange(cluster.Version(g), c.Versions)
		applies = applies || !known
	}
	if len(c.Platforms) > 0 {
		platform := cluster.Platform(g)
		listed := slices.ContainsFunc(c.Platforms, func(name string) bool { return strings.EqualFold(name, platform) })
		applies, known = applies && (listed || platform == ""), known && listed
	}
	return applies, known
}

// inRange reports whether a release is certainly in a range, in which a pre-release counts as its release. An empty range holds every release.
func inRange(version, versions string) (within, known bool) {
	if versions == "" {
		return true, true
	}
	parsed, err := semver.Parse(version)
	parsed.Pre = nil
	return err == nil && semver.MustParseRange(versions)(parsed), err == nil
}

func findAll(finders []*finder, pass *analyzers.Pass) []hit {
	var hits []hit
	for _, f := range finders {
		for _, h := range f.selector.find(f, pass) {
			h.severity = f.Severity
			if len(h.subjects) > 0 {
				h.values.fillIn(valuesOf(pass.Graph, h.subjects[0]))
			}
			hits = append(hits, h)
		}
	}
	return hits
}
