package exposure

import (
	"slices"
	"strconv"

	"mgtriage/cluster"
	"mgtriage/cluster/release"
	"mgtriage/graph"
	"mgtriage/internal/glob"
)

// Criteria say which clusters a built-in risk applies to. All of the parts that are set must hold.
type Criteria struct {
	Platforms []string `yaml:"platforms"`
	Hosted    *bool    `yaml:"hosted"`
	// InstalledBefore is a release that the cluster's first one is older than.
	InstalledBefore string `yaml:"installedBefore"`
	// Operators are patterns for the names of ClusterServiceVersions, of which one must exist.
	Operators []string `yaml:"operators"`
	// Has and Lacks describe objects that must all exist, and objects that must not.
	Has   []Objects `yaml:"has"`
	Lacks []Objects `yaml:"lacks"`
	// Either lists criteria of which one must hold.
	Either []Criteria `yaml:"either"`
	// Unseen is a further condition that objects do not show, as a clause that can follow "whether".
	Unseen string `yaml:"unseen"`
}

// Objects selects objects of one kind.
type Objects struct {
	Kind      graph.Kind `yaml:"kind"`
	Namespace string     `yaml:"namespace"`
	Names     []string   `yaml:"names"`
	// Field is a field that must be set, and Values are patterns of which its text must match one.
	Field  []string `yaml:"field"`
	Values []string `yaml:"values"`
	// MoreThan is the number that such objects must exceed.
	MoreThan int `yaml:"moreThan"`
}

const applies = "The risk applies to this cluster."

// Evaluate decides whether the criteria hold for a cluster.
func (c Criteria) Evaluate(g *graph.Graph) Answer {
	var parts []Answer
	if c.Platforms != nil {
		parts = append(parts, onPlatform(g, c.Platforms))
	}
	if c.Hosted != nil {
		parts = append(parts, isHosted(g, *c.Hosted))
	}
	if c.InstalledBefore != "" {
		parts = append(parts, installedBefore(g, c.InstalledBefore))
	}
	if c.Operators != nil {
		parts = append(parts, Objects{Kind: graph.CSV, Names: c.Operators}.exist(g))
	}
	for _, objects := range c.Has {
		parts = append(parts, objects.exist(g))
	}
	for _, objects := range c.Lacks {
		answer := objects.exist(g)
		if answer.Verdict != Undecided {
			answer = answerOf(answer.Verdict == NotExposed)
		}
		parts = append(parts, answer)
	}
	if c.Either != nil {
		var alternatives []Answer
		for _, alternative := range c.Either {
			alternatives = append(alternatives, alternative.Evaluate(g))
		}
		parts = append(parts, firstWith(alternatives, Exposed, Undecided, NotExposed))
	}
	if c.Unseen != "" {
		parts = append(parts, Answer{Reason: "The input does not show whether " + c.Unseen + "."})
	}
	answer := firstWith(append(parts, answerOf(true)), NotExposed, Undecided, Exposed)
	if answer.Verdict == Exposed {
		answer.Evidence = nil
		for _, part := range parts {
			answer.Evidence = append(answer.Evidence, part.Evidence...)
		}
	}
	return answer
}

// firstWith returns an answer that has the earliest of the verdicts.
func firstWith(answers []Answer, verdicts ...Verdict) Answer {
	return slices.MinFunc(answers, func(a, b Answer) int { return slices.Index(verdicts, a.Verdict) - slices.Index(verdicts, b.Verdict) })
}

func answerOf(holds bool, evidence ...graph.Evidence) Answer {
	if !holds {
		return Answer{Verdict: NotExposed}
	}
	return Answer{Verdict: Exposed, Reason: applies, Evidence: evidence}
}

func lacking(data string) Answer {
	return undecided("the input lacks " + data)
}

func onPlatform(g *graph.Graph, platforms []string) Answer {
	if cluster.Platform(g) == "" {
		return lacking("the Infrastructure")
	}
	return answerOf(slices.Contains(platforms, cluster.Platform(g)), cluster.Config(g, graph.Infrastructure).Evidence("status", "platformStatus", "type"))
}

func isHosted(g *graph.Graph, hosted bool) Answer {
	infrastructure := cluster.Config(g, graph.Infrastructure)
	if infrastructure == nil {
		return lacking("the Infrastructure")
	}
	return answerOf(cluster.ContextOf(g).Hosted == hosted, infrastructure.Evidence("status", "controlPlaneTopology"))
}

func installedBefore(g *graph.Graph, limit string) Answer {
	history := cluster.History(g)
	if len(history) == 0 {
		return lacking("the history of the ClusterVersion")
	}
	first := len(history) - 1
	evidence := cluster.ClusterVersion(g).Evidence("status", "history", strconv.Itoa(first), "version").Noting("The oldest release in the cluster's history")
	return answerOf(release.Compare(history[first].Version, limit) < 0, evidence)
}

func (o Objects) exist(g *graph.Graph) Answer {
	var evidence []graph.Evidence
	// A single object that was collected under its name settles the question, whatever else is missing.
	settled := g.Complete(o.Kind, o.Namespace)
	for _, object := range g.List(o.Kind) {
		if o.Namespace != "" && object.Namespace != o.Namespace || !matchesAny(o.Names, object.Name) {
			continue
		}
		settled = settled || slices.Equal(o.Names, []string{object.Name})
		field := o.Field
		if field == nil {
			field = []string{"metadata", "name"}
		}
		if object.Has(field...) && (o.Values == nil || matchesAny(o.Values, object.Text(field...))) {
			evidence = append(evidence, object.Evidence(field...).Noting(object.String()))
		}
		if len(evidence) > o.MoreThan {
			return answerOf(true, evidence[0])
		}
	}
	if !settled {
		return lacking("some " + o.Kind.Name() + " objects")
	}
	return answerOf(false)
}

// matchesAny reports whether a name matches one of the patterns, or there are none.
func matchesAny(patterns []string, name string) bool {
	return len(patterns) == 0 || glob.Any(patterns, name)
}
