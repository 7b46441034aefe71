package cluster

import (
	"strings"

	"mgtriage/graph"
	"mgtriage/internal/lazy"
)

// StableOwner returns the workload that outlives an object: a pod's Deployment, a Job's CronJob.
// Anything that no workload manages, a static pod for instance, is its own.
func StableOwner(g *graph.Graph, ref graph.Ref) graph.Ref {
	g = g.Untraced()
	if object := g.Get(ref); object != nil && isManaged(ref.Kind) {
		return graph.Memo(g, stableOwnerKey{object}, func() graph.Ref { return followOwners(g, ref) })
	}
	return ref
}

type stableOwnerKey struct{ object *graph.Object }

func followOwners(g *graph.Graph, ref graph.Ref) graph.Ref {
	// Two steps reach the top of every built-in chain, and the limit also ends a cycle.
	for range 2 {
		object := g.Get(ref)
		if object == nil || !isManaged(ref.Kind) {
			return ref
		}
		owner, owned := g.Controller(object)
		if !owned || !IsWorkload(owner.Kind) && owner.Kind != graph.CatalogSource {
			return ref
		}
		if g.Get(owner) == nil {
			return ownerByName(owner, object.Label("pod-template-hash"))
		}
		ref = owner
	}
	return ref
}

var (
	// A template's hash is written without vowels, so that it spells no word.
	hashedName = lazy.Regexp(`^(.+)-[bcdfghjklmnpqrstvwxz2456789]{8,10}$`)
	// The name of a CronJob's run ends in the minute, since 1970, at which it was due.
	scheduledName = lazy.Regexp(`^(.+)-(?:2[5-9]|3\d)\d{6}$`)
)

// ownerByName reads from the name of a ReplicaSet or Job that was not collected the workload that made it, if any did.
func ownerByName(ref graph.Ref, hash string) graph.Ref {
	switch ref.Kind {
	case graph.ReplicaSet:
		name, labelled := strings.CutSuffix(ref.Name, "-"+hash)
		if !labelled {
			name = hashedName().ReplaceAllString(name, "$1")
		}
		if name != ref.Name {
			ref.Kind, ref.Name = graph.Deployment, name
		}
	case graph.Job:
		if match := scheduledName().FindStringSubmatch(ref.Name); match != nil {
			ref.Kind, ref.Name = graph.CronJob, match[1]
		}
	}
	return ref
}

// isManaged reports whether a workload can own objects of a kind.
func isManaged(kind graph.Kind) bool {
	return kind == graph.Pod || kind == graph.ReplicaSet || kind == graph.ReplicationController || kind == graph.Job
}

// OperatorManages reports whether an operator, and not a person, wrote an object or the workload of a pod.
// An operator creates things in any order, and its vendor has tested their settings.
func OperatorManages(g *graph.Graph, object *graph.Object) bool {
	g = g.Untraced()
	if top := g.Get(StableOwner(g, object.Ref)); top != nil {
		object = top
	}
	owner, owned := g.Controller(object)
	return IsPlatformNamespace(object.Namespace) || object.Label("olm.owner") != "" || owned && !IsWorkload(owner.Kind)
}
