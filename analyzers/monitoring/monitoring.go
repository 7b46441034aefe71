// Package monitoring holds the checks of its area.
package monitoring

import "mgtriage/analyzers"

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return nil
}
