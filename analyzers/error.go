package analyzers

import (
	"slices"
	"strings"

	"mgtriage/cluster/failure"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
	"mgtriage/mask/redact"
)

// maxExcerptsRead bounds the search for an error in the evidence of a diagnosis that names none.
const maxExcerptsRead = 3

// ReadError is failure.Read for an error whose parts will be quoted. It masks the message first,
// because a credential that is cut off from its name or from its URL cannot be recognized later.
func ReadError(g *graph.Graph, message string, subjects ...graph.Ref) failure.Failure {
	return failure.Read(g, redact.Line(message), subjects...)
}

// QuoteError is prose.Quoting for an error of any length. Of a long one it quotes the end, which holds the cause.
func QuoteError(introduction, message string) string {
	const maxLength = 280
	if message = prose.OneLine(redact.Line(message)); len(message) > maxLength {
		_, end, _ := strings.Cut(message[len(message)-maxLength:], " ")
		message = "… " + end
	}
	return prose.Quoting(introduction, message)
}

// maskQuotations masks what the title and the summary repeat of the credentials in the report's messages.
func (r *Report) maskQuotations() {
	for _, message := range list.Distinct(r.quotedErrors()) {
		r.Title, r.Summary = redact.Quotation(r.Title, message), redact.Quotation(r.Summary, message)
	}
}

// readError classifies the error that a report rests on. If the check named that error
// and its class is known, the class chooses the title and the remedy.
func (r *Report) readError(g *graph.Graph) {
	if r.Error == "" {
		// Linking still needs to know what the quoted messages are about.
		for _, evidence := range r.Evidence[:min(len(r.Evidence), maxExcerptsRead)] {
			if read := ReadError(g, evidence.Excerpt, r.Subjects...); read.Class != nil {
				r.Failure = read
				return
			}
		}
		return
	}
	if r.Failure = ReadError(g, r.Error, r.Subjects...); r.Failure.Class != nil {
		r.Title += " because " + r.Failure.Advice().Cause
		r.Advise(r.Failure)
	}
}

// Advise adds a classified error to the summary, and replaces the remedy with the one for the error's class.
func (d *Diagnosis) Advise(f failure.Failure) {
	advice := f.Advice()
	if !strings.Contains(strings.ReplaceAll(d.Summary, `\"`, `"`), strings.TrimRight(f.Ending, `."`)) {
		d.Summary += ` The error ends with "` + f.Ending + `".`
	}
	d.Summary += " " + advice.Detail
	d.Remedy, d.Commands = advice.Remedy, list.Distinct(slices.Concat(advice.Commands, list.Filter(d.Commands, IsReadOnly)))
	d.Actions = slices.Concat(ActionsOf(advice.Action), d.Actions)
}

// NamesCause reports whether the report says why something fails, and not only that it does.
func (r *Report) NamesCause() bool {
	return r.Check.Role.IsSpecific() || r.Error != "" && r.Failure.Class != nil
}

// FollowSuspect words a report that nothing explains by the error that its check only suspects. It reports whether there is one.
func (r *Report) FollowSuspect(g *graph.Graph) bool {
	f := ReadError(g, r.Suspect.Excerpt, r.Subjects...)
	if f.Class == nil || r.NamesCause() {
		return false
	}
	r.Title += ", probably because " + f.Advice().Cause
	r.Summary += " The condition gives no known cause, but the component keeps reporting an error elsewhere."
	r.Suspected, r.Evidence = true, append(r.Evidence, r.Suspect)
	r.Advise(f)
	return true
}

// quotedErrors returns the messages that a diagnosis rests on.
func (d *Diagnosis) quotedErrors() []string {
	messages := []string{d.Error, d.Suspect.Excerpt}
	for _, evidence := range d.Evidence[:min(len(d.Evidence), maxExcerptsRead)] {
		messages = append(messages, evidence.Excerpt)
	}
	return messages
}
