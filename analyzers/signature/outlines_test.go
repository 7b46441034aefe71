package signature

import (
	"bytes"
	"encoding/json"
	"flag"
	"hash/crc32"
	"maps"
	"os"
	"reflect"
	"testing"

	"mgtriage/internal/embedded"
)

var update = flag.Bool("update", false, "rewrite outlines.jsonl")

func TestOutlinesAreUpToDate(t *testing.T) {
	packs, err := BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	var want bytes.Buffer
	for _, whole := range packs {
		pack, err := decode(whole.File, embedded.Without(whole.text,
			"examples", "title", "pastTitle", "explanation", "remedy", "commands", "actions", "caution", "confirm", "references", "subjects", "blames", "affects"))
		if err != nil {
			t.Fatal(err)
		}
		text, err := json.Marshal(outline{crc32.ChecksumIEEE(whole.text), pack.Signatures, pack.Rules})
		var fields any
		if err != nil || json.Unmarshal(text, &fields) != nil || json.NewEncoder(&want).Encode(withoutZeros(fields)) != nil {
			t.Fatalf("%s cannot be written as JSON: %v", whole.File, err)
		}
	}
	if *update {
		if err := os.WriteFile("outlines.jsonl", want.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if outlines != want.String() {
		t.Error("outlines.jsonl is out of date: run go generate ./analyzers/signature")
	}
}

// withoutZeros drops the fields that are not set, which most are.
func withoutZeros(value any) any {
	switch value := value.(type) {
	case map[string]any:
		delete(value, "Examples")
		maps.DeleteFunc(value, func(_ string, field any) bool { return field == nil || reflect.ValueOf(withoutZeros(field)).IsZero() })
	case []any:
		for _, item := range value {
			withoutZeros(item)
		}
	}
	return value
}
