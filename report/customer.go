package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/finding"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/logfold"
	"mgtriage/internal/markup"
	"mgtriage/internal/prose"
)

const (
	// customerBytes is the length that a message about one cause stays under.
	customerBytes = 4000
	maxQuotations = 3
)

// customerWriter writes the customer's version.
type customerWriter struct {
	limits
	blocks []markup.Block
	// quotations counts those that may still be made.
	quotations int
}

func (w *customerWriter) add(blocks ...markup.Block) { w.blocks = append(w.blocks, blocks...) }

func (w *customerWriter) section(heading string, blocks ...markup.Block) {
	w.add(markup.Heading{Level: 2, Text: heading})
	w.add(blocks...)
}

func (v readerVersion) forCustomer(l limits) []markup.Block {
	v.Case = publicPart(v.Case)
	w := &customerWriter{limits: l, quotations: min(maxQuotations, l.maxEvidence)}
	w.add(markup.Heading{Level: 1, Text: "Results of our analysis"}, paragraph(v.introduction()))
	if v.Case.Cause != "" {
		w.section("Cause", paragraph(asSentence(v.Case.Cause)))
	}
	pinned := list.Map(v.Case.Pins, finding.Pin.Evidence)
	causes, left := first(v.causes, maxNamed)
	for i, tree := range causes {
		if len(causes) > 1 {
			w.add(markup.Heading{Level: 1, Text: fmt.Sprintf("Problem %d of %d", i+1, len(causes))})
		}
		w.explain(tree, isConfirmed(v.Case, tree.Finding), v.Case.Cause != "", pinned)
		w.advise(tree, isConfirmed(v.Case, tree.Finding))
		pinned = nil
	}
	if len(causes) == 0 {
		w.withoutFinding(v, pinned)
	}
	if cautions := v.standingCautions(); len(cautions) > 0 {
		w.section("What not to do", markup.List(list.Map(cautions, func(caution string) markup.Item { return sentence(toCustomer(caution)) })))
	}
	w.verification(causes)
	w.updateAdvice(v.Readiness)
	w.otherProblems(append(slices.Clone(v.causes[len(v.causes)-left:]), v.urgentOthers()...))
	for i, note := range v.Case.Notes {
		if i == 0 {
			w.section("Further information")
		}
		for text := range strings.SplitSeq(note.Text, "\n\n") {
			w.add(paragraph(text))
		}
	}
	w.request(v, causes)
	if !v.Complete {
		w.add(paragraph("The data that reached us is incomplete, so the cluster may have problems that we could not see. " +
			"If the upload or the collection was interrupted, please repeat it."))
	}
	return w.blocks
}

// publicPart copies what a customer may read of a case, so that nothing else can reach their version.
func publicPart(c finding.Case) finding.Case {
	return finding.Case{
		Cause: c.Cause, Pins: c.Pins, Notes: list.Filter(c.Notes, func(note finding.Note) bool { return note.Public }),
		Marks: list.Map(c.Marks, func(mark finding.Mark) finding.Mark {
			return finding.Mark{Fingerprint: mark.Fingerprint, Verdict: mark.Verdict}
		}),
	}
}

func (v readerVersion) introduction() string {
	text := "We have analyzed the " + strings.Replace(inputName(v.Identity), "input", "data", 1) + " that you sent"
	if version := cut(v.Version, maxFactLength); version != "" {
		text += " from your " + prose.Join(" ", cut(cmp.Or(v.ManagedService, v.Distribution), maxFactLength), version) + " cluster"
	}
	if !v.alone && v.ID != "" {
		text += " with the ID " + cut(v.ID, maxFactLength)
	}
	if collected := v.Collected(); !collected.IsZero() && !v.TimeInferred {
		text += ". It was collected at " + prose.Time(collected)
	}
	return text + "."
}

// urgentOthers are the critical faults that a customer must hear of although they are not the cause. An engineer who has named the cause has the last word.
func (v readerVersion) urgentOthers() []finding.Tree {
	if v.Case.Cause != "" || len(v.causes) > 0 && isConfirmed(v.Case, v.causes[0].Finding) {
		return nil
	}
	return list.Filter(v.others, func(tree finding.Tree) bool { return tree.Severity == finding.Critical })
}

