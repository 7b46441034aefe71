// Package clusterversion holds the checks of its area.
package clusterversion

import "mgtriage/analyzers"

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return nil
}
