package lead

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"mgtriage/analyzers"
	"mgtriage/cluster/failure"
)

func TestSettingsUseKnownNames(t *testing.T) {
	decoder := yaml.NewDecoder(bytes.NewReader(settingsYAML))
	decoder.KnownFields(true)
	if err := decoder.Decode(new(table)); err != nil {
		t.Fatal(err)
	}
	components, err := os.ReadFile("../../analyzers/cause/components.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, config := range settingsTable().Objects {
		for _, risk := range config.Risks {
			if _, known := analyzers.RiskNamed(risk); !known {
				t.Errorf("%s: unknown risk %s", config.Kind, risk)
			}
		}
		for _, row := range config.Settings {
			verifyRow(t, row)
			for _, name := range slices.Concat(config.Components, row.Components) {
				if name != anyComponent && !bytes.Contains(components, []byte("- name: "+name+"\n")) {
					t.Errorf("%s: unknown component %s", config.Kind, name)
				}
			}
		}
	}
}

func verifyRow(t *testing.T, row setting) {
	t.Helper()
	if _, err := regexp.Compile(row.Only); err != nil || len(row.Field) == 0 || !strings.HasSuffix(row.Effect, ".") {
		t.Errorf("%v needs a field, a valid expression and a complete sentence: %v", row.Field, err)
	}
	if words := strings.Join(row.Words, " "); words != strings.ToLower(words) {
		t.Errorf("%v: the words must be in lower case", row.Field)
	}
	for _, name := range row.Errors {
		if !slices.ContainsFunc(failure.Classes(), func(class *failure.Class) bool { return class.Name == name }) {
			t.Errorf("%v: unknown class %s", row.Field, name)
		}
	}
}
