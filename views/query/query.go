// Package query finds the objects that oc-style arguments name, and explains an empty answer.
package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/views/kinds"
	"mgtriage/views/table"
)

// Target is a kind as the user typed it, with an optional name.
type Target struct{ Kind, Name string }

// all stands for the kinds of kinds.All.
const all = "all"

// Parse reads "KIND[,KIND...] [NAME...]" or "KIND/NAME...".
func Parse(args []string) ([]Target, error) {
	// An unset variable in a script must not stand for every object.
	if slices.Contains(args, "") {
		return nil, errors.New("a kind or a name cannot be empty")
	}
	var targets []Target
	if len(args) > 0 && !strings.Contains(args[0], "/") {
		names := args[1:]
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, "/") }) {
			return nil, errors.New("give either KIND NAME or KIND/NAME, the namespace with -n and the input with -b")
		}
		if len(names) == 0 {
			names = []string{""}
		}
		for _, kind := range expand(strings.Split(args[0], ",")) {
			for _, name := range names {
				targets = append(targets, Target{kind, name})
			}
		}
		return targets, nil
	}
	for _, arg := range args {
		kind, name, _ := strings.Cut(arg, "/")
		if kind == "" || name == "" || strings.Contains(name, "/") {
			return nil, fmt.Errorf("%q does not have the form KIND/NAME", arg)
		}
		targets = append(targets, Target{kind, name})
	}
	return targets, nil
}

func expand(typed []string) []string {
	var expanded []string
	for _, kind := range typed {
		if kind != all {
			expanded = append(expanded, kind)
			continue
		}
		expanded = append(expanded, list.Map(kinds.All(), kinds.Singular)...)
	}
	return expanded
}

// IsAll reports whether the targets are those of "all".
func IsAll(targets []Target) bool {
	ofAll, _ := Parse([]string{all})
	return slices.Equal(targets, ofAll)
}

// BuiltinKinds resolves the targets without reading the input, if that is enough to list them.
func BuiltinKinds(targets []Target) (kinds.Catalog, bool) {
	var resolved kinds.Catalog
	builtin := kinds.Builtin()
	for _, target := range targets {
		matching := builtin.Matching(target.Kind)
		if len(matching) == 0 || !table.IsBuiltin(matching[0].Kind) {
			return nil, false
		}
		resolved = append(resolved, matching[0])
	}
	return resolved, true
}

// Query asks for objects.
type Query struct {
	Targets []Target
	// Namespace is empty for all. It can be a list of patterns, as for glob.Match.
	Namespace string
	// Selector may be nil.
	Selector *Selector
	// Prefixes makes a name that matches no object select the objects whose names start with it.
	Prefixes bool
	// Suffixes makes a name that matches no object select the object whose name ends with it, if there is only one.
	Suffixes bool
	// IgnoreNotFound suppresses the error for a name that matches no object.
	IgnoreNotFound bool
}

// Group is the objects of one kind in an answer. It may have none.
type Group struct {
	Kind    kinds.Info
	Objects []*graph.Object
}

// Run returns a group for each kind, in the order of the targets. If some names are not found, it returns an error together with the other
// objects.
func (q Query) Run(g *graph.Graph) ([]Group, error) {
	var groups []Group
	var missing []error
	for i, target := range q.Targets {
		info, err := q.kindOf(g, target)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(groups, func(group Group) bool { return group.Kind.Kind == info.Kind })
		if at >= 0 && (target.Name == "" || slices.Contains(q.Targets[:i], target)) {
			continue
		}
		if at < 0 {
			at, groups = len(groups), append(groups, Group{Kind: info})
		}
		objects := q.candidates(g, info, target.Name)
		if len(objects) == 0 && target.Name != "" && !q.IgnoreNotFound {
			missing = append(missing, NotFound(g, info, q.Namespace, target.Name))
		}
		groups[at].Objects = append(groups[at].Objects, list.Filter(objects, q.Selector.Matches)...)
	}
	return groups, errors.Join(missing...)
}

// kindOf resolves a target's kind. Of several kinds with that name, it prefers the first that has the named object.
func (q Query) kindOf(g *graph.Graph, target Target) (kinds.Info, error) {
	if matching := kinds.Of(g).Matching(target.Kind); len(matching) > 1 && target.Name != "" {
		for _, info := range matching {
			if len(Query{Namespace: q.Namespace}.candidates(g, info, target.Name)) > 0 {
				return info, nil
			}
		}
	}
	return kinds.Of(g).Resolve(target.Kind)
}

func (q Query) candidates(g *graph.Graph, info kinds.Info, name string) []*graph.Object {
	objects := table.List(g, info.Kind, q.Namespace)
	if name == "" {
		return objects
	}
	named := list.Filter(objects, func(object *graph.Object) bool { return object.Name == name })
	if len(named) == 0 && q.Prefixes {
		named = list.Filter(objects, func(object *graph.Object) bool { return strings.HasPrefix(object.Name, name) })
	}
	if len(named) == 0 && q.Suffixes {
		if named = list.Filter(objects, func(object *graph.Object) bool { return Abbreviates(name, object.Name) }); len(named) > 1 {
			return nil
		}
	}
	return named
}

// Abbreviates reports whether short is a name or its last words, with or without a domain, as "master-1" is for "prod-master-1.example.com".
func Abbreviates(short, name string) bool {
	host, _, _ := strings.Cut(name, ".")
	return strings.HasSuffix("-"+name, "-"+short) || strings.HasSuffix("-"+host, "-"+short)
}

// One returns the one object that a target with a name means. The end of a name is enough if it is unique.
func One(g *graph.Graph, target Target, namespace string) (*graph.Object, error) {
	groups, err := Query{Targets: []Target{target}, Namespace: namespace, Suffixes: true}.Run(g)
	if err != nil {
		return nil, err
	}
	namespaces := list.Map(groups[0].Objects, func(object *graph.Object) string { return object.Namespace })
	if len(namespaces) > 1 {
		return nil, ambiguous(groups[0].Kind.Kind, target.Name, namespaces)
	}
	return groups[0].Objects[0], nil
}

// Objects lists the objects of all groups.
func Objects(groups []Group) []*graph.Object {
	return slices.Concat(list.Map(groups, func(group Group) []*graph.Object { return group.Objects })...)
}
