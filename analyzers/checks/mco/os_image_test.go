package mco

import (
	"testing"

	"mgtriage/analyzers"
	"mgtriage/analyzers/checktest"
)

func TestOSBuildFailed(t *testing.T) {
	build := func(config, ago, outcome string) string {
		return object("MachineOSBuild", "name: build-"+ago+", creationTimestamp: '"+checktest.Before(ago)+"'",
			"spec: {machineConfig: {name: "+config+"}}\nstatus: {conditions: [{type: "+outcome+", status: 'True'}]}")
	}
	workers, failed := pool("worker", "", ""), build("rendered-worker-new", "2h", "Failed")
	checktest.Cases(t, []analyzers.Analyzer{osBuildFailed()}, []checktest.Case{
		{Name: "failed", Files: checktest.Objects(workers, failed), ID: "mco/os-build-failed", Severity: warning},
		{Name: "built again", Files: checktest.Objects(workers, failed, build("rendered-worker-new", "1h", "Succeeded"))},
		{Name: "an earlier config", Files: checktest.Objects(workers, build("rendered-worker-old", "2h", "Failed"))},
	})
}
