package lead

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

//go:embed settings.yaml
var settingsYAML []byte

// table is settings.yaml, which describes the fields.
type table struct {
	Editors     []string
	ShippedSCCs []string `yaml:"shippedSCCs"`
	Objects     []configuration
}

// configuration is a kind of object that holds settings.
type configuration struct {
	Kind       graph.Kind
	Namespace  string
	Names      []string
	Components []string
	Custom     bool
	Risks      []string
	Settings   []setting
}

type setting struct {
	Field      []string
	Defaults   []string
	Only       string
	Components []string
	Effect     string
	Errors     []string
	Places     []failure.Place
	Words      []string
	Unless     []string
	Says       string
	Proxied    bool
	Usual      bool
	Hidden     bool
	Check      string
	Keep       bool
}

var settingsTable = embedded.Table[table](settingsYAML)

// anyComponent marks a setting that reaches every pod or node.
const anyComponent = "any"

// settings returns the settings that depart from the default and bear on the problem.
func (s search) settings() []Lead {
	var leads []Lead
	for _, config := range settingsTable().Objects {
		rows := list.Filter(config.Settings, func(row setting) bool { return s.reaches(slices.Concat(config.Components, row.Components)) })
		if len(rows) == 0 {
			continue
		}
		for _, object := range s.objectsOf(config) {
			for _, row := range rows {
				if l, found := s.departure(config, row, object); found {
					leads = append(leads, l)
				}
			}
		}
	}
	// Several rows can describe one field, and the one that fits best speaks for it.
	return list.Map(list.GroupBy(leads, func(l Lead) string { return l.Object.String() + " " + l.Field }), func(same []Lead) Lead {
		return slices.MaxFunc(same, func(a, b Lead) int { return a.weight() - b.weight() })
	})
}

// reaches reports whether one of the components fails, or is involved in the error.
func (s search) reaches(components []string) bool {
	return slices.ContainsFunc(components, func(component string) bool {
		switch place := s.Failure.Target.Place; component {
		case s.Component, anyComponent:
			return true
		case "nodes":
			return len(s.nodes) > 0
		case "ingress":
			return place == failure.Ingress || len(s.Subjects) > 0 && s.Subjects[0].Kind == graph.Route
		case "kube-apiserver":
			return place == failure.API || place == failure.InternalAPI
		case "dns":
			return s.Failure.Is("dns-failure", "name-not-found") && len(s.Subjects) > 0 && s.Subjects[0].Kind != graph.Node && !s.failsOnHost()
		}
		return false
	})
}

// failsOnHost reports whether the error is that of an image pull, which uses the node's name servers and not the cluster's.
func (s search) failsOnHost() bool {
	return prose.ContainsAny(s.messages, "pull image", "pinging container registry", "errimagepull")
}

func (s search) departure(config configuration, row setting, object *graph.Object) (Lead, bool) {
	values, path := row.values(object)
	if len(values) == 0 {
		return Lead{}, false
	}
	named := list.Filter(values, func(v value) bool { return !row.Hidden && s.names(v.text) })
	if len(named) > 0 {
		values = named
	}
	own := slices.Contains(slices.Concat(config.Components, row.Components), s.Component) ||
		config.Namespace == localNamespace && slices.Contains(s.Namespaces, object.Namespace)
	changed := s.recentChange(object, "this "+object.Kind.Name(), row.Field...)
	if changed == "" && row.Field[len(row.Field)-1] == "name" {
		changed = s.referentChange(values[0].text)
	}
	l := Lead{Object: object.Ref, Field: settingName(path), Fits: len(named) > 0 || s.fits(row), Recent: changed != ""}
	l.Unusual = own && (!row.Usual || l.Recent)
	// A change to the platform's settings is no lead for an application, unless the error points to it.
	if !l.Fits && !l.Unusual && (!l.Recent || s.Component == "" && object.Namespace == "") {
		return Lead{}, false
	}
	field := strings.Join(row.Field, ".")
	says := cmp.Or(row.Says, "sets "+field+" to") + " " + prose.List(list.Distinct(list.Map(values, value.String)), 3)
	if l.Evidence = object.Evidence(path...); row.Hidden {
		says, l.Evidence.Excerpt = "sets "+field, path[len(path)-1]
	}
	name := object.String()
	if object.Namespace == "" && (object.Name == "cluster" || object.Name == "default") {
		name = "the " + object.Kind.Name() + ` resource "` + object.Name + `"`
	}
	l.Text = prose.Capitalize(name) + " " + says + ". " + row.Effect + changed
	l.Step = cmp.Or(row.Check, "Check whether this is intended: "+name+" "+says+".")
	if !row.Keep {
		l.Undo = Undo{
			Text:  "If " + name + " is the cause, correct its " + strings.Join(path, ".") + ", or undo the latest change to it.",
			Risks: config.Risks, Pool: s.poolRebootedBy(object),
		}
	}
	return l, true
}

