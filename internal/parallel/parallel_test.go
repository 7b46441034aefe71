package parallel

import (
	"slices"
	"testing"
)

func TestMapKeepsTheOrder(t *testing.T) {
	if got := Map([]int{3, 1, 2}, func(n int) int { return 2 * n }); !slices.Equal(got, []int{6, 2, 4}) {
		t.Errorf("got %v", got)
	}
}

func TestMapPanicsInTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v, want the function's panic", cause)
		}
	}()
	Map([]int{1, 2}, func(int) int { panic("broken") })
}
