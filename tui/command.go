package tui

import (
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/view/kinds"
	"mgtriage/internal/view/nearest"
)

// askCommand opens the ":" prompt.
func (s *session) askCommand() {
	completions := []string{"pods", "nodes", "events", "deployments"}
	for each := range sectionCount {
		completions = append(completions, strings.ToLower(each.String()))
	}
	s.ui.ask(prompt{
		label:       ":",
		example:     "pods, co, mcp, deploy NAMESPACE, ns, timeline, q",
		completions: slices.Concat(completions, s.kindNames, []string{"clusters", "help", "quit"}),
		done:        s.runCommand,
	}, "")
}

func (s *session) runCommand(text string) {
	word, argument, _ := strings.Cut(strings.TrimSpace(text), " ")
	argument = strings.TrimSpace(argument)
	switch word {
	case "":
	case "q", "q!", "quit":
		s.ui.quit()
	case "help":
		s.ui.push(newHelpScreen(s.ui))
	case "ctx":
		s.openClusters()
	case "search", "grep":
		s.showSearch().run(argument)
	default:
		s.openNamed(word, argument)
	}
}

// openNamed opens a section or a kind. A namespace may be written as for oc.
func (s *session) openNamed(name, namespace string) {
	for each := range sectionCount {
		if strings.EqualFold(name, each.String()) {
			s.show(each)
			return
		}
	}
	kind, err := kinds.Resolve(s.graph, name)
	switch {
	case err != nil && name == "clusters":
		s.openClusters()
	case err != nil:
		s.ui.complain(err.Error())
	case namespace == "" || s.chooseNamespace(strings.TrimPrefix(namespace, "-n ")):
		s.ui.push(newResourcesScreen(s, kind))
	}
}

// chooseNamespace reports whether the bundle knows of the namespace.
func (s *session) chooseNamespace(name string) bool {
	name = strings.TrimSpace(name)
	if name == "all" || name == "-A" {
		name = ""
	}
	if known := s.namespaces(); name != "" && !slices.Contains(known, name) {
		s.ui.complain("Nothing was collected from a namespace " + name + nearest.Hint(nearest.Matches(name, known)))
		return false
	}
	s.namespace = name
	return true
}

type namespacesKey struct{}

// namespaces lists those that have a Namespace or any other object in the bundle.
func (s *session) namespaces() []string {
	return graph.Memo(s.graph, namespacesKey{}, func() []string {
		var names []string
		for _, kind := range s.graph.Kinds() {
			for _, object := range s.graph.List(kind) {
				if kind == graph.Namespace {
					names = append(names, object.Name)
				} else if object.Namespace != "" && (len(names) == 0 || names[len(names)-1] != object.Namespace) {
					names = append(names, object.Namespace)
				}
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	})
}
