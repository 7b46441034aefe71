// Package resource checks the custom resources that no other area knows, by what their own status says.
package resource

import (
	"slices"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/cluster/product"
	"mgtriage/cluster/status"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/list"
)

const (
	// A controller retries a failure, so one that has only just appeared may pass.
	failureGrace  = 2 * time.Minute
	notReadyGrace = 15 * time.Minute
	progressGrace = 2 * time.Hour
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{{
		ID:    "resource/failing",
		Title: "A custom resource reports that it is failing",
		Explanation: "The resource's conditions, phase or health field say that it has failed, or that it has not been ready for longer than a rollout takes. " +
			"This check reads every kind that has no check of its own.",
		Remedy:   "Read the events of the resource and the log of the operator that manages it, which say more about the error than its status does.",
		Severity: finding.Warning,
		Reads:    []graph.Kind{analyzers.AnyKind},
		Role:     analyzers.Symptom,
		RunsLast: true,
		Run: func(pass *analyzers.Pass) {
			askForVirtualMachines(pass)
			problems := findProblems(pass)
			parts, classes := unhealthyParts(pass, problems), classesOf(problems)
			for _, same := range list.GroupBy(problems, problem.key) {
				d := describe(pass, same, parts)
				followNeeds(pass, same, classes, &d)
				pass.Report(d)
			}
		},
	}, notWatched()}
}

// problem is a resource with the signs that it is not fine. The first sign says the most.
type problem struct {
	*graph.Object
	signs []status.Sign
	// undecided is set if the input does not tell whether the resource has been unready for long.
	undecided bool
	// causeAt is the index of the first sign whose message names a cause, or 0. cause is what that message says.
	causeAt int
	cause   failure.Failure
}

func (p problem) key() string {
	key := string(p.Kind) + "/" + p.Namespace + "/" + p.signs[0].String()
	// The resources of a product, such as Applications, report unrelated errors under one condition.
	switch {
	case product.Of(p.Ref) == nil:
		return key
	case p.cause.Class != nil:
		return key + "/" + p.cause.Advice().Cause
	}
	return key + "/" + p.signs[0].Part
}

// readCause looks through the signs, because Ready often only says that another condition is not met.
func (p *problem) readCause(g *graph.Graph) {
	for i, sign := range p.signs {
		if f := analyzers.ReadError(g, sign.Message, p.Ref); f.Class != nil {
			p.causeAt, p.cause = i, f
			return
		}
	}
}

func findProblems(pass *analyzers.Pass) []problem {
	var problems []problem
	for _, kind := range pass.Kinds() {
		if !status.Applies(kind) || status.SummedUp(pass.Graph, kind) {
			continue
		}
		for _, object := range status.Current(pass.Graph, kind) {
			p, found := problemOf(object)
			if found && pass.IsUnhealthy(object.Ref) {
				pass.Superseded()
			} else if found {
				p.readCause(pass.Graph)
				problems = append(problems, p)
			}
		}
	}
	return problems
}

func problemOf(object *graph.Object) (problem, bool) {
	p := problem{Object: object, signs: status.Of(object)}
	if len(p.signs) == 0 {
		return p, false
	}
	switch worst := p.signs[0]; worst.State {
	case status.Progressing:
		return p, cluster.Elapsed(object, worst.Since, progressGrace) == cluster.Yes
	case status.NotReady:
		lasted := cluster.Elapsed(object, worst.Since, notReadyGrace)
		p.undecided = lasted == cluster.Unknown
		return p, lasted.Possibly()
	default:
		return p, cluster.Elapsed(object, graph.Earliest(worst.Since, object.Created()), failureGrace).Possibly()
	}
}

// unhealthyParts returns, for each object, the unhealthy objects that it owns directly or through others.
func unhealthyParts(pass *analyzers.Pass, problems []problem) map[graph.Ref][]graph.Ref {
	if len(problems) == 0 {
		return nil
	}
	parts := map[graph.Ref][]graph.Ref{}
	for _, part := range slices.Concat(pass.Unhealthy, list.Map(problems, func(p problem) graph.Ref { return p.Ref })) {
		for _, owner := range ownersOf(pass.Graph, part) {
			parts[owner] = append(parts[owner], part)
		}
	}
	return parts
}

func ownersOf(g *graph.Graph, ref graph.Ref) []graph.Ref {
	// The bound also ends a cycle of owners.
	const maxOwners = 8
	var owners []graph.Ref
	for object := g.Get(ref); object != nil && len(owners) < maxOwners; {
		owner, owned := g.Controller(object)
		if !owned {
			break
		}
		owners, object = append(owners, owner), g.Get(owner)
	}
	return owners
}
