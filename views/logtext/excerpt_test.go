package logtext_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"mgtriage/analyzers/checktest"
	"mgtriage/graph"
	"mgtriage/mask/redact"
	"mgtriage/views/logtext"
)

func TestExcerptsOfALogOfManyBlocks(t *testing.T) {
	start := time.Date(2026, 3, 4, 6, 0, 0, 0, time.UTC)
	var lines []string
	for second := range 8000 {
		stamp := start.Add(time.Duration(second) * time.Second).Format(time.RFC3339)
		lines = append(lines, fmt.Sprintf("%s request %d failed \xff\r\n", stamp, second), "\tat a frame of its stack trace, which has no time\n")
	}
	lines = append(lines, "cut short")
	g := checktest.Files{checktest.PodLog("shop", "web-0", "web", "current"): strings.Join(lines, "")}.Graph(t)
	if len(g.Logs()[0].File.Blocks) < 3 {
		t.Fatal("the log is too short to test the ends of blocks")
	}
	window := graph.Window{From: start.Add(1000 * time.Second), To: start.Add(6999 * time.Second)}
	for name, c := range map[string]struct {
		excerpt logtext.Excerpt
		want    []string
	}{
		"whole":          {logtext.Excerpt{Tail: -1, Mask: redact.Text}, lines},
		"no tail":        {logtext.Excerpt{}, nil},
		"long tail":      {logtext.Excerpt{Tail: 9000}, lines[len(lines)-9000:]},
		"tail past all":  {logtext.Excerpt{Tail: 99999}, lines},
		"window":         {logtext.Excerpt{Tail: -1, Window: window}, lines[2000:14000]},
		"tail of window": {logtext.Excerpt{Tail: 3, Window: window}, lines[13997:14000]},
	} {
		var out strings.Builder
		err := c.excerpt.Write(t.Context(), &out, g, g.Logs())
		if got := slices.Collect(strings.Lines(out.String())); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %d lines (%v), want %d", name, len(got), err, len(c.want))
		}
	}
}
