package timeline

import (
	"cmp"
	"slices"
	"time"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const (
	maxRows = 30
	// maxFindingRows leaves some rows for what happened around the findings.
	maxFindingRows = 22
	// maxMinorRows keeps the warnings that every cluster has from filling the free rows.
	maxMinorRows = 4
	// leadUp is how long before the onset things are shown, unless the last change lies further back.
	leadUp = 15 * time.Minute
)

// The weights, by which the rows are chosen.
const (
	minor    = 10
	ordinary = 30
	notable  = 50
	symptom  = 80
	cause    = 100
	pinned   = 200
	// quoteDiscount puts a finding's log line after the finding, and that of a cause before any symptom.
	quoteDiscount = 15
	// nearOnset is added for what began within minutes of the onset, and nearFault for what happened to the objects of a fault.
	nearOnset, nearFault = 15, 22
)

// condense sets the rows and the onset from the entries.
func (t *Timeline) condense(options Options) {
	t.Onset = onsetOf(t.Entries)
	releases, rest := foldReleases(t.graph, slices.Clone(t.Entries), options.Window)
	// A user who asks about one object wants its warnings too.
	if t.unusual = rest; options.Object == (graph.Ref{}) {
		t.unusual = t.dropRolloutNoise(rest, releases)
	}
	entries := append(releases, list.Filter(t.unusual, notCoveredBy(t.graph, t.Entries))...)
	slices.SortStableFunc(entries, byTime)
	from := t.markLastChange(entries)
	markRecoveries(entries, t.Entries)
	rows := fold(t.graph, entries, t.Onset)
	if options.OnlyProblems {
		rows = list.Filter(rows, isProblem)
	}
	// A user who narrows the timeline wants more of the details.
	if options.Window != (graph.Window{}) || options.Object != (graph.Ref{}) || options.Node != "" || options.Namespace != "" {
		t.choose(t.weigh(rows, time.Time{}), maxRows)
	} else {
		t.choose(t.weigh(rows, from), maxMinorRows)
	}
}

// onsetOf returns the first sign of the most important fault, unless that was before the window.
func onsetOf(entries []Entry) time.Time {
	faults := list.Filter(entries, func(e Entry) bool { return e.Category == Finding && e.Problem })
	if len(faults) == 0 {
		return time.Time{}
	}
	if first := slices.MinFunc(faults, func(a, b Entry) int { return a.rank - b.rank }); first.Began.IsZero() {
		return first.Time
	}
	return time.Time{}
}

// notCoveredBy returns a test for the entries that deserve a row, and that no finding among the given entries already covers.
func notCoveredBy(g *graph.Graph, entries []Entry) func(Entry) bool {
	about := map[graph.Ref][]Entry{}
	for _, f := range entries {
		if f.Category == Finding && f.Problem {
			for _, ref := range f.related {
				about[ref] = append(about[ref], f)
			}
		} else if f.Category == Evidence {
			about[f.Subject] = append(about[f.Subject], f)
		}
	}
	return func(e Entry) bool {
		if e.weight == 0 || e.rank > 0 || !e.Problem || e.weight == pinned {
			return e.weight > 0
		}
		covers := func(f Entry) bool {
			if f.Category == Evidence {
				return e.Text == f.Text
			}
			return e.Category == Condition && e.lasting && !e.start().Before(f.start().Add(-sameTransition))
		}
		return !slices.ContainsFunc(about[e.Subject], covers) && !slices.ContainsFunc(about[cluster.StableOwner(g, e.Subject)], covers)
	}
}

// markRecoveries marks the conditions that became good on an object that had a problem before.
func markRecoveries(entries, all []Entry) {
	firstProblem := map[graph.Ref]time.Time{}
	for _, e := range all {
		if e.Problem && (e.Category == Flap || e.Category == Condition || e.Category == Finding) {
			firstProblem[e.Subject] = graph.Earliest(firstProblem[e.Subject], e.start())
		}
	}
	for i, e := range entries {
		since, had := firstProblem[e.Subject]
		if had && e.Category == Condition && !e.Problem && e.reason != "Updating=True" && since.Before(e.Time) {
			entries[i].Mark, entries[i].weight = Recovery, notable
		}
	}
}

// weigh marks the onset, favors the rows that are near the incident, and takes the weight from those that ended before the time from.
func (t *Timeline) weigh(rows []Entry, from time.Time) []Entry {
	affected := map[graph.Ref]bool{}
	for _, e := range t.Entries {
		if e.Category == Finding && e.Problem {
			for _, ref := range e.related {
				affected[cluster.StableOwner(t.graph, ref)] = true
			}
		}
	}
	onset := slices.IndexFunc(rows, func(r Entry) bool { return r.Category == Finding && r.Problem && r.Time.Equal(t.Onset) })
	for i := range rows {
		switch r := &rows[i]; {
		case i == onset:
			r.Mark, r.weight = Onset, pinned
		case r.rank > 0 || r.weight == pinned:
		case r.end().Before(from) && (!r.lasting || r.weight < notable):
			r.weight = 0
		case affected[cluster.StableOwner(t.graph, r.Subject)]:
			r.weight += nearFault
		case r.Time.Sub(t.Onset).Abs() <= atOnce:
			r.weight += nearOnset
		case !from.IsZero() && r.weight == minor:
			r.weight = 0
		}
	}
	return rows
}

// choose keeps the rows with the most weight. Of equal rows, it prefers the nearest to the onset or, without one, the newest.
func (t *Timeline) choose(rows []Entry, minorRows int) {
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	distance := func(r Entry) time.Duration { return r.Time.Sub(cmp.Or(t.Onset, t.graph.End)).Abs() }
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(rows[b].weight-rows[a].weight, rows[a].rank-rows[b].rank, cmp.Compare(distance(rows[a]), distance(rows[b])))
	})
	for place, i := range order {
		if rows[i].weight < ordinary {
			minorRows--
		}
		if place >= maxRows && rows[i].weight < pinned || minorRows < 0 {
			rows[i].weight = 0
		}
	}
	t.Rows = list.Filter(rows, func(r Entry) bool { return r.weight > 0 })
}
