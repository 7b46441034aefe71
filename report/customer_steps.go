package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mgtriage/finding"
	"mgtriage/internal/lazy"
	"mgtriage/internal/list"
	"mgtriage/internal/markup"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
)

var placeholder = lazy.Regexp(`<[\w-]+>|\b(?:NODE|NAME|NAMESPACE|POD|HOST|CLUSTER|FILE|IMAGE)\b`)

// advise numbers the steps of a remedy. A step is never shortened, because its conditions make it safe.
func (w *customerWriter) advise(tree finding.Tree, confirmed bool) {
	w.section("What to do")
	steps := tree.Remedy.Steps
	if tree.Recovered {
		w.add(paragraph("No repair is needed now, because the problem has ended."))
	} else if len(steps) == 0 && tree.Remedy.Advice != "" {
		w.add(paragraph(toCustomer(tree.Remedy.Advice)), script(tree.Remedy.Commands))
	}
	if len(steps) > 0 && tree.Confidence == finding.Suspected && !tree.Unexplained && !confirmed {
		w.add(paragraph("The cause is not proven, so check that it fits what you see before you change anything."))
	}
	if len(steps) > 0 && len(tree.Remedy.Cautions) > 0 {
		w.add(paragraph(`Before you start, read "What not to do" below.`))
	}
	for len(steps) > 1 && steps[0].Explains {
		w.add(paragraph(toCustomer(steps[0].Text)))
		steps = steps[1:]
	}
	goal, said := cmp.Or(goals(tree), "The problem that is described above no longer occurs."), 0
	for i, step := range steps {
		if step.Result == "" {
			if step.Result = goal; said > 0 {
				step.Result = fmt.Sprintf("The same as for step %d.", said)
			}
			said = cmp.Or(said, i+1)
		}
		commands := list.Filter(step.Commands, func(command string) bool { return !strings.HasPrefix(command, "mgtriage ") })
		if names := list.Distinct(placeholder().FindAllString(strings.Join(commands, " "), -1)); len(names) > 0 {
			step.Text += " In the command, replace " + prose.List(names, len(names)) + prose.Choose(len(names), " with your own value.", " with your own values.")
		}
		w.add(markup.Paragraph{markup.Label(fmt.Sprintf("Step %d", i+1)), markup.Text(toCustomer(step.Text))}, script(commands),
			markup.List{labelled("Risk", markup.Text(step.Risk)), labelled("Expected result", markup.Text(step.Result))})
	}
}

func (w *customerWriter) verification(causes []finding.Tree) {
	causes = list.Filter(causes, func(tree finding.Tree) bool { return !tree.Recovered })
	if len(causes) == 0 {
		return
	}
	var commands, expected []string
	for _, tree := range causes {
		// A log still shows the error after the repair.
		if goalOf(tree.Finding) == "" && (goals(tree) == "" || !strings.Contains(tree.Confirm, " logs ")) {
			commands = append(commands, tree.Confirm)
		}
		for _, f := range withGoals(tree) {
			commands, expected = append(commands, verifyCommand(f)), append(expected, goalOf(f))
		}
	}
	commands = list.Filter(list.Distinct(commands), func(command string) bool { return command != "" && !strings.HasPrefix(command, "mgtriage ") })
	if len(commands) == 0 {
		w.section("How to verify", paragraph("Repeat what failed, and check that the problem described above no longer occurs."))
		return
	}
	w.section("How to verify", paragraph("When the cause has been removed, run:"), script(commands))
	if len(expected) == 0 {
		w.add(paragraph("Check that the output no longer shows the problem, and repeat what failed."))
	} else {
		w.add(paragraph("Check for these results:"), markup.List(list.Map(list.Distinct(expected), sentence)))
	}
}

func (w *customerWriter) otherProblems(trees []finding.Tree) {
	if len(trees) == 0 {
		return
	}
	trees, left := first(trees, min(maxNamed, w.maxEvidence))
	items := list.Map(trees, func(tree finding.Tree) markup.Item { return sentence(asSentence(cutTitle(tree.Title, 2*w.maxTitle))) })
	w.section("Other problems", paragraph("The data also shows the following. Tell us if it remains after the steps above."), andMore(items, left, "problem"))
}

// request says what to send back. It never asks for the same must-gather again.
func (w *customerWriter) request(v readerVersion, causes []finding.Tree) {
	const heading = "What to send back"
	switch present := slices.IndexFunc(causes, func(tree finding.Tree) bool { return !tree.Recovered }); {
	case present >= 0:
		w.section(heading, paragraph("Tell us which steps you took, and send the output of the commands above or any error that you get."))
		if tree := causes[present]; len(tree.Subjects) > 0 && tree.Subjects[0].Namespace != "" && strings.HasPrefix(tree.Confirm, "oc ") && v.Version != "" {
			w.add(paragraph("If the problem remains, also send the directory that this command creates:"),
				script([]string{shell.Command("oc adm inspect %s", "ns/"+tree.Subjects[0].Namespace)}))
		}
	case len(causes) > 0:
		w.section(heading, paragraph("Tell us what was changed in the cluster or its infrastructure shortly before the problem began. "+
			"If it happens again, note the time and collect new data while it lasts."))
	case v.Case.Cause != "":
		w.section(heading, paragraph("Tell us whether the problem is resolved once this cause has been removed."))
	default:
		w.section(heading, paragraph("If you still see a problem, tell us what fails, the exact error message, and when it happened, with the time zone."))
		if commands, _ := first(combinedCommands(v.NotChecked), 1); len(commands) > 0 && isPartial(v.Cluster) {
			w.add(paragraph("Also send us the result of this command:"), script(commands))
		}
	}
}

// updateAdvice gives the answer of --upgrade-to, with the gates that did not pass.
func (w *customerWriter) updateAdvice(readiness *finding.Readiness) {
	if readiness == nil {
		return
	}
	answer := map[finding.Verdict]string{
		finding.Go:      "We found nothing that stands in the way of this update.",
		finding.NoGo:    "Do not start this update yet.",
		finding.Caution: "Review the following before you start this update.",
		finding.Unknown: "The data does not show whether the cluster is ready for this update.",
	}[readiness.Verdict]
	gates := list.Filter(readiness.Gates, func(gate finding.Gate) bool { return gate.Verdict != finding.Go })
	w.section("Update to "+cut(readiness.Target, maxFactLength), paragraph(answer), markup.List(list.Map(gates, func(gate finding.Gate) markup.Item {
		return labelled(gate.Name, markup.Text(wholeSentences(toCustomer(gate.Detail), w.maxProse)))
	})))
}
