package tui

import (
	"context"
	"slices"
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/view/describe"
	"mgtriage/internal/view/health"
	"mgtriage/internal/view/kinds"
	"mgtriage/internal/view/query"
	"mgtriage/internal/view/table"
)

// resourcesScreen is `oc get` for one kind, or the events about one object.
type resourcesScreen struct {
	grid[resource]
	session *session
	info    kinds.Info
	// about is set for the events of an object.
	about graph.Ref
	wide  bool
	// namespace is the one that the rows are of.
	namespace string
}

type resource struct {
	*graph.Object
	health health.Health
	// message is the MESSAGE column, of the kinds that have one.
	message string
}

func (r resource) caption() line {
	if r.Kind == graph.Event {
		return line{accent.span(graph.InvolvedObject(r.Object).String() + "  "), plain.span(r.message)}
	}
	return join(line{plain.span(r.Path() + "  ")}, healthLine(r.health), line{plain.span("  " + r.message)})
}

func newResourcesScreen(s *session, kind graph.Kind) *resourcesScreen {
	return newResourcesAbout(s, kind, graph.Ref{})
}

func newResourcesAbout(s *session, kind graph.Kind, about graph.Ref) *resourcesScreen {
	r := &resourcesScreen{session: s, info: kinds.Of(s.graph).Info(kind), about: about}
	r.ui, r.caption = s.ui, resource.caption
	r.load()
	return r
}

func (r *resourcesScreen) followsNamespace() bool { return r.info.Namespaced && r.about.Name == "" }

func (r *resourcesScreen) load() {
	g, info, about := r.session.graph, r.info, r.about
	if r.followsNamespace() {
		r.namespace = r.session.namespace
	}
	namespace := r.namespace
	columns := table.For(g, info.Kind, table.Options{Wide: r.wide, Namespace: r.followsNamespace() && namespace == ""})
	if about.Name != "" {
		columns.Columns = slices.DeleteFunc(columns.Columns, func(column table.Column) bool { return column.Name == "OBJECT" })
	}
	var names []string
	for _, column := range columns.Columns {
		names = append(names, column.Name)
	}
	r.reset(names...)
	r.lastCell, r.captionRows = nil, 1
	messageAt := slices.Index(names, "MESSAGE")
	if messageAt >= 0 {
		r.captionRows = 3
	}
	if messageAt == len(names)-1 {
		r.lastCell = func(item resource, _ int) line { return line{plain.span(item.message)} }
	}
	r.fill(func(_ context.Context, emit func(row[resource]) error) finished {
		objects := listed(g, info.Kind, namespace, about)
		if len(objects) == 0 {
			why := whyEmpty(g, info, namespace, about)
			return func() { r.empty = why }
		}
		for _, object := range objects {
			item, cells := resource{Object: object, health: health.Of(object)}, columns.Cells(object)
			if messageAt >= 0 {
				item.message = cells[messageAt].Text
			}
			if emit(row[resource]{item, cells, item.health.State == health.Unhealthy}) != nil {
				break
			}
		}
		return nil
	})
}

// listed puts the newest events first, since they say most.
func listed(g *graph.Graph, kind graph.Kind, namespace string, about graph.Ref) []*graph.Object {
	if kind != graph.Event {
		return table.List(g, kind, namespace)
	}
	var events []*graph.Object
	if about.Name == "" {
		events = slices.Clone(table.List(g, kind, namespace))
	} else {
		events = describe.Events(g, about)
	}
	slices.Reverse(events)
	return events
}

func whyEmpty(g *graph.Graph, info kinds.Info, namespace string, about graph.Ref) string {
	if about.Name != "" {
		return "The bundle has no event about " + about.String() + "."
	}
	return strings.Join(query.Query{Namespace: namespace}.WhyEmpty(g, []query.Group{{Kind: info}}), "\n")
}

func (r *resourcesScreen) leave() { r.stop() }

func (r *resourcesScreen) title() string {
	switch {
	case r.about.Name != "":
		return "Events of " + r.about.String()
	case !r.info.Namespaced:
		return r.info.Plural
	case r.namespace == "":
		return r.info.Plural + "(all)"
	}
	return r.info.Plural + "(" + r.namespace + ")"
}

func (r *resourcesScreen) layout(area size) {
	if r.followsNamespace() && r.namespace != r.session.namespace {
		r.load()
	}
	r.grid.layout(area)
}

func (r *resourcesScreen) actions() []action {
	s := r.session
	var actions []action
	item, exists := r.chosen()
	if exists {
		actions = s.objectActions(item.Ref, r.enterAction(item))
	}
	if r.followsNamespace() {
		actions = append(actions, bind("n", "choose a namespace", func() {
			s.ui.ask(prompt{label: "Namespace: ", example: "a name, or nothing for all; Tab completes", completions: s.namespaces, done: func(name string) { s.chooseNamespace(name) }}, "")
		}).hinted("namespace"), bind("0", "all namespaces", func() { s.chooseNamespace("") }))
		if exists {
			actions = append(actions, bind("w", "only this row's namespace", func() { s.chooseNamespace(item.Namespace) }))
		}
	}
	actions = append(actions, r.troubleAction("unhealthy"), bind("ctrl+w", "wide columns", func() {
		r.wide = !r.wide
		r.load()
	}))
	for _, shortcut := range [][2]string{{"N", "NAME"}, {"S", "STATUS"}, {"A", "AGE"}} {
		if by := slices.Index(r.columns, shortcut[1]) + 1; by > 0 {
			actions = append(actions, bind(shortcut[0], "sort by "+shortcut[1], func() { r.sort(by, r.sortBy == by && !r.reversed) }))
		}
	}
	return slices.Concat(actions, r.columnActions(), r.grid.actions())
}

func (r *resourcesScreen) enterAction(item resource) action {
	s := r.session
	switch item.Kind {
	case graph.Namespace:
		return bind("enter", "choose the namespace and list its pods", func() {
			s.chooseNamespace(item.Name)
			s.ui.push(newResourcesScreen(s, graph.Pod))
		}).hinted("pods")
	case graph.Event:
		return bind("enter", "describe the object that the event is about", func() { s.openDescription(graph.InvolvedObject(item.Object)) }).hinted("object")
	}
	return s.describeAction(item.Ref)
}

// healthLine tells the states apart by a sign as well as by colour.
func healthLine(h health.Health) line {
	switch h.State {
	case health.Healthy:
		return line{good.span("✓ " + h.Summary)}
	case health.Unhealthy:
		return line{critical.span("! " + h.Summary)}
	}
	return line{muted.span(h.Summary)}
}
