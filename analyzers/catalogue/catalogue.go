// Package catalogue assembles every check.
package catalogue

//go:generate go test -run CataloguePage -update

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mgtriage/analyzers"
	"mgtriage/analyzers/cause"
	"mgtriage/analyzers/checks/apiserver"
	"mgtriage/analyzers/checks/certificate"
	"mgtriage/analyzers/checks/clusterversion"
	"mgtriage/analyzers/checks/credentials"
	"mgtriage/analyzers/checks/etcd"
	"mgtriage/analyzers/checks/fleet"
	"mgtriage/analyzers/checks/gather"
	"mgtriage/analyzers/checks/host"
	"mgtriage/analyzers/checks/image"
	"mgtriage/analyzers/checks/ingress"
	"mgtriage/analyzers/checks/installer"
	"mgtriage/analyzers/checks/logging"
	"mgtriage/analyzers/checks/logs"
	"mgtriage/analyzers/checks/machine"
	"mgtriage/analyzers/checks/mco"
	"mgtriage/analyzers/checks/metallb"
	"mgtriage/analyzers/checks/monitoring"
	"mgtriage/analyzers/checks/network"
	"mgtriage/analyzers/checks/nmstate"
	"mgtriage/analyzers/checks/node"
	"mgtriage/analyzers/checks/odf"
	"mgtriage/analyzers/checks/olm"
	"mgtriage/analyzers/checks/operator"
	"mgtriage/analyzers/checks/resource"
	"mgtriage/analyzers/checks/sriov"
	"mgtriage/analyzers/checks/storage"
	"mgtriage/analyzers/checks/suc"
	"mgtriage/analyzers/checks/virt"
	"mgtriage/analyzers/checks/workload"
	"mgtriage/analyzers/detail"
	"mgtriage/analyzers/signature"
	"mgtriage/internal/limit"
	"mgtriage/internal/list"
	"mgtriage/internal/parallel"
)

func writtenInGo() []analyzers.Analyzer {
	return slices.Concat(
		gather.Checks(),
		cause.Checks(),
		clusterversion.Checks(),
		operator.Checks(),
		olm.Checks(),
		mco.Checks(),
		etcd.Checks(),
		apiserver.Checks(),
		ingress.Checks(),
		network.Checks(),
		node.Checks(),
		host.Checks(),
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
		logging.Checks(),
		odf.Checks(),
		virt.Checks(),
		metallb.Checks(),
		nmstate.Checks(),
		sriov.Checks(),
		resource.Checks(),
		logs.Checks(),
	)
}

// Catalogue is a set of checks, with the rules that packs add to the built-in rule table.
type Catalogue struct {
	Checks []analyzers.Analyzer
	Rules  cause.Rules
}

// With returns the built-in checks and the signatures of further packs, by ID. Such a signature replaces
// a built-in check with its ID, so that a pack keeps working when a release takes one of its IDs.
func With(further []*signature.Pack) (Catalogue, error) {
	catalogue, err := ToRun(further, limit.Limit{})
	return catalogue.Described(), err
}

// Described returns the catalogue with the text of every check, for listing them.
func (c Catalogue) Described() Catalogue {
	c.Checks = list.Map(c.Checks, analyzers.Analyzer.Described)
	return c
}

// ToRun is With for an analysis: it leaves the text of the built-in signatures for later, and limits the cost of CEL expressions.
func ToRun(further []*signature.Pack, celCost limit.Limit) (Catalogue, error) {
	inGo := make(chan []analyzers.Analyzer, 1)
	go func() { inGo <- writtenInGo() }()
	packs, err := signature.BuiltInToRun()
	if err != nil {
		return Catalogue{}, err
	}
	if err := requireDistinct(further); err != nil {
		return Catalogue{}, err
	}
	checks := slices.Concat(compile(further, celCost), withPages(detail.Attach(slices.Concat(<-inGo, compile(packs, celCost)))))
	slices.SortStableFunc(checks, func(a, b analyzers.Analyzer) int { return strings.Compare(a.ID, b.ID) })
	catalogue := Catalogue{Checks: slices.CompactFunc(checks, func(a, b analyzers.Analyzer) bool { return a.ID == b.ID })}
	for _, pack := range slices.Concat(packs, further) {
		catalogue.Rules = append(catalogue.Rules, pack.Rules...)
	}
	return catalogue, nil
}

func compile(packs []*signature.Pack, celCost limit.Limit) []analyzers.Analyzer {
	return slices.Concat(parallel.Map(packs, func(pack *signature.Pack) []analyzers.Analyzer {
		checks := make([]analyzers.Analyzer, len(pack.Signatures))
		for i := range pack.Signatures {
			checks[i] = pack.Signatures[i].Analyzer(celCost)
		}
		return checks
	})...)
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
