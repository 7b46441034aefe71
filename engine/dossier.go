package engine

import (
	"mgtriage/graph"
	"mgtriage/internal/list"
	"mgtriage/views/dossier"
	"mgtriage/views/status"
	"mgtriage/views/timeline"
)

type inputsKey struct{}

// Dossier returns what a report for engineering needs about one cluster. It has passages only if the analysis ran with Options.Browse.
func (a *Analysis) Dossier(cluster int) dossier.Dossier {
	built := a.Timeline(cluster, timeline.Options{})
	return dossier.Dossier{
		Inputs:   graph.Memo(a.Bundle.Clusters[0], inputsKey{}, func() []dossier.Input { return list.Map(a.Paths, dossier.Identify) }),
		Overview: viewOf[status.Overview](a, cluster, status.OverviewName),
		Update:   viewOf[status.Update](a, cluster, status.UpdateName),
		Config:   viewOf[status.Config](a, cluster, status.ConfigName),
		Timeline: dossier.Rows(built),
		Reach:    built.Reach.Text(timeline.Zone{}),
		Passages: dossier.Passages(a.Bundle.Clusters[cluster], a.Result.Clusters[cluster]),
	}
}

func viewOf[T status.View](a *Analysis, cluster int, name string) T {
	// Only an unknown name is an error.
	view, _ := a.Status(cluster, name)
	return view.(T)
}
