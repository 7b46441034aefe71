// Package gather holds the checks of its area.
package gather

import "mgtriage/analyzers"

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return nil
}
