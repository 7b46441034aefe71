package odf

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/cluster/failure"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/embedded"
	"mgtriage/internal/glob"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

//go:embed health.yaml
var healthYAML []byte

// condition is a state of Ceph that some of its health checks stand for. health.yaml describes the fields.
type condition struct {
	ID, Title, Detail, Impact      string
	Remedy, Caution                string
	Codes, Says, Explains, Daemons []string
	Summaries                      map[string]string
	Blocks, Runbook                string
	Severity                       finding.Severity
	Grace                          time.Duration
	Fault, Classify                bool
	Action                         failure.Action
}

var conditions = embedded.Table[[]*condition](healthYAML)

// conditionOf returns the first row for a health check. The last row takes any code.
func conditionOf(check healthCheck) *condition {
	return conditions()[max(0, slices.IndexFunc(conditions(), func(c *condition) bool {
		return glob.Any(c.Codes, check.code) && (len(c.Says) == 0 || prose.ContainsAny(check.text(), c.Says...))
	}))]
}

// codeOfSummary returns the code of the health check that has a summary, or "".
func codeOfSummary(summary string) string {
	for _, c := range conditions() {
		for _, code := range slices.Sorted(maps.Keys(c.Summaries)) {
			if strings.Contains(summary, c.Summaries[code]) {
				return code
			}
		}
	}
	return ""
}

// state is a condition that a cluster is in, with its own health checks and those that it explains.
type state struct {
	*condition
	ceph           *cephCluster
	own, explained []healthCheck
}

type statesKey struct{}

func states(g *graph.Graph) []*state {
	return graph.Memo(g, statesKey{}, func() []*state {
		var all []*state
		for _, ceph := range cephClusters(g) {
			all = append(all, statesOf(ceph)...)
		}
		return all
	})
}

func statesOf(ceph *cephCluster) []*state {
	groups := list.GroupBy(ceph.checks, conditionOf)
	position := func(group []healthCheck) int { return slices.Index(conditions(), conditionOf(group[0])) }
	slices.SortFunc(groups, func(a, b []healthCheck) int { return position(a) - position(b) })
	var found []*state
	for _, group := range groups {
		s := &state{condition: conditionOf(group[0]), ceph: ceph}
		for _, check := range group {
			if at := slices.IndexFunc(found, func(earlier *state) bool { return glob.Any(earlier.Explains, check.code) }); at >= 0 {
				found[at].explained = append(found[at].explained, check)
			} else {
				s.own = append(s.own, check)
			}
		}
		if len(s.own) > 0 {
			found = append(found, s)
		}
	}
	return found
}

func (c *condition) analyzer() analyzers.Analyzer {
	role := analyzers.Risk
	if c.Fault {
		role = analyzers.Fault
	} else if len(c.Daemons) > 0 || c.Blocks != "" {
		role = analyzers.Symptom
	}
	reference := finding.Reference{Title: "Ceph health checks", URL: "https://docs.ceph.com/en/squid/rados/operations/health-checks/"}
	if c.Runbook != "" {
		reference = finding.Runbook("openshift-container-storage-operator/" + c.Runbook)
	}
	return analyzers.Analyzer{
		ID: c.ID, Title: c.Title, Explanation: c.Detail, Remedy: c.Remedy, Severity: c.Severity, Role: role,
		References: []finding.Reference{reference},
		Needs: []analyzers.Need{
			analyzers.AnyOf(analyzers.Kind(cephClusterKind), analyzers.Document(graph.CephHealthText), analyzers.Document(graph.CephHealthJSON)).IfPresent(),
		},
		Reads: []graph.Kind{analyzers.AnyKind},
		Run: analyzers.ForEach(func(pass *analyzers.Pass) []*state {
			return list.Filter(states(pass.Graph), func(s *state) bool {
				return s.condition == c && (c.Grace == 0 || s.ceph.object == nil || cluster.Elapsed(s.ceph.object, s.ceph.since, c.Grace).Possibly())
			})
		}, describeState),
	}
}

func describeState(pass *analyzers.Pass, s *state) analyzers.Diagnosis {
	g, namespace, first := pass.Graph, s.ceph.namespace(), s.own[0]
	details := strings.Join(first.details[:min(len(first.details), 2)], "; ")
	d := analyzers.Diagnosis{
		Title: s.Title, Summary: reported("Ceph reports", s.own) + prose.Quoting("Its details begin with", details),
		Severity: s.Severity, Remedy: s.Remedy, Actions: analyzers.ActionsOf(s.Action), Caution: s.Caution, Since: s.ceph.since,
		Subjects: []graph.Ref{s.ceph.ref}, DependsOn: daemons(g, namespace, s.Daemons...),
	}
	if d.Summary += " " + s.Detail; len(s.explained) > 0 {
		d.Summary += " " + reported("As a result, it also reports", s.explained)
	}
	if s.Classify {
		d.Error = first.summary
	} else {
		d.Title += ": " + prose.Clip(first.summary, 80)
	}
	if len(s.Daemons) > 0 {
		d.DependsOn = slices.Concat(d.DependsOn, daemons(g, namespace, "rook-ceph-operator"), nodesDown(g, first))
		// Rook allows no further drain until Ceph is healthy again.
		d.Affects = cluster.Refs(list.Filter(g.ListIn(graph.PDB, namespace), named(s.Daemons)))
	}
	var drivers []string
	for _, check := range slices.Concat(s.own, s.explained) {
		d.Evidence, drivers = append(d.Evidence, check.evidence), append(drivers, conditionOf(check).Blocks)
		d.Outage = cmp.Or(d.Outage, conditionOf(check).Impact)
		if check.isError || conditionOf(check).Severity == finding.Critical {
			d.Severity = finding.Critical
		}
	}
	for _, driver := range list.Distinct(drivers) {
		d.Affects = append(d.Affects, s.blocked(g, driver)...)
	}
	return d
}

// allDrivers ends the names of both the RBD and the CephFS driver.
const allDrivers = "csi.ceph.com"

// blocked returns what cannot work while the volumes of a CSI driver cannot be used.
func (s *state) blocked(g *graph.Graph, driver string) []graph.Ref {
	switch driver {
	case "":
		return nil
	case allDrivers:
		clients := []string{"rook-ceph-rgw-", "rook-ceph-mds-", "rook-ceph-nfs-", "noobaa-"}
		if slices.Contains(s.Daemons, "rook-ceph-mon") {
			clients = append(clients, osdPods, "rook-ceph-mgr-", "rook-ceph-crashcollector-", "rook-ceph-exporter-")
		}
		return slices.Concat(daemons(g, s.ceph.namespace(), clients...), dependentResources(g), consumers(g, driver, s.ceph.since))
	}
	return consumers(g, driver, s.ceph.since)
}

// nodesDown returns the nodes that are down and that a check names as the host of an OSD. Rook writes the dots of a name as hyphens.
func nodesDown(g *graph.Graph, check healthCheck) []graph.Ref {
	var refs []graph.Ref
	for _, node := range cluster.Nodes(g) {
		host := "host=" + strings.ReplaceAll(node.Name, ".", "-")
		if node.Down() && prose.ContainsAny(check.text(), host+")", host+",") {
			refs = append(refs, node.Ref)
		}
	}
	return refs
}

func reported(introduction string, checks []healthCheck) string {
	quotations := list.Map(checks, func(check healthCheck) string {
		return fmt.Sprintf("%s (%s)", check.code, prose.Clip(prose.OneLine(check.summary), 240))
	})
	return introduction + " " + prose.List(quotations, 5) + "."
}
