package lead

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
	"mgtriage/internal/list"
)

//go:embed defaults.yaml
var defaultsYAML []byte

// newCluster is defaults.yaml, which describes the fields.
type newCluster struct {
	Defaults  map[graph.Kind]map[string][]string
	Generated map[graph.Kind][]string
}

const anyKind graph.Kind = "any"

var shipped = embedded.Table[newCluster](defaultsYAML)

// Departure is a field of a configuration object that does not have its default value.
type Departure struct {
	// Path starts with "spec". A list is one field.
	Path  []string
	Value string
	// Effect says what the setting does, if settings.yaml knows it.
	Effect string
}

// Configurations returns the objects that hold the settings of the platform and of its operators.
func Configurations(g *graph.Graph) []*graph.Object {
	var objects []*graph.Object
	for _, kind := range g.Kinds() {
		generated, listed := shipped().Generated[kind]
		isConfig := kind.Group() == graph.ClusterVersion.Group() && kind != graph.ClusterOperator || cluster.IsOperatorConfig(kind)
		if isConfig && (!listed || len(generated) > 0) {
			objects = append(objects, g.List(kind)...)
		}
	}
	return objects
}

// Departures returns the fields of an object's spec that depart from the default, in the order of their paths.
func Departures(object *graph.Object) []Departure {
	spec, _ := graph.Field[any](object, "spec")
	generated := slices.Concat(shipped().Generated[anyKind], shipped().Generated[object.Kind])
	var departures []Departure
	for _, field := range fieldsOf(spec, nil) {
		name, path := strings.Join(field.path, "."), slices.Concat([]string{"spec"}, field.path)
		if slices.ContainsFunc(generated, func(prefix string) bool { return strings.HasPrefix(name+".", prefix+".") }) {
			continue
		}
		defaults, effect := knownAbout(object, path)
		if defaults = slices.Concat(defaults, shipped().Defaults[anyKind][name], shipped().Defaults[object.Kind][name]); len(defaults) == 0 {
			defaults = []string{"false", "0s"}
		}
		if slices.ContainsFunc(field.values, func(text string) bool { return !slices.Contains(defaults, text) }) {
			departures = append(departures, Departure{path, strings.Join(field.values, "; "), effect})
		}
	}
	return departures
}

// knownAbout returns what settings.yaml says about a field.
func knownAbout(object *graph.Object, path []string) (defaults []string, effect string) {
	for _, config := range list.Filter(settingsTable().Objects, func(config configuration) bool { return config.Kind == object.Kind }) {
		for _, row := range config.Settings {
			if shared := min(len(path), len(row.Field)); !slices.Equal(path[:shared], row.Field[:shared]) {
				continue
			}
			defaults = append(defaults, row.Defaults...)
			if values, _ := row.values(object); len(values) > 0 {
				effect = cmp.Or(effect, row.Effect)
			}
		}
	}
	return defaults, effect
}

// field is a scalar, or a list with a value for each item.
type field struct{ path, values []string }

func fieldsOf(tree any, path []string) (fields []field) {
	switch tree := tree.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(tree)) {
			fields = append(fields, fieldsOf(tree[key], slices.Concat(path, []string{key}))...)
		}
	case []any:
		fields = []field{{path, list.Map(tree, func(item any) string { return strings.Join(list.Map(fieldsOf(item, nil), field.String), ", ") })}}
	default:
		fields = list.Map(scalars(tree, nil, ""), func(v value) field { return field{path, []string{v.text}} })
	}
	return list.Filter(fields, func(f field) bool { return len(f.values) > 0 })
}

func (f field) String() string {
	text := strings.Join(f.values, "; ")
	if len(f.values) > 1 {
		text = "[" + text + "]"
	}
	if len(f.path) == 0 {
		return text
	}
	return strings.Join(f.path, ".") + ": " + text
}

// SetBy returns the latest entry of managedFields that owns a field. Its time is that of the client's last write to any of its fields.
func SetBy(object *graph.Object, path []string) (latest metav1.ManagedFieldsEntry, found bool) {
	entries, _ := graph.Field[[]metav1.ManagedFieldsEntry](object, "metadata", "managedFields")
	for _, entry := range entries {
		if entry.FieldsV1 == nil || entry.Time == nil {
			continue
		}
		if _, owns := owned(entry, path...); owns && (!found || latest.Time.Before(entry.Time)) {
			latest, found = entry, true
		}
	}
	return latest, found
}
