package query

import (
	"fmt"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/glob"
	"mgtriage/internal/list"
	"mgtriage/internal/nearest"
	"mgtriage/internal/prose"
	"mgtriage/internal/shell"
	"mgtriage/views/kinds"
	"mgtriage/views/table"
)

const maxListed = 6

// WhyEmpty explains the groups of an answer that have no objects: either none exist, or they were not collected. It returns one sentence for
// each reason.
func (q Query) WhyEmpty(g *graph.Graph, groups []Group) []string {
	var unmatched, none, noneCollected, unknown []string
	var hints []string
	for _, group := range groups {
		info, namespace := group.Kind, q.namespaceOf(group.Kind)
		switch name := kinds.Of(g).Shortest(info); {
		case len(group.Objects) > 0:
		case len(table.List(g, info.Kind, namespace)) > 0:
			unmatched = append(unmatched, name)
		case isComplete(g, info.Kind, namespace):
			none = append(none, name)
		case (namespace == "" || glob.IsPattern(namespace)) && g.Collected(info.Kind):
			noneCollected = append(noneCollected, name)
		default:
			unknown, hints = append(unknown, name), append(hints, samePlural(g, info)...)
		}
	}
	where := ""
	if slices.ContainsFunc(groups, func(group Group) bool { return q.namespaceOf(group.Kind) != "" }) {
		if err := CheckNamespaces(g, q.Namespace); err != nil {
			return []string{"The input cannot answer this: " + err.Error()}
		}
		where = " in namespace " + q.Namespace
	}
	var sentences []string
	say := func(names []string, format string) {
		if len(names) > 0 {
			sentences = append(sentences, fmt.Sprintf(format, prose.List(names, maxListed), where))
		}
	}
	say(unmatched, "No resources found: none of the %s%s match the selector.")
	say(none, "No resources found: there are no %s%s.")
	say(noneCollected, "No resources found: there are no %s%s in the namespaces that were collected.")
	if g.Collector.Tables {
		say(unknown, "The %s%s were not collected as objects. The kubectl directory of the input may have a table of them.")
	} else {
		say(unknown, "The %s%s were not collected.")
	}
	if len(unknown) > 0 {
		sentences = append(sentences, "To collect them: "+q.collect(g, groups, unknown))
	}
	if len(hints) > 0 {
		sentences = append(sentences, "The input does have "+prose.List(hints, maxListed)+".")
	}
	return sentences
}

func (q Query) namespaceOf(info kinds.Info) string {
	if info.Namespaced {
		return q.Namespace
	}
	return ""
}

func (q Query) collect(g *graph.Graph, groups []Group, names []string) string {
	command := cluster.Client(g) + shell.Command(" get %s", strings.Join(names, ","))
	switch {
	case !slices.ContainsFunc(groups, func(group Group) bool { return group.Kind.Namespaced }):
	case q.Namespace == "" || glob.IsPattern(q.Namespace):
		command += " -A"
	default:
		command += shell.Command(" -n %s", q.Namespace)
	}
	return command + " -o yaml"
}

// samePlural lists the collected kinds of other groups that have the same plural.
func samePlural(g *graph.Graph, info kinds.Info) []string {
	others := list.Filter(kinds.Of(g).Matching(info.Plural), func(other kinds.Info) bool { return other.Kind != info.Kind && len(g.List(other.Kind)) > 0 })
	return list.Map(others, kinds.Info.Resource)
}

// NotFound says why a name gave no object, with the nearest names.
func NotFound(g *graph.Graph, info kinds.Info, namespace, name string) error {
	if !info.Namespaced {
		namespace = ""
	}
	var here, elsewhere []string
	for _, object := range g.List(info.Kind) {
		if glob.Match(namespace, object.Namespace) {
			here = append(here, object.Name)
		} else if object.Name == name {
			elsewhere = append(elsewhere, object.Namespace)
		}
	}
	message := fmt.Sprintf("%s %q not found", strings.ToLower(info.Kind.Name()), name)
	if namespace != "" {
		message += " in namespace " + namespace
	}
	unknownNamespace := CheckNamespaces(g, namespace)
	switch {
	case len(elsewhere) > 0:
		return fmt.Errorf("%s; there is one in %s", message, prose.List(elsewhere, maxListed))
	case unknownNamespace != nil:
		return unknownNamespace
	case isComplete(g, info.Kind, namespace):
	case len(here) == 0:
		message += ": " + info.Plural + " were not collected"
	default:
		message += " among those collected"
	}
	if ending := list.Filter(here, func(whole string) bool { return Abbreviates(name, whole) }); len(ending) > 0 {
		return fmt.Errorf("%s; the input has %s", message, prose.List(ending, maxListed))
	}
	return fmt.Errorf("%s%s", message, nearest.Hint(nearest.Matches(name, here)))
}

// ambiguous is the error for a name that several namespaces have.
func ambiguous(kind graph.Kind, name string, namespaces []string) error {
	return fmt.Errorf("there is a %s %q in %s; choose one with -n", strings.ToLower(kind.Name()), name, prose.List(namespaces, maxListed))
}

// isComplete is Graph.Complete for a list of names. A wildcard may stand for namespaces that the input does not show.
func isComplete(g *graph.Graph, kind graph.Kind, namespaces string) bool {
	return !slices.ContainsFunc(strings.Split(namespaces, ","), func(name string) bool { return !g.Complete(kind, name) })
}
