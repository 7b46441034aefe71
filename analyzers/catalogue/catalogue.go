// Package catalogue assembles every check.
package catalogue

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/analyzers/apiserver"
	"mgtriage/analyzers/certificate"
	"mgtriage/analyzers/clusterversion"
	"mgtriage/analyzers/credentials"
	"mgtriage/analyzers/etcd"
	"mgtriage/analyzers/fleet"
	"mgtriage/analyzers/gather"
	"mgtriage/analyzers/image"
	"mgtriage/analyzers/ingress"
	"mgtriage/analyzers/installer"
	"mgtriage/analyzers/machine"
	"mgtriage/analyzers/mco"
	"mgtriage/analyzers/monitoring"
	"mgtriage/analyzers/network"
	"mgtriage/analyzers/node"
	"mgtriage/analyzers/olm"
	"mgtriage/analyzers/operator"
	"mgtriage/analyzers/signature"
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
		image.Checks(),
		monitoring.Checks(),
		credentials.Checks(),
		installer.Checks(),
		suc.Checks(),
		fleet.Checks(),
	)
}

// With returns the built-in checks and the signatures of further packs, by ID. Such a signature replaces
// a built-in check with its ID, so that a pack keeps working when a release takes one of its IDs.
func With(further []*signature.Pack) ([]analyzers.Analyzer, error) {
	packs, err := signature.BuiltIn()
	if err != nil {
		return nil, err
	}
	if err := requireDistinct(further); err != nil {
		return nil, err
	}
	checks := slices.Concat(compile(further), writtenInGo(), compile(packs))
	slices.SortStableFunc(checks, func(a, b analyzers.Analyzer) int { return strings.Compare(a.ID, b.ID) })
	return slices.CompactFunc(checks, func(a, b analyzers.Analyzer) bool { return a.ID == b.ID }), nil
}

func compile(packs []*signature.Pack) []analyzers.Analyzer {
	var checks []analyzers.Analyzer
	for _, pack := range packs {
		for i := range pack.Signatures {
			checks = append(checks, pack.Signatures[i].Analyzer())
		}
	}
	return checks
}

func requireDistinct(packs []*signature.Pack) error {
	fileOf := map[string]string{}
	for _, pack := range packs {
		for i := range pack.Signatures {
			id := pack.Signatures[i].ID
			if file, taken := fileOf[id]; taken {
				return fmt.Errorf("%s: %s is already defined in %s", pack.Position("signatures", strconv.Itoa(i), "id"), id, file)
			}
			fileOf[id] = pack.File
		}
	}
	return nil
}
