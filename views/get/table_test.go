package get

import (
	"slices"
	"testing"

	"mgtriage/analyzers/checktest"
	"mgtriage/graph"
	"mgtriage/views/table"
)

func TestCustomColumnsAreMasked(t *testing.T) {
	g := checktest.Objects(
		`{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: [{env: [{name: DB_PASSWORD, value: swordfish}]}]}}`,
		`{apiVersion: v1, kind: Secret, metadata: {name: db, namespace: shop}, data: {a: c3dvcmRmaXNo}}`).Graph(t)
	for _, c := range []struct {
		kind    graph.Kind
		columns string
		want    []string
	}{
		{graph.Pod, "A:.spec.containers[*].env[*].value,B:.metadata.name,C:.status.phase", []string{"REDACTED", "web", "<none>"}},
		{graph.Pod, "A:..value,B:.metadata.name", []string{"REDACTED", "web"}},
		{graph.Pod, "A:.kind,B:.metadata.name", []string{"Pod", "web"}},
		{graph.Secret, "A:.data.a,B:.metadata.name", []string{"REDACTED", "db"}},
	} {
		columns, err := table.Custom(c.columns)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Tabulate(t.Context(), columns, g.List(c.kind), true, false); err != nil || !slices.Equal(got.Rows[0], c.want) {
			t.Errorf("%s: got %v (%v), want %v", c.columns, got.Rows, err, c.want)
		}
	}
}
