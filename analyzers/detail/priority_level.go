package detail

import (
	"fmt"

	"mgtriage/analyzers"
	"mgtriage/cluster"
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/internal/prose"
)

func priorityLevel() detail {
	return detail{checks: []string{"apiserver/overloaded"}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		level, found := cluster.BusiestPriorityLevel(pass.Graph)
		if !found {
			return
		}
		d.Title += " at priority level " + level.Name
		sentence := "Priority level " + level.Name + " had " + prose.Count(level.Waiting, "waiting request") + " when the data was collected"
		if level.Rejected > 0 {
			sentence += ", and has rejected " + prose.Count(level.Rejected, "request") + " since the API servers started"
		}
		evidence := []graph.Evidence{level.Evidence}
		if flow, found := level.MainFlow(pass.Graph); found {
			d.Title += ", mostly by " + flow.Client
			sentence += fmt.Sprintf(". Of its current requests, %d are from %s, through FlowSchema %s", flow.Requests, flow.Client, flow.FlowSchema)
			d.Remedy = reduceLoad(flow.Client)
			evidence = append(evidence, flow.Evidence)
		}
		addSentence(d, sentence+".", evidence...)
	}}
}

func reduceLoad(client string) string {
	return "Find out why " + client + " makes so many requests, and reduce its load. Also check the latency of etcd, because slow requests fill the queues too."
}

func sharedPriorityLevel() detail {
	const kind graph.Kind = "FlowSchema.flowcontrol.apiserver.k8s.io"
	return detail{checks: []string{"apiserver/overloaded"}, reads: []graph.Kind{kind}, amend: func(pass *analyzers.Pass, d *analyzers.Diagnosis) {
		level, found := cluster.BusiestPriorityLevel(pass.Graph)
		schemas := list.Filter(pass.List(kind), func(schema *graph.Object) bool {
			return schema.Text("spec", "priorityLevelConfiguration", "name") == level.Name
		})
		if found && len(schemas) > 1 {
			d.Summary += " The FlowSchemas " + prose.List(cluster.Names(schemas), maxNamed) + " share this level, so their clients compete for its capacity."
			d.Evidence = append(d.Evidence, schemas[0].Evidence("spec", "priorityLevelConfiguration", "name").Noting(schemas[0].String()))
		}
	}}
}
