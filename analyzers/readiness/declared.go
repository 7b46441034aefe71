package readiness

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/blang/semver/v4"

	"mgtriage/analyzers/readiness/exposure"
	"mgtriage/cluster/release"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
)

// declaration says that the update to one release has a risk. Without a name, it withdraws the update.
type declaration struct {
	release.Risk
	to string
	// fixedIn holds the releases that fix the risk, in any minor version.
	fixedIn []string
	// evaluate says whether the cluster is exposed.
	evaluate func() exposure.Answer
	evidence []graph.Evidence
	builtIn  bool
}

func (u update) withdrawn() exposure.Answer {
	return exposure.Answer{Verdict: exposure.Exposed, Reason: "The update from " + u.from + " has been withdrawn."}
}

func alwaysExposed() exposure.Answer {
	const reason = "The risk is declared for every cluster on this path, although its description may name further conditions."
	return exposure.Answer{Verdict: exposure.Exposed, Reason: reason}
}

// leadsTo reports whether a release is one to which this update can lead.
func (u update) leadsTo(to string) bool {
	preRelease := !u.to.exact && strings.Contains(to, "-")
	return u.to.covers(to) && !preRelease && release.Compare(to, u.from) > 0
}

func (u update) architecture() string {
	for _, node := range u.List(graph.Node) {
		if architecture := node.Text("status", "nodeInfo", "architecture"); architecture != "" {
			return architecture
		}
	}
	return "amd64"
}

// blockedEdge is one file of cincinnati-graph-data's blocked-edges.
type blockedEdge struct {
	release.Risk
	From  string `json:"from"`
	Rules []struct {
		Type   string `json:"type"`
		PromQL struct {
			Query string `json:"promql"`
		} `json:"promql"`
	} `json:"matchingRules"`
}

// givenDeclarations returns what the user's copy of the graph data declares for this update.
func (u update) givenDeclarations() []declaration {
	// Only the file of the last affected release names the fix.
	fixedIn := map[string][]string{}
	for _, document := range u.Documents(graph.UpdateRisk) {
		if name, fix := document.Text("name"), document.Text("fixedIn"); fix != "" {
			fixedIn[name] = append(fixedIn[name], fix)
		}
	}
	architecture := u.architecture()
	var declarations []declaration
	for _, document := range u.Documents(graph.UpdateRisk) {
		to, only, _ := strings.Cut(document.Text("to"), "+")
		if !u.leadsTo(to) || cmp.Or(only, architecture) != architecture {
			continue
		}
		edge, _ := graph.Decode[blockedEdge](document)
		if matches, _ := regexp.MatchString(edge.From, u.from+"+"+architecture); matches && edge.From != "" {
			declarations = append(declarations, declaration{
				Risk: edge.Risk, to: to, fixedIn: fixedIn[edge.Name], evaluate: func() exposure.Answer { return u.evaluateRules(edge) },
				evidence: []graph.Evidence{document.Evidence("to").Noting("The declaration of the risk")},
			})
		}
	}
	return declarations
}

// evaluateRules lets the first rule that can be evaluated decide.
func (u update) evaluateRules(edge blockedEdge) exposure.Answer {
	if len(edge.Rules) == 0 {
		return u.withdrawn()
	}
	answer := exposure.Answer{Reason: "The risk cannot be evaluated, because its rule has an unknown type."}
	for _, rule := range edge.Rules {
		switch rule.Type {
		case "Always":
			return alwaysExposed()
		case "PromQL":
			if answer = exposure.Evaluate(u.Graph, rule.PromQL.Query); answer.Verdict != exposure.Undecided {
				return answer
			}
		}
	}
	return answer
}

var (
	//go:embed declared.yaml
	declaredYAML []byte
	//go:embed risks.yaml
	risksYAML []byte
)

// riskTable is the built-in copy of the declared risks.
type riskTable struct {
	Date string
	// Newest holds the newest release of each minor version that the table covers.
	Newest []string
	Risks  []struct {
		Name    string
		FixedIn []string `yaml:"fixedIn"`
		Updates []struct {
			From, Architecture, URL string
			To                      []string
			Conditional             bool
		}
	}

	details map[string]riskDetail
}

// riskDetail is an entry of risks.yaml.
type riskDetail struct {
	Effect string
	When   *exposure.Criteria
}

var builtInRisks = sync.OnceValue(func() *riskTable {
	table := embedded.Decode[riskTable](declaredYAML)
	table.details = embedded.Decode[struct{ Risks map[string]riskDetail }](risksYAML).Risks
	return &table
})

// newestOf returns the newest release of a minor version that the table covers, or "".
func (t *riskTable) newestOf(minor release.Minor) string {
	if at := slices.IndexFunc(t.Newest, func(name string) bool { return release.MinorOf(name) == minor }); at >= 0 {
		return t.Newest[at]
	}
	return ""
}

// builtInDeclarations returns what the built-in table declares for this update.
func (u update) builtInDeclarations() []declaration {
	from, _ := semver.ParseTolerant(u.from)
	table, architecture := builtInRisks(), u.architecture()
	var declarations []declaration
	for _, risk := range table.Risks {
		detail := table.details[risk.Name]
		for _, path := range risk.Updates {
			if cmp.Or(path.Architecture, architecture) != architecture || !semver.MustParseRange(path.From)(from) {
				continue
			}
			d := declaration{Risk: release.Risk{Name: risk.Name, Message: detail.Effect, URL: path.URL}, fixedIn: risk.FixedIn, builtIn: true}
			d.evaluate = func() exposure.Answer { return u.evaluateBuiltIn(risk.Name, path.Conditional) }
			for _, d.to = range path.To {
				if u.leadsTo(d.to) {
					declarations = append(declarations, d)
				}
			}
		}
	}
	return declarations
}

func (u update) evaluateBuiltIn(risk string, conditional bool) exposure.Answer {
	switch when := builtInRisks().details[risk].When; {
	case risk == "":
		return u.withdrawn()
	case !conditional:
		return alwaysExposed()
	case when != nil:
		return when.Evaluate(u.Graph)
	}
	return exposure.Answer{Reason: "The risk applies only to some clusters, and the built-in data does not say to which."}
}
