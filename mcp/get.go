package mcp

import (
	"context"
	"errors"
	"slices"
	"strings"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/glob"
	"mgtriage/internal/list"
	"mgtriage/mask/redact"
	"mgtriage/views/get"
	"mgtriage/views/manifest"
	"mgtriage/views/query"
	"mgtriage/views/table"
)

type getArguments struct {
	Kind          string   `json:"kind,omitempty" jsonschema:"A kind as oc takes it, such as pods, co or events. Leave it out to list the collected kinds."`
	Name          string   `json:"name,omitempty" jsonschema:"The name of one object."`
	Namespace     string   `json:"namespace,omitempty" jsonschema:"A namespace, or a pattern such as openshift-*. The default is all."`
	Selector      string   `json:"selector,omitempty" jsonschema:"A label selector, such as app=web."`
	FieldSelector string   `json:"fieldSelector,omitempty" jsonschema:"A selector on any field, such as status.phase!=Running or type=Warning."`
	Format        string   `json:"format,omitempty" jsonschema:"table (the default) and wide have the columns of oc get. yaml has the whole objects."`
	Fields        []string `json:"fields,omitempty" jsonschema:"JSONPaths to show in place of the usual columns, such as .spec.containers[*].image."`
	For           string   `json:"for,omitempty" jsonschema:"For events, the object that they are about, as KIND/NAME. For an operator, its namespaces."`
	Period
	Common
}

type getResult struct {
	Kinds     []collectedKind `json:"kinds,omitempty"`
	Tables    []objectTable   `json:"tables,omitempty"`
	Documents []document      `json:"documents,omitempty"`
	Page
}

type collectedKind struct {
	Kind    string `json:"kind"`
	Objects int    `json:"objects"`
}

type objectTable struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows,omitempty"`
}

func getTool() tool[getArguments, getResult] {
	return tool[getArguments, getResult]{
		name: "get", title: "List objects",
		description: "Lists the collected objects of any kind, as oc get does: as a table, as chosen fields, or as YAML. Events come newest first, " +
			"and only they take for, since and until. To find out why one object is unhealthy, use describe.",
		choices: map[string][]string{"format": {"table", "wide", "yaml"}},
		page:    func(out *getResult) *Page { return &out.Page },
		answer:  answerGet,
	}
}

func answerGet(ctx context.Context, c call, in getArguments, out *getResult) error {
	if in.Kind == "" {
		return out.setKinds(c, in)
	}
	request, err := in.request(c.graph)
	if err != nil {
		return err
	}
	answer, err := request.Run(c.graph)
	if err != nil && len(answer.Objects()) == 0 {
		return err
	} else if err != nil {
		c.note(err.Error())
	}
	for _, sentence := range answer.Notes {
		c.note(sentence)
	}
	for i, group := range answer.Groups {
		if cluster.IsEvent(group.Kind.Kind) {
			answer.Groups[i].Objects = slices.Clone(group.Objects)
			slices.Reverse(answer.Groups[i].Objects)
		}
	}
	if in.Format != "yaml" {
		return out.setTables(ctx, c, in, answer.Groups)
	}
	fillDocuments(c.pager, &out.Documents, answer.Objects(), func(object *graph.Object) string {
		var text strings.Builder
		if err := (manifest.Document{Objects: []*graph.Object{object}}).WriteYAML(ctx, &text); err != nil {
			return explain(err.Error())
		}
		return redact.Printable(text.String())
	})
	return nil
}

func (out *getResult) setKinds(c call, in getArguments) error {
	if in.Name+in.Namespace+in.Selector+in.FieldSelector != "" {
		return errors.New("pass a kind, such as pods or all, or leave out the filters to list the collected kinds")
	}
	collected := list.Filter(get.Resources(c.graph), func(r get.Resource) bool { return r.Objects > 0 })
	fill(c.pager, "kind", &out.Kinds, collected, func(r get.Resource) collectedKind {
		return collectedKind{redact.Display(r.FullName()), r.Objects}
	})
	return nil
}

func (in getArguments) request(g *graph.Graph) (request get.Request, err error) {
	if len(in.Fields) > 0 && in.Format == "yaml" {
		return request, errors.New("pass either fields or the format yaml")
	}
	if in.For != "" && !strings.HasPrefix(strings.ToLower(in.Kind), "ev") {
		return request, errors.New("pass for only with the kind events")
	}
	if strings.Contains(in.Kind+in.Name, "/") {
		return request, errors.New("pass kind, name and namespace as separate arguments")
	}
	targets, targetErr := query.Parse(list.Filter([]string{in.Kind, in.Name}, func(word string) bool { return word != "" }))
	selector, selectorErr := query.ParseSelector(in.Selector, in.FieldSelector)
	window, windowErr := in.window(g)
	request = get.Request{Query: query.Query{Targets: targets, Namespace: in.Namespace, Selector: selector.Masked(g)}, Window: window}
	if in.For != "" {
		var about query.Named
		about, err = parseObject(in.For, in.Namespace)
		request.For, request.Namespace = about.Target, about.Namespace
	}
	return request, errors.Join(err, targetErr, selectorErr, windowErr)
}

func (in getArguments) columns(g *graph.Graph, kind graph.Kind, severalKinds bool) (table.Table, error) {
	options := table.Options{Wide: in.Format == "wide", Namespace: in.Namespace == "" || glob.IsPattern(in.Namespace), Kind: severalKinds}
	columns := table.For(g, kind, options)
	if len(in.Fields) == 0 {
		return columns, nil
	}
	columns.Columns = list.Filter(columns.Columns, func(column table.Column) bool { return column.Name == "NAMESPACE" || column.Name == "NAME" })
	for _, field := range in.Fields {
		if err := columns.AddPath(field, field); err != nil {
			return columns, err
		}
	}
	return columns, nil
}

func (out *getResult) setTables(ctx context.Context, c call, in getArguments, groups []query.Group) error {
	left := 0
	for _, group := range groups {
		columns, err := in.columns(c.graph, group.Kind.Kind, len(groups) > 1)
		if err != nil {
			return err
		}
		t := objectTable{Columns: list.Map(columns.Columns, func(column table.Column) string { return redact.Display(column.Name) })}
		if cost(t) > minBytes/4 {
			return errors.New("the table has too many columns; choose a few with fields, or use the format yaml")
		}
		anyField, started := len(in.Fields) > 0 || !table.IsBuiltin(group.Kind.Kind), false
		cells := func(object *graph.Object) []string { return cellsOf(ctx, columns, object, anyField) }
		left += eachAhead(ctx, c.pager, group.Objects, cells, func(row []string) bool {
			if !started {
				c.room -= cost(t)
			}
			// A row that is sent in fragments needs the headings too.
			added := add(c.pager, "row", &t.Rows, row)
			started = started || added
			return added
		})
		if started {
			out.Tables = append(out.Tables, t)
		}
	}
	c.leave("row", left)
	return nil
}

// cellsOf gives an object that cannot be read a row that says so, because an error would hide the objects after it.
func cellsOf(ctx context.Context, columns table.Table, object *graph.Object, anyField bool) []string {
	text, err := get.Tabulate(ctx, columns, []*graph.Object{object}, anyField, false)
	if err != nil {
		return []string{explain(err.Error())}
	}
	return text.Rows[0]
}
