package cluster

import (
	"slices"
	"time"

	"mgtriage/graph"
)

const (
	// maxArchivesRead bounds the work for a timeline. The Insights Operator writes an archive every two hours, so this is about two days.
	maxArchivesRead = 24
	// maxArchivesSearched bounds the search for an onset, which every report may make.
	maxArchivesSearched = 6
)

// PastCondition is a condition as an earlier Insights archive shows it.
type PastCondition struct {
	graph.Condition
	Of graph.Ref

	object  *graph.Object
	archive *graph.Document
}

// Evidence points into the archive.
func (c PastCondition) Evidence() graph.Evidence {
	evidence := c.object.ConditionEvidence(c.Type)
	evidence.File = c.archive.File.Path + "/" + evidence.File
	return evidence
}

// PastConditions returns the conditions of operators, nodes, pools and the ClusterVersion that have since been replaced.
func PastConditions(g *graph.Graph) []PastCondition {
	type change struct {
		of            graph.Ref
		conditionType string
		since         time.Time
	}
	var past []PastCondition
	seen := map[change]bool{}
	archives := g.Documents(graph.EarlierArchive)
	for _, archive := range archives[max(0, len(archives)-maxArchivesRead):] {
		for _, object := range objectsIn(archive) {
			for _, condition := range object.Conditions() {
				key, present := change{object.Ref, condition.Type, condition.Since().UTC()}, g.Get(object.Ref)
				if !seen[key] && (present == nil || !present.Condition(condition.Type).Since().Equal(key.since)) {
					past = append(past, PastCondition{condition, object.Ref, object, archive})
				}
				seen[key] = true
			}
		}
	}
	return past
}

func objectsIn(archive *graph.Document) []*graph.Object {
	earlier := archive.Earlier()
	if earlier == nil {
		return nil
	}
	return slices.Concat(earlier.List(graph.ClusterVersion), earlier.List(graph.ClusterOperator), earlier.List(graph.Node), earlier.List(graph.MachineConfigPool))
}

// EarlierOnset returns the oldest of the earlier periods in which an object had a condition with its present status and reason.
// The search ends at the first archive that shows anything else, and it leaves out the installation.
func EarlierOnset(g *graph.Graph, object *graph.Object, condition graph.Condition) (onset PastCondition, found bool) {
	// The names of the archives end with their times, so they compare as the times do.
	began := "insights-" + condition.Since().UTC().Format("2006-01-02-150405")
	archives := slices.DeleteFunc(slices.Clone(g.Documents(graph.EarlierArchive)), func(archive *graph.Document) bool { return archive.Name >= began })
	for _, archive := range slices.Backward(archives[max(0, len(archives)-maxArchivesSearched):]) {
		if archive.Earlier() == nil || archive.Earlier().Get(object.Ref) == nil {
			break
		}
		then := archive.Earlier().Get(object.Ref)
		past := then.Condition(condition.Type)
		if past.Status != condition.Status || past.Reason != condition.Reason || !past.Since().After(InstalledAt(g)) || !past.Since().Before(condition.Since()) {
			break
		}
		onset, found = PastCondition{past, object.Ref, then, archive}, true
	}
	return onset, found
}
