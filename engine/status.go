package engine

import (
	"mgtriage/internal/parallel"
	"mgtriage/views/status"
)

// Status returns a view of one of the analysis's clusters. The names are those of status.Names. The view is not masked.
func (a *Analysis) Status(cluster int, name string) (status.View, error) {
	return status.Build(name, a.Bundle.Clusters[cluster], a.Result.Clusters[cluster])
}

// Statuses returns every view of a cluster, in the order of status.Names.
func (a *Analysis) Statuses(cluster int) []status.View {
	return parallel.Map(status.Names(), func(name string) status.View { return viewOf[status.View](a, cluster, name) })
}
