package literal

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestFindsWhatANaiveSearchFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(length int) string {
		text := make([]byte, length)
		for i := range text {
			text[i] = "aaaaaaAb[{"[random.IntN(10)]
		}
		return string(text)
	}
	found := 0
	for range 2000 {
		var literals []string
		text := draw(random.IntN(9))
		for range 1 + random.IntN(4) {
			literals = append(literals, draw(4+random.IntN(40)))
			text += strings.ToUpper(literals[len(literals)-1]) + draw(random.IntN(9))
		}
		var want []Hit
		for offset := range len(text) {
			for i, literal := range literals {
				if strings.HasPrefix(strings.ToLower(text[offset:]), strings.ToLower(literal)) {
					want = append(want, Hit{i, offset})
				}
			}
		}
		got := NewSet(literals).AppendHits(nil, []byte(text))
		slices.SortFunc(got, func(a, b Hit) int { return cmp.Or(a.Offset-b.Offset, a.Literal-b.Literal) })
		if !slices.Equal(got, want) {
			t.Fatalf("%q in %q: got %v, want %v", literals, text, got, want)
		}
		found += len(got)
	}
	if found == 0 {
		t.Error("no case had a hit")
	}
}

func BenchmarkScan(b *testing.B) {
	text := bytes.Repeat([]byte("2026-03-04T12:00:00.123456789Z I0304 12:00:00.123456 1 sync.go:42] finished syncing operator in 12.5ms\n"), 1<<11)
	set := NewSet([]string{"apply request took too long", "no space left on device", "PLEG is not healthy"})
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		set.AppendHits(nil, text)
	}
}

func BenchmarkScanForShortLiterals(b *testing.B) {
	text := bytes.Repeat([]byte("2026-03-04T12:00:00.123456789Z I0304 12:00:00.123456 1 sync.go:42] finished syncing operator in 12.5ms\n"), 1<<11)
	set := NewSet([]string{"pass", "token"})
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		set.AppendHits(nil, text)
	}
}
