package exposure

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/VictoriaMetrics/metricsql"

	"mgtriage/graph"
)

type labels map[string]string

// origin is the field that a sample was read from.
type origin struct {
	object *graph.Object
	path   []string
}

type sample struct {
	labels  labels
	value   float64
	origins []origin
}

// vector is an instant vector.
type vector []sample

func (v vector) allEqual(value float64) bool {
	return len(v) > 0 && !slices.ContainsFunc(v, func(s sample) bool { return s.value != value })
}

// under returns the labels that count under a "by", "without", "on" or "ignoring" clause.
func (l labels) under(clause metricsql.ModifierExpr) labels {
	keepNamed := strings.EqualFold(clause.Op, "by") || strings.EqualFold(clause.Op, "on")
	kept := labels{}
	for name, value := range l {
		if value != "" && slices.Contains(clause.Args, name) == keepNamed {
			kept[name] = value
		}
	}
	return kept
}

func (l labels) key() string {
	var key strings.Builder
	for _, name := range slices.Sorted(maps.Keys(l)) {
		key.WriteString(name + "=" + strconv.Quote(l[name]))
	}
	return key.String()
}

// groups divides a vector by the labels that count under a clause.
func (v vector) groups(clause metricsql.ModifierExpr) map[string]vector {
	groups := map[string]vector{}
	for _, s := range v {
		key := s.labels.under(clause).key()
		groups[key] = append(groups[key], s)
	}
	return groups
}
