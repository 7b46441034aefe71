// Package apiserver holds the checks of its area.
package apiserver

import "mgtriage/analyzers"

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return nil
}