// explain writes the cause, how sure it is, its evidence and its impact.
func (w *customerWriter) explain(tree finding.Tree, confirmed, hasHeading bool, pinned []finding.Evidence) {
	summary := toCustomer(prose.OneLine(strings.Replace(tree.Summary, tree.Reach, "", 1)))
	heading, certainty := "Cause", "The data shows this directly."
	switch {
	case confirmed:
		certainty = "We have confirmed that this is the cause."
	case tree.Unexplained:
		heading, certainty = "What we found", "We do not know its cause yet."
	case tree.Confidence == finding.Suspected:
		certainty = "This is our best explanation so far, but the data does not prove it."
	}
	if !hasHeading {
		w.section(heading)
	}
	// The summary of a problem that has ended already gives its times.
	if !tree.Recovered || tree.Since.IsZero() || !strings.Contains(summary, prose.Time(tree.Since)) {
		certainty += " " + customerPeriod(tree)
	}
	w.add(paragraph(asSentence(toCustomer(tree.Title))+" "+certainty), paragraph(wholeSentences(summary, w.maxProse)))
	before := w.quotations
	w.quote(slices.Concat(pinned, tree.Evidence))
	if w.quotations == before && len(tree.Symptoms) > 0 {
		w.quote(tree.Symptoms[0].Evidence)
	}
	if links := newRenderer(limits{maxCommands: 2, maxTitle: w.maxTitle}).links(tree.References); links != nil {
		w.add(append(markup.Paragraph{markup.Text("For more information, see")}, append(links, markup.Text("."))...))
	}
	w.section("Impact", paragraph(impact(tree, w.limits)))
}

func customerPeriod(tree finding.Tree) string {
	switch start := onset(tree); {
	case start.Since.IsZero() && !tree.Recovered:
		return "We cannot tell from the data when the problem began."
	case start.Fingerprint != tree.Fingerprint:
		return "The first effect of the problem appeared at " + prose.Time(start.Since) + "."
	}
	return strings.Replace(Period(tree.Finding), "It ", "The problem ", 1)
}

// impact says what users notice, and what else is affected.
func impact(tree finding.Tree, l limits) string {
	findings := tree.Flatten()
	sentences, _ := first(list.Filter(list.Distinct(list.Map(findings, func(f finding.Finding) string { return f.Outage })), isSet), maxNamed)
	reach := tree.Reach
	at := slices.IndexFunc(tree.Symptoms, func(symptom finding.Tree) bool {
		return symptom.Severity != finding.Info && len(symptom.Title) <= l.maxTitle
	})
	if at >= 0 && len(sentences) == 0 {
		// With so few symptoms, the title of the first already names what is affected.
		if sentences = []string{asSentence(tree.Symptoms[at].Title)}; len(findings) <= maxNamed {
			reach = ""
		}
	}
	subjects := prose.List(list.Map(tree.Subjects, finding.Subject.String), min(maxNamed, l.maxEvidence))
	switch {
	case tree.Recovered:
		return cmp.Or(asSentenceIf("The problem affected ", subjects), "The problem has ended.")
	case len(sentences) == 0:
		sentences = []string{cmp.Or(asSentenceIf("The problem affects ", subjects), "The data does not show how far the problem reaches.")}
	}
	return prose.Join(" ", append(sentences, reach)...)
}

func isSet(text string) bool { return text != "" }

func asSentenceIf(start, end string) string {
	if end == "" {
		return ""
	}
	return asSentence(start + end)
}

// saysNothing matches an excerpt that only locates an object or a field.
var saysNothing = lazy.Regexp(`^(?:- )?(?:"?name"?: .*|[\w./"-]+: ?[{\[|>-]*|)$`)

// quote shows the messages that a customer can recognize, each once, and without their paths.
func (w *customerWriter) quote(evidence []finding.Evidence) {
	var items markup.List
	seen := map[string]bool{}
	for _, e := range evidence {
		// A second line with the same caption supports the first only for someone who knows the object.
		message := logfold.Key(e.Excerpt)
		if w.quotations == 0 || seen[message] || e.Note != "" && seen[e.Note] || saysNothing().MatchString(e.Excerpt) {
			continue
		}
		seen[message], seen[e.Note] = true, true
		caption := strings.TrimSuffix(cut(toCustomer(cmp.Or(e.Note, "From your data")), w.maxTitle), ".")
		items, w.quotations = append(items, markup.Item{Line: paragraph(caption + ":"), Quote: cutMiddle(e.Excerpt, w.maxExcerpt)}), w.quotations-1
	}
	w.add(items)
}

// withoutFinding is for a cluster without a fault, and for a cause that only the engineer has found.
func (w *customerWriter) withoutFinding(v readerVersion, pinned []finding.Evidence) {
	switch {
	case v.Case.Cause != "":
		w.quote(pinned)
		explained := list.Filter(v.others, func(tree finding.Tree) bool { return v.Case.Mark(tree.Fingerprint).Verdict == finding.SymptomOf })
		if len(explained) > 0 {
			w.section("Impact", paragraph(asSentence(explained[0].Title)+" "+impact(explained[0], w.limits)+" "+customerPeriod(explained[0])))
		}
		return
	case slices.ContainsFunc(v.Findings, finding.Finding.IsPresentFault):
		w.section("Result", paragraph("We have not yet found the cause of the problem that you reported."))
	case len(doubtsAbout(v.Cluster, v.problems)) > 0:
		w.section("Result", paragraph("We found no fault, but our analysis could cover only part of the cluster, so we cannot rule one out."))
	default:
		w.section("Result", paragraph("We found no fault in the cluster at the time of the collection, and recommend no change."))
	}
	w.quote(pinned)
}
