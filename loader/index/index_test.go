package index

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	yamlv3 "go.yaml.in/yaml/v3"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"mgtriage/graph"
	"mgtriage/internal/limit"
	"mgtriage/loader/layout"
)

func TestMain(m *testing.M) {
	_, _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "500"), flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func read(text string) Index {
	var index Index
	index.Read(Source{
		File: &graph.File{Path: "f"}, Text: []byte(text), FirstLine: 1, Info: layout.FileInfo{Content: layout.Objects},
		Limits: Limits{ObjectBytes: limit.Limit{Max: 1 << 20}, AliasBytes: limit.Limit{Max: 1 << 20}}, Packer: graph.NewPacker(), Scratch: new([]byte),
	})
	return index
}

// yamlWriter draws YAML in every style that the library can write.
type yamlWriter struct {
	t       *rapid.T
	anchors []*yamlv3.Node
}

func text(value string) *yamlv3.Node {
	return &yamlv3.Node{Kind: yamlv3.ScalarNode, Tag: "!!str", Value: value}
}

func (w *yamlWriter) sometimes(label string) bool { return rapid.IntRange(0, 7).Draw(w.t, label) == 7 }

func (w *yamlWriter) collection(kind yamlv3.Kind, content ...*yamlv3.Node) *yamlv3.Node {
	node := &yamlv3.Node{Kind: kind, Content: content}
	if w.sometimes("flow") {
		node.Style = yamlv3.FlowStyle
	}
	return node
}

