// Package catalogue assembles every check.
package catalogue

import (
	"slices"

	"mgtriage/analyzers"
	"mgtriage/analyzers/apiserver"
	"mgtriage/analyzers/certificate"
	"mgtriage/analyzers/clusterversion"
	"mgtriage/analyzers/credentials"
	"mgtriage/analyzers/etcd"
	"mgtriage/analyzers/fleet"
	"mgtriage/analyzers/gather"
	"mgtriage/analyzers/ingress"
	"mgtriage/analyzers/installer"
	"mgtriage/analyzers/machine"
	"mgtriage/analyzers/mco"
	"mgtriage/analyzers/monitoring"
	"mgtriage/analyzers/network"
	"mgtriage/analyzers/node"
	"mgtriage/analyzers/olm"
	"mgtriage/analyzers/operator"
	"mgtriage/analyzers/storage"
	"mgtriage/analyzers/suc"
	"mgtriage/analyzers/workload"
)

func writtenInGo() []analyzers.Analyzer {
	return slices.Concat(
		gather.Checks(),
		clusterversion.Checks(),
		operator.Checks(),
		olm.Checks(),
		mco.Checks(),
		etcd.Checks(),
		apiserver.Checks(),
		ingress.Checks(),
		network.Checks(),
		node.Checks(),
		workload.Checks(),
		machine.Checks(),
		certificate.Checks(),
		storage.Checks(),
		monitoring.Checks(),
		credentials.Checks(),
		installer.Checks(),
		suc.Checks(),
		fleet.Checks(),
	)
}

// BuiltIn returns the checks that ship with the program.
func BuiltIn() ([]analyzers.Analyzer, error) { return writtenInGo(), nil }
