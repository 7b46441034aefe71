package logline

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestSeriesEqualsParse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lines := []string{
		"2026-01-02T09:26:37.110007691Z hello", "2026-01-02T09:26:59.999999999Z stderr F hello", "2026-01-02T09:27:00.000000000Z ",
		"2026-01-02T09:26:37.1Z short fraction", "2026-01-02T09:26:37.1100+02:00 zone", "Jan 02 09:17:42.077259 node-0 systemd[1]: Starting",
	}
	var series Series
	for range 20000 {
		line := []byte(lines[random.IntN(len(lines))])
		for random.IntN(2) == 0 {
			line[random.IntN(len(line))] = "0169 .Z:x"[random.IntN(9)]
		}
		if got, want := series.Parse(line), Parse(line); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gives %+v, want %+v", line, got, want)
		}
	}
}