func (w *yamlWriter) value(depth int) *yamlv3.Node {
	var node *yamlv3.Node
	switch choice := rapid.IntRange(0, 6).Draw(w.t, "choice"); {
	case choice == 6 && len(w.anchors) > 0:
		anchor := rapid.SampledFrom(w.anchors).Draw(w.t, "anchor")
		return &yamlv3.Node{Kind: yamlv3.AliasNode, Alias: anchor, Value: anchor.Anchor}
	case choice >= 4 && depth > 0:
		node = w.collection(yamlv3.MappingNode, w.entries(depth-1)...)
	case choice == 3 && depth > 0:
		node = w.collection(yamlv3.SequenceNode, w.value(depth-1), w.value(depth-1))
	case choice == 2:
		plain := []string{"1726856593000774401", "1.5", "null", "yes", "Off", "0x1F", "1e5", "7d9c5b", "1_0", "10.0.0.1", "2026-03-04T12:00:00Z"}
		node = &yamlv3.Node{Kind: yamlv3.ScalarNode, Value: rapid.SampledFrom(plain).Draw(w.t, "plain")}
	default:
		pieces := rapid.SampledFrom([]string{"word", " ", "\n", "kind: Fake", "- ", "---", "# no", ": ", `"`, "'", "é", `\`, "*a0", "&b",
			strings.Repeat("long ", 30)})
		node = text(strings.Join(rapid.SliceOfN(pieces, 0, 5).Draw(w.t, "text"), ""))
		node.Style = rapid.SampledFrom([]yamlv3.Style{0, yamlv3.LiteralStyle, yamlv3.FoldedStyle,
			yamlv3.SingleQuotedStyle, yamlv3.DoubleQuotedStyle}).Draw(w.t, "style")
	}
	if w.sometimes("anchored") {
		node.Anchor = fmt.Sprint("a", len(w.anchors))
		w.anchors = append(w.anchors, node)
	}
	return node
}

func (w *yamlWriter) entries(depth int) (content []*yamlv3.Node) {
	keys := rapid.SampledFrom([]string{"spec", "status", "items", "a.io/b", "f:x", "two words", "k:{\"a\": 1}", "#", "data"})
	for _, key := range rapid.SliceOfNDistinct(keys, 0, 3, rapid.ID).Draw(w.t, "keys") {
		name := text(key)
		if w.sometimes("comment") {
			name.HeadComment = "name: no"
		}
		content = append(content, name, w.value(depth))
	}
	return content
}

func (w *yamlWriter) list() string {
	items := w.collection(yamlv3.SequenceNode)
	for i := range rapid.IntRange(1, 4).Draw(w.t, "items") {
		identity := []*yamlv3.Node{text("apiVersion"), text("v1"), text("kind"), text("Pod"), text("metadata"),
			w.collection(yamlv3.MappingNode, text("name"), text(fmt.Sprint(i, "p")))}
		items.Content = append(items.Content, w.collection(yamlv3.MappingNode, append(w.entries(3), identity...)...))
	}
	var written bytes.Buffer
	encoder := yamlv3.NewEncoder(&written)
	encoder.SetIndent(rapid.IntRange(2, 8).Draw(w.t, "indent"))
	if !w.sometimes("indented sequences") {
		encoder.CompactSeqIndent()
	}
	if err := encoder.Encode(w.collection(yamlv3.MappingNode, text("apiVersion"), text("v1"), text("items"), items, text("kind"), text("List"))); err != nil {
		w.t.Skip(err)
	}
	return written.String()
}

func TestIndexEqualsAFullDecode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		written := (&yamlWriter{t: t}).list()
		data, err := yaml.YAMLToJSON([]byte(written))
		var want struct {
			Items []map[string]any `json:"items"`
		}
		if err != nil || kjson.Unmarshal(data, &want) != nil {
			t.Skip("the libraries disagree about this text")
		}
		var indented bytes.Buffer
		_ = json.Indent(&indented, data, "", "\t")
		for _, form := range []string{written, string(data), indented.String()} {
			index := read(form)
			if len(index.Objects) != len(want.Items) || len(index.Problems) > 0 {
				t.Fatalf("%d objects and problems %v in:\n%s", len(index.Objects), index.Problems, form)
			}
			for i, object := range index.Objects {
				compareFields(t, form, object, want.Items[i])
			}
		}
	})
}

func compareFields(t *rapid.T, form string, object *graph.Object, want any, path ...string) {
	if got, _ := graph.Field[any](object, path...); !reflect.DeepEqual(got, want) || object.Has(path...) != (want != nil) {
		t.Fatalf("%q is %#v, want %#v, in:\n%s", path, got, want, form)
	}
	if value, isText := want.(string); isText && object.Text(path...) != value {
		t.Fatalf("%q is the text %q, want %q, in:\n%s", path, object.Text(path...), value, form)
	}
	if mapping, isMapping := want.(map[string]any); isMapping {
		compareFields(t, form, object, nil, append(path, "absent")...)
		for key, value := range mapping {
			compareFields(t, form, object, value, append(path, key)...)
		}
	}
}

func TestMergeKeysAndOddIndentation(t *testing.T) {
	index := read("  kind: List\n  apiVersion: v1\n  items:\n  -\n     kind: Pod\n     apiVersion: v1\n     metadata: &m\n        name: a\n" +
		"  -   kind: Node\n      apiVersion: v1\n      metadata:\n        <<: *m\n      spec: [\n        1\n      ]\n")
	if len(index.Objects) != 2 || index.Objects[1].String() != "Node a" || index.Objects[0].Line != 5 {
		t.Errorf("got %v, with problems %v", index.Objects, index.Problems)
	}
}

func TestEvidenceLines(t *testing.T) {
	const yamlText = `---
apiVersion: v1
kind: Pod
metadata:
  name: p
status:
  conditions:
  - message: |-
      First: fine
      Second: broken
    type: Block
  - message: 'folded across
      two lines'
    status: "False"
    type: Quoted
  - message: >-
      on the next line
    type: Folded
`
	const jsonText = "\n{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\"name\": \"p\"},\n" +
		"\"status\": {\"conditions\": [\n{\"type\": \"A\"},\n{\"type\": \"B\",\n \"message\": \"one\\ntwo\"}]}}"
	inYAML, inJSON := read(yamlText).Objects[0], read(jsonText).Objects[0]
	for want, got := range map[string]graph.Evidence{
		"10 Second: broken":           inYAML.QuoteCondition("BROKEN", "Block"),
		"12 folded across two lines":  inYAML.ConditionEvidence("Quoted"),
		"17 on the next line":         inYAML.ConditionEvidence("Folded"),
		`14 status: "False"`:          inYAML.Evidence("status", "conditions", "1", "status"),
		"7 conditions:":               inYAML.Evidence("status", "conditions", "type=None"),
		"6 status:":                   inYAML.Evidence("status", "phase"),
		"2 apiVersion: v1":            inYAML.Evidence("spec"),
		`6 "message": "one\ntwo"}]}}`: inJSON.QuoteCondition("two", "B"),
		`4 {"type": "A"},`:            inJSON.Evidence("status", "conditions", "0"),
	} {
		if text := fmt.Sprint(got.Line, " ", got.Excerpt); text != want {
			t.Errorf("got %q, want %q", text, want)
		}
	}
}

func FuzzIndex(f *testing.F) {
	for _, seed := range []string{
		"apiVersion: v1\nitems:\n- kind: Pod\n  metadata: &a\n    name: a\n  status: {phase: \"x\"}\n- {kind: Pod, metadata: *a}\nkind: PodList\n",
		`{"apiVersion": "v1", "kind": "PodList", "items": [{"metadata": {"name": "a"}, "status": {"phase": "x"}}]} {"schema": "olm.bundle"}`,
		"{apiVersion: v1, kind: PodList, items: [\n{metadata: {name: a}},\n{metadata: {name: b}}]}\n--- # more\n- a\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, object := range read(text).Objects {
			object.Text("status", "phase")
			if line := object.Evidence("metadata", "name").Line; object.Name == "" || line < 1 || line > len(text) {
				t.Errorf("object %v has its name on line %d", object.Ref, line)
			}
		}
	})
}

func TestPartsEqualTheWhole(t *testing.T) {
	item := func(i int) map[string]any {
		return map[string]any{"apiVersion": "v1", "kind": "Pod", "metadata": map[string]any{"name": fmt.Sprint("p-", i)},
			"spec": []string{"a - b", strings.Repeat("x", 3000)}}
	}
	var items []any
	for i := range 30 {
		items = append(items, item(i))
	}
	list := map[string]any{"apiVersion": "v1", "items": items, "kind": "PodList", "metadata": map[string]any{}}
	must := func(data []byte, _ error) string { return string(data) + "\n" }
	describe := func(index Index) (text string) {
		for _, object := range index.Objects {
			text += fmt.Sprintln(object.Ref, object.Line, len(object.Raw()))
		}
		return fmt.Sprint(text, index.Listed, index.Problems)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, whole := range slices.Repeat([]string{
		must(yaml.Marshal(list)) + "---\n" + must(yaml.Marshal(item(99))), must(yamlv3.Marshal(list)), must(yaml.Marshal(items)),
		must(json.Marshal(list)) + must(json.Marshal(item(99))), must(json.MarshalIndent(list, "", " ")), must(json.Marshal(items)),
	}, 20) {
		var parts Index
		source := Source{File: &graph.File{}, FirstLine: 1, Limits: Limits{ObjectBytes: limit.Limit{Max: 1 << 20}}, Packer: graph.NewPacker(), Scratch: new([]byte)}
		for left := whole; left != ""; {
			size := min(len(left), 1+random.IntN(1<<random.IntN(17)))
			if line := strings.IndexByte(left[size-1:], '\n'); line < 4000 {
				size += line
			}
			source.Text, source.More, left = append(bytes.Clone(source.Text), left[:size]...), size < len(left), left[size:]
			source.Text, source.FirstLine = parts.Read(source)
		}
		var kept []byte
		for _, block := range source.File.Blocks {
			text, _ := block.Text.Bytes()
			kept = append(kept, text...)
		}
		if got, want := describe(parts), describe(read(whole)); got != want || !strings.HasSuffix(whole, string(kept[len(kept)-2000:])) {
			t.Fatalf("got %s\nwant %s", got, want)
		}
	}
}

// The readers that cut their fields out of YAML must agree with those that decode the same object from JSON.
func TestCutFieldsEqualDecodedOnes(t *testing.T) {
	values := rapid.SampledFrom([]string{"word", `"True"`, "True", "null", `""`, "'it''s\n      folded'",
		"|-\n      one\n      two", `"2026-03-04T12:00:00Z"`, "[a]"})
	rapid.Check(t, func(t *rapid.T) {
		mapping := func(keys ...string) string {
			var fields []string
			for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom(keys), 1, -1, rapid.ID).Draw(t, "keys") {
				fields = append(fields, key+": "+values.Draw(t, key)+"\n")
			}
			return strings.Join(fields, "    ")
		}
		written := "apiVersion: v1\nkind: Event\nmetadata:\n  name: e\n  ownerReferences:\n  - " + mapping("kind", "name", "uid")
		written += rapid.SampledFrom([]string{"", "    controller: true\n", "    controller: false\n", "    controller: yes\n"}).Draw(t, "controller")
		written += "involvedObject:\n    " + mapping("kind", "name", "uid", "yes") + "status:\n  conditions:\n"
		for range rapid.IntRange(0, 2).Draw(t, "items") {
			written += "  - " + mapping("type", "status", "message", "name", "lastTransitionTime")
		}
		data, err := yaml.YAMLToJSON([]byte(written))
		if err != nil {
			t.Fatal(err)
		}
		fieldsOf := func(text string) string {
			object := read(text).Objects[0]
			involved, ok := graph.Decode[map[string]string](object, "involvedObject")
			return fmt.Sprintf("%q %t %#v %#v %q %q",
				involved, ok, object.Conditions(), object.Owners(), object.Names("status", "conditions"), graph.InvolvedObject(object))
		}
		if got, want := fieldsOf(written), fieldsOf(string(data)); got != want {
			t.Fatalf("got %s, want %s, in:\n%s", got, want, written)
		}
	})
}
