// Package order compares booleans, which package cmp does not, for use as sort keys with cmp.Or.
package order

// TrueFirst orders true before false.
func TrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// FalseFirst orders false before true.
func FalseFirst(a, b bool) int { return TrueFirst(b, a) }
