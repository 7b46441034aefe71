// Package mco holds the checks of its area.
package mco

import "mgtriage/analyzers"

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return nil
}
