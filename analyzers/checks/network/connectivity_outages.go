package network

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/finding"
	"mgtriage/graph"
	"mgtriage/internal/prose"
)

const (
	outageLookBack = 6 * time.Hour
	// A rollout or a reboot takes one endpoint away once or twice.
	repeatedOutages = 3
	maxTableRows    = 6
	usualOutages    = "Rollouts and reboots cause one or two such outages, but more of them suggest an unstable network."
)

func connectivityOutages() analyzers.Analyzer {
	return analyzers.Analyzer{
		ID:          "network/connectivity-outages",
		Title:       "The connectivity checks recorded outages",
		Explanation: "Connections to a node, an API server or a load balancer failed for a while and then worked again. " + usualOutages,
		Remedy: "Compare the times of the outages with node reboots and API server rollouts. " +
			"Ask the administrators of the network and the load balancers about the outages that those do not explain.",
		Severity: finding.Info,
		Needs:    []analyzers.Need{needConnectivityChecks()},
		Role:     analyzers.Risk,
		Run:      reportOutages,
	}
}

// outageSummary describes the outages of one check that ended within the window.
type outageSummary struct {
	connectivityCheck
	count, latest int
	total         time.Duration
}

func reportOutages(pass *analyzers.Pass) {
	window := pass.WindowSinceUpdate(outageLookBack)
	var first, last time.Time
	var records []outageSummary
	for _, object := range pass.List(connectivityCheckKind) {
		r := outageSummary{connectivityCheck: asConnectivityCheck(object)}
		outages := r.outages()
		for position, o := range outages {
			if o.End.IsZero() || !window.Overlaps(o.Start, o.End) {
				continue
			}
			if r.count == 0 || o.End.After(outages[r.latest].End) {
				r.latest = position
			}
			r.count, r.total = r.count+1, r.total+o.End.Sub(o.Start)
			first, last = graph.Earliest(first, o.Start), graph.Latest(last, o.End)
		}
		if r.count > 0 {
			records = append(records, r)
		}
	}
	if len(records) == 0 {
		return
	}
	slices.SortStableFunc(records, func(a, b outageSummary) int {
		return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(b.total, a.total))
	})
	worst := records[0]
	d := analyzers.Diagnosis{
		Key:     "cluster",
		Title:   fmt.Sprintf("Connections to %s had %s", worst.target, prose.Count(worst.count, "outage")),
		Summary: prose.Count(len(records), "connectivity check") + " recorded that a connection failed and later worked again. " + usualOutages,
		Confirm: listChecks,
		Table:   &finding.Table{Columns: []string{"From", "To", "Outages", "Total time", "Last ended"}},
	}
	d.PastTitle, d.PastSummary, d.Since, d.LastSeen = d.Title, d.Summary, first, last
	if _, updating := cluster.UpdateUnderWay(pass.Graph); worst.count >= repeatedOutages && !updating {
		d.Severity = finding.Warning
	}
	for _, r := range records[:min(len(records), maxTableRows)] {
		d.Subjects = append(d.Subjects, r.Ref)
		d.Table.Rows = append(d.Table.Rows, []string{r.source, r.target, strconv.Itoa(r.count), prose.Duration(r.total), prose.Time(r.outages()[r.latest].End)})
		d.Evidence = append(d.Evidence, r.Evidence("status", "outages", strconv.Itoa(r.latest), "start").Noting("The latest outage of "+r.target))
	}
	pass.Report(d)
}
