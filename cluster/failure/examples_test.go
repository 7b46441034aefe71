package failure_test

import (
	"errors"
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"

	"mgtriage/analyzers"
	"mgtriage/analyzers/checktest"
	"mgtriage/cluster/failure"
	"mgtriage/graph"
)

// gap matches what is left of a sentence when one of its values is missing.
var gap = regexp.MustCompile(`\$|\(\)| [.,](\s|$)|\*\.(\s|$)|\b(name|record|registry|lookup of|NFS server) the server|` +
	`(holds|access|^) ?a file (is (full|on|denied)|does|returns)|\b(of|on|for|to|the|is)$|listens on that port$`)

func TestExamples(t *testing.T) {
	var file struct {
		Examples  map[string][]string
		Unrelated []string
	}
	for _, name := range []string{"testdata/examples.yaml", "testdata/product_examples.yaml"} {
		data, err := os.ReadFile(name)
		if err = errors.Join(err, yaml.Unmarshal(data, &file)); err != nil {
			t.Fatal(err)
		}
	}
	for _, class := range failure.Classes() {
		if len(file.Examples[class.Name]) == 0 {
			t.Errorf("%s has no message in testdata/examples.yaml", class.Name)
		}
	}
	g := checktest.Objects(objects).Graph(t)
	for name, messages := range file.Examples {
		for _, message := range messages {
			if f := failure.Read(g, message, graph.Ref{Kind: graph.Pod, Namespace: "shop", Name: "db-0"}); f.Is(name) {
				verifyWording(t, g, f)
			} else {
				t.Errorf("%q: got the class %q, want %s", message, className(f.Error), name)
			}
		}
	}
	for _, message := range file.Unrelated {
		if e := failure.Classify(message); e.Class != nil {
			t.Errorf("%q: got the class %s, want none", message, e.Class.Name)
		}
	}
}

func className(e failure.Error) string {
	if e.Class == nil {
		return ""
	}
	return e.Class.Name
}

// verifyWording checks the sentences that a failure gets, and the remedy of its class in every place.
func verifyWording(t *testing.T, g *graph.Graph, f failure.Failure) {
	t.Helper()
	advice, class := f.Advice(), *f.Class
	for _, text := range []string{advice.Cause, advice.Detail, advice.Remedy, advice.Action.Text} {
		if gap.MatchString(text) {
			t.Errorf("%s: a value is missing in %q", class.Name, text)
		}
	}
	for _, wording := range append(slices.Collect(maps.Values(class.Texts().At)), class.Texts().Advice) {
		f.Class = &failure.Class{Texts: func() failure.Texts { return failure.Texts{Advice: wording} }}
		var d analyzers.Diagnosis
		d.Advise(f)
		checktest.VerifyRemedy(t, g, analyzers.NewReport(&analyzers.Analyzer{ID: "class/" + class.Name}, d))
	}
}

func TestProductWordingsAreWellFormed(t *testing.T) {
	g := checktest.Objects(objects).Graph(t)
	for _, wording := range failure.Wordings() {
		for _, name := range wording.Classes {
			if !slices.ContainsFunc(failure.Classes(), func(class *failure.Class) bool { return class.Name == name }) {
				t.Errorf("the wording for %v names the unknown class %s", wording.Of, name)
			}
		}
		checktest.VerifyRemedy(t, g, analyzers.NewReport(&analyzers.Analyzer{ID: "wording/test"}, analyzers.Diagnosis{Remedy: wording.Remedy}))
	}
}
