package files

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mgtriage/analyzers/checktest"
)

func TestLinesAreMaskedAcrossBlocks(t *testing.T) {
	var want []string
	for number := 1; number <= 8000; number++ {
		want = append(want, fmt.Sprintf("2026-03-04T06:00:00Z request %d was sent with password=REDACTED", number))
	}
	text := strings.ReplaceAll(strings.Join(want, "\r\n"), "REDACTED", "swordfish")
	file := checktest.Files{checktest.PodLog("shop", "web-0", "web", "current"): text}.Graph(t).Logs()[0].File
	second := file.Blocks[1].FirstLine
	for _, lines := range [][2]int{{1, 1}, {second - 2, second + 2}, {second, second}, {7999, 8005}, {8001, 8002}} {
		got, err := LineReader{}.Lines(file, lines[0], lines[1])
		if err != nil || !slices.Equal(got, want[lines[0]-1:min(lines[1], len(want))]) {
			t.Errorf("lines %v: got %q (%v)", lines, got, err)
		}
	}
}
