package report

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"mgtriage/finding"
	"mgtriage/internal/list"
	"mgtriage/internal/markup"
	"mgtriage/internal/prose"
	"mgtriage/mask/redact"
	"mgtriage/report/html"
	"mgtriage/views/page"
)

// pageLimit is the default size of an HTML report, which any tracker takes as an attachment.
const pageLimit = 1_000_000

// pageLimits are the steps by which an HTML report shrinks before findings are omitted. It can fold, so it starts with more than a ticket has.
func pageLimits(verbose bool) []limits {
	roomy, brief := normalLimits(), normalLimits()
	roomy.maxEvidence, roomy.maxRows, roomy.maxLines, roomy.maxNotes, roomy.maxProse, roomy.maxExcerpt = 6, 200, 100, 20, 4000, 2000
	brief.maxEvidence, brief.maxLines = 2, 6
	medium := normalLimits()
	medium.maxRows, medium.maxLines = 50, 40
	steps := []limits{roomy, medium, normalLimits(), brief}
	if verbose {
		return append(verboseLimits()[:2], steps...)
	}
	return steps
}

// fitPage returns the fullest HTML report that is within the budget. If the views alone exceed it, the report has only the text of a ticket.
func fitPage(doc triage, options Options) ([]byte, error) {
	views := redact.Rewrite(options.Views, func(text string) string { return cutMiddle(text, maxCommandLength) })
	fits := func(page []byte) bool { return options.MaxBytes <= 0 || len(page) <= options.MaxBytes }
	omission, shortened := func(int) markup.Paragraph { return nil }, omissionNote(options.MaxBytes)
	var l limits
	for _, l = range pageLimits(options.Verbose) {
		if page := html.Write(doc.page(doc.entries(), l, views, omission)); fits(page) {
			return page, nil
		}
		omission = shortened
	}
	write := func(keep int) []byte { return html.Write(doc.page(keep, l, views, shortened)) }
	if keep := sort.Search(doc.entries(), func(kept int) bool { return !fits(write(kept + 1)) }); keep > 0 {
		return write(keep), nil
	}
	return fit(doc, options)
}

// page is the layout of an HTML report.
func (doc triage) page(keep int, l limits, views []html.Views, omission func(int) markup.Paragraph) html.Page {
	page := html.Page{MaxRows: l.maxRows}
	kept, omitted := doc.order.share(keep, len(doc.chapters)), 0
	for i, c := range doc.chapters {
		omitted += len(findingsOf(c.entries[kept[i]:]))
		cluster := c.page(kept[i], l)
		cluster.Title = prose.Join(": ", fmt.Sprintf("Cluster %d", i+1), release(c.Identity))
		if i < len(views) {
			cluster.Views = c.selectEvents(views[i])
		}
		page.Clusters = append(page.Clusters, cluster)
	}
	shared := l.problemList(doc.problems)
	if len(doc.chapters) != 1 {
		page.Blocks = slices.Concat(doc.overview(l), []markup.Block{omission(omitted)}, shared)
		return page
	}
	only := &page.Clusters[0]
	only.Title = prose.Join(": ", "Triage report", release(doc.chapters[0].Identity))
	only.Before, only.After = append([]markup.Block{omission(omitted)}, only.Before...), append(shared, only.After...)
	return page
}

func (c chapter) page(keep int, l limits) html.Cluster {
	r := newRenderer(l)
	r.marks = c.Case
	r.shortenPaths(c.Directory)
	header := c.header(r, keep)
	page := html.Cluster{Health: c.health(), Before: append(r.readiness(c.Readiness), asOneSection("Case", r.casework(c.Case))...)}
	for _, e := range c.entries[:keep] {
		room := l.maxLines
		f := r.card(e.Tree, &room)
		room = l.maxLines
		f.Repeats = r.cards(e.repeats, &room)
		f.Similar, f.Omitted = len(e.repeats), len(finding.Flatten(e.trees()))-countCards(f)
		switch {
		case isSetAside(c.Case, e.Finding):
			page.SetAside = append(page.SetAside, f)
		case e.Worst() == finding.Info && !isConfirmed(c.Case, e.Finding):
			page.Context = append(page.Context, f)
		default:
			page.Causes = append(page.Causes, f)
		}
	}
	page.Header, page.PathNote, page.After = append(header, r.remainingCautions(c.Findings)...), r.pathNote(), r.coverage(c.Cluster)
	return page
}

// asOneSection puts sections under one heading, and is empty if they are.
func asOneSection(title string, blocks []markup.Block) []markup.Block {
	if len(blocks) == 0 {
		return nil
	}
	section := []markup.Block{markup.Heading{Level: 2, Text: title}}
	for _, block := range blocks {
		if heading, is := block.(markup.Heading); is {
			block = markup.Heading{Level: heading.Level + 1, Text: heading.Text}
		}
		section = append(section, block)
	}
	return section
}

// card gives a finding the same content as a section of a ticket. Room is the number of symptoms that can still be shown.
func (r renderer) card(tree finding.Tree, room *int) html.Finding {
	tree.Title = cutTitle(tree.Title, r.maxTitle)
	return html.Finding{
		Tree: tree, Role: r.role(tree.Finding), Tags: strings.Split(r.grade(tree.Finding), ", ")[1:],
		Body: r.section(0, "", tree.Finding)[1:], Explains: r.cards(tree.Symptoms, room),
	}
}

// role is what a drawing calls the finding that it starts from.
func (r renderer) role(f finding.Finding) string {
	switch verdict := r.marks.Mark(f.Fingerprint).Verdict; {
	case verdict != "":
		return prose.Capitalize(verdict.Label())
	case f.Confidence == finding.Suspected:
		return "Suspected cause"
	}
	return "Cause"
}

// cards gives room to all of the findings before any of their symptoms.
func (r renderer) cards(trees []finding.Tree, room *int) []html.Finding {
	trees, _ = first(trees, *room)
	*room -= len(trees)
	return list.Map(trees, func(tree finding.Tree) html.Finding { return r.card(tree, room) })
}

func countCards(f html.Finding) int {
	count := 1
	for _, other := range slices.Concat(f.Explains, f.Repeats) {
		count += countCards(other)
	}
	return count
}

// health is the verdict as a mark.
func (c chapter) health() page.Health {
	faults := list.Filter(c.Findings, finding.Finding.IsPresentFault)
	switch {
	case slices.ContainsFunc(faults, func(f finding.Finding) bool { return f.Severity == finding.Critical }):
		return page.Failing
	case len(faults) > 0, c.Case.Cause != "", c.Readiness != nil && c.Readiness.Verdict == finding.NoGo:
		return page.Warning
	case strings.HasPrefix(c.verdict, "No fault"):
		return page.Healthy
	}
	return page.Unknown
}

// selectEvents takes the findings that the options hide out of the timeline, and shortens its rows.
func (c chapter) selectEvents(views html.Views) html.Views {
	const maxEventLength = 320
	chosen := map[string]bool{}
	for _, f := range findingsOf(c.entries) {
		chosen[f.Fingerprint] = true
	}
	views.Events = list.Filter(views.Events, func(e html.Event) bool {
		return len(e.Findings) == 0 || slices.ContainsFunc(e.Findings, func(fingerprint string) bool { return chosen[fingerprint] })
	})
	for i, event := range views.Events {
		views.Events[i].Text = cutMiddle(event.Text, maxEventLength)
	}
	return views
}
