// Package fleet holds the checks of its area.
package fleet

import "mgtriage/analyzers"

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return nil
}
