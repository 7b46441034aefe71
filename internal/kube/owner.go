package kube

import (
	"strings"

	"mgtriage/graph"
)

// StableOwner returns the workload that outlives an object: a pod's Deployment, a Job's CronJob.
// Anything that no workload manages, a static pod for instance, is its own.
func StableOwner(g *graph.Graph, ref graph.Ref) graph.Ref {
	// Two steps reach the top of every built-in chain, and a cycle cannot hold us.
	for range 2 {
		object := g.Get(ref)
		if object == nil || !isManaged(ref.Kind) {
			return ref
		}
		owner, owned := g.Controller(object)
		if !owned || !isWorkload(owner.Kind) {
			return ref
		}
		if owner.Kind == graph.ReplicaSet && g.Get(owner) == nil {
			if name, hashed := strings.CutSuffix(owner.Name, "-"+object.Label("pod-template-hash")); hashed {
				return graph.Ref{Kind: graph.Deployment, Namespace: owner.Namespace, Name: name}
			}
		}
		ref = owner
	}
	return ref
}

func isManaged(kind graph.Kind) bool {
	return kind == graph.Pod || kind == graph.ReplicaSet || kind == graph.ReplicationController || kind == graph.Job
}

func isWorkload(kind graph.Kind) bool {
	switch kind {
	case graph.Deployment, graph.DeploymentConfig, graph.DaemonSet, graph.StatefulSet, graph.CronJob, graph.CatalogSource:
		return true
	}
	return kind != graph.Pod && isManaged(kind)
}
