package report

import "mgtriage/finding"

// chooser returns a function that reports whether the options allow a finding to be shown. Unless selected is nil, it must list the finding.
func (o Options) chooser(selected []string) func(finding.Finding) bool {
	marked := make(map[string]bool, len(selected))
	for _, fingerprint := range selected {
		marked[fingerprint] = true
	}
	return func(f finding.Finding) bool {
		return f.Severity.Rank() >= o.MinSeverity.Rank() && (selected == nil || marked[f.Fingerprint])
	}
}

// selectTrees keeps the chosen findings. Those that explain them stay too, unless the user marked findings one by one.
func selectTrees(cluster finding.Cluster, options Options) []finding.Tree {
	selected := selection(cluster)
	return prune(finding.Trees(cluster.Findings), options.chooser(selected), selected == nil)
}

// selection lists the findings that the case limits a report to, or is nil. A confirmed cause is never left out.
func selection(cluster finding.Cluster) []string {
	selected := cluster.Case.Selected()
	for _, mark := range cluster.Case.Marks {
		if selected != nil && mark.Verdict == finding.Confirmed {
			selected = append(selected, mark.Fingerprint)
		}
	}
	return selected
}

// prune drops the findings that are not chosen. Their symptoms move up to the next cause.
func prune(trees []finding.Tree, chosen func(finding.Finding) bool, keepCauses bool) []finding.Tree {
	var kept []finding.Tree
	for _, tree := range trees {
		tree.Symptoms = prune(tree.Symptoms, chosen, keepCauses)
		if chosen(tree.Finding) || keepCauses && len(tree.Symptoms) > 0 {
			kept = append(kept, tree)
			continue
		}
		for _, symptom := range tree.Symptoms {
			symptom.CausedBy = tree.CausedBy
			kept = append(kept, symptom)
		}
	}
	return kept
}

// selectForJSON keeps exactly the chosen findings, and leaves no list null.
func selectForJSON(result finding.Result, options Options) finding.Result {
	result.Problems, result.Clusters = orEmpty(result.Problems), orEmpty(result.Clusters)
	for i := range result.Clusters {
		cluster := &result.Clusters[i]
		chosen := finding.Flatten(prune(finding.Trees(cluster.Findings), options.chooser(selection(*cluster)), false))
		cluster.Hidden += len(cluster.Findings) - len(chosen)
		for j := range chosen {
			fillLists(&chosen[j])
		}
		cluster.Findings, cluster.NotChecked, cluster.Passed = orEmpty(chosen), orEmpty(cluster.NotChecked), orEmpty(cluster.Passed)
		if cluster.Readiness != nil {
			cluster.Readiness.Gates = orEmpty(cluster.Readiness.Gates)
		}
	}
	return result
}

func fillLists(f *finding.Finding) {
	f.References, f.Subjects, f.Evidence = orEmpty(f.References), orEmpty(f.Subjects), orEmpty(f.Evidence)
	if f.Table != nil && len(f.Table.Rows) == 0 {
		f.Table = nil
	}
}

func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
