// Package virt checks OpenShift Virtualization: why a virtual machine cannot be scheduled, started, imported or migrated.
package virt

import (
	_ "embed"
	"time"

	"mgtriage/analyzers"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
)

const (
	// A controller retries a failure, so one that has only just appeared may pass.
	failureGrace = 2 * time.Minute
	// startGrace is longer than a normal start, migration or binding of a volume waits without reporting anything.
	startGrace = 15 * time.Minute
)

// Checks lists the area's checks.
func Checks() []analyzers.Analyzer {
	return []analyzers.Analyzer{unschedulable(), notRunning(), dataVolumeFailing(), blocksDrain(), notMigratable(), migrationFailing()}
}

//go:embed advice.yaml
var adviceYAML []byte

// advice is a row of advice.yaml, which describes the fields.
type advice struct {
	Key, Cause, Remedy, Action string
	Label                      bool
}

var tables = embedded.Table[struct{ Requirements, Obstacles []advice }](adviceYAML)

func needs(kinds ...graph.Kind) []analyzers.Need {
	return []analyzers.Need{analyzers.AnyOfKinds(kinds...).IfPresent()}
}
