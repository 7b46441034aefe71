package yamlcut

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"
)

func TestJSONCopiesWhatKubernetesWrites(t *testing.T) {
	const text = `.: {}
args:
- -c
- $(NODE_NAME)
- 1.5
conditions:
- lastProbeTime: null
  lastTransitionTime: "2026-03-04T12:00:00Z"
  message: 'containers with unready status: [a
    b]'
  reason: a<b
ports:
- 80
- /healthz
ready: true
resources: {}
`
	want, err := yaml.YAMLToJSON([]byte(text))
	if got, ok := (Piece{Text: []byte(text)}).appendJSON(nil, 0); err != nil || !ok || !bytes.Equal(got, want) {
		t.Errorf("got %s, %t; want %s, %v", got, ok, want, err)
	}
}

// The lines are drawn without regard for each other, so much of the text is malformed, and must be refused.
func TestJSONEqualsTheLibrary(t *testing.T) {
	starts := rapid.SampledFrom([]string{"", "", "", "  ", "  ", "- ", "  - ", "    ", " ", "-", "\t", "- - "})
	values := rapid.SampledFrom([]string{"", "", "", "word", "word", "two words", "12", "012", "-1", "1e5", "1.5", "10.0.0.1", "true", "Yes", "null", "~",
		"{}", "[]", "[a,", "b]", `"text"`, `""`, `"open`, `a"b`, "'it''s'", "|", ">+", "|2", "&x", "&x one", "*x", "# note", "a # note", "a: b", "/a", "é",
		"a<b", "99999999999999999999", "|-", "|+", "'open", "end'", "'a'b'", "''", `end"`, `"a\nb\`, `\ b\"c"`, `"\\"`, `"\x41"`, `"a\"`, "end ", "(a)", "--v=2",
		"0x1F", "0b1", "0a-1e-2-3", "2026-03-04", "0.0.0.0", "a:",
		"-c", "-e5", "-inf", "-.inf", "-n", "--", "$(A)", ".", ".5", ".nan", ".dockercfg", ".e100", "---", "..."})
	keys := rapid.SampledFrom([]string{"a: ", "b: ", "c: ", "d: ", "e: ", "f: ", "g:", `"h": `, "y: ", "1: ", "<<: ", ".: ", "-a: ", "", ""})
	texts := rapid.Custom(func(t *rapid.T) string {
		text := rapid.SampledFrom([]string{"a: ", "a:\n", "a:\n  ", "- "}).Draw(t, "first") + values.Draw(t, "value") + "\n"
		for range rapid.IntRange(0, 4).Draw(t, "lines") {
			text += starts.Draw(t, "start") + keys.Draw(t, "key") + values.Draw(t, "value") + "\n"
		}
		return text
	})
	for seed := range 5000 {
		text := texts.Example(seed)
		want, wantErr := yaml.YAMLToJSON([]byte(text))
		if got, err := (Piece{Text: []byte(text)}).JSON(); !bytes.Equal(got, want) || (err == nil) != (wantErr == nil) {
			t.Fatalf("got %s, %v; want %s, %v, for:\n%s", got, err, want, wantErr, text)
		}
	}
}

func TestScalarReadsWhatKubernetesWrites(t *testing.T) {
	words := rapid.SampledFrom([]string{"word ", "a-rather-long-word ", "key: ", "it's ", `"quoted" `, "\n", " \n", "#", `\`, "\t"})
	for seed := range 2000 {
		want := "Start " + strings.Join(rapid.SliceOfN(words, 0, 30).Example(seed), "") + "end"
		text, err := yaml.Marshal(map[string]string{"message": want})
		if err != nil {
			t.Fatal(err)
		}
		entry, _ := Piece{Text: text}.Find("message")
		if got, ok := entry.Scalar(); !ok || string(got) != want {
			t.Fatalf("got %q and %t, want %q, for:\n%s", got, ok, want, text)
		}
	}
}

func TestNextLineAtIndentFindsEveryLine(t *testing.T) {
	parts := rapid.SampledFrom([]string{"\n", "\n", " ", "  ", "\n  ", "a", "#", "\t", "é", strings.Repeat("long ", 9)})
	for seed := range 3000 {
		text := strings.Join(rapid.SliceOfN(parts, 0, 60).Example(seed), "")
		piece := Piece{Text: []byte(text), Indent: seed % 4}
		var got, want []int
		for line, _ := piece.nextLineAtIndent(0); line < len(text); line, _ = piece.nextLineAtIndent(line) {
			got = append(got, line)
		}
		offset := 0
		for line := range strings.Lines(text) {
			if content := strings.TrimLeft(line, " "); offset > 0 && len(line)-len(content) == piece.Indent && content != "" && !strings.Contains("#\t\n", content[:1]) {
				want = append(want, offset)
			}
			offset += len(line)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got the lines at %v, want %v, in %q with indent %d", got, want, text, piece.Indent)
		}
	}
}
