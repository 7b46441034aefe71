package virt

import (
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/logerror"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// statement is a message that says why something fails, with its evidence.
type statement struct {
	message  string
	evidence graph.Evidence
}

// explain makes the statement, if there is one, the error of a diagnosis.
func (s statement) explain(d *analyzers.Diagnosis) {
	if s.message != "" {
		d.Error, d.Evidence = s.message, slices.Insert(d.Evidence, 0, s.evidence)
		d.Summary += prose.Quoting("The error is", s.message)
	}
}

func conditionStatement(object *graph.Object, conditionType string) statement {
	return statement{object.Condition(conditionType).Message, object.ConditionEvidence(conditionType)}
}

// warnings returns the recent Warning events of some objects, the newest of each first.
func warnings(pass *analyzers.Pass, refs ...graph.Ref) []statement {
	var statements []statement
	for _, ref := range refs {
		for _, event := range cluster.Events(pass.Graph).About(ref).Warnings().In(pass.Window(time.Hour)).NewestFirst() {
			statements = append(statements, statement{event.Message(), event.MessageEvidence("")})
		}
	}
	return statements
}

// bestStatement returns the first statement whose cause is known, or else the first. Its message is empty if there is none.
func bestStatement(g *graph.Graph, statements []statement) (best statement, known bool) {
	for _, s := range statements {
		if analyzers.ReadError(g, s.message).Class != nil {
			return s, true
		}
		if best.message == "" {
			best = s
		}
	}
	return best, false
}

// loggedErrors returns the errors at the end of the logs of some pods. It reads each pod by itself, because they log about different machines.
func loggedErrors(pass *analyzers.Pass, pods []cluster.Pod) []statement {
	var statements []statement
	for _, pod := range pods {
		for _, logged := range logerror.InPods(pass.Graph, pass.Window(time.Hour), pod) {
			statements = append(statements, statement{logged.Message(), logged.PodEvidence()})
		}
	}
	return statements
}

type errorsKey struct {
	component string
	window    graph.Window
}

// errorsAbout returns the errors in which the JSON logs of some components name an object.
func errorsAbout(pass *analyzers.Pass, object graph.Ref, components ...string) []statement {
	var statements []statement
	for _, component := range components {
		statements = append(statements, graph.Memo(pass.Graph, errorsKey{component, pass.Window(time.Hour)}, func() []statement {
			return loggedErrors(pass, podsOf(pass.Graph, component))
		})...)
	}
	return list.Filter(statements, func(s statement) bool {
		return strings.Contains(s.message, `"name":"`+object.Name+`"`) && strings.Contains(s.message, `"namespace":"`+object.Namespace+`"`)
	})
}
