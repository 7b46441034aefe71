package signature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster/installlog"
	"mgtriage/graph"
)

// installLogSelector is the last run of the installer. The user has already dealt with the failures of earlier runs.
type installLogSelector struct {
	Level stringList `yaml:"level"`
}

func (p *installLogSelector) levels() stringList {
	if len(p.Level) == 0 {
		return stringList{"error", "fatal"}
	}
	return p.Level
}

func (p *installLogSelector) need(*finder) analyzers.Need {
	return analyzers.Document(graph.InstallLog).IfPresent()
}

func (p *installLogSelector) reads() []graph.Kind { return []graph.Kind{graph.ClusterVersion} }

func (p *installLogSelector) names() []selectedNames { return nil }

func (p *installLogSelector) find(f *finder, pass *analyzers.Pass) []hit {
	var hits []hit
	for _, log := range pass.Documents(graph.InstallLog) {
		var found hit
		for _, line := range installlog.LastRun(pass.Graph, log) {
			if !slices.Contains(p.levels(), line.Level) {
				continue
			}
			if _, captures, ok := f.text.match(line.Message); ok {
				evidence := line.Evidence(log)
				found = hit{
					values: captures, count: found.count + 1, first: graph.Earliest(found.first, line.Time), last: line.Time,
					evidence: one(func() graph.Evidence { return evidence }),
				}
			}
		}
		if found.count < max(1, f.Count) {
			continue
		}
		if proof, completed := installlog.CompletedAfter(pass.Graph, found.last); completed {
			evidence := append(found.evidence(), proof)
			found.recovered, found.evidence = true, func() []graph.Evidence { return evidence }
		}
		hits = append(hits, found)
	}
	return hits
}

func (p *installLogSelector) check(s *source) []mistake {
	return require(len(s.Literals) > 0, "literals are required", "installLog")
}

func (p *installLogSelector) addExample(s *source, e example, gather *exampleGather) {
	line := fmt.Sprintf("time=%q level=%s msg=%q\n", e.ended().Format("2006-01-02T15:04:05Z"), cmp.Or(e.Status, p.levels()[0]), strings.TrimSpace(e.Text))
	gather.files[".openshift_install.log"] += strings.Repeat(line, cmp.Or(e.Count, max(1, s.Count)))
}