// settingName is the last key of a path that says more than "name" or "type".
func settingName(path []string) string {
	if last := path[len(path)-1]; last != "name" && last != "type" {
		return last
	}
	return path[len(path)-2]
}

// usesProxy reports whether the failed request was sent to the proxy. A request that dials its host directly was not.
func (s search) usesProxy() bool {
	proxy, host := cluster.Config(s.g, graph.Proxy), s.Failure.Host
	if proxy == nil || s.Component == "" || host == "" || net.ParseIP(host) != nil || strings.Contains(s.messages, "dial tcp") {
		return false
	}
	return !slices.ContainsFunc(strings.Split(proxy.Text("status", "noProxy")+","+proxy.Text("spec", "noProxy"), ","), func(entry string) bool {
		entry = strings.TrimSpace(entry)
		return entry == "*" || strings.HasSuffix("."+host, "."+strings.TrimLeft(entry, "*."))
	})
}

func (s search) fits(row setting) bool {
	if row.Proxied && !s.usesProxy() {
		return false
	}
	byClass := s.Failure.Is(row.Errors...) && (len(row.Places) == 0 || slices.Contains(row.Places, s.Failure.Target.Place))
	return byClass && !prose.ContainsAny(s.Failure.Host, row.Unless...) || prose.ContainsAny(s.messages, row.Words...)
}

// value is one scalar of a setting, with the key under which it stands if the setting is a mapping.
type value struct{ key, text string }

func (v value) String() string {
	const longest = 100
	text := prose.Clip(v.text, longest)
	if v.key != "" {
		text = v.key + ": " + text
	}
	return `"` + text + `"`
}

// values returns what the object sets beyond the defaults, and the part of the field's path that lies above any list.
func (row setting) values(object *graph.Object) (values []value, path []string) {
	// The first key that is absent usually shows without decoding, and most settings are absent.
	if !object.Mentions(row.Field[len(row.Field)-1]) {
		return nil, nil
	}
	tree, _ := graph.Field[any](object, row.Field[0])
	depth := 1
	for ; depth < len(row.Field); depth++ {
		mapping, isMapping := tree.(map[string]any)
		if !isMapping {
			break
		}
		tree = mapping[row.Field[depth]]
	}
	values = list.Filter(scalars(tree, row.Field[depth:], ""), func(v value) bool { return !slices.Contains(row.Defaults, v.text) })
	if row.Only != "" && len(values) > 0 {
		only := regexp.MustCompile(row.Only)
		values = list.Filter(values, func(v value) bool { return only.MatchString(v.text) })
	}
	return values, row.Field[:depth]
}

// scalars returns the values that are set under a path, which passes through every item of a list.
func scalars(tree any, path []string, key string) []value {
	var values []value
	switch tree := tree.(type) {
	case map[string]any:
		if len(path) > 0 {
			return scalars(tree[path[0]], path[1:], key)
		}
		for _, name := range slices.Sorted(maps.Keys(tree)) {
			values = append(values, scalars(tree[name], nil, name)...)
		}
	case []any:
		for _, item := range tree {
			values = append(values, scalars(item, path, key)...)
		}
	case float64:
		values = []value{{key, strconv.FormatFloat(tree, 'f', -1, 64)}}
	case nil:
	default:
		if text := fmt.Sprint(tree); text != "" && len(path) == 0 {
			values = []value{{key, text}}
		}
	}
	return values
}
