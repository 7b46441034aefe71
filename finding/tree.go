package finding

import "slices"

// Tree is a finding with the symptoms that it explains.
type Tree struct {
	Finding
	Symptoms []Tree
}

// Trees arranges findings under their causes, keeping their order.
// A finding whose cause is not among them stands alone.
func Trees(findings []Finding) []Tree {
	present := make(map[string]bool, len(findings))
	for _, f := range findings {
		present[f.Fingerprint] = true
	}
	// A finding is large, so these lists hold pointers.
	symptoms := map[string][]*Finding{}
	var causes []*Finding
	for i := range findings {
		if f := &findings[i]; f.CausedBy != "" && present[f.CausedBy] {
			symptoms[f.CausedBy] = append(symptoms[f.CausedBy], f)
		} else {
			causes = append(causes, f)
		}
	}
	var build func([]*Finding) []Tree
	build = func(findings []*Finding) []Tree {
		trees := slices.Grow([]Tree(nil), len(findings))
		for _, f := range findings {
			explained := symptoms[f.Fingerprint]
			delete(symptoms, f.Fingerprint)
			trees = append(trees, Tree{Finding: *f, Symptoms: build(explained)})
		}
		return trees
	}
	return build(causes)
}

// Flatten lists the tree's finding and then everything that it explains, depth first.
func (t Tree) Flatten() []Finding { return Flatten([]Tree{t}) }

// Flatten lists the findings of several trees.
func Flatten(trees []Tree) []Finding {
	return appendFindings(slices.Grow([]Finding(nil), len(trees)), trees)
}

func appendFindings(findings []Finding, trees []Tree) []Finding {
	for i := range trees {
		findings = appendFindings(append(findings, trees[i].Finding), trees[i].Symptoms)
	}
	return findings
}

// Worst is the highest severity in the tree.
func (t Tree) Worst() Severity {
	worst := t.Severity
	for _, symptom := range t.Symptoms {
		if severity := symptom.Worst(); severity.Rank() > worst.Rank() {
			worst = severity
		}
	}
	return worst
}
