package graph

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPackerKeepsEveryText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		packer, scratch := NewPacker(), new([]byte)
		parts := rapid.SliceOf(rapid.SampledFrom([]string{"", "a", "key: value\n", strings.Repeat("certificate\n", 50)}))
		texts := map[*Packed][]byte{}
		for range 2 * smallSlots {
			var text []byte
			var values []Range
			for _, part := range parts.Draw(t, "parts") {
				if rapid.Bool().Draw(t, "is a value") {
					values = append(values, Range{len(text), len(text) + len(part)})
				}
				text = append(text, part...)
			}
			texts[packer.Pack(text, values, scratch)] = text
		}
		for packed, want := range texts {
			if got, err := packed.Bytes(); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("got %q and %v, want %q", got, err, want)
			}
			got, loan, err := borrow(packed)
			if err != nil || !bytes.Equal(got, want) {
				t.Fatalf("borrowed %q and %v, want %q", got, err, want)
			}
			loan.end()
		}
	})
}

func TestPackerStoresARepeatedValueOnce(t *testing.T) {
	packer := NewPacker()
	pack := func(name string) []repeat {
		return packer.Pack([]byte(name+": certificate"), []Range{{len(name), len(name + ": certificate")}}, new([]byte)).repeats
	}
	first, second, third := pack("first"), pack("second"), pack("third")
	if len(first) != 0 || len(second) != 1 || len(third) != 1 || &second[0].compressed[0] != &third[0].compressed[0] {
		t.Errorf("got the repeats %v, %v and %v, want the last two to share one text", first, second, third)
	}
}
