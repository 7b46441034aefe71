package report

import (
	"cmp"
	"slices"

	"mgtriage/finding"
	"mgtriage/internal/list"
)

// An entry is the unit that a budget keeps or drops: a tree, and those that repeat it for other objects.
type entry struct {
	finding.Tree
	repeats []finding.Tree
}

const (
	// maxSectionsPerCheck is how many findings of one check get a section each before the rest are only listed.
	maxSectionsPerCheck = 3
	// A check with more than manyRepeats findings gets only one section, which leaves room for other checks.
	manyRepeats = 20
)

// foldRepeats turns trees into entries, keeping their order.
func foldRepeats(trees []finding.Tree) []entry {
	type repeatKey struct {
		id    string
		worst finding.Severity
	}
	counts := map[repeatKey]int{}
	for _, tree := range trees {
		counts[repeatKey{tree.ID, tree.Worst()}]++
	}
	var entries []entry
	alike := map[repeatKey][]int{}
	for _, tree := range trees {
		key := repeatKey{tree.ID, tree.Worst()}
		if sections := alike[key]; len(sections) == maxSectionsPerCheck || len(sections) == 1 && counts[key] > manyRepeats {
			last := &entries[sections[len(sections)-1]]
			last.repeats = append(last.repeats, tree)
			continue
		}
		alike[key] = append(alike[key], len(entries))
		entries = append(entries, entry{Tree: tree})
	}
	return entries
}

func (e entry) trees() []finding.Tree { return slices.Concat([]finding.Tree{e.Tree}, e.repeats) }

func (e entry) hasPresentFault() bool {
	return slices.ContainsFunc(e.Flatten(), finding.Finding.IsPresentFault)
}

func treesOf(entries []entry) []finding.Tree {
	var trees []finding.Tree
	for _, e := range entries {
		trees = append(trees, e.trees()...)
	}
	return trees
}

func findingsOf(entries []entry) []finding.Finding { return finding.Flatten(treesOf(entries)) }

// priorityOrder ranks the entries of several lists. For each entry, the most important first, it holds the index of its list.
type priorityOrder []int

func prioritize(lists [][]entry) priorityOrder {
	type ranked struct{ list, position, urgency int }
	var all []ranked
	for i, entries := range lists {
		// Each list keeps its own order, so an entry is as urgent as the worst one after it.
		urgency := 0
		for position, e := range slices.Backward(entries) {
			urgency = max(urgency, e.Worst().Rank())
			all = append(all, ranked{i, position, urgency})
		}
	}
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(b.urgency-a.urgency, a.position-b.position, a.list-b.list) })
	return list.Map(all, func(r ranked) int { return r.list })
}

// share says how many entries each list has among the most important ones that are kept.
func (order priorityOrder) share(keep, lists int) []int {
	kept := make([]int, lists)
	for _, i := range order[:keep] {
		kept[i]++
	}
	return kept
}
