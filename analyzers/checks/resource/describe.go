package resource

import (
	"slices"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/status"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

// maxSigns bounds the statements of one status that a finding repeats.
const maxSigns = 3

// describe words the problems of the resources of one kind and namespace that report the same thing.
func describe(pass *analyzers.Pass, same []problem, parts map[graph.Ref][]graph.Ref) analyzers.Diagnosis {
	first := same[0]
	worst := first.signs[0]
	cause := first.cause
	d := analyzers.Diagnosis{Key: first.key(), Title: title(same), Error: first.signs[first.causeAt].Message}
	d.Summary = summary(first)
	if len(same) > 1 {
		d.Summary = "The following is from " + first.String() + ". " + d.Summary
	}
	var unhealthy []graph.Ref
	for _, p := range same {
		d.Subjects, d.Since, unhealthy = append(d.Subjects, p.Ref), graph.Earliest(d.Since, p.signs[0].Since), append(unhealthy, parts[p.Ref]...)
		for _, sign := range p.shownSigns() {
			d.Evidence = append(d.Evidence, p.Evidence(sign.Path...).Noting(p.String()+": "+sign.String()))
		}
	}
	unhealthy = append(unhealthy, list.Filter(pass.Unhealthy, func(ref graph.Ref) bool { return status.Runs(first.Ref, ref) })...)
	// A resource that names a cause of its own explains its pods. Otherwise it only reflects the state of its parts.
	if cause.Class != nil && !cause.Class.Unreachable {
		d.Affects = list.Filter(unhealthy, func(ref graph.Ref) bool { return !status.Applies(ref.Kind) })
		unhealthy = list.Filter(unhealthy, func(ref graph.Ref) bool { return status.Applies(ref.Kind) })
	}
	d.DependsOn = unhealthy
	switch {
	case worst.State == status.Outage:
		d.Severity = finding.Critical
	case !slices.ContainsFunc(same, func(p problem) bool { return !p.undecided }):
		d.Severity, d.Error = finding.Info, ""
		d.Summary += " The input does not show whether this has lasted longer than a normal rollout."
	case cluster.ContextOf(pass.Graph).Phase == cluster.Installing && worst.State < status.Failing:
		d.Severity, d.Error = finding.Info, ""
		d.Summary += " This is expected while the cluster is being installed."
	}
	return d
}

func title(same []problem) string {
	first, state := same[0], "failing"
	if first.signs[0].State < status.Failing {
		state = "not ready"
	}
	if len(same) == 1 {
		return first.String() + " is " + state
	}
	subject := prose.Count(len(same), first.Kind.Name()+" object")
	if first.Namespace != "" {
		subject += " in " + first.Namespace
	}
	return subject + " are " + state
}

// shownSigns are the first signs, and the one that names the cause.
func (p problem) shownSigns() []status.Sign {
	if p.causeAt >= maxSigns {
		return append(slices.Clone(p.signs[:maxSigns-1]), p.signs[p.causeAt])
	}
	return p.signs[:min(len(p.signs), maxSigns)]
}

func summary(p problem) string {
	object, signs := p.Object, p.shownSigns()
	var sentences []string
	for i, sign := range signs {
		quoted := prose.Quoting("The message is", sign.Message)
		if i == 0 && p.cause.Class == nil {
			quoted = analyzers.QuoteError("The message is", sign.Message)
		}
		switch {
		case i > 0 && sign.Name == signs[i-1].Name && sign.IsCondition:
			sentences = append(sentences, prose.Quoting("It also says", sign.Message))
		case i > 0 && sign.Name == signs[i-1].Name && sign.Part == "":
			sentences = append(sentences, "A further reason is "+sign.Reason+"."+quoted)
		case i > 0 && sign.Message == signs[i-1].Message:
			sentences = append(sentences, sentence(object, sign))
		default:
			sentences = append(sentences, sentence(object, sign)+quoted)
		}
	}
	return strings.Join(sentences, " ")
}

func sentence(object *graph.Object, sign status.Sign) string {
	if sign.Part != "" {
		return "It lists " + sign.Part + " with the status " + sign.Value + "."
	}
	text := "Its field " + sign.Name
	if sign.IsCondition {
		text = "Its condition " + sign.Name
	}
	value, duration := sign.Value, cluster.For(object, sign.Since)
	if value == "" {
		value = "set"
	}
	if duration == "" {
		text += " is " + value
	} else {
		text += " has been " + value + duration
	}
	if sign.Reason != "" {
		text += ", with the reason " + sign.Reason
	}
	return text + "."
}
