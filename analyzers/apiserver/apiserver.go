// Package apiserver checks the API servers' static pods, admission webhooks and aggregated APIs.
package apiserver

import "mgtriage/analyzers"

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{
		staticPodNodeNotReady(),
	}
}
