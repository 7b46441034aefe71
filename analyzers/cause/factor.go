package cause

import (
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// factor is something that several findings without a cause can have in common.
type factor struct {
	check analyzers.Analyzer
	// explainsRisks is set if findings that break nothing yet can share the factor too.
	explainsRisks bool
	// key says which instance of the factor a finding has, or is empty.
	key func(*graph.Graph, *report) string
	// describe words the finding about a factor that some findings share. It returns
	// false if the factor does not set them apart from what is healthy.
	describe func(g *graph.Graph, key string, members []*report) (analyzers.Diagnosis, bool)
}

// factors are tried in order, because a shared error says more than a shared place.
func factors() []factor {
	return []factor{
		sharedError(), sharedEgress(), sharedPodNetwork(), sharedZone(), sharedNodeFault(), sharedMachineFault(),
		sharedVolumeBackend(), sharedImage(), sharedNode(),
	}
}

// Checks lists the checks whose findings are about a common factor. They report nothing when they run: linking makes their findings.
func Checks() []analyzers.Analyzer {
	return list.Map(factors(), func(f factor) analyzers.Analyzer {
		f.check.Run = func(*analyzers.Pass) {}
		return f.check
	})
}

// addCommonFactors puts a new cause above each group of findings that have no cause and share a factor.
// Only the factors whose checks were selected and had their data are considered, and those that report no longer count as passed.
func addCommonFactors(g *graph.Graph, reports []*report, passed *[]string) []*report {
	for _, f := range factors() {
		if !slices.Contains(*passed, f.check.ID) {
			continue
		}
		keys := map[*report]string{}
		roots := list.Filter(reports, func(r *report) bool {
			// A known bug already names the cause.
			open := r.cause == nil && !r.isBug()
			if open && r.Severity != finding.Info && !r.Recovered && (r.Check.Role != analyzers.Risk || f.explainsRisks) && len(r.Subjects) > 0 {
				keys[r] = f.key(g, r)
			}
			return keys[r] != ""
		})
		for _, members := range list.GroupBy(roots, func(r *report) string { return keys[r] }) {
			if common := f.explain(g, keys[members[0]], members); common != nil {
				reports = append(reports, common)
				*passed = slices.DeleteFunc(*passed, func(id string) bool { return id == f.check.ID })
			}
		}
	}
	return reports
}

func (f factor) explain(g *graph.Graph, key string, members []*report) *report {
	const maxQuoted = 5
	if len(members) < 2 {
		return nil
	}
	slices.SortFunc(members, compareAsCauses)
	d, holds := f.describe(g, key, members)
	if !holds {
		return nil
	}
	d.Key, d.Severity = key, finding.Warning
	for i, member := range members {
		d.Subjects, d.Since = append(d.Subjects, member.Subjects[0]), graph.Earliest(d.Since, member.Since)
		if i < maxQuoted && len(member.Evidence) > 0 {
			d.Evidence = append(d.Evidence, member.Evidence[0])
		}
	}
	common := newReport(g, analyzers.NewReport(&f.check, d))
	common.Failure = members[0].Failure
	for _, member := range members {
		member.cause, member.via = common, finding.CommonFactor
	}
	return common
}

// firstSubjects names the main objects of some findings in a sentence.
func firstSubjects(members []*report) string {
	const maxNamed = 4
	return prose.List(list.Distinct(list.Map(members, func(r *report) string { return r.Subjects[0].String() })), maxNamed)
}

const maxNodesNamed = 6

func nodesOfAll(members []*report) []string {
	var nodes []string
	for _, member := range members {
		nodes = append(nodes, member.nodes...)
	}
	return list.Distinct(nodes)
}

// beganTogether reports whether no two findings began further apart than a change takes to spread through a cluster.
func beganTogether(members []*report) bool {
	const spread = 6 * time.Hour
	var first time.Time
	for _, member := range members {
		first = graph.Earliest(first, member.Since)
	}
	return !slices.ContainsFunc(members, func(r *report) bool { return r.Since.Sub(first) > spread })
}
