package signature

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

// action is an analyzers.Action as a pack writes it.
type action struct {
	Text      template   `yaml:"text"`
	Commands  []template `yaml:"commands"`
	Risks     stringList `yaml:"risks"`
	Loses     template   `yaml:"loses"`
	Otherwise template   `yaml:"otherwise"`
	// Pool is the MachineConfigPool whose nodes the step reboots. It is "master" for a step that reboots every node.
	Pool template `yaml:"pool"`
	// Versions limits the step to clusters that are known to run one of these OpenShift releases.
	Versions string `yaml:"versions"`
	// When names a group of the regular expression. The step is offered only if that group matched.
	When string `yaml:"when"`
}

func (a action) appliesTo(version string, v values) bool {
	within, _ := inRange(version, a.Versions)
	return within && (a.When == "" || v[a.When] != "")
}

func (a action) check() []mistake {
	mistakes := append(checkVersions(a.Versions), require(a.Text != "", "an action needs a text")...)
	for _, name := range a.Risks {
		_, known := analyzers.RiskNamed(name)
		mistakes = append(mistakes, require(known, fmt.Sprintf(`%q is not a risk; expected a name such as "reboots-node"`, name), "risks")...)
	}
	return mistakes
}

func (a action) expand(v values) analyzers.Action {
	expanded := analyzers.Action{Text: a.Text.prose(v), Loses: a.Loses.prose(v), Otherwise: a.Otherwise.prose(v), Risks: analyzers.RisksNamed(a.Risks)}
	for _, command := range a.Commands {
		expanded.Commands = append(expanded.Commands, command.command(v))
	}
	if a.Pool != "" && a.Pool.missing(v) == "" {
		expanded.On = graph.Ref{Kind: graph.MachineConfigPool, Name: a.Pool.prose(v)}
	} else if v["node"] != "" {
		expanded.On = graph.Ref{Kind: graph.Node, Name: v["node"]}
	}
	return expanded
}

// generalRemedy is the whole remedy as the catalogue lists it.
func (s *Signature) generalRemedy() string {
	remedy := s.Remedy.prose(nil)
	for _, action := range s.Actions {
		remedy += " " + action.Text.prose(nil)
	}
	if s.Bug != nil {
		remedy += " " + analyzers.FixAdvice(s.Bug)
	}
	return prose.OneLine(remedy + " " + s.Caution.prose(nil))
}
