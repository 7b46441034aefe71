package logline

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestDurationEqualsTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		unit := []time.Duration{1, time.Microsecond, time.Millisecond}[random.IntN(3)]
		text := []byte(time.Duration(random.Int64N(1 << (1 + random.IntN(40)))).Truncate(unit).String())
		for random.IntN(3) == 0 {
			text[random.IntN(len(text))] = "09.-ms "[random.IntN(7)]
		}
		if want, _ := time.ParseDuration(string(text)); Duration(text) != want {
			t.Fatalf("%s gives %v, want %v", text, Duration(text), want)
		}
	}
}
